//! For when edits stall or are slow: a search like the one that found the failure, among simpler cases only.

use std::time::Instant;

use anyhow::Result;

use crate::engine::choices::Seeded;
use crate::engine::inputs::{Inputs, MutationHints, Sampling, ShrinkDriver};

/// A round has so many generated blocks, and so many mutants of the best case if that is small.
const BLOCKS: u64 = 6;
const MUTANTS: u64 = 96;

/// Ends with the first round that has a simpler failure.
pub(crate) fn search_simpler(inputs: &dyn Inputs, driver: &mut dyn ShrinkDriver) -> Result<()> {
    let (best, started) = (driver.best().clone(), Instant::now());
    let sampling =
        Sampling { seed: !driver.sampling().seed, max_size: best.size, ..driver.sampling() };
    let mutants = if best.text.len() <= 8 * inputs.scale().small { MUTANTS } else { 0 };
    let mut generated = 0;
    for round in 0.. {
        let make = |&index: &u64| match index.checked_sub(BLOCKS) {
            None => inputs.generate(&sampling, round * BLOCKS + index),
            Some(mutant) => {
                let choices = &mut Seeded::new(sampling.seed, round * MUTANTS + mutant);
                inputs.mutate(&best, &MutationHints::NONE, choices).map(Vec::from_iter)
            }
        };
        let cases =
            driver.workers().map(&Vec::from_iter(0..BLOCKS + mutants), None, make)?.concat();
        generated += cases.len().max(1);
        if driver.try_fresh(cases)? || !driver.may_search_on(generated, started) {
            break;
        }
    }
    Ok(())
}
