//! Which cases a program is slow on, learnt as it runs, and whether a search can afford another.
//!
//! Say a program loops up to the largest number of its input. One case with `1000000` takes as long
//! as a thousand without. So cases with such numbers get only a share of the time, their *credit*.

use std::time::{Duration, Instant};

use super::case::Case;
use super::text::tokens_of;

/// A run that takes this much longer than twice the quickest holds the search up.
const SLOW: Duration = Duration::from_millis(50);
/// Cases like a slow one are taken to be quick again once they average this part of that. The one
/// may have met a garbage collection.
const FORGIVEN_PARTS: u32 = 10;

/// The size of a case for a program whose time may grow with the length or with the numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    bytes: usize,
    /// The bits of its largest integer.
    bits: u32,
}

impl Extent {
    /// Eight numbers below eight: a program that cannot answer this much is broken.
    const TINY: Self = Self { bytes: 16, bits: 3 };

    pub(crate) fn of(case: &Case) -> Self {
        let numbers = tokens_of(&case.text).flat_map(str::parse::<i64>);
        let largest = numbers.map(i64::unsigned_abs).max().unwrap_or(0);
        Self { bytes: case.text.len(), bits: u64::BITS - largest.leading_zeros() }
    }

    pub(crate) fn is_tiny(case: &Case) -> bool {
        case.text.len() <= Self::TINY.bytes && Self::TINY.bits >= Self::of(case).bits
    }

    /// Whether `case` is at least as large in both measures.
    pub(crate) fn is_covered_by(self, case: &Case) -> bool {
        // Most cases are too short to need their numbers read.
        case.text.len() >= self.bytes && Self::of(case).bits >= self.bits
    }
}

/// The cases that cover an extent, and how they have run since one of them was slow.
#[derive(Debug)]
struct SlowRegion {
    extent: Extent,
    runs: u32,
    time: Duration,
}

#[derive(Debug)]
pub(crate) struct SlowCases {
    /// Slow runs may take this long in all, plus one of `parts` of the time that has passed.
    first_credit: Duration,
    parts: u32,
    /// The time of the quickest run, which is what the program needs on any input.
    pub quickest: Option<Duration>,
    regions: Vec<SlowRegion>,
    spent: Duration,
    first_asked: Option<Instant>,
}

impl SlowCases {
    pub(crate) fn new(first_credit: Duration, parts: u32) -> Self {
        let (quickest, regions, spent, first_asked) = Default::default();
        Self { first_credit, parts, quickest, regions, spent, first_asked }
    }

    /// The time within which a run is not slow.
    pub(crate) fn usual(&self) -> Duration {
        SLOW + 2 * self.quickest.unwrap_or_default()
    }

    pub(crate) fn is_quick(&self, case: &Case) -> bool {
        let forgiven = self.usual() - SLOW + SLOW / FORGIVEN_PARTS;
        let is_slow =
            |it: &SlowRegion| it.time > forgiven * it.runs && it.extent.is_covered_by(case);
        !self.regions.iter().any(is_slow)
    }

    /// The credit that is left. Nothing if `case` is likely to be slow, and too little is.
    pub(crate) fn credit_for(&mut self, case: &Case) -> Option<Duration> {
        let earned = self.first_asked.get_or_insert_with(Instant::now).elapsed() / self.parts;
        let left = (self.first_credit + earned).saturating_sub(self.spent);
        (left >= self.first_credit / 2 || Extent::is_tiny(case) || self.is_quick(case))
            .then_some(left)
    }

    pub(crate) fn record(&mut self, case: &Case, time: Duration, has_finished: bool) {
        if has_finished {
            self.quickest = self.quickest.into_iter().chain([time]).min();
        }
        if time > self.usual() {
            self.spent += time;
            // Slightly shorter cases are likely to be slow too.
            let Extent { bytes, bits } = Extent::of(case);
            let extent = Extent { bytes: bytes * 3 / 4, bits: bits.saturating_sub(1) };
            let region = SlowRegion { extent, runs: 0, time: Duration::ZERO };
            let is_new = self.is_quick(case);
            self.regions.extend(is_new.then_some(region));
        }
        for region in self.regions.iter_mut().filter(|it| it.extent.is_covered_by(case)) {
            region.runs += 1;
            region.time += time;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_in_a_list_count() {
        assert_eq!(Extent::of(&Case::of_tokens("[[1,-255]]\n3\n".into())).bits, 8);
        assert_eq!(Case::of_tokens("[[1,2],[3]]\n[][]\n".into()).size, 4);
    }

    #[test]
    fn one_slow_run_among_many_quick_ones_is_forgiven() {
        let (mut slow, case) =
            (SlowCases::new(Duration::ZERO, 1), Case::of_tokens("900 900".into()));
        slow.record(&case, Duration::ZERO, true);
        slow.record(&case, 2 * SLOW, true);
        assert!(!slow.is_quick(&case) && slow.is_quick(&Case::of_tokens("90 90 90".into())));
        (0..2 * FORGIVEN_PARTS).for_each(|_| slow.record(&case, Duration::ZERO, true));
        assert!(slow.is_quick(&case));
    }
}
