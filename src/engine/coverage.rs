//! An honest account of what a run compared.

use std::ops::RangeInclusive;
use std::time::Duration;

use banrye_reference::Facts;

use super::case::Case;
use super::verdict::Trial;

#[derive(Clone, Debug, Default)]
pub(crate) struct Coverage {
    /// The cases that were really compared.
    pub cases: u64,
    pub sizes: Option<RangeInclusive<usize>>,
    /// Every event that happened, and the peak of every quantity.
    pub facts: Facts,
    /// The CPU time of the slowest run that passed, and the size of its case.
    pub slowest: (Duration, usize),
    /// The most memory that a passing run used, in bytes.
    pub peak_memory: u64,
}

impl Coverage {
    pub(crate) fn add(&mut self, case: &Case, trial: &Trial) {
        self.cases += 1;
        let (low, high) = self.sizes.take().map_or((usize::MAX, 0), RangeInclusive::into_inner);
        self.sizes = Some(low.min(case.size)..=high.max(case.size));
        self.facts.events |= trial.expected.facts.events;
        for (peak, &value) in self.facts.peaks.iter_mut().zip(&trial.expected.facts.peaks) {
            *peak = value.max(*peak);
        }
        if !trial.failed() {
            self.slowest = self.slowest.max((trial.run.time, case.size));
            self.peak_memory = self.peak_memory.max(trial.run.memory);
        }
    }
}
