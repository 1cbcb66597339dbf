//! Kanonball: two teams of cloned players, a ball and two goals, on an arena of linked nodes.

mod action;
mod board;
mod event;
mod graph;
mod lua;
mod observation;
mod pathfinding;
mod planner;
mod presentation;
mod resolved_scenario;
mod rules;
mod scenario;
mod state;
mod turn;

use std::sync::Arc;

pub use action::{Action, ActionKind, ActionResult, Trajectory};
pub use board::{Board, SideStats};
pub use event::Event;
pub use graph::{Graph, Link, Name, Node};
pub use observation::Observation;
pub use pathfinding::{Line, Path, Pathfinder};
pub use planner::plan_action;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
pub use resolved_scenario::ResolvedScenario;
pub use rules::{BEATS, Body, BodyStats, Rules};
pub use scenario::{EXAMPLE, Id, Player, Scenario};
pub use state::{Ball, Flight, State, Status};

use crate::common::Diagnostics;
use crate::engine::{Game, Outcome, Reason, Request, Side, Simulation};
use crate::replay::{BoardProjection, CommandSchema, EventCategory, Statistics};
use crate::scenario::{RuleError, ScenarioFormat};

pub const RED: Side = Side::First;

/// A match in progress.
pub struct Kanonball {
    resolved: Arc<ResolvedScenario>,
    /// Shared with the observations of the turn that it begins.
    state: Arc<State>,
    turn: u32,
    rng: Xoshiro256PlusPlus,
}

impl Kanonball {
    #[cfg(feature = "internals")]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Plays a turn in which each standing player takes the action that `choose` returns. `None` is a fault.
    pub fn play(&mut self, choose: impl FnMut(Id) -> Option<Action>, events: &mut Vec<Event>) {
        turn::simulate_turn(
            &self.resolved,
            Arc::make_mut(&mut self.state),
            choose,
            &mut self.rng,
            events,
        );
        self.turn += 1;
    }
}

impl Simulation for Kanonball {
    type ResolvedScenario = ResolvedScenario;
    type Observation = Observation;
    type Command = Action;
    type Event = Event;

    fn new(resolved: Arc<ResolvedScenario>, seed: u64) -> Self {
        let state = Arc::new(State::new(&resolved));
        Self { resolved, state, turn: 0, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    fn observe(&self, side: Side, requests: &mut Vec<Request<Observation>>) {
        let standing =
            self.resolved.team_player_ids(side).filter(|&id| self.state[id].is_standing());
        requests.extend(standing.map(|me| Request {
            agent: self.resolved.object_id(me).id,
            role: 0,
            observation: Observation { me, turn: self.turn, state: self.state.clone() },
        }));
    }

    fn step(
        &mut self,
        responses: [&mut Vec<Option<Action>>; 2],
        events: &mut Vec<Event>,
    ) -> Option<Outcome> {
        let resolved = self.resolved.clone();
        let mut responses = responses.map(|responses| responses.drain(..));
        self.play(|id| responses[resolved[id].side].next().flatten(), events);
        (self.turn >= resolved.rules.turns)
            .then(|| Outcome::from_scores(self.state.score, Reason::Timeout))
    }

    fn is_idle(action: &Action) -> bool {
        *action == Action::Wait
    }
}

impl Game for Kanonball {
    const NAME: &'static str = "kanonball";
    const TITLE: &'static str = "Kanonball";
    const RULES_VERSION: u32 = 2;
    const SIDES: [&'static str; 2] = ["red", "blue"];
    const ROLES: &'static [&'static str] = &["player"];
    const BUNDLE_DIRECTORY: &'static str = "kanonball";
}

impl ScenarioFormat for Kanonball {
    const LENGTH_RULE: &'static str = "turns";

    type Scenario = Scenario;

    fn read_scenario(file: &str, text: &str) -> Result<Scenario, Diagnostics> {
        Scenario::read(file, text)
    }

    fn write_scenario(scenario: &Scenario) -> String {
        scenario.write(false)
    }

    fn scenario_name(scenario: &Scenario) -> &str {
        &scenario.name
    }

    fn scenario_description(scenario: &Scenario) -> &str {
        &scenario.description
    }

    fn rule_value(scenario: &Scenario, key: &str) -> Option<u32> {
        scenario.rules.values().find(|(rule, _)| rule.key == key).map(|(_, value)| value)
    }

    fn set_rule(scenario: &mut Scenario, key: &str, value: i64) -> Result<(), RuleError> {
        scenario.rules.set_rule(key, value)
    }

    fn resolve_scenario(scenario: &Scenario, seed: u64) -> ResolvedScenario {
        ResolvedScenario { scenario: scenario.clone(), seed }
    }

    fn write_resolved_scenario(resolved: &ResolvedScenario) -> String {
        resolved.write(true)
    }

    fn max_ticks(resolved: &ResolvedScenario) -> u32 {
        resolved.rules.turns
    }
}

impl BoardProjection for Kanonball {
    type Board = Board;

    fn initial_board(resolved: &ResolvedScenario) -> Board {
        Board::new(resolved)
    }

    fn apply_events(resolved: &ResolvedScenario, board: &mut Board, _: u32, events: &[Event]) {
        board.apply_events(resolved, events);
    }

    fn estimate_board_bytes(board: &Board) -> usize {
        board.estimated_bytes()
    }
}

impl Statistics for Kanonball {
    const EVENT_CATEGORIES: &'static [EventCategory] = &[
        EventCategory { name: "goal", merge_gap_ticks: 0 },
        EventCategory { name: "throw", merge_gap_ticks: 0 },
        EventCategory { name: "tackle", merge_gap_ticks: 0 },
    ];
    const SERIES_NAMES: &'static [&'static str] =
        &["Goals", "Shots", "Passes", "Tackles", "Possession"];

    fn categorize_event(event: &Event) -> Option<usize> {
        match event {
            Event::Goal { .. } => Some(0),
            Event::Threw { .. } => Some(1),
            Event::Hit { .. } => Some(2),
            _ => None,
        }
    }

    fn sample_series(board: &Board, side: Side) -> Vec<u32> {
        let SideStats { shots, passes, tackles, possession, .. } = board.side_stats[side];
        vec![board.state.score[side], shots, passes, tackles, possession]
    }

    fn side_statistics(board: &Board, side: Side) -> serde_json::Map<String, serde_json::Value> {
        let stats = serde_json::json!(board.side_stats[side]);
        let goals = ("goals".to_owned(), board.state.score[side].into());
        std::iter::once(goals).chain(stats.as_object().cloned().unwrap_or_default()).collect()
    }

    fn score(board: &Board, side: Side) -> u32 {
        board.state.score[side]
    }
}

/// Both formats store an action as its code.
impl CommandSchema for Kanonball {
    type StoredCommand = u32;

    fn encode_command(action: &Action) -> u32 {
        action.encode()
    }

    fn decode_command(code: u32) -> Option<Action> {
        Some(Action::decode(code))
    }

    fn encode_action_code(action: &Action) -> Option<u32> {
        Some(action.encode())
    }

    fn decode_action_code(code: u32) -> Action {
        Action::decode(code)
    }
}
