//! A call's instruction budget, and the CPU time limits that cover uncounted work.

use std::cell::Cell;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

/// The resource limits of one side.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Instructions for the top level of a file.
    pub top_level_budget: u32,
    /// Bytes retained between calls. During a call, twice as many may be in use.
    pub memory: usize,
    /// CPU time for one call.
    pub call_time: Duration,
    /// CPU time for the whole match, in addition to an allowance for each instruction executed.
    pub base_time_allowance: Duration,
    /// CPU time for the whole match, however many instructions were executed.
    pub cpu_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            top_level_budget: 1_000_000,
            memory: 64 << 20,
            call_time: Duration::from_secs(5),
            base_time_allowance: Duration::from_secs(30),
            cpu_time: Duration::MAX,
        }
    }
}

/// A limit whose violation forfeits the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    Memory,
    Time,
}

impl Limit {
    /// The predicate of a sentence whose subject is "the brains".
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Memory => "exceeded the memory limit",
            Self::Time => "exceeded the CPU time limit",
        }
    }
}

/// The CPU time allowed for each instruction: many times what one takes on a slow machine.
const NANOS_PER_INSTRUCTION: u64 = 200;
/// Each call adds this many instructions to the allowance, for its observation and its last
/// uncounted steps.
const INSTRUCTIONS_PER_CALL: u64 = 500;
/// The wall clock is read after this many instructions.
const CLOCK_CHECK_INTERVAL: u64 = 100;
/// During a batch of calls, the CPU clock is read only after this much wall time.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(10);

fn to_allowed_time(instructions: u64) -> Duration {
    Duration::from_nanos(instructions * NANOS_PER_INSTRUCTION)
}

/// This thread's CPU time. Unlike wall time, it does not advance while the process is suspended or
/// waiting for a core.
fn read_cpu_clock() -> Duration {
    cfg_select! {
        target_family = "wasm" => {
            static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
            START.elapsed()
        }
        _ => cpu_time::ThreadTime::now().as_duration(),
    }
}

pub struct Meter {
    limits: Limits,
    budget: Cell<u64>,
    spent: Cell<u64>,
    /// The value of `spent` above which the budget and the clock are checked again.
    next_check: Cell<u64>,
    checkpoint: Cell<Instant>,
    /// The CPU clock when it was last read. Reading it is a system call that costs more than a
    /// typical batch, so it is first read when the wall clock shows that a batch is slow.
    cpu_clock: Cell<Option<Duration>>,
    /// `measured_time` at this call's first checkpoint.
    call_start: Cell<Option<Duration>>,
    measured_time: Cell<Duration>,
    /// Wall time of the short batches that ran before the CPU clock was first read.
    estimated_time: Cell<Duration>,
    counted_instructions: Cell<u64>,
    /// `counted_instructions` when this batch began.
    counted_before_batch: Cell<u64>,
    has_timed_out: Cell<bool>,
    /// The factor for the limits on time and retained memory.
    pub limit_multiplier: Cell<u32>,
}

impl Meter {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            budget: u64::MAX.into(),
            spent: 0.into(),
            next_check: u64::MAX.into(),
            checkpoint: Instant::now().into(),
            cpu_clock: None.into(),
            call_start: None.into(),
            measured_time: Duration::ZERO.into(),
            estimated_time: Duration::ZERO.into(),
            counted_instructions: 0.into(),
            counted_before_batch: 0.into(),
            has_timed_out: false.into(),
            limit_multiplier: 1.into(),
        }
    }

    /// Starts a batch of calls, which run on this thread with no other work between them.
    pub fn start_clock(&self) {
        self.checkpoint.set(Instant::now());
        self.cpu_clock.update(|cpu_clock| cpu_clock.map(|_| read_cpu_clock()));
        self.counted_before_batch.set(self.counted_instructions.get());
    }

    pub fn stop_clock(&self) {
        let allowed_time =
            to_allowed_time(self.counted_instructions.get() - self.counted_before_batch.get());
        if self.cpu_clock.get().is_none() {
            let elapsed = self.checkpoint.get().elapsed();
            self.estimated_time.update(|estimated_time| estimated_time + elapsed.min(allowed_time));
            if elapsed <= allowed_time && self.cpu_time() <= self.limits.cpu_time {
                return;
            }
        }
        self.update_cpu_time();
    }

    /// The CPU time of all calls so far.
    pub fn cpu_time(&self) -> Duration {
        self.measured_time.get() + self.estimated_time.get()
    }

    /// Counts the time since the CPU clock was last read.
    fn update_cpu_time(&self) {
        let now = read_cpu_clock();
        let measured_time = self.measured_time.get()
            + now.saturating_sub(self.cpu_clock.replace(Some(now)).unwrap_or(now));
        self.measured_time.set(measured_time);
        let allowed_time = to_allowed_time(self.counted_instructions.get());
        let call_time = self.call_start.get().map_or(Duration::ZERO, |start| measured_time - start);
        let [call_time, measured_time, total] = [call_time, measured_time, self.cpu_time()]
            .map(|time| time / self.limit_multiplier.get());
        if call_time > self.limits.call_time
            || measured_time > allowed_time + self.limits.base_time_allowance
            || total > self.limits.cpu_time
        {
            self.has_timed_out.set(true);
        }
    }

    #[inline]
    pub fn begin_call(&self, budget: u32) {
        self.budget.set(budget.into());
        self.spent.set(0);
        self.next_check.set(CLOCK_CHECK_INTERVAL.min(budget.into()));
        self.call_start.set(None);
    }

    /// Returns the instruction count of the call, which is at most one more than its budget.
    #[inline]
    pub fn end_call(&self) -> u32 {
        let spent = self.spent.get().min(self.budget.get() + 1);
        self.counted_instructions.update(|count| count + spent + INSTRUCTIONS_PER_CALL);
        self.check_wall_clock();
        self.call_start.set(None);
        spent as u32
    }

    /// Counts `instructions`, and returns whether the call may continue.
    #[inline]
    pub fn spend(&self, instructions: u64) -> bool {
        self.spent.update(|spent| spent.saturating_add(instructions));
        self.spent.get() <= self.next_check.get() || self.check_limits()
    }

    fn check_limits(&self) -> bool {
        self.check_wall_clock();
        let may_continue = !self.is_over_budget() && !self.has_timed_out();
        if may_continue {
            self.next_check.set(self.budget.get().min(self.spent.get() + CLOCK_CHECK_INTERVAL));
        }
        may_continue
    }

    #[inline]
    fn check_wall_clock(&self) {
        let now = Instant::now();
        if now - self.checkpoint.get() > CHECKPOINT_INTERVAL {
            self.checkpoint.set(now);
            self.update_cpu_time();
            self.call_start.update(|start| start.or(Some(self.measured_time.get())));
        }
    }

    pub fn remaining_instructions(&self) -> u64 {
        self.budget.get().saturating_sub(self.spent.get())
    }

    #[inline]
    pub fn is_over_budget(&self) -> bool {
        self.spent.get() > self.budget.get()
    }

    #[inline]
    pub fn has_timed_out(&self) -> bool {
        self.has_timed_out.get()
    }
}
