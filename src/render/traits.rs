//! What a game supplies so that its matches can be shown.

use super::{ActionOption, Colour, ObjectDetails, Point, Quad, Scene, Sprite, StatIndicator, View};
use crate::common::text;
use crate::engine::{Game, ObjectId, Outcome, Side};
use crate::replay::{BoardProjection, Recordable};
use crate::scripting::LuaValue;

/// Turns a board into sprites, for the window and the GIF writer.
pub trait ScenePresentation: Game + BoardProjection {
    const SIDE_COLOURS: [Colour; 2];
    /// The colour outside the board.
    const BACKGROUND_COLOUR: Colour = [24, 26, 36, 255];
    /// At normal playback speed.
    const TICKS_PER_SECOND: f32;
    /// The id of each side's agent that has no position on the board.
    const OFF_BOARD_AGENT: Option<u32>;
    /// Whether a [`View`] from one side differs from the whole.
    const HAS_FOG: bool;

    /// The width and height of the board.
    fn board_size(resolved: &Self::ResolvedScenario) -> Point;
    /// The static layer, from back to front.
    fn draw_ground(resolved: &Self::ResolvedScenario) -> Vec<Quad>;
    /// Everything above the ground, from back to front.
    fn draw_board(
        resolved: &Self::ResolvedScenario,
        board: &Self::Board,
        view: &View,
        scene: &mut Scene,
    );
    /// The position of each object. Of several at one position, a click selects the first.
    fn locate_objects(
        resolved: &Self::ResolvedScenario,
        board: &Self::Board,
        view: &View,
    ) -> Vec<(ObjectId, Point)>;
    /// The position of a [`Mark`](crate::scripting::Mark).
    fn locate_mark(resolved: &Self::ResolvedScenario, position: [i32; 2]) -> Point;
    /// The order in an agent's `info`, and its target position.
    fn find_order(info: &LuaValue) -> Option<(&LuaValue, Option<Point>)>;

    /// Some of a side's sprites, for the setup screen.
    fn list_preview_sprites(side: Side) -> Vec<Sprite>;
    fn list_indicators(
        resolved: &Self::ResolvedScenario,
        board: &Self::Board,
        side: Side,
    ) -> Vec<StatIndicator>;
    /// `None` if `object` is not on `board`.
    fn describe_object(
        resolved: &Self::ResolvedScenario,
        board: &Self::Board,
        object: ObjectId,
        view: &View,
    ) -> Option<ObjectDetails>;
    /// The commands that a person can choose for `agent` in the tick after `board`.
    fn list_action_options(
        _resolved: &Self::ResolvedScenario,
        _board: &Self::Board,
        _agent: ObjectId,
    ) -> Vec<ActionOption<Self::Command>> {
        Vec::new()
    }

    fn banner_sprite(side: Side) -> Sprite {
        Sprite::from_name(&format!("{}_banner", Self::SIDES[side]))
    }
}

/// Turns a match into text, for the window and the command line.
pub trait TextPresentation: Game + BoardProjection {
    /// The names of the sides in a heading.
    const SIDE_TITLES: [&'static str; 2];
    /// The game's word for a tick.
    const TICK_NOUN: &'static str;
    /// The setup screen's label and unit for the length of a match.
    const LENGTH_LABEL: (&'static str, &'static str);

    /// A number of ticks as game time.
    fn format_time(ticks: u32) -> String;
    /// The top bar's text when a match can last `ticks` more.
    fn format_time_left(ticks: u32) -> String {
        format!("{} left", text::pluralize(ticks, Self::TICK_NOUN))
    }
    /// The name of an agent in a message.
    fn format_agent_name(agent: ObjectId, role: usize) -> String;
    /// The board for a terminal.
    fn format_board(resolved: &Self::ResolvedScenario, board: &Self::Board) -> String;
    /// A sentence that explains an outcome other than a forfeit.
    fn explain_outcome(outcome: Outcome, board: &Self::Board) -> String;
    /// The message and the hint for behaviour of `side` that is legal but almost surely a bug.
    fn find_strategy_warning(
        _resolved: &Self::ResolvedScenario,
        _board: &Self::Board,
        _side: Side,
    ) -> Option<[String; 2]> {
        None
    }
}

/// A game that implements every trait, and so has every command and screen.
pub trait Presentation: Recordable + ScenePresentation + TextPresentation {}

impl<G: Recordable + ScenePresentation + TextPresentation> Presentation for G {}
