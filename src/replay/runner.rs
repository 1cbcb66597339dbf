//! A match that plays on the task pool, ahead of playback.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use async_channel::{Receiver, Sender};

use super::Recordable;
use super::{Recording, RulesStatus, verification};
use crate::common::Diagnostics;
use crate::engine::pool;
use crate::session::{Match, Setup, Trace};

/// What a runner has produced so far.
pub struct RunnerOutput<G: Recordable> {
    pub recording: Recording<G>,
    pub trace: Trace<G>,
    /// Why the match could not start.
    pub load_errors: Option<Diagnostics>,
}

struct SharedState<G: Recordable> {
    output: Mutex<RunnerOutput<G>>,
    /// The match suspends once it has this many ticks.
    target_tick_count: AtomicU32,
}

impl<G: Recordable> SharedState<G> {
    fn lock_output(&self) -> MutexGuard<'_, RunnerOutput<G>> {
        self.output.lock().expect("no thread panics while it holds the lock")
    }
}

/// Dropping it stops the match.
pub struct Runner<G: Recordable> {
    shared: Arc<SharedState<G>>,
    wake_sender: Sender<()>,
    _task: Option<bevy_tasks::Task<()>>,
}

impl<G: Recordable> Runner<G> {
    pub fn start(setup: Setup<G>) -> Self {
        let resolved = Arc::new(G::resolve_scenario(&setup.scenario, setup.seed));
        let idle = Self::from_recording(Recording::new(setup.clone(), resolved));
        let (wake_sender, wake_receiver) = async_channel::bounded(1);
        Self {
            wake_sender,
            _task: Some(pool::spawn(play_match(setup, idle.shared.clone(), wake_receiver))),
            ..idle
        }
    }

    /// A runner with nothing left to play. If the recording is of another version of the rules, it
    /// compares it with this version in the background.
    pub fn from_recording(recording: Recording<G>) -> Self {
        let needs_check = recording.needs_rules_check();
        let output =
            Mutex::new(RunnerOutput { recording, trace: Trace::default(), load_errors: None });
        let shared = Arc::new(SharedState { output, target_tick_count: 0.into() });
        let _task = needs_check.then(|| pool::spawn(check_rules(shared.clone())));
        Self { shared, wake_sender: async_channel::bounded(1).0, _task }
    }

    /// Lets the match play until it has `tick_count` ticks, and then suspend.
    pub fn run_until(&self, tick_count: u32) {
        if self.shared.target_tick_count.swap(tick_count, Ordering::Relaxed) < tick_count {
            _ = self.wake_sender.try_send(());
        }
    }

    /// The match cannot add a tick while this is held.
    pub fn lock_output(&self) -> MutexGuard<'_, RunnerOutput<G>> {
        self.shared.lock_output()
    }
}

async fn check_rules<G: Recordable>(shared: Arc<SharedState<G>>) {
    let (setup, rules_version) = {
        let recording = &shared.lock_output().recording;
        (recording.setup.clone(), recording.rules_version())
    };
    let compare = |simulation: &Match<G>| {
        verification::compare_tick(&shared.lock_output().recording, simulation)
    };
    let result = verification::resimulate(&setup, rules_version, compare).await;
    shared.lock_output().recording.rules_status =
        result.map_or_else(RulesStatus::Diverged, |()| RulesStatus::Current);
}

async fn play_match<G: Recordable>(
    setup: Setup<G>,
    shared: Arc<SharedState<G>>,
    wake_receiver: Receiver<()>,
) {
    let mut match_loop = match Match::new(&setup) {
        Ok(match_loop) => match_loop.with_side_effects(),
        Err(diagnostics) => return shared.lock_output().load_errors = Some(diagnostics),
    };
    while match_loop.outcome().is_none() {
        if match_loop.tick_count() >= shared.target_tick_count.load(Ordering::Relaxed) {
            match wake_receiver.recv().await {
                Ok(()) => continue,
                Err(_) => return,
            }
        }
        match_loop.tick().await;
        {
            let mut output = shared.lock_output();
            output.recording.record(&match_loop);
            output.trace.record(&mut match_loop);
        }
        pool::yield_now().await;
    }
}
