//! The result of a match, as `match --json` gives it.

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Recordable, Recording};
use crate::engine::{Outcome, Reason, Side};
use crate::scripting::controller::ViolationKind;
use crate::scripting::{FaultKind, Limit};
use crate::session::{Log, LogLine};

/// The result of a match. It serializes to what `wozcraft match --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The [`side`](SideReport::side) that won, or `None` for a draw.
    pub winner: Option<&'static str>,
    pub reason: Reason,
    pub seed: u64,
    pub ticks: u32,
    /// The same for the same match, on any machine.
    pub hash: String,
    /// In the order of the teams.
    pub sides: [SideReport; 2],
    pub faults: Vec<FaultReport>,
}

/// The final statistics of one side.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SideReport {
    /// `"human"` or `"orc"`; in Kanonball, `"red"` or `"blue"`.
    pub side: &'static str,
    pub team: String,
    /// The game's own counts, such as `units`, `waste` or `goals`.
    #[serde(flatten)]
    pub figures: Map<String, Value>,
    /// The number of its requests.
    pub decisions: u64,
    /// The number of its brains' calls that failed.
    pub faults: u64,
    /// The limit whose violation forfeited the match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Limit>,
}

/// A group of similar faults. The `unit` and the `tick` are those of the first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FaultReport {
    pub side: &'static str,
    pub file: String,
    pub line: Option<u32>,
    /// 0 for WozCraft's player.
    pub unit: u32,
    pub tick: u32,
    pub count: u32,
    pub kind: FaultKind,
    pub message: String,
    pub hint: Option<String>,
    /// The calls on the stack, the innermost first, as `file:line: in function 'name'`.
    pub traceback: Vec<String>,
}

/// A line that a brain printed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LineReport {
    pub side: &'static str,
    /// 0 for WozCraft's player.
    pub unit: u32,
    pub tick: u32,
    pub text: String,
}

impl Log {
    pub fn to_line_reports<G: Recordable>(&self) -> Vec<LineReport> {
        let report = |LogLine { agent, tick, text, .. }: &LogLine| LineReport {
            side: G::SIDES[agent.side],
            unit: agent.id,
            tick: *tick,
            text: text.clone(),
        };
        self.lines().into_iter().map(report).collect()
    }
}

impl Report {
    /// A table of both sides' statistics: each row has a label and a value for each side.
    pub(crate) fn list_table_rows(&self) -> Vec<(String, [String; 2])> {
        let [first, second] = self.sides.each_ref().map(|side| {
            let statistics = side.figures.iter().flat_map(|(key, value)| match value.as_object() {
                Some(group) => group.iter().collect(),
                None => vec![(key, value)],
            });
            let statistics =
                statistics.map(|(key, value)| match (key.strip_suffix("_ms"), value.as_u64()) {
                    (Some(key), Some(ms)) => (format!("{key} seconds"), (ms / 1000).to_string()),
                    _ => (key.replace('_', " "), value.to_string()),
                });
            let counts = [("decisions", side.decisions), ("faults", side.faults)];
            let counts = counts.map(|(name, count)| (name.to_owned(), count.to_string()));
            std::iter::once(("team".to_owned(), side.team.clone())).chain(statistics).chain(counts)
        });
        first.zip(second).map(|((name, first), (_, second))| (name, [first, second])).collect()
    }
}

impl<G: Recordable> Recording<G> {
    /// The result, once there is one.
    pub fn report(&self) -> Option<Report> {
        let summary = &self.summary;
        let Outcome { winner, reason } = summary.outcome?;
        let sides = Side::BOTH.map(|side| SideReport {
            side: G::SIDES[side],
            team: self.setup.teams[side].name.clone(),
            figures: G::side_statistics(self.last_board(), side),
            decisions: summary.decisions[side],
            faults: summary.faults[side].iter().map(|group| u64::from(group.count)).sum(),
            forfeit: self.setup.history.violations.iter().find_map(|violation| {
                match violation.kind {
                    ViolationKind::Forfeit(limit) if violation.side == side => Some(limit),
                    _ => None,
                }
            }),
        });
        let faults = summary.faults.iter().flatten().map(|group| FaultReport {
            side: G::SIDES[group.agent.side],
            file: group.diagnostic.file.clone(),
            line: group.diagnostic.line,
            unit: group.agent.id,
            tick: group.tick,
            count: group.count,
            kind: group.kind,
            message: group.diagnostic.message.clone(),
            hint: group.diagnostic.hint.clone(),
            traceback: group.diagnostic.format_traceback(),
        });
        Some(Report {
            winner: winner.map(|side| G::SIDES[side]),
            reason,
            seed: self.setup.seed,
            ticks: self.tick_count(),
            hash: format!("{:016x}", summary.hashes.last()?),
            sides,
            faults: faults.collect(),
        })
    }
}
