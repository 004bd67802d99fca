//! How large a case a brute force can answer, learnt from the cases that were too much for it.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::engine::case::Case;
use crate::engine::notes::lock;
use crate::engine::subject::{Ending, Run};

/// An answer that takes longer holds the search up.
const DEAR: Duration = Duration::from_millis(50);
/// Once it has answered this many cases, or been waited for in vain, it gets less than its full time.
const SHORT_WAIT: Duration = Duration::from_secs(1);
const PROOF_OF_SPEED: u64 = 32;

/// What a case costs a brute force may grow with its length, or with its numbers.
#[derive(Clone, Copy, Debug)]
struct Extent {
    bytes: usize,
    /// Of the largest integer.
    bits: u32,
}

impl Extent {
    /// A reference that cannot answer this much is broken.
    const TINY: Self = Self { bytes: 40, bits: 3 };

    fn of(case: &Case) -> Self {
        let numbers = case.text.split_ascii_whitespace().flat_map(str::parse::<i64>);
        let largest = numbers.map(i64::unsigned_abs).max().unwrap_or(0);
        Self { bytes: case.text.len(), bits: u64::BITS - largest.leading_zeros() }
    }

    fn covers(self, other: Self) -> bool {
        self.bytes >= other.bytes && self.bits >= other.bits
    }
}

#[derive(Debug)]
pub(crate) struct Reach {
    /// Whether cases go to the problem's limits, whatever the reference was written for. It is then
    /// excused for a crash as well as for slowness, and not waited for long.
    goes_to_limits: bool,
    learnt: Mutex<Learnt>,
}

#[derive(Debug, Default)]
struct Learnt {
    answered: u64,
    /// No case that covers one of these is asked.
    beyond: Vec<Extent>,
    /// Cases that cover one of these share a third of the time.
    dear: Vec<Extent>,
    spent_on_dear: Duration,
    first_dear: Option<Instant>,
}

impl Reach {
    /// For cases from a generator that was written for this reference.
    pub(crate) fn for_generator() -> Self {
        Self { goes_to_limits: false, learnt: Mutex::default() }
    }

    /// For cases of every size that the problem allows.
    pub(crate) fn for_all_sizes() -> Self {
        Self { goes_to_limits: true, learnt: Mutex::default() }
    }

    pub(super) fn anew(&self) -> Self {
        Self { goes_to_limits: self.goes_to_limits, learnt: Mutex::default() }
    }

    /// How long to wait for the answer to `case`, of the `full` time; nothing if it is out of reach.
    pub(super) fn wait_for(&self, case: &Case, full: Duration) -> Option<Duration> {
        let learnt = lock(&self.learnt);
        let is_proven = learnt.answered >= PROOF_OF_SPEED;
        let wait = match is_proven {
            true if self.goes_to_limits => SHORT_WAIT,
            _ if !learnt.beyond.is_empty() => SHORT_WAIT,
            true => 4 * SHORT_WAIT,
            false => full,
        };
        (!covers_any(case, &learnt.beyond)).then_some(wait.min(full))
    }

    pub(super) fn is_worth_asking(&self, case: &Case) -> bool {
        let learnt = lock(&self.learnt);
        let allowed = learnt.first_dear.map_or(Duration::ZERO, |first| first.elapsed() / 3);
        !self.goes_to_limits
            || learnt.spent_on_dear <= allowed + SHORT_WAIT
            || !covers_any(case, &learnt.dear)
    }

    /// Takes note of a run, and returns whether it is excused for not finishing.
    pub(super) fn excuses(&self, case: &Case, run: &Run) -> bool {
        let mut learnt = lock(&self.learnt);
        if run.time > DEAR {
            let extent = Extent::of(case);
            learnt.spent_on_dear += run.time;
            learnt.first_dear.get_or_insert_with(Instant::now);
            // Slightly shorter cases are likely to be dear too.
            let shorter =
                Extent { bytes: extent.bytes * 3 / 4, bits: extent.bits.saturating_sub(1) };
            if !learnt.dear.iter().any(|&known| shorter.covers(known)) {
                learnt.dear.push(shorter);
            }
        }
        let is_excusable = match run.ending {
            Ending::TimeLimit { .. } | Ending::MemoryLimit => true,
            Ending::Crashed { .. } | Ending::OutputLimit => self.goes_to_limits,
            Ending::Finished | Ending::Interrupted => false,
        };
        learnt.answered += u64::from(run.ending == Ending::Finished);
        let beyond = is_excusable.then(|| Extent::of(case)).filter(|&it| !Extent::TINY.covers(it));
        learnt.beyond.extend(beyond);
        beyond.is_some()
    }
}

fn covers_any(case: &Case, extents: &[Extent]) -> bool {
    // Most cases are too short to need their numbers read.
    extents.iter().any(|known| case.text.len() >= known.bytes) && {
        let extent = Extent::of(case);
        extents.iter().any(|&known| extent.covers(known))
    }
}
