//! What a run of the engine comes to.

use std::time::Duration;

use super::case::Case;
use super::coverage::Coverage;
use super::verdict::{Failure, Verdict};

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub coverage: Coverage,
    /// The time of the search, without shrinking.
    pub elapsed: Duration,
    pub stop: Stop,
    pub finding: Option<Finding>,
}

/// Why the search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Found,
    /// The time or the number of cases was reached.
    Budget,
    /// There was no case left to try.
    Exhausted,
    Interrupted,
}

/// A confirmed failure, as simple as it could be made.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub failure: Failure,
    /// The case that failed first.
    pub original: Case,
    /// Whether shrinking ended for lack of time, or on Ctrl-C, rather than for lack of ideas.
    pub cut_short: bool,
}

impl Outcome {
    pub(crate) fn verdict(&self) -> Verdict {
        self.finding.as_ref().map_or(Verdict::Agree, |finding| finding.failure.verdict())
    }
}
