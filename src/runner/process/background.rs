//! Builds that run at the same time: [`side_by_side`], or ahead of need in the [`Background`].

use std::cell::{Cell, OnceCell};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::monitor::POLL_INTERVAL;
use crate::engine::interrupt;
use crate::engine::notes::lock;

thread_local! {
    static CANCELLED: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() };
    static HAS_LOW_PRIORITY: Cell<bool> = const { Cell::new(false) };
}

/// Like `rayon::join`, for work that waits for other processes. Rayon has only a thread for each
/// core, so with it a long build may not start until a short one is over.
pub(crate) fn side_by_side<A: Send, B>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        (first.join().unwrap_or_else(|panic| resume_unwind(panic)), second)
    })
}

/// Dropping it ends the work's processes as Ctrl-C would, so that it unwinds and leaves nothing.
pub(crate) struct Background {
    thread: Mutex<Option<JoinHandle<()>>>,
    cancelled: Arc<AtomicBool>,
}

impl Background {
    /// Its compilers run at a low priority. The work leaves its result in the cache.
    pub fn start<T>(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::at_full_priority(|| {
            HAS_LOW_PRIORITY.set(true);
            work()
        })
    }

    /// For work that a counterexample has to wait for.
    pub fn at_full_priority<T>(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let cancelled = Arc::<AtomicBool>::default();
        let flag = cancelled.clone();
        let thread = thread::spawn(move || {
            CANCELLED.with(|own| drop(own.set(flag)));
            work();
        });
        Self { thread: Mutex::new(Some(thread)), cancelled }
    }

    pub fn wait_at_most(&self, time: Duration) {
        let started = Instant::now();
        let is_running = || lock(&self.thread).as_ref().is_some_and(|it| !it.is_finished());
        while is_running() && started.elapsed() < time {
            thread::sleep(POLL_INTERVAL);
        }
    }

    pub fn wait(&self) {
        let mut thread = lock(&self.thread);
        let _ = thread.take().map(JoinHandle::join);
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.cancelled.store(true, Relaxed);
        self.wait();
    }
}

/// Whether the processes of this thread should leave the cores to those that are waited for.
pub(in crate::runner) fn has_low_priority() -> bool {
    HAS_LOW_PRIORITY.get()
}

/// Whether the processes of this thread are to end.
pub(in crate::runner) fn must_stop() -> bool {
    interrupt::requested() || CANCELLED.with(|own| own.get().is_some_and(|it| it.load(Relaxed)))
}
