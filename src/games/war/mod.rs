//! WozCraft itself: humans and orcs gather, build and fight on a board of squares.

mod action;
mod board;
mod command;
mod command_schema;
mod event;
mod geometry;
pub mod lesson;
mod lua;
mod observation;
mod pathfinding;
mod piece;
mod presentation;
mod resolved_scenario;
mod rules;
pub mod scenario;
mod sight;
mod stats;
mod terrain;
mod training_budget;
mod world;

pub use action::{Action, ActionResult, TrainError};
pub use board::{Board, Building, Pieces, Unit};
pub use command::{Command, PlayerCommand, UnitCommand};
pub use event::{Event, Hit};
pub use geometry::Square;
pub use observation::{
    BuildingEntry, Contents, Fixed, Mobile, Observation, PlayerObservation, Status, Surroundings,
    UnitEntry, UnitObservation,
};
pub use piece::{BuildingKind, HUMANS, Id, ORCS, UnitKind};
pub use resolved_scenario::ResolvedScenario;
pub use rules::{Rules, TICK_MS};
pub use scenario::Scenario;
pub use sight::Sight;
pub use stats::SideStats;
pub use terrain::Terrain;
pub use training_budget::TrainingBudget;
pub use world::War;

pub use crate::engine::Direction;
pub use crate::scenario::Rule;
pub use crate::scripting::Message;

use crate::common::Diagnostics;
use crate::engine::{Game, Side};
use crate::replay::{BoardProjection, EventCategory, Statistics};
use crate::scenario::{RuleError, ScenarioFormat};

/// The agent of a race's player. Units have their ids.
pub const PLAYER: u32 = 0;
/// The index of the player's role.
pub const PLAYER_ROLE: usize = 0;

impl Game for War {
    const NAME: &'static str = "war";
    const TITLE: &'static str = "WozCraft";
    const RULES_VERSION: u32 = 2;
    const SIDES: [&'static str; 2] = ["human", "orc"];
    const ROLES: &'static [&'static str] = &["player", "peon", "soldier"];
    const BUNDLE_DIRECTORY: &'static str = "";
}

impl ScenarioFormat for War {
    const LENGTH_RULE: &'static str = scenario::TIMEOUT.key;

    type Scenario = Scenario;

    fn read_scenario(file: &str, text: &str) -> Result<Scenario, Diagnostics> {
        Scenario::read(file, text)
    }

    fn write_scenario(scenario: &Scenario) -> String {
        scenario.write()
    }

    fn scenario_name(scenario: &Scenario) -> &str {
        &scenario.name
    }

    fn scenario_description(scenario: &Scenario) -> &str {
        &scenario.description
    }

    fn rule_value(scenario: &Scenario, key: &str) -> Option<u32> {
        scenario.get_rule(key)
    }

    fn set_rule(scenario: &mut Scenario, key: &str, value: i64) -> Result<(), RuleError> {
        scenario.set_rule(key, value)
    }

    fn resolve_scenario(scenario: &Scenario, seed: u64) -> ResolvedScenario {
        ResolvedScenario::new(scenario, seed)
    }

    fn write_resolved_scenario(resolved: &ResolvedScenario) -> String {
        resolved.to_scenario().write_with_defaults()
    }

    fn max_ticks(resolved: &ResolvedScenario) -> u32 {
        resolved.timeout_ticks()
    }
}

impl BoardProjection for War {
    type Board = Board;

    fn initial_board(resolved: &ResolvedScenario) -> Board {
        Board::new(resolved)
    }

    fn apply_events(resolved: &ResolvedScenario, board: &mut Board, tick: u32, events: &[Event]) {
        board.apply_events(&resolved.rules, tick, events);
    }

    fn estimate_board_bytes(board: &Board) -> usize {
        board.estimated_bytes()
    }
}

impl Statistics for War {
    const EVENT_CATEGORIES: &'static [EventCategory] = &[
        EventCategory { name: "fight", merge_gap_ticks: 30 },
        EventCategory { name: "death", merge_gap_ticks: 0 },
        EventCategory { name: "building", merge_gap_ticks: 0 },
    ];
    const SERIES_NAMES: &'static [&'static str] =
        &["Stock", "Income per minute", "Peons", "Soldiers", "Buildings"];

    fn categorize_event(event: &Event) -> Option<usize> {
        match event {
            Event::Attack { hit: Some(_), .. } | Event::Shot { .. } => Some(0),
            Event::Died { .. } | Event::Destroyed { .. } => Some(1),
            Event::Built { .. } => Some(2),
            _ => None,
        }
    }

    fn sample_series(board: &Board, side: Side) -> Vec<u32> {
        let counts = board.pieces.count_pieces(side);
        let income = board.side_stats[side].income_per_minute();
        vec![board.pieces.stocks[side], income, counts.peons, counts.soldiers, counts.buildings]
    }

    fn side_statistics(board: &Board, side: Side) -> serde_json::Map<String, serde_json::Value> {
        let (counts, stats) = (board.pieces.count_pieces(side), &board.side_stats[side]);
        let statistics = [
            ("units", counts.unit_count().into()),
            ("buildings", counts.buildings.into()),
            ("resources", board.pieces.stocks[side].into()),
            ("collected", stats.collected.into()),
            ("waste", serde_json::json!(stats.waste)),
        ];
        statistics.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    fn score(board: &Board, side: Side) -> u32 {
        let counts = board.pieces.count_pieces(side);
        counts.unit_count() + counts.buildings
    }
}
