//! The presentation of WozCraft. It reads rule values only to display them.

mod details;
mod effects;
mod ground;
mod pieces;
mod sprites;

use super::scenario::{Map, Token};
use super::{Board, HUMANS, ORCS, PLAYER, ResolvedScenario, Square, TICK_MS, UnitKind, War};
use crate::common::text;
use crate::engine::{Game, ObjectId, Outcome, Reason, Side};
use crate::render::{
    Colour, ObjectDetails, Point, Quad, Scene, ScenePresentation, Sprite, StatIndicator,
    TextPresentation, View,
};
use crate::replay::Statistics;
use crate::scripting::LuaValue;

pub fn centre(square: Square) -> Point {
    [square.x, square.y].map(|coordinate| f32::from(coordinate) - 0.5)
}

impl Token {
    pub fn sprite(self) -> Sprite {
        match self {
            Self::Resource => sprites::SPRITES.resources[2],
            Self::Building(race, kind) => sprites::SPRITES.races[race].buildings[kind as usize][0],
            Self::Unit(race, kind) => sprites::SPRITES.races[race].units[kind as usize].stand,
        }
    }
}

impl ScenePresentation for War {
    const SIDE_COLOURS: [Colour; 2] = [[130, 190, 255, 255], [240, 84, 64, 255]];
    /// The colour of the sea.
    const BACKGROUND_COLOUR: Colour = [53, 118, 168, 255];
    const TICKS_PER_SECOND: f32 = 1000.0 / TICK_MS as f32;
    const OFF_BOARD_AGENT: Option<u32> = Some(PLAYER);
    const HAS_FOG: bool = true;

    fn board_size(resolved: &ResolvedScenario) -> Point {
        [resolved.terrain().width(), resolved.terrain().height()].map(f32::from)
    }

    fn draw_ground(resolved: &ResolvedScenario) -> Vec<Quad> {
        ground::build_tiles(resolved.terrain())
    }

    fn draw_board(resolved: &ResolvedScenario, board: &Board, view: &View, scene: &mut Scene) {
        effects::draw_ground_effects(board, view, &mut scene.quads);
        pieces::draw(resolved, board, view, &mut scene.quads);
        effects::draw_overlay_effects(board, view, &mut scene.quads);
        if let Some(race) = view.viewer {
            ground::draw_fog(resolved, board, race, view, &mut scene.quads);
        }
    }

    fn locate_objects(
        resolved: &ResolvedScenario,
        board: &Board,
        view: &View,
    ) -> Vec<(ObjectId, Point)> {
        let units = board
            .pieces
            .units
            .iter()
            .map(|(&id, unit)| (id, pieces::interpolate_position(&resolved.rules, unit, view)));
        units
            .chain(
                board.pieces.buildings.iter().map(|(&id, building)| (id, centre(building.square))),
            )
            .collect()
    }

    fn locate_mark(_: &ResolvedScenario, coordinates: [i32; 2]) -> Point {
        coordinates.map(|coordinate| coordinate as f32 - 0.5)
    }

    fn find_order(info: &LuaValue) -> Option<(&LuaValue, Option<Point>)> {
        let order = info.get("action")?;
        let coordinate = |name| Some(order.get(name)?.as_integer()? as f32 - 0.5);
        Some((order, coordinate("x").zip(coordinate("y")).map(Point::from)))
    }

    fn list_preview_sprites(race: Side) -> Vec<Sprite> {
        Token::all().filter(|token| token.race() == Some(race)).map(Token::sprite).collect()
    }

    fn list_indicators(
        resolved: &ResolvedScenario,
        board: &Board,
        race: Side,
    ) -> Vec<StatIndicator> {
        let counts = board.pieces.count_pieces(race);
        let indicator = |icon, text: String, label| StatIndicator { icon, text, label };
        let unit = |kind| Token::Unit(race, kind).sprite();
        let food = format!(
            "{}/{}",
            counts.unit_count() + counts.trainees,
            resolved.rules.unit_cap(counts.farms)
        );
        vec![
            indicator(sprites::SPRITES.nugget, board.pieces.stocks[race].to_string(), "Stock"),
            indicator(sprites::SPRITES.food, food, "Food"),
            indicator(unit(UnitKind::Peon), counts.peons.to_string(), "Peons"),
            indicator(unit(UnitKind::Soldier), counts.soldiers.to_string(), "Soldiers"),
            indicator(
                sprites::SPRITES.races[race].buildings[0][0],
                counts.buildings.to_string(),
                "Buildings",
            ),
        ]
    }

    fn describe_object(
        resolved: &ResolvedScenario,
        board: &Board,
        object_id: ObjectId,
        view: &View,
    ) -> Option<ObjectDetails> {
        details::describe_object(&resolved.rules, board, object_id, view.tick)
    }
}

impl TextPresentation for War {
    const SIDE_TITLES: [&'static str; 2] = ["Humans", "Orcs"];
    const TICK_NOUN: &'static str = "tick";
    const LENGTH_LABEL: (&'static str, &'static str) = ("Timeout", " s");

    fn format_time(ticks: u32) -> String {
        let seconds = ticks / (1000 / TICK_MS);
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }

    fn format_time_left(ticks: u32) -> String {
        format!("{} left", Self::format_time(ticks.next_multiple_of(1000 / TICK_MS)))
    }

    fn format_agent_name(ObjectId { side, id }: ObjectId, role: usize) -> String {
        let name = format!("{} {}", Self::SIDES[side], Self::ROLES[role]);
        if id == PLAYER { name } else { format!("{name} {id}") }
    }

    fn format_board(resolved: &ResolvedScenario, board: &Board) -> String {
        let mut map = Map { terrain: resolved.terrain().clone(), ..Map::new(1, 1) };
        let pieces = &board.pieces;
        let resources = pieces.resources.keys().map(|&square| (square, Token::Resource));
        let buildings = pieces
            .buildings
            .iter()
            .map(|(id, building)| (building.square, Token::Building(id.side, building.kind)));
        let units =
            pieces.units.iter().map(|(id, unit)| (unit.square, Token::Unit(id.side, unit.kind)));
        for (square, token) in resources.chain(buildings).chain(units) {
            map.insert(square, token, None);
        }
        map.format_rows([&map.units, &map.fixed]).join("\n")
    }

    fn explain_outcome(outcome: Outcome, board: &Board) -> String {
        let [humans, orcs] = [HUMANS, ORCS].map(|race| Self::score(board, race));
        match (outcome.reason, outcome.winner) {
            (Reason::Timeout, _) => {
                format!(
                    "Time ran out with {} units and buildings against {}.",
                    humans.max(orcs),
                    humans.min(orcs)
                )
            }
            (_, Some(winner)) => {
                format!("Elimination: the {}s have nothing left.", Self::SIDES[winner.other()])
            }
            (_, None) => "Elimination: both races were eliminated in the same tick.".into(),
        }
    }

    fn find_strategy_warning(
        resolved: &ResolvedScenario,
        board: &Board,
        side: Side,
    ) -> Option<[String; 2]> {
        const MIN_SAMPLE_COUNT: u64 = 20;
        let (stats, amount) = (&board.side_stats[side], u64::from(resolved.rules.collect_amount));
        let (interrupted_count, finished_count) =
            (stats.waste.interrupted_work, stats.collected / amount);
        (interrupted_count > finished_count.max(MIN_SAMPLE_COUNT)).then(|| {
            let collections = text::pluralize(finished_count, "collection");
            [
                format!("its peons' work was interrupted {interrupted_count} times, and they finished {collections}"),
                "a changed order cancels a peon's work: send one only when the job changes".into(),
            ]
        })
    }
}
