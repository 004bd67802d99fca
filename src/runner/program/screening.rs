//! Screening: [batches](super::batch) of the program as it is, for as long as they pay.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::Program;
use super::batch::{BATCH_TIME, BatchCase, BatchRun};
use crate::engine::subject::{Limits, Run};

/// A program is no longer screened once its batches have given fewer runs each than this, which is
/// about what starting one costs. One or two batches may have been unlucky.
const LEAST_RUNS_PER_BATCH: usize = 4;
const TRIAL_BATCHES: usize = 3;

/// What a program's batches have given so far.
#[derive(Default)]
pub(super) struct BatchYield {
    /// Only those that left some case without a run.
    batches: AtomicUsize,
    runs: AtomicUsize,
}

impl Program {
    /// Whether [`Program::screen`] is likely to give anything.
    pub fn can_screen(&self) -> bool {
        let (batches, runs) = (&self.batch_yield.batches, &self.batch_yield.runs);
        let batches = batches.load(Relaxed);
        let pays = batches < TRIAL_BATCHES || runs.load(Relaxed) >= LEAST_RUNS_PER_BATCH * batches;
        self.can_run_batches() && !self.gone_cold.load(Relaxed) && pays
    }

    /// For each input, a run that finished within `limits` and printed something, or else nothing.
    /// Nothing is no verdict: the input still needs a run of its own.
    pub fn screen(&self, inputs: &[&str], limits: Limits) -> Vec<Option<Run>> {
        let (mut runs, started) = (Vec::with_capacity(inputs.len()), Instant::now());
        while runs.len() < inputs.len() && self.can_screen() && started.elapsed() < BATCH_TIME {
            let rest = &inputs[runs.len()..];
            // Two programs whose output was lost must not seem to agree.
            let counts = |it: &BatchRun| {
                let is_within_limits = it.time <= limits.time && it.is_within_memory;
                let has_answer =
                    self.recipe.interactor.is_some() || !it.stdout.trim_start().is_empty();
                it.has_succeeded && is_within_limits && has_answer
            };
            let run = |BatchRun { stdout, time, .. }| Run { stdout, time, ..Run::default() };
            let batch = self.run_batch(&BatchCase::all(rest, 0), limits, BATCH_TIME).into_iter();
            let batch = Vec::from_iter(batch.map(|it| it.filter(counts).map(run)));
            let finished = batch.iter().flatten().count();
            self.batch_yield.runs.fetch_add(finished, Relaxed);
            self.batch_yield.batches.fetch_add((finished < rest.len()).into(), Relaxed);
            runs.extend(batch);
        }
        runs.resize(inputs.len(), None);
        runs
    }
}

#[cfg(test)]
mod tests;
