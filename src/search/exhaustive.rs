//! Every valid input, in order of size.

use std::ops::RangeInclusive;
use std::time::Instant;

use anyhow::Result;

use crate::engine::case::Case;
use crate::engine::choices::Odometer;
use crate::engine::feed::{Feed, Shard};
use crate::engine::outcome::{Outcome, Stop};
use crate::engine::workers::Workers;
use crate::kit::entry::Entry;

/// Every draw of [`Entry::uniform`] at one size: a case, or nothing where the draw was invalid.
pub(super) fn draws(entry: &'static Entry, size: usize) -> impl Iterator<Item = Option<Case>> {
    let mut odometer = Some(Odometer::default());
    std::iter::from_fn(move || {
        let case = (entry.uniform)(odometer.as_mut()?, size);
        // A size that does not exist gives cases of the size below it, which has had its turn.
        let exists = case.as_ref().is_none_or(|case| case.size == size);
        odometer.take_if(|odometer| !exists || !odometer.advance());
        exists.then_some(case)
    })
}

pub(crate) struct Exhaustive {
    draws: Box<dyn Iterator<Item = Option<Case>>>,
}

impl Exhaustive {
    pub(crate) fn new(entry: &'static Entry, sizes: RangeInclusive<usize>, shard: Shard) -> Self {
        let mut positions = 0..;
        let mut is_ours = move || positions.next().is_some_and(|position| shard.owns(position));
        let all = sizes.flat_map(move |size| draws(entry, size));
        Self { draws: Box::new(all.map(move |case| case.filter(|_| is_ours()))) }
    }

    /// The sizes of which a run through this feed compared every input.
    pub(crate) fn finished(outcome: &Outcome) -> Option<RangeInclusive<usize>> {
        let (low, reached) = outcome.coverage.sizes.clone()?.into_inner();
        let high = if outcome.stop == Stop::Exhausted { reached } else { reached - 1 };
        (low <= high).then_some(low..=high)
    }
}

impl Feed for Exhaustive {
    fn next_batch(&mut self, _: &Workers, _: Option<Instant>) -> Result<Option<Vec<Case>>> {
        let draws: Vec<_> = self.draws.by_ref().take(4096).collect();
        Ok((!draws.is_empty()).then(|| draws.into_iter().flatten().collect()))
    }
}
