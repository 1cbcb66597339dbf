//! Batches of matches: duels and tournaments.
//!
//! A [`Plan`] specifies the games, a [`Batch`]
//! plays them on the task pool, and its [`BatchResults`] has the results so far. Every report is a
//! function of the set of finished games, not of the order in which they finished.
//!
//! A [`Plan`] says what to play, a [`Batch`] plays it on the pool, and its [`BatchResults`] has the
//! results so far. All that a result set reports is a function of which games it holds, never of
//! the order in which they ended.

mod cpu_usage;
mod csv_export;
mod duel;
mod entrant;
mod error;
mod export;
mod failure;
mod game_runner;
mod merge;
mod plan;
mod ratings;
mod results;
mod results_file;
mod run;
mod schedule;
mod standings;

pub use cpu_usage::CpuUsage;
pub use csv_export::{is_games_csv, is_standings_csv};
pub use duel::{Duel, Pairs, Verdict};
pub use entrant::{Entrant, disambiguate_names};
pub use error::{ParseShardError, RunMismatch, ScheduleError};
pub use export::{ResultsView, belongs_to_team};
pub use failure::{BatchFailure, BatchJob};
pub use plan::{NamedScenario, Plan};
pub use ratings::{HeadToHead, Rating, Score, compute_ratings};
pub use results::{BatchResults, Entry, FaultSummary, GameResult, Progress};
pub use run::Batch;
pub use schedule::{Format, InputDescriptor, Schedule, ScheduledGame, Shard, SkippedEntry};
pub use standings::{Standing, TeamFault};
