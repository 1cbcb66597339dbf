//! The task pool on which matches run.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::task::Poll;

use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPoolBuilder};

/// Lua nests C calls 200 deep, and a brain must not be able to overflow the stack with them.
const STACK_BYTES: usize = 8 << 20;

/// The process's pool. The first call sets its size: `thread_count`, or one thread for each core.
pub fn get_or_init_pool(thread_count: Option<usize>) -> &'static AsyncComputeTaskPool {
    AsyncComputeTaskPool::get_or_init(|| {
        let thread_count =
            thread_count.unwrap_or_else(|| bevy_tasks::available_parallelism().max(2));
        let builder = TaskPoolBuilder::new().num_threads(thread_count).stack_size(STACK_BYTES);
        builder.thread_name("brains".into()).build()
    })
}

/// A panic of `future` resumes in whoever awaits the task, and is lost if nobody does: such a task
/// needs [`catch_panic`].
pub fn spawn<T: Send + 'static>(future: impl Future<Output = T> + Send + 'static) -> Task<T> {
    get_or_init_pool(None).spawn(future)
}

/// A panic that [`catch_panic`] caught.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct PanicError {
    pub message: String,
}

/// Runs `future`, and returns its panic as an error.
pub async fn catch_panic<T>(future: impl Future<Output = T>) -> Result<T, PanicError> {
    let mut future = std::pin::pin!(future);
    std::future::poll_fn(|context| {
        match catch_unwind(AssertUnwindSafe(|| future.as_mut().poll(context))) {
            Ok(poll) => poll.map(Ok),
            Err(payload) => {
                let message = (payload.downcast_ref::<&str>().copied())
                    .or_else(|| payload.downcast_ref::<String>().map(String::as_str));
                Poll::Ready(Err(PanicError { message: message.unwrap_or("no message").to_owned() }))
            }
        }
    })
    .await
}

/// Runs `future` on the pool and waits for it. A panic of `future` resumes in the caller. Never call this
/// from a task.
#[cfg(not(target_family = "wasm"))]
pub fn spawn_and_wait<T: Send + 'static>(future: impl Future<Output = T> + Send + 'static) -> T {
    bevy_tasks::block_on(spawn(future))
}

cfg_select! {
    target_family = "wasm" => {
        use std::cell::Cell;
        use wasm_bindgen::prelude::*;
        use web_time::{Duration, Instant};

        #[wasm_bindgen(js_namespace = wozcraftPage)]
        extern "C" {
            /// Calls `callback` from a later task of the page's event loop. It is defined in `web/page/start.js`.
            #[wasm_bindgen(js_name = scheduleTask)]
            fn schedule_task(callback: JsValue);
        }

        /// In a browser, tasks share the thread that draws and reads input.
        const TIME_SLICE: Duration = Duration::from_millis(8);

        thread_local!(static TIME_SLICE_START: Cell<Instant> = Instant::now().into());

        /// Whether the running task has used its time slice, and should [`suspend_task`].
        pub fn is_time_slice_over() -> bool {
            TIME_SLICE_START.get().elapsed() > TIME_SLICE
        }

        /// Lets the page draw and handle input before the task continues.
        pub async fn suspend_task() {
            let (sender, receiver) = async_channel::bounded(1);
            schedule_task(Closure::once_into_js(move || _ = sender.try_send(())));
            _ = receiver.recv().await;
            TIME_SLICE_START.set(Instant::now());
        }
    }
    _ => {
        /// Whether the running task has used its time slice. With threads, no task needs to yield
        /// within a tick.
        #[inline]
        pub fn is_time_slice_over() -> bool {
            false
        }

        /// Lets other tasks run, and lets this one be cancelled.
        pub async fn suspend_task() {
            bevy_tasks::futures_lite::future::yield_now().await;
        }
    }
}

/// For long loops: yields to other tasks as often as this platform needs.
pub async fn yield_now() {
    if is_time_slice_over() || cfg!(not(target_family = "wasm")) {
        suspend_task().await;
    }
}
