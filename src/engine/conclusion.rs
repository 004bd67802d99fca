//! The result of a search.

use std::time::Duration;

use super::case::Case;
use super::statistics::SearchStatistics;
use super::verdict::{Failure, Verdict};
use crate::i18n::Message;

#[derive(Clone, Debug)]
pub(crate) struct Conclusion {
    pub statistics: SearchStatistics,
    /// The time of the search, without shrinking.
    pub elapsed: Duration,
    pub stop: Stop,
    pub finding: Option<Finding>,
    /// The first failure on a case that has a question of validity. It counts only if
    /// there is no finding.
    pub unconfirmed: Option<Finding>,
    /// The cases and the time up to the finding. A search may go on for a better one.
    pub found_after: (u64, Duration),
    /// How many cases failed. Only a search that counts failures goes on after the first.
    pub failures: u64,
    /// Whether the oracle could judge the outputs at all.
    pub has_answers: bool,
}

/// Why the search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Found,
    /// The time or the number of cases was reached, or the oracle failed too often to go on.
    Budget,
    /// There was no case left to try.
    Exhausted,
    Interrupted,
}

/// A failure that has been repeated, as simple as it could be made.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub failure: Failure,
    /// The case that failed first.
    pub original: Case,
    /// Nothing if shrinking went on until no pass made progress.
    pub shortfall: Option<Shortfall>,
}

/// Why shrinking fell short, so that a much simpler case may exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shortfall {
    /// Shrinking ran out of time, or was interrupted.
    CutShort,
    /// The shrunk case did not fail in the same way in a fresh process, so the original one is
    /// shown.
    NotReproduced,
    /// The subject is slow rather than stuck, so each step would have taken the whole time limit.
    TooSlow,
    /// A reason that the inputs' shrinker gave.
    Explained(Message),
}

impl Conclusion {
    pub(crate) fn verdict(&self) -> Verdict {
        match (&self.finding, &self.unconfirmed) {
            (Some(finding), _) => finding.failure.verdict(),
            (None, Some(_)) => Verdict::Unconfirmed,
            (None, None) if self.statistics.compared.cases == 0 || !self.has_answers => {
                Verdict::Unchecked
            }
            (None, None) => Verdict::Agree,
        }
    }

    /// The failure that a report shows.
    pub(crate) fn shown(&self) -> Option<&Finding> {
        self.finding.as_ref().or(self.unconfirmed.as_ref())
    }
}
