//! What the tests of WozCraft share: a small drawn board, scripted brains, and their results.
#![allow(dead_code, reason = "each test binary uses a part")]

pub mod binary;

use bevy_tasks::block_on;
use proptest::test_runner::{Config, RngSeed};
use wozcraft::engine::{Game, Outcome, Side};
use wozcraft::games::war::{Event, Pieces, Scenario, War};
use wozcraft::render::TextPresentation;
use wozcraft::replay::Recording;
use wozcraft::scripting::Limits;
use wozcraft::session::{Log, Match, Setup, Team};
use wozcraft::team::TeamDirectory;

/// Every value that the original game does not fix, so that tuning a default breaks no test.
/// Halls shoot only where a test says so.
const RULES: [(&str, i64); 16] = [
    ("starting_resources", 300),
    ("sight", 3),
    ("step_ms", 300),
    ("fight_ms", 500),
    ("collect_ms", 2500),
    ("hall_shot_ms", 500),
    ("hall_damage", 0),
    ("hall_range", 2),
    ("farm_ms", 5000),
    ("barracks_ms", 20_000),
    ("peon_price", 75),
    ("peon_ms", 5000),
    ("soldier_price", 50),
    ("soldier_ms", 4000),
    ("unit_budget", 100_000),
    ("player_budget", 1_000_000),
];

pub const RANDOM_PLAYER: &str = include_str!("random/player.lua");
pub const RANDOM_UNIT: &str = include_str!("random/unit.lua");

/// A seeded run of `default_count` cases, unless `PROPTEST_CASES` asks for more.
pub fn create_proptest_config(default_count: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES")
        .map_or(default_count, |count| default_count.max(count.parse().unwrap()));
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A brain whose function has `body`, and counts its calls in `turn`. Lines keep their numbers.
pub fn wrap_brain_body(body: &str) -> String {
    format!("local turn = 0; return function(info) turn = turn + 1; {body}\nend")
}

/// Builds a match. A brain that is not set does nothing.
#[derive(Clone)]
pub struct MatchBuilder {
    pub scenario: Scenario,
    seed: u64,
    directories: [TeamDirectory; 2],
}

/// A drawn board, with spaces between its rows.
pub fn board(rows: &str) -> MatchBuilder {
    board_with_placements(rows, "")
}

pub fn board_with_placements(rows: &str, placements: &str) -> MatchBuilder {
    let rows: Vec<_> = rows.split_whitespace().collect();
    scenario(&format!("(board: Drawn({rows:?}), place: [{placements}])"))
}

pub fn scenario(text: &str) -> MatchBuilder {
    let idle = || War::ROLES.iter().map(|role| (format!("{role}.lua"), wrap_brain_body("").into()));
    let plan = MatchBuilder {
        scenario: Scenario::read("test.ron", text).unwrap(),
        seed: 1,
        directories: ["humans", "orcs"].map(|name| TeamDirectory::from_memory(name, idle())),
    };
    plan.rules(&RULES)
}

/// A crowded board on which brains that act at random soon produce every kind of event.
pub fn melee() -> MatchBuilder {
    let times = [("collect_ms", 400), ("farm_ms", 700), ("barracks_ms", 900), ("peon_ms", 600)];
    board("HPP$.#.$s.f BPS$..$.spb FS..$#.$pph .$.S...s.$.")
        .rules(&times)
        .rules(&[("soldier_ms", 500), ("hall_damage", 10), ("starting_resources", 900)])
        .rules(&[("resource_amount", 100), ("timeout_secs", 30)])
        .file("player", RANDOM_PLAYER)
        .file("peon", RANDOM_UNIT)
        .file("soldier", RANDOM_UNIT)
}

impl MatchBuilder {
    pub fn rules(mut self, rules: &[(&str, i64)]) -> Self {
        rules.iter().for_each(|&(key, value)| self.scenario.set_rule(key, value).unwrap());
        self
    }

    pub fn rule(self, key: &str, value: i64) -> Self {
        self.rules(&[(key, value)])
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the whole text of a file of `side`.
    pub fn with_side_file(mut self, side: Side, stem: &str, text: &str) -> Self {
        self.directories[side].set_file(&format!("{stem}.lua"), text.into());
        self
    }

    pub fn file(self, stem: &str, text: &str) -> Self {
        self.with_side_file(Side::First, stem, text).with_side_file(Side::Second, stem, text)
    }

    pub fn human(self, role: &str, body: &str) -> Self {
        self.with_side_file(Side::First, role, &wrap_brain_body(body))
    }

    pub fn orc(self, role: &str, body: &str) -> Self {
        self.with_side_file(Side::Second, role, &wrap_brain_body(body))
    }

    pub fn both(self, role: &str, body: &str) -> Self {
        self.file(role, &wrap_brain_body(body))
    }

    pub fn teams(&self) -> [Team; 2] {
        self.directories.each_ref().map(|directory| directory.load_team::<War>().unwrap())
    }

    pub fn setup(&self) -> Setup<War> {
        Setup::new(self.scenario.clone(), self.seed, self.teams())
    }

    pub fn play(&self, ticks: u32) -> TestMatch {
        TestMatch::new(self.setup(), Limits::default()).advance(ticks)
    }

    pub fn finish(&self) -> TestMatch {
        self.play(u32::MAX)
    }
}

/// A match in progress, with its recording and log.
pub struct TestMatch {
    pub match_loop: Match<War>,
    pub recording: Recording<War>,
    pub log: Log,
}

impl TestMatch {
    pub fn new(setup: Setup<War>, limits: Limits) -> Self {
        let playing =
            Match::with_limits(&setup, limits).unwrap_or_else(|errors| panic!("{errors}"));
        let recording = Recording::new(setup, playing.resolved_scenario().clone());
        Self { match_loop: playing.into_single_threaded(), recording, log: Log::default() }
    }

    pub fn play_to_end(setup: Setup<War>) -> Self {
        Self::new(setup, Limits::default()).advance(u32::MAX)
    }

    pub fn advance(mut self, ticks: u32) -> Self {
        for _ in 0..ticks {
            if self.outcome().is_some() {
                break;
            }
            block_on(self.match_loop.tick());
            self.recording.record(&self.match_loop);
            self.log.record(&self.match_loop);
        }
        self
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.match_loop.outcome()
    }

    pub fn pieces(&self) -> Pieces {
        self.match_loop.simulation().pieces()
    }

    /// The board as [`board`] takes it. A unit hides what it stands on.
    #[track_caller]
    pub fn format_board(&self) -> String {
        self.assert_no_faults();
        War::format_board(&self.recording.resolved, self.recording.last_board()).replace('\n', " ")
    }

    /// What the brains printed, with spaces for tabs.
    pub fn lines(&self) -> Vec<String> {
        self.log.lines().iter().map(|line| line.text.replace('\t', " ")).collect()
    }

    #[track_caller]
    pub fn printed(&self) -> Vec<String> {
        self.assert_no_faults().lines()
    }

    /// Each group of faults as a user reads it.
    pub fn format_faults(&self) -> Vec<String> {
        let groups = self.recording.summary.faults.iter().flatten();
        groups
            .map(|it| it.to_diagnostic(&War::format_agent_name(it.agent, it.role)).to_string())
            .collect()
    }

    #[track_caller]
    pub fn assert_no_faults(&self) -> &Self {
        assert!(self.format_faults().is_empty(), "{}", self.format_faults().join("\n"));
        self
    }

    pub fn events(&self) -> Vec<(u32, Event)> {
        let list_events =
            |tick| self.recording.events(tick).into_iter().map(move |event| (tick, event));
        (0..self.recording.tick_count()).flat_map(list_events).collect()
    }

    /// The health of a side's units and then of its buildings, oldest first.
    pub fn health(&self, side: Side) -> Vec<u32> {
        let Pieces { units, buildings, .. } = self.pieces();
        let units = units.into_iter().map(|(id, unit)| (id, unit.health));
        let all = units.chain(buildings.into_iter().map(|(id, it)| (id, it.health)));
        all.filter(|(id, _)| id.side == side).map(|(_, health)| health).collect()
    }
}

#[track_caller]
pub fn assert_contains(text: &str, expected: &str) {
    assert!(text.contains(expected), "{expected:?} is not in:\n{text}");
}
