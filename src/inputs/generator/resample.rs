//! Shrinking without editing: a search for a smaller failure among newly generated cases.

use std::ops::RangeFrom;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;

use super::Generated;
use crate::engine::inputs::ShrinkDriver;

/// Where in the generated stream to start: far past any case that the main search gets to.
const FIRST_INDEX: u64 = 1 << 40;
const BATCH: usize = 16;

/// When to give up, whichever comes first.
pub(super) struct FreshBudget {
    /// Batches in all, and batches in a row that have no smaller case.
    batches: usize,
    empty_batches: usize,
    time: Duration,
}

impl FreshBudget {
    /// When there are other ways to shrink.
    pub(super) const BRIEF: Self =
        Self { batches: 24, empty_batches: 3, time: Duration::from_secs(1) };
    pub(super) const LONG: Self =
        Self { batches: 128, empty_batches: 32, time: Duration::from_secs(4) };
}

pub(super) struct FreshSearch<'a> {
    inputs: &'a Generated,
    indices: RangeFrom<u64>,
}

impl<'a> FreshSearch<'a> {
    pub(super) fn new(inputs: &'a Generated) -> Self {
        Self { inputs, indices: FIRST_INDEX.. }
    }

    /// Returns whether a case with fewer tokens, or as many and fewer bytes, became the best.
    pub(super) fn find_smaller(
        &mut self,
        driver: &mut dyn ShrinkDriver,
        budget: FreshBudget,
    ) -> Result<bool> {
        let (seed, end) = (driver.sampling().seed, Instant::now() + budget.time);
        let bound = (driver.best().size, driver.best().text.len());
        let mut empty = 0;
        for _ in 0..budget.batches {
            if driver.is_out_of_time() || Instant::now() > end || empty == budget.empty_batches {
                break;
            }
            let indices: Vec<_> = self.indices.by_ref().take(BATCH).collect();
            // A generator that breaks only now must not cost the user the failure in hand.
            let cases: Vec<_> = (indices.into_par_iter())
                .filter(|_| Instant::now() < end)
                .filter_map(|index| self.inputs.generate_unchecked(seed, index))
                .filter(|case| (case.size, case.text.len()) < bound)
                .collect();

            empty = if cases.is_empty() { empty + 1 } else { 0 };
            if driver.try_fresh(cases)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
