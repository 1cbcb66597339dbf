//! A run that plays on the task pool.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use async_channel::{Receiver, Sender};
use bevy_tasks::Task;

use super::{BatchFailure, BatchJob, BatchResults, Entry, Plan, game_runner};
use crate::engine::pool;
use crate::scripting::Limits;
use crate::session::Playable;

struct BatchState<G: Playable> {
    plan: Plan<G>,
    limits: Limits,
    results: Mutex<BatchResults>,
    failure: Mutex<Option<BatchFailure>>,
}

/// Ignores poisoning: a worker's panic is reported as a [`BatchFailure`].
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<G: Playable> BatchState<G> {
    async fn run_job(&self, job: BatchJob, entries: &Sender<Entry>) {
        let entry = match job {
            BatchJob::Admission { team_index } => {
                pool::yield_now().await;
                let errors = game_runner::admit_team(&self.plan, team_index).err();
                errors.map(|diagnostics| Entry::LeftOut { team_index, diagnostics })
            }
            BatchJob::Game { number } => {
                let is_needed = || lock(&self.results).needs_game(number);
                if !is_needed() {
                    return;
                }
                let game = game_runner::play_game(&self.plan, number, self.limits, is_needed);
                game.await.map(Entry::Game)
            }
        };
        // Sent under the lock, so that the channel has received all that the result set holds.
        if let Some(entry) = entry
            && let mut results = lock(&self.results)
            && results.add_entry(entry.clone())
        {
            _ = entries.try_send(entry);
        }
    }

    /// Keeps the failure of the earliest job, so that the worker count does not change the report.
    fn record_panic(&self, job: BatchJob, panic_message: String) {
        let mut failure = lock(&self.failure);
        if failure.as_ref().is_none_or(|recorded| job < recorded.job) {
            *failure = Some(BatchFailure::new(self.plan.schedule(), job, panic_message));
        }
    }
}

/// Dropping it stops the run.
pub struct Batch<G: Playable> {
    state: Arc<BatchState<G>>,
    /// Closes when the run has ended.
    running: Receiver<()>,
    task: Option<Task<()>>,
}

impl<G: Playable> Batch<G> {
    /// Plays up to `worker_count` games at a time.
    pub fn start(plan: Plan<G>, worker_count: usize) -> Self {
        let results = BatchResults::new(plan.schedule().clone());
        Self::resume(plan, results, worker_count, Limits::default()).0
    }

    /// Plays the games that `results` lacks, under `limits` and the CPU limit of `plan`. The
    /// channel receives each new entry, and closes at the end.
    pub fn resume(
        plan: Plan<G>,
        results: BatchResults,
        worker_count: usize,
        mut limits: Limits,
    ) -> (Self, Receiver<Entry>) {
        if let Some(cpu_limit) = plan.schedule().cpu_limit() {
            limits.cpu_time = limits.cpu_time.min(cpu_limit);
        }
        let state =
            Arc::new(BatchState { plan, limits, results: results.into(), failure: None.into() });
        let (entry_sender, entries) = async_channel::unbounded();
        let (running_guard, running) = async_channel::bounded(1);
        let run = run_batch(state.clone(), worker_count.max(1), entry_sender, running_guard);
        (Self { state, running, task: Some(pool::spawn(run)) }, entries)
    }

    pub fn plan(&self) -> &Plan<G> {
        &self.state.plan
    }

    /// The results so far. Workers wait while this is held.
    pub fn results(&self) -> MutexGuard<'_, BatchResults> {
        lock(&self.state.results)
    }

    /// Returns a future that clones the results when it is polled, so that another task can do it.
    pub fn clone_results_later(&self) -> impl Future<Output = BatchResults> + use<G> {
        let state = self.state.clone();
        async move { lock(&state.results).clone() }
    }

    /// The panic of a worker, after which no further game starts. Check it when the run has ended.
    pub fn failure(&self) -> Option<BatchFailure> {
        lock(&self.state.failure).clone()
    }

    /// Cancels the games that have not ended, and keeps the results.
    pub fn stop(&mut self) {
        self.task.take();
    }

    pub fn has_ended(&self) -> bool {
        self.task.is_none() || self.running.is_closed()
    }

    /// Waits for the end. Panics if a worker did.
    #[cfg(feature = "internals")]
    pub async fn finish(self) -> BatchResults {
        _ = self.running.recv().await;
        if let Some(failure) = self.failure() {
            panic!("{failure}");
        }
        self.results().clone()
    }
}

async fn run_batch<G: Playable>(
    state: Arc<BatchState<G>>,
    worker_count: usize,
    entries: Sender<Entry>,
    _running_guard: Sender<()>,
) {
    let admissions = list_unchecked_teams(&lock(&state.results))
        .into_iter()
        .map(|team_index| BatchJob::Admission { team_index });
    run_jobs(&state, admissions, worker_count, &entries).await;
    let games = (0..state.plan.schedule().game_count()).map(|number| BatchJob::Game { number });
    run_jobs(&state, games, worker_count, &entries).await;
}

/// The teams that are not left out and have not played. Admission never discards a stored game.
fn list_unchecked_teams(results: &BatchResults) -> BTreeSet<usize> {
    let schedule = results.schedule();
    let mut teams: BTreeSet<_> = (0..schedule.teams.len()).collect();
    let admitted = results.games().flat_map(|game| schedule.get_scheduled_game(game.number).teams);
    for team in admitted.chain(results.left_out().keys().copied()) {
        teams.remove(&team);
    }
    teams
}

/// Runs `jobs` in order on `worker_count` tasks, until none is left or one has panicked.
async fn run_jobs<G: Playable>(
    state: &Arc<BatchState<G>>,
    jobs: impl Iterator<Item = BatchJob> + Send + 'static,
    worker_count: usize,
    entries: &Sender<Entry>,
) {
    let queue = Arc::new(Mutex::new(jobs));
    let mut workers = Vec::new();
    for _ in 0..worker_count {
        let (state, queue, entries) = (state.clone(), queue.clone(), entries.clone());
        workers.push(pool::spawn(async move {
            let take_job = || lock(&queue).next();
            let has_failed = || lock(&state.failure).is_some();
            while !has_failed()
                && let Some(job) = take_job()
            {
                if let Err(pool::PanicError { message }) =
                    pool::catch_panic(state.run_job(job, &entries)).await
                {
                    state.record_panic(job, message);
                }
            }
        }));
    }
    for worker in workers {
        worker.await;
    }
}
