//! Checks a recording by simulating its setup again.

use std::fmt;

use super::recording::KEYFRAME_INTERVAL;
use super::{Recordable, Recording};
use crate::common::text;
use crate::engine::{Side, pool};
use crate::scripting::Limit;
use crate::scripting::controller::ViolationKind;
use crate::session::{Match, Setup};

/// Why a recording does not verify. The message is a predicate whose subject is the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VerificationError {
    #[error("cannot be verified: it was saved without the brains' sources")]
    NoSources,
    #[error(transparent)]
    Diverged(#[from] Divergence),
}

/// The first difference between a recording and a new simulation of its setup.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Divergence {
    pub recorded_rules_version: u32,
    pub current_rules_version: u32,
    pub mismatch: Mismatch,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { recorded_rules_version: recorded, current_rules_version: current, mismatch } =
            self;
        match recorded == current {
            true => write!(f, "differs from its setup: {mismatch}"),
            false => write!(
                f,
                "was played under version {recorded} of the rules, and differs under version {current}: {mismatch}"
            ),
        }
    }
}

/// What differs in a [`Divergence`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("at tick 0, a brain does not load:\n{diagnostics}")]
    Load { diagnostics: String },
    #[error("the events of tick {tick} are not the same")]
    Events { tick: u32 },
    #[error("the result at tick {tick} is not the same")]
    Outcome { tick: u32 },
    #[error("the logs or faults of ticks {first_tick} to {last_tick} are not the same")]
    Hash { first_tick: u32, last_tick: u32 },
}

pub async fn verify<G: Recordable>(recording: &Recording<G>) -> Result<(), VerificationError> {
    if !recording.has_sources() {
        return Err(VerificationError::NoSources);
    }
    let compare = |simulation: &Match<G>| compare_tick(recording, simulation);
    Ok(resimulate(&recording.setup, recording.rules_version(), compare).await?)
}

/// Plays `setup` until it ends or `compare` fails.
pub(super) async fn resimulate<G: Recordable>(
    setup: &Setup<G>,
    recorded_rules_version: u32,
    compare: impl Fn(&Match<G>) -> Result<(), Mismatch>,
) -> Result<(), Divergence> {
    let current_rules_version = G::RULES_VERSION;
    let to_divergence =
        |mismatch| Divergence { recorded_rules_version, current_rules_version, mismatch };
    let mut simulation = Match::new(setup).map_err(|diagnostics| {
        to_divergence(Mismatch::Load { diagnostics: diagnostics.to_string() })
    })?;
    while simulation.outcome().is_none() {
        simulation.tick().await;
        compare(&simulation).map_err(to_divergence)?;
        pool::yield_now().await;
    }
    Ok(())
}

/// Compares the tick that `simulation` has just played with the same tick of `recording`.
pub(super) fn compare_tick<G: Recordable>(
    recording: &Recording<G>,
    simulation: &Match<G>,
) -> Result<(), Mismatch> {
    let (tick, summary) = (simulation.tick_count() - 1, &recording.summary);
    let is_last = simulation.tick_count() == recording.tick_count();
    if simulation.encoded_events() != recording.encoded_tick(tick) {
        return Err(Mismatch::Events { tick });
    }
    if simulation.outcome() != summary.outcome.filter(|_| is_last) {
        return Err(Mismatch::Outcome { tick });
    }
    let expected_hash = match is_last {
        true => summary.hashes.last(),
        false => summary.hashes.get((tick / KEYFRAME_INTERVAL) as usize),
    };
    if (is_last || simulation.tick_count().is_multiple_of(KEYFRAME_INTERVAL))
        && expected_hash != Some(&simulation.hash())
    {
        return Err(Mismatch::Hash {
            first_tick: tick - tick % KEYFRAME_INTERVAL,
            last_tick: tick,
        });
    }
    if is_last && simulation.decision_counts() != summary.decisions {
        return Err(Mismatch::Outcome { tick });
    }
    Ok(())
}

/// What [`verify`] takes from the file, and so cannot check: a line for each forfeit, and for each
/// side a line for its memory faults, its edits and its input log.
pub fn list_trusted_inputs<G: Recordable>(setup: &Setup<G>, tick_noun: &str) -> Vec<String> {
    let (history, mut lines) = (&setup.history, Vec::new());
    for side in Side::BOTH {
        let team = format!("{} ({})", setup.teams[side].name, G::SIDES[side]);
        let mut memory_fault_ticks = Vec::new();
        for violation in history.violations.iter().filter(|violation| violation.side == side) {
            match violation.kind {
                ViolationKind::OutOfMemory { .. } => memory_fault_ticks.push(violation.tick),
                ViolationKind::Forfeit(limit) => {
                    let limit = if limit == Limit::Time { "time" } else { "memory" };
                    let tick = violation.tick;
                    lines.push(format!(
                        "{team}: a forfeit on the {limit} limit at {tick_noun} {tick}"
                    ));
                }
            }
        }
        let edits = history.edits.iter().filter(|edit| edit.side == side);
        let inputs = history.inputs.iter().filter(|(_, agent, _)| agent.side == side);
        for (kind, ticks) in [
            ("out-of-memory fault", memory_fault_ticks),
            ("edited brain", edits.map(|edit| edit.tick).collect()),
            ("manual action", inputs.map(|(tick, ..)| tick).collect()),
        ] {
            let count = text::pluralize(ticks.len(), kind);
            lines.extend(
                ticks.iter().min().map(|tick| format!("{team}: {count}, from {tick_noun} {tick}")),
            );
        }
    }
    lines
}
