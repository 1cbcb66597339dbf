//! Why a run cannot be scheduled, resumed or merged.

use thiserror::Error;

use super::schedule::{MAX_GAME_COUNT, MAX_MARGIN, MAX_TEAM_COUNT};
use super::{Format, Shard};

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum ScheduleError {
    #[error("a duel requires 2 teams, and this one has {team_count}")]
    DuelTeamCount { team_count: usize },
    #[error("a tournament requires 2 to {MAX_TEAM_COUNT} teams, and this one has {team_count}")]
    TournamentTeamCount { team_count: usize },
    #[error("a run requires at least one scenario")]
    NoScenario,
    #[error(
        "the game count must be even and at least {min_game_count}: each pair of teams plays each \
         scenario from both sides"
    )]
    InvalidGameCount { min_game_count: usize },
    #[error("the run has {game_count} games, and the limit is {MAX_GAME_COUNT}")]
    TooManyGames { game_count: u64 },
    #[error("the margin must be from 1 to {MAX_MARGIN} Elo, not {margin}")]
    InvalidMargin { margin: u32 },
    #[error("only a run with a fixed game count can be sharded")]
    ShardedSequentialDuel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("expected I/N, with I from 1 to N")]
pub struct ParseShardError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum InputKind {
    Team,
    Scenario,
}

/// The first difference between a stored run (`actual`) and the run that it should continue or
/// merge with (`expected`).
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum RunMismatch {
    #[error("its game is {actual}, not {expected}")]
    Game { actual: String, expected: String },
    #[error("its seed is {actual}, not {expected}")]
    Seed { actual: u64, expected: u64 },
    #[error(
        "its team count is {actual}, not {expected} (only one run has {})",
        .unmatched_names.join(", ")
    )]
    TeamCount { actual: usize, expected: usize, unmatched_names: Vec<String> },
    #[error("its scenario count is {actual}, not {expected}")]
    ScenarioCount { actual: usize, expected: usize },
    #[error("{kind} {name:?} has changed")]
    ChangedInput { kind: InputKind, name: String },
    #[error("it has {kind} {actual:?} instead of {expected:?}")]
    ReplacedInput { kind: InputKind, actual: String, expected: String },
    #[error("it is {actual}, not {expected}")]
    Format { actual: Format, expected: Format },
    #[error("it is shard {actual}, not {expected}")]
    Shard { actual: Shard, expected: Shard },
}
