//! Trying many candidates, with a result that does not depend on the number of workers.

use std::collections::HashSet;
use std::sync::Mutex;

use anyhow::Result;

use crate::engine::case::Case;
use crate::engine::inputs::ShrinkDriver;
use crate::engine::notes::lock;

/// Candidates are made a batch ahead of their runs. These limit the memory that this takes, and the
/// work that is lost when an early one succeeds.
const MAX_BATCH_BYTES: usize = 4 << 20;
const MAX_BATCH_LEN: usize = 256;

/// The hashes of candidates that did not help. As the best only gets simpler, they never will.
#[derive(Default)]
pub(crate) struct TriedCandidates(Mutex<HashSet<u64>>);

impl TriedCandidates {
    /// The position of the first new candidate for which `test` gives something, and what it gave.
    /// Each candidate takes about `bytes` of memory.
    pub(crate) fn first_success<C: Sync, T: Send>(
        &self,
        driver: &dyn ShrinkDriver,
        candidates: impl Iterator<Item = C>,
        bytes: usize,
        hash: impl Fn(&C) -> u64,
        test: impl Fn(&C) -> Result<Option<T>> + Sync,
    ) -> Result<Option<(usize, T)>> {
        let (workers, mut tried) = (driver.workers(), lock(&self.0));
        let longest = (MAX_BATCH_BYTES / bytes.max(1)).min(MAX_BATCH_LEN).max(workers.count());
        let mut candidates = candidates.enumerate();
        // Big steps come first and often succeed at once, so batches start small and grow.
        let mut len = workers.count();
        while !driver.is_out_of_time() {
            let mut batch: Vec<_> =
                candidates.by_ref().take(len).map(|(at, it)| (at, hash(&it), it)).collect();
            if batch.is_empty() {
                break;
            }
            let mut in_batch = HashSet::new();
            batch.retain(|(_, hash, _)| !tried.contains(hash) && in_batch.insert(*hash));
            let is_last = |found: &Option<T>| found.is_some() || driver.is_out_of_time();
            let results = workers.map_until(&batch, None, |(_, _, it)| test(it), is_last)?;
            for (&(position, hash, _), result) in batch.iter().zip(results) {
                tried.insert(hash);
                if let Some(found) = result {
                    return Ok(Some((position, found)));
                }
            }
            len = longest.min(2 * len);
        }
        Ok(None)
    }
}

impl dyn ShrinkDriver + '_ {
    /// Returns whether one of `cases` became the best.
    pub(crate) fn try_in_order(&mut self, cases: impl IntoIterator<Item = Case>) -> Result<bool> {
        Ok(self.attempt(&mut cases.into_iter().map(|case| case.text))?.is_some())
    }

    /// The same for newly generated cases, simplest first. They reach failures that no edit leads
    /// to.
    pub(crate) fn try_fresh(&mut self, cases: impl IntoIterator<Item = Case>) -> Result<bool> {
        let mut cases: Vec<_> = cases.into_iter().filter(|case| case < self.best()).collect();
        cases.sort();
        cases.dedup();
        let cases = self.screen(cases)?;
        self.try_in_order(cases)
    }
}
