//! The presentation of Kanonball.

mod action_options;
mod details;
mod ground;
mod layout;
mod motion;
mod players;
mod sprites;

pub use layout::NodeLayout;

use self::motion::AnimationFrame;
use self::sprites::SPRITES;
use super::{Action, Board, Kanonball, Node, ResolvedScenario};
use crate::common::text;
use crate::engine::{Game, ObjectId, Outcome, Side};
use crate::render::{
    ActionOption, Colour, ObjectDetails, Point, Quad, Scene, ScenePresentation, Sprite,
    StatIndicator, TextPresentation, View,
};
use crate::scripting::LuaValue;

impl ScenePresentation for Kanonball {
    const SIDE_COLOURS: [Colour; 2] = [[240, 84, 64, 255], [130, 190, 255, 255]];
    const TICKS_PER_SECOND: f32 = 1.0;
    const OFF_BOARD_AGENT: Option<u32> = None;
    const HAS_FOG: bool = false;

    fn board_size(resolved: &ResolvedScenario) -> Point {
        NodeLayout::get_or_compute(resolved).size.into()
    }

    fn draw_ground(resolved: &ResolvedScenario) -> Vec<Quad> {
        ground::build_quads(resolved)
    }

    fn draw_board(resolved: &ResolvedScenario, board: &Board, view: &View, scene: &mut Scene) {
        players::draw(resolved, board, view, scene);
    }

    fn locate_objects(
        resolved: &ResolvedScenario,
        board: &Board,
        view: &View,
    ) -> Vec<(ObjectId, Point)> {
        let frame = AnimationFrame::new(resolved, board, view.fraction);
        resolved
            .player_ids()
            .map(|id| (resolved.object_id(id), frame.interpolate_player(id).position))
            .collect()
    }

    fn locate_mark(resolved: &ResolvedScenario, [node, _]: [i32; 2]) -> Point {
        let node = Some(Node(node as u16)).filter(|&node| resolved.graph().contains(node));
        node.map_or([0.0; 2], |node| NodeLayout::get_or_compute(resolved).position(node).into())
    }

    fn find_order(_: &LuaValue) -> Option<(&LuaValue, Option<Point>)> {
        None
    }

    fn list_preview_sprites(side: Side) -> Vec<Sprite> {
        let names = ["goal", "uber_stand", "meso_throw", "ecto_run_0"];
        names.map(|name| Sprite::from_name(&format!("{}_{name}", Self::SIDES[side]))).into()
    }

    fn list_indicators(_: &ResolvedScenario, board: &Board, side: Side) -> Vec<StatIndicator> {
        let stats = &board.side_stats[side];
        let indicators = [
            (SPRITES.goals[side], board.state.score[side], "Goals"),
            (SPRITES.ball, stats.shots, "Shots"),
            (SPRITES.hit, stats.tackles, "Tackles"),
        ];
        indicators
            .map(|(icon, count, label)| StatIndicator { icon, text: count.to_string(), label })
            .into()
    }

    fn describe_object(
        resolved: &ResolvedScenario,
        board: &Board,
        object_id: ObjectId,
        _: &View,
    ) -> Option<ObjectDetails> {
        resolved.find_player_id(object_id).map(|id| details::describe_object(resolved, board, id))
    }

    fn list_action_options(
        resolved: &ResolvedScenario,
        board: &Board,
        object_id: ObjectId,
    ) -> Vec<ActionOption<Action>> {
        let standing =
            resolved.find_player_id(object_id).filter(|&id| board.state[id].is_standing());
        standing.map_or(Vec::new(), |id| action_options::list_action_options(resolved, board, id))
    }
}

impl TextPresentation for Kanonball {
    const SIDE_TITLES: [&'static str; 2] = ["Red", "Blue"];
    const TICK_NOUN: &'static str = "turn";
    const LENGTH_LABEL: (&'static str, &'static str) = ("Length", " turns");

    fn format_time(ticks: u32) -> String {
        format!("turn {ticks}")
    }

    fn format_agent_name(ObjectId { side, id }: ObjectId, _: usize) -> String {
        format!("{} player {id}", Self::SIDES[side])
    }

    fn format_board(resolved: &ResolvedScenario, board: &Board) -> String {
        details::as_text(resolved, &board.state)
    }

    fn explain_outcome(_: Outcome, board: &Board) -> String {
        let [red, blue] = board.state.score;
        format!("Time ran out at {} to {}.", text::pluralize(red.max(blue), "goal"), red.min(blue))
    }
}
