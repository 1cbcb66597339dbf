//! Version 1 of the results file format. Every field and variant name here is stored.

use serde::{Deserialize, Serialize};

use crate::common::Diagnostics;
use crate::engine::{Outcome, Reason, Side};
use crate::tournament::{
    Entry, FaultSummary, Format, GameResult, InputDescriptor, Schedule, Shard, SkippedEntry,
};

/// Increases when the layout of a line changes, or the game that a game number identifies.
pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineV1 {
    Run(Box<RunV1>),
    LeftOut { team: usize, problems: Diagnostics },
    Game(GameV1),
}

#[derive(Serialize, Deserialize)]
pub struct RunV1 {
    version: u32,
    game: String,
    rules_version: u32,
    sides: [String; 2],
    seed: u64,
    format: FormatV1,
    #[serde(with = "shard_text")]
    shard: Shard,
    teams: Vec<InputV1>,
    scenarios: Vec<InputV1>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    skipped_entries: Vec<SkippedEntryV1>,
    /// Absent in files of rules version 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cpu_limit_ms: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum FormatV1 {
    Duel { games: u32 },
    Sequential { most_games: u32, margin: u32 },
    Tournament { games: u32 },
}

#[derive(Serialize, Deserialize)]
struct InputV1 {
    name: String,
    arguments: Vec<String>,
    hash: String,
}

#[derive(Serialize, Deserialize)]
struct SkippedEntryV1 {
    name: String,
    problems: Diagnostics,
}

#[derive(Serialize, Deserialize)]
pub struct GameV1 {
    number: u32,
    winner: Option<SideV1>,
    reason: ReasonV1,
    ticks: u32,
    #[serde(with = "hex_text")]
    hash: u64,
    decisions: [u32; 2],
    faults: [u32; 2],
    #[serde(rename = "blunders", default, skip_serializing_if = "Vec::is_empty")]
    fault_summaries: Vec<FaultSummaryV1>,
    /// Absent in files of rules version 1, where the preceding "run" line has it.
    #[serde(default)]
    rules_version: Option<u32>,
    /// Absent in files of rules version 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cpu_micros: Option<[u64; 2]>,
}

#[derive(Serialize, Deserialize)]
struct FaultSummaryV1 {
    side: SideV1,
    file: String,
    line: Option<u32>,
    message: String,
    count: u32,
    /// Absent in files of rules version 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    traceback: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SideV1 {
    First,
    Second,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ReasonV1 {
    Elimination,
    Timeout,
    Forfeit,
}

/// Reads only the version of a "run" `line`, which every version of the format has.
pub fn parse_version(line: &str) -> Option<u64> {
    serde_json::from_str::<serde_json::Value>(line).ok()?["run"]["version"].as_u64()
}

impl LineV1 {
    /// `default_rules_version` applies to a game that has none.
    pub fn into_entry(self, default_rules_version: u32) -> Entry {
        match self {
            Self::Run(run) => Entry::Run(Box::new((*run).into())),
            Self::LeftOut { team, problems } => {
                Entry::LeftOut { team_index: team, diagnostics: problems }
            }
            Self::Game(game) => Entry::Game(GameResult {
                number: game.number,
                outcome: Outcome {
                    winner: game.winner.map(Side::from),
                    reason: game.reason.into(),
                },
                ticks: game.ticks,
                hash: game.hash,
                decision_counts: game.decisions,
                fault_counts: game.faults,
                fault_summaries: convert_all(game.fault_summaries),
                rules_version: game.rules_version.unwrap_or(default_rules_version),
                cpu_micros: game.cpu_micros,
            }),
        }
    }
}

impl From<Entry> for LineV1 {
    fn from(entry: Entry) -> Self {
        match entry {
            Entry::Run(schedule) => Self::Run(Box::new((*schedule).into())),
            Entry::LeftOut { team_index, diagnostics } => {
                Self::LeftOut { team: team_index, problems: diagnostics }
            }
            Entry::Game(game) => Self::Game(GameV1 {
                number: game.number,
                winner: game.outcome.winner.map(SideV1::from),
                reason: game.outcome.reason.into(),
                ticks: game.ticks,
                hash: game.hash,
                decisions: game.decision_counts,
                faults: game.fault_counts,
                fault_summaries: convert_all(game.fault_summaries),
                rules_version: Some(game.rules_version),
                cpu_micros: game.cpu_micros,
            }),
        }
    }
}

fn convert_all<T, U: From<T>>(items: Vec<T>) -> Vec<U> {
    items.into_iter().map(U::from).collect()
}

impl From<Schedule> for RunV1 {
    fn from(schedule: Schedule) -> Self {
        Self {
            version: VERSION,
            game: schedule.game,
            rules_version: schedule.rules_version,
            sides: schedule.side_names,
            seed: schedule.seed,
            format: match schedule.format {
                Format::Duel { games } => FormatV1::Duel { games },
                Format::Sequential { max_games, margin } => {
                    FormatV1::Sequential { most_games: max_games, margin }
                }
                Format::Tournament { games } => FormatV1::Tournament { games },
            },
            shard: schedule.shard,
            teams: convert_all(schedule.teams),
            scenarios: convert_all(schedule.scenarios),
            skipped_entries: (schedule.skipped_entries.into_iter())
                .map(|entry| SkippedEntryV1 { name: entry.name, problems: entry.diagnostics })
                .collect(),
            cpu_limit_ms: schedule.cpu_limit_ms,
        }
    }
}

impl From<RunV1> for Schedule {
    fn from(run: RunV1) -> Self {
        Self {
            game: run.game,
            rules_version: run.rules_version,
            side_names: run.sides,
            seed: run.seed,
            format: match run.format {
                FormatV1::Duel { games } => Format::Duel { games },
                FormatV1::Sequential { most_games, margin } => {
                    Format::Sequential { max_games: most_games, margin }
                }
                FormatV1::Tournament { games } => Format::Tournament { games },
            },
            shard: run.shard,
            teams: convert_all(run.teams),
            scenarios: convert_all(run.scenarios),
            skipped_entries: (run.skipped_entries.into_iter())
                .map(|entry| SkippedEntry { name: entry.name, diagnostics: entry.problems })
                .collect(),
            cpu_limit_ms: run.cpu_limit_ms,
        }
    }
}

impl From<InputDescriptor> for InputV1 {
    fn from(InputDescriptor { name, arguments, hash }: InputDescriptor) -> Self {
        Self { name, arguments, hash }
    }
}

impl From<InputV1> for InputDescriptor {
    fn from(InputV1 { name, arguments, hash }: InputV1) -> Self {
        Self { name, arguments, hash }
    }
}

impl From<FaultSummary> for FaultSummaryV1 {
    fn from(FaultSummary { side, file, line, message, count, traceback }: FaultSummary) -> Self {
        Self { side: side.into(), file, line, message, count, traceback }
    }
}

impl From<FaultSummaryV1> for FaultSummary {
    fn from(
        FaultSummaryV1 { side, file, line, message, count, traceback }: FaultSummaryV1,
    ) -> Self {
        Self { side: side.into(), file, line, message, count, traceback }
    }
}

impl From<Side> for SideV1 {
    fn from(side: Side) -> Self {
        match side {
            Side::First => Self::First,
            Side::Second => Self::Second,
        }
    }
}

impl From<SideV1> for Side {
    fn from(stored: SideV1) -> Self {
        match stored {
            SideV1::First => Self::First,
            SideV1::Second => Self::Second,
        }
    }
}

impl From<Reason> for ReasonV1 {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Elimination => Self::Elimination,
            Reason::Timeout => Self::Timeout,
            Reason::Forfeit => Self::Forfeit,
        }
    }
}

impl From<ReasonV1> for Reason {
    fn from(stored: ReasonV1) -> Self {
        match stored {
            ReasonV1::Elimination => Self::Elimination,
            ReasonV1::Timeout => Self::Timeout,
            ReasonV1::Forfeit => Self::Forfeit,
        }
    }
}

/// A shard as `I/N`.
mod shard_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::tournament::Shard;

    pub fn serialize<S: Serializer>(shard: &Shard, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(shard)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Shard, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// A hash as hexadecimal text, because many JSON parsers round large numbers.
mod hex_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{hash:016x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(de::Error::custom)
    }
}
