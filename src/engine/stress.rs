//! The stress loop: compare until something fails, then shrink it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::coverage::Coverage;
use super::feed::Feed;
use super::harness::Harness;
use super::interrupt;
use super::judge::Draw;
use super::outcome::{Outcome, Stop};
use super::shrink::{Effort, shrink};
use super::verdict::{Failure, Verdict};
use super::workers::is_over;

/// The budget of a run that names neither a time nor a number of cases.
pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// When a search ends if nothing fails.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    /// How long shrinking may take afterwards.
    pub shrinking: Duration,
}

impl Budget {
    /// A number of cases alone runs to its end, so that it means the same on every machine.
    pub(crate) fn new(time: Option<Duration>, cases: Option<u64>) -> Self {
        let shrinking = time.unwrap_or(DEFAULT_TIME).max(Duration::from_secs(2));
        Self { time: time.or(cases.is_none().then_some(DEFAULT_TIME)), cases, shrinking }
    }
}

/// Searches `feed` for a failure and shrinks the first one.
pub(crate) fn stress(
    harness: &Harness<'_>,
    feed: &mut dyn Feed,
    draw: Draw,
    budget: Budget,
) -> Result<Outcome> {
    let started = Instant::now();
    let mut search = Search {
        harness,
        budget,
        deadline: budget.time.and_then(|time| started.checked_add(time)),
        coverage: Coverage::default(),
        slow: None,
    };
    let (stop, failure) = search.run(feed)?;
    let elapsed = started.elapsed();
    let Search { coverage, slow, .. } = search;

    let effort = Effort { draw, time: budget.shrinking, slowest_pass: coverage.slowest.0 };
    let finding = failure.or(slow).map(|failure| shrink(harness, failure, effort)).transpose()?;
    Ok(Outcome { coverage, elapsed, stop, finding })
}

struct Search<'a> {
    harness: &'a Harness<'a>,
    budget: Budget,
    deadline: Option<Instant>,
    coverage: Coverage,
    /// A time limit on a large case. It is held back while small cases are searched, because a
    /// wrong answer on one of those tells the user more.
    slow: Option<Failure>,
}

impl Search<'_> {
    fn run(&mut self, feed: &mut dyn Feed) -> Result<(Stop, Option<Failure>)> {
        let mut batch = Vec::new();
        loop {
            let cases_left =
                self.budget.cases.map_or(u64::MAX, |cases| cases - self.coverage.cases);
            if interrupt::requested() {
                return Ok((Stop::Interrupted, None));
            } else if cases_left == 0 || is_over(self.deadline) {
                return Ok((Stop::Budget, None));
            } else if batch.is_empty() {
                match feed.next_batch(self.harness.workers, self.deadline)? {
                    Some(cases) => batch = cases,
                    None => return Ok((Stop::Exhausted, None)),
                }
            }
            if self.slow.is_some() {
                batch.retain(|case| case.size <= self.harness.judge.small_size());
            }
            batch.truncate(cases_left.try_into().unwrap_or(usize::MAX));

            let trials = self.harness.try_until_failure(&batch, self.deadline)?;
            for (case, trial) in batch.drain(..trials.len()).zip(trials) {
                self.coverage.add(&case, &trial);
                if trial.failed()
                    && let Some(failure) = self.examine(&Failure::new(case, trial))?
                {
                    return Ok((Stop::Found, Some(failure)));
                }
            }
        }
    }

    /// The failure to report, unless the search should go on.
    fn examine(&mut self, suspect: &Failure) -> Result<Option<Failure>> {
        let Some(failure) = self.harness.confirm(suspect)? else { return Ok(None) };
        let is_merely_slow = self.harness.is_external()
            && failure.verdict() == Verdict::TimeLimit
            && failure.case.size > self.harness.judge.small_size();
        if !is_merely_slow {
            return Ok(Some(failure));
        }
        self.slow = Some(failure);
        // Waiting out the limit may have used up the budget; small cases get their share anyway.
        self.deadline = Instant::now().checked_add(self.budget.time.unwrap_or(DEFAULT_TIME) / 3);
        Ok(None)
    }
}
