//! The stress loop: compare until something fails, then shrink it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::case::Case;
use super::coverage::Coverage;
use super::feed::Feed;
use super::harness::Harness;
use super::interrupt;
use super::judge::Draw;
use super::outcome::{Outcome, Stop};
use super::shrink::{Effort, shrink};
use super::subject::Manner;
use super::verdict::{Failure, Trial, Verdict};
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
        is_hasty: true,
        slow: None,
    };
    let (stop, failure) = search.run(feed)?;
    let elapsed = started.elapsed();
    let Search { coverage, slow, .. } = search;

    // Each step toward a case that is merely slow takes a whole time limit, and teaches little.
    let time = if failure.is_some() { budget.shrinking } else { budget.shrinking / 2 };
    let effort =
        Effort { draw, time, slowest_pass: coverage.slowest.0, prefers_wrong_answers: true };
    let finding = failure.or(slow).map(|failure| shrink(harness, failure, effort)).transpose()?;
    Ok(Outcome { coverage, elapsed, stop, finding })
}

struct Search<'a> {
    harness: &'a Harness<'a>,
    budget: Budget,
    deadline: Option<Instant>,
    coverage: Coverage,
    /// Whether small cases get only a part of the time limit, so that an endless loop is waited out
    /// once rather than twice. It ends when a small case turns out to need more.
    is_hasty: bool,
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

            if let Some(failure) = self.work_on(&mut batch)? {
                return Ok((Stop::Found, Some(failure)));
            }
        }
    }

    /// Takes cases off `batch` up to the first that fails, and returns that unless the search
    /// should go on.
    fn work_on(&mut self, batch: &mut Vec<Case>) -> Result<Option<Failure>> {
        let harness = self.harness;
        let haste = harness.patience(self.coverage.slowest.0).filter(|_| self.is_hasty);
        let patience = |case: &Case| haste.filter(|_| case.size <= harness.judge.small_size());
        let try_case = |case: &Case| {
            let manner = Manner { cold: false, patience: patience(case) };
            harness.compare(case, harness.judge.answer(case)?, manner)
        };
        let mut trials =
            harness.workers.map_until(batch, self.deadline, try_case, Trial::failed)?;
        let failed = trials.pop_if(|trial| trial.failed());
        batch
            .drain(..trials.len())
            .zip(&trials)
            .for_each(|(case, trial)| self.coverage.add(&case, trial));

        let Some(trial) = failed else { return Ok(None) };
        let suspect = Failure::new(batch[0].clone(), trial);
        let confirmed = harness.confirm(&suspect)?;
        if confirmed.is_none()
            && suspect.verdict() == Verdict::TimeLimit
            && patience(&suspect.case).is_some()
        {
            self.is_hasty = false;
            return Ok(None);
        }
        self.coverage.add(&batch.remove(0), &suspect.trial);
        Ok(confirmed.and_then(|failure| self.hold_back_if_slow(failure)))
    }

    fn hold_back_if_slow(&mut self, failure: Failure) -> Option<Failure> {
        let is_merely_slow = self.harness.is_external()
            && failure.verdict() == Verdict::TimeLimit
            && failure.case.size > self.harness.judge.small_size();
        if !is_merely_slow {
            return Some(failure);
        }
        self.slow = Some(failure);
        // Waiting out the limit may have used up the budget; small cases get their share anyway.
        self.deadline = Instant::now().checked_add(self.budget.time.unwrap_or(DEFAULT_TIME) / 3);
        None
    }
}
