//! The limits on CPU time and retained memory, whose violation forfeits a match.

use std::time::Duration;

use super::Host;
use crate::scripting::{Api, Limit};

impl<A: Api> Host<A> {
    /// Starts measuring the CPU time of a batch of calls on this thread.
    pub fn start_clock(&self) {
        self.state.lua().context().meter.start_clock();
    }

    pub fn stop_clock(&self) {
        self.state.lua().context().meter.stop_clock();
        self.state.tune_collector();
    }

    /// The CPU time of all calls and top levels so far.
    pub fn cpu_time(&self) -> Duration {
        self.state.lua().context().meter.cpu_time()
    }

    /// Doubles the limits, for ticks whose limits an earlier run has already checked.
    pub fn set_limits_relaxed(&self, is_relaxed: bool) {
        self.state.lua().context().meter.limit_multiplier.set(1 + u32::from(is_relaxed));
    }

    /// The limit that this side has exceeded, if any. The limit on retained memory also applies to
    /// `output_bytes`, the size of the output that the caller has buffered.
    #[inline]
    pub fn find_exceeded_limit(&mut self, output_bytes: usize) -> Option<Limit> {
        let lua = self.state.lua();
        let max_bytes = self.limits.memory * lua.context().meter.limit_multiplier.get() as usize;
        if lua.context().meter.has_timed_out() {
            return Some(Limit::Time);
        }
        // The margin saves a brain that stays near the limit from a full collection in every call.
        if self.state.used_bytes() > max_bytes.max(self.retained_bytes + max_bytes / 4) {
            lua.collect_garbage();
            self.retained_bytes = self.state.used_bytes();
        }
        let is_fragmented = || max_bytes == self.limits.memory && lua.exceeds_memory_limit(0);
        (self.retained_bytes > max_bytes || output_bytes > max_bytes || is_fragmented())
            .then_some(Limit::Memory)
    }
}
