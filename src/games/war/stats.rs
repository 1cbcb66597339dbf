//! Each race's cumulative statistics, computed from the events.

use std::collections::VecDeque;

use serde::Serialize;

use super::TICK_MS;

/// The length of the sliding window over which income is measured.
const INCOME_WINDOW_TICKS: u32 = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SideStats {
    pub collected: u64,
    pub units_lost: u32,
    pub waste: Waste,
    /// The tick and amount of each collection in the income window.
    recent_collections: VecDeque<(u32, u32)>,
}

/// Counts of actions that had no effect and raised no error. The serialized names are keys of
/// `match --json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Waste {
    pub blocked_steps: u64,
    #[serde(rename = "missed_blows")]
    pub missed_attacks: u64,
    pub interrupted_work: u64,
    /// Collecting or building that failed to start, or that found the resource depleted.
    pub failed_work: u64,
    pub refused_training: u64,
    /// Summed over the units.
    pub idle_ms: u64,
}

impl SideStats {
    pub(super) fn record_collection(&mut self, tick: u32, amount: u32) {
        self.collected += u64::from(amount);
        self.recent_collections.push_back((tick, amount));
    }

    pub(super) fn end_tick(&mut self, tick: u32, idle_unit_count: u32) {
        self.waste.idle_ms += u64::from(idle_unit_count) * u64::from(TICK_MS);
        while self
            .recent_collections
            .pop_front_if(|(collected_at, _)| *collected_at + INCOME_WINDOW_TICKS <= tick)
            .is_some()
        {}
    }

    pub fn income_per_minute(&self) -> u32 {
        let recent_total = self
            .recent_collections
            .iter()
            .fold(0_u32, |sum, (_, amount)| sum.saturating_add(*amount));
        recent_total.saturating_mul(60_000 / (INCOME_WINDOW_TICKS * TICK_MS))
    }
}
