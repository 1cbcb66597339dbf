//! Work on the task pool whose result a screen waits for.

use async_channel::Receiver;
use bevy_tasks::Task;

use crate::engine::pool;

/// Dropping it cancels the work.
pub struct Job<T> {
    result: Receiver<T>,
    _task: Task<()>,
}

impl<T: Send + 'static> Job<T> {
    /// Wakes the window when `work` is done.
    pub fn start(egui: &egui::Context, work: impl Future<Output = T> + Send + 'static) -> Self {
        let ((sender, result), egui) = (async_channel::bounded(1), egui.clone());
        let task = pool::spawn(async move {
            _ = sender.try_send(work.await);
            egui.request_repaint();
        });
        Self { result, _task: task }
    }

    /// If `job` is done, removes it and returns its result.
    pub fn take_result(job: &mut Option<Self>) -> Option<T> {
        let result = job.as_ref()?.result.try_recv().ok()?;
        *job = None;
        Some(result)
    }
}

/// A value that is computed in the background, and again whenever its input changes.
pub struct AsyncMemo<I, T> {
    /// The input of the running job or, if none is running, of `value`.
    input: Option<I>,
    job: Option<Job<T>>,
    value: Option<T>,
}

impl<I, T> Default for AsyncMemo<I, T> {
    fn default() -> Self {
        Self { input: None, job: None, value: None }
    }
}

impl<I: Clone + PartialEq, T: Send + 'static> AsyncMemo<I, T> {
    /// The latest value, which is stale while the job for a new `input` runs. One job runs at a
    /// time. `prepare` is called only to start one, so it can clone what the job needs.
    pub fn get<Work: FnOnce() -> T + Send + 'static>(
        &mut self,
        egui: &egui::Context,
        input: &I,
        prepare: impl FnOnce() -> Work,
    ) -> Option<&T> {
        if let Some(value) = Job::take_result(&mut self.job) {
            self.value = Some(value);
        }
        if self.job.is_none() && self.input.as_ref() != Some(input) {
            let work = prepare();
            self.input = Some(input.clone());
            self.job = Some(Job::start(egui, async move { work() }));
        }
        self.value.as_ref()
    }
}
