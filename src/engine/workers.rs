//! Parallel work whose result does not depend on the number of threads.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::interrupt;
use crate::i18n::say;

/// Threads that last for a whole command, because the servers for warm runs that they start must
/// last too.
pub(crate) struct Workers(ThreadPool);

impl Workers {
    /// One per core unless `jobs` says otherwise.
    pub(crate) fn new(jobs: Option<NonZero<usize>>) -> Result<Self> {
        const STACK: usize = 64 << 20;
        let jobs = jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let pool = ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK).build();
        Ok(Self(pool.with_context(|| say!("cannot start {jobs} worker threads", jobs))?))
    }

    pub(crate) fn count(&self) -> usize {
        self.0.current_num_threads()
    }

    /// What one thread would get by working through `items` in order, and stopping after the first
    /// result that `is_last`, at the first error, at the `deadline`, or on Ctrl-C.
    pub(crate) fn map_until<I: Sync, T: Send>(
        &self,
        items: &[I],
        deadline: Option<Instant>,
        work: impl Fn(&I) -> Result<T> + Sync,
        is_last: impl Fn(&T) -> bool + Sync,
    ) -> Result<Vec<T>> {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(items.len()));
        let shares = self.0.broadcast(|_| {
            let mut share = Vec::new();
            while !is_over(deadline) {
                let index = next.fetch_add(1, Relaxed);
                if index >= end.load(Relaxed) {
                    break;
                }
                let result = work(&items[index]);
                if interrupt::requested() {
                    // Ctrl-C may have cut a program short, so this result means nothing.
                    end.fetch_min(index, Relaxed);
                } else if result.as_ref().map_or(true, &is_last) {
                    end.fetch_min(index + 1, Relaxed);
                }
                share.push((index, result));
            }
            share
        });
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().take(end.into_inner()).map(|(_, result)| result).collect()
    }

    /// [`map_until`](Self::map_until) the end of the items.
    pub(crate) fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        deadline: Option<Instant>,
        work: impl Fn(&I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.map_until(items, deadline, work, |_| false)
    }
}

/// Whether the deadline has passed or Ctrl-C was pressed.
pub(crate) fn is_over(deadline: Option<Instant>) -> bool {
    interrupt::requested() || deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn an_early_slow_hit_beats_a_later_quick_one() {
        let items: Vec<u64> = (0..100).collect();
        let work = |&item: &u64| {
            std::thread::sleep(Duration::from_millis(if item == 3 { 30 } else { 0 }));
            anyhow::ensure!(item < 50, "never reached in order");
            Ok(item)
        };
        let workers = Workers::new(NonZero::new(4)).unwrap();
        let results = workers.map_until(&items, None, work, |&item| item == 3 || item == 9);
        assert_eq!(results.unwrap(), [0, 1, 2, 3]);
    }
}
