//! The stress loop: compare until something fails, then triage it.

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use super::case::Case;
use super::case_source::CaseSource;
use super::conclusion::{Conclusion, Finding, Stop};
use super::guidance::is_short;
use super::harness::Harness;
use super::inputs::Sampling;
use super::interrupt;
use super::notes::lock;
use super::oracle::{Discard, StaleAnswer, Wait};
use super::screening::{Screened, Screening};
use super::shrink::ShrinkBudget;
use super::slow_cases::SlowCases;
use super::statistics::SearchStatistics;
use super::subject::RunOptions;
use super::triage::{Triage, triage};
use super::validity_question::ValidityQuestion;
use super::verdict::{Failure, Trial, Verdict};
use super::workers::is_over;

/// The budget of a run that names neither a time nor a number of cases.
pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// After this many failures that the oracle finds inconclusive, there is little hope of a
/// conclusive one.
const MOST_INCONCLUSIVE: usize = 25;
/// A reference that has crashed this often and never answered is unlikely to answer later.
const MOST_CRASHES: u64 = 200;
/// Small cases that the subject is slow on get this long, plus one of so many parts of the time.
const SLOW_CREDIT: (Duration, u32) = (Duration::from_millis(500), 6);
/// Shrinking always gets this long, which is enough for a small case.
const LEAST_SHRINKING: Duration = Duration::from_secs(2);
/// How many cases shrinking may search for a simpler failure: from 0.1 to 2 s of them in Python.
const FRESH_CASES: RangeInclusive<usize> = 1000..=20_000;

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
        let shrinking = time.unwrap_or(DEFAULT_TIME).max(LEAST_SHRINKING);
        Self { time: time.or(cases.is_none().then_some(DEFAULT_TIME)), cases, shrinking }
    }

    /// For a source that is to be run to its end.
    pub(crate) fn unlimited(self) -> Self {
        Self { time: None, cases: None, ..self }
    }
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The most useful failure: a wrong answer on a small case rather than slowness on a large one.
    Find,
    /// The first failure, shrunk without a change of verdict.
    Minimize,
    /// Every failure, unshrunk, until one has taken the whole time limit.
    Count,
}

/// What becomes of a case.
enum Outcome {
    Ran(Box<Trial>),
    Discard(Discard),
    /// It has a doubt, and the search already holds an unconfirmed failure. Or it would be slow.
    Skipped,
}

impl Outcome {
    fn failed(&self) -> bool {
        matches!(self, Self::Ran(trial) if trial.failed())
    }
}

/// One search, which may work through several sources in turn.
pub(crate) struct Search<'a> {
    harness: &'a Harness<'a>,
    goal: Goal,
    sampling: Sampling,
    budget: Budget,
    deadline: Option<Instant>,
    conclusion: Conclusion,
    /// The cases that it has taken and the subject has not run. They count toward the budget.
    not_run: u64,
    /// The time that shrinking has taken.
    shrunk_for: Duration,
    /// Why some failures were discarded.
    inconclusive: Vec<Error>,
    /// Whether the finding is a time limit on a large case, held back while small ones are
    /// searched.
    holds_slow_case: bool,
    screening: Screening,
    slow_cases: Mutex<SlowCases>,
    /// From the case of this number on, one that the subject cannot afford is skipped.
    pub skips_slow_from: u64,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        harness: &'a Harness<'a>,
        goal: Goal,
        sampling: Sampling,
        budget: Budget,
    ) -> Self {
        let (statistics, elapsed) = (SearchStatistics::default(), Duration::ZERO);
        Self {
            harness,
            goal,
            sampling,
            budget,
            deadline: None,
            conclusion: Conclusion {
                statistics,
                elapsed,
                stop: Stop::Budget,
                finding: None,
                unconfirmed: None,
                found_after: (0, Duration::ZERO),
                failures: 0,
                has_answers: true,
            },
            not_run: 0,
            shrunk_for: Duration::ZERO,
            inconclusive: Vec::new(),
            holds_slow_case: false,
            screening: Screening::new(),
            slow_cases: Mutex::new(SlowCases::new(SLOW_CREDIT.0, SLOW_CREDIT.1)),
            skips_slow_from: u64::MAX,
        }
    }

    /// Spends the whole budget on one source.
    pub(crate) fn through(mut self, source: &mut dyn CaseSource) -> Result<Conclusion> {
        self.work_on(source, self.budget)?;
        self.conclude()
    }

    /// What has been found and tried so far.
    pub(crate) fn so_far(&self) -> &Conclusion {
        &self.conclusion
    }

    /// Takes cases from `source` for at most the time of `slice`, until the search has its number
    /// of cases, or until there is a finding.
    pub(crate) fn work_on(&mut self, source: &mut dyn CaseSource, slice: Budget) -> Result<()> {
        self.deadline = slice.time.and_then(|time| Instant::now().checked_add(time));
        let mut batch = Vec::new();
        self.conclusion.stop = loop {
            if self.is_done_generating() {
                source.stop_generating();
            }
            let started = Instant::now();
            let done = self.conclusion.statistics.cases() + self.not_run;
            let cases_left = slice.cases.map_or(u64::MAX, |cases| cases.saturating_sub(done));
            if let Some(stop) = self.reason_to_stop(cases_left) {
                break stop;
            } else if batch.is_empty() {
                match source.next_batch(self.harness.workers, self.deadline)? {
                    Some(cases) => batch = cases,
                    None => break Stop::Exhausted,
                }
            }
            if self.holds_slow_case {
                batch.retain(|case| self.harness.is_small(case));
            }
            batch.truncate(cases_left.try_into().unwrap_or(usize::MAX));
            let observed = self.take_until_failure(&mut batch)?;
            self.conclusion.elapsed += started.elapsed();
            if let Some(observed) = observed {
                self.follow_up(observed)?;
            }
        };
        source.put_back(batch);
        Ok(())
    }

    /// Tries one case whatever the budget, and returns the time that it took if it passes. One that
    /// `may_be_slow` gets its whole limit at once, rather than a little and then more.
    pub(crate) fn try_one(&mut self, case: Case, may_be_slow: bool) -> Result<Option<Duration>> {
        let started = Instant::now();
        let options = if may_be_slow { RunOptions::AS_JUDGED } else { self.usual_options() };
        let outcome = self.try_case(self.conclusion.statistics.cases(), &case, None, options);
        self.conclusion.elapsed += started.elapsed();
        if interrupt::requested() {
            return Ok(None);
        }
        let outcome = outcome?;
        let time = if let Outcome::Ran(trial) = &outcome { Some(trial.run.time) } else { None };
        self.take(case, outcome).map_or(Ok(time), |observed| self.follow_up(observed))
    }

    /// Whether no generated case could add to what has been found.
    pub(crate) fn is_done_generating(&self) -> bool {
        self.conclusion.unconfirmed.is_some() && self.harness.inputs.is_guess()
    }

    /// Fails if there is nothing to show and some failure had to be discarded: that is no pass.
    pub(crate) fn conclude(self) -> Result<Conclusion> {
        match self.inconclusive.into_iter().next() {
            Some(reason) if self.conclusion.shown().is_none() => Err(reason),
            _ => {
                Ok(Conclusion { has_answers: self.harness.oracle.has_answers(), ..self.conclusion })
            }
        }
    }

    fn reason_to_stop(&self, cases_left: u64) -> Option<Stop> {
        let goes_on =
            self.holds_slow_case || (self.goal == Goal::Count && !self.harness.has_waited());
        if self.conclusion.finding.is_some() && !goes_on {
            Some(Stop::Found)
        } else if interrupt::requested() {
            Some(Stop::Interrupted)
        } else {
            let statistics = &self.conclusion.statistics;
            let is_hopeless = self.inconclusive.len() >= MOST_INCONCLUSIVE
                || (statistics.cases() == 0 && statistics.crashed_on.cases >= MOST_CRASHES);
            (cases_left == 0 || is_over(self.deadline) || is_hopeless).then_some(Stop::Budget)
        }
    }

    /// Takes cases off `batch` up to the first that fails, and returns that.
    fn take_until_failure(&mut self, batch: &mut Vec<Case>) -> Result<Option<Failure>> {
        let (options, done) = (self.usual_options(), self.conclusion.statistics.cases());
        let skips_doubts = self.conclusion.unconfirmed.is_some();
        // With another goal, failures are many, and each ends a batch.
        let finds = self.goal == Goal::Find;
        let is_quick = |case: &Case| lock(&self.slow_cases).is_quick(case);
        let wanted =
            |case: &Case| finds && !(skips_doubts && case.doubt.is_some()) && is_quick(case);
        let (len, screened) =
            self.screening.next(self.harness, batch, done, options.timeout, wanted)?;
        let numbered: Vec<_> = batch[..len].iter().enumerate().collect();
        let try_case = |&(at, case): &(usize, &Case)| {
            let number = done + at as u64;
            let may_skip = number >= self.skips_slow_from && is_short(case);
            if may_skip && lock(&self.slow_cases).credit_for(case).is_none() {
                return Ok(Outcome::Skipped);
            }
            self.try_case(number, case, screened.get(at), options)
        };
        let outcomes =
            self.harness.workers.map_until(&numbered, self.deadline, try_case, Outcome::failed)?;
        // Only the last can have failed.
        let taken = batch.drain(..outcomes.len()).zip(outcomes);
        Ok(taken.filter_map(|(case, outcome)| self.take(case, outcome)).last())
    }

    /// Counts a case, unless it is a failure to follow up.
    fn take(&mut self, case: Case, outcome: Outcome) -> Option<Failure> {
        match outcome {
            Outcome::Ran(trial) if trial.failed() => return Some(Failure::new(case, *trial)),
            Outcome::Ran(trial) => self.count(&case, &trial),
            Outcome::Discard(why) => {
                self.conclusion.statistics.discard(&case, why);
                self.not_run += 1;
            }
            Outcome::Skipped => self.not_run += 1,
        }
        None
    }

    fn count(&mut self, case: &Case, trial: &Trial) {
        self.conclusion.statistics.add(case, trial, self.harness.subject.tests_in(&case.text));
    }

    fn usual_options(&self) -> RunOptions {
        RunOptions {
            cold: false,
            timeout: self.harness.timeout(self.conclusion.statistics.slowest.0),
        }
    }

    fn try_case(
        &self,
        number: u64,
        case: &Case,
        screened: Option<&Screened>,
        options: RunOptions,
    ) -> Result<Outcome> {
        if case.doubt.is_some() && self.conclusion.unconfirmed.is_some() {
            return Ok(Outcome::Skipped);
        }
        let Some(screened) = screened.filter(|it| it.answer.is_some() || it.run.is_some()) else {
            return self.compare(number, case, Screened::default(), options);
        };
        let outcome = self.compare(number, case, screened.clone(), options);
        if outcome.as_ref().is_ok_and(|it| !it.failed()) {
            return outcome;
        }
        let again = self.compare(number, case, Screened::default(), options)?;
        match (&again, outcome) {
            // What a fresh process has shown stands, even if it does not happen every time.
            (Outcome::Ran(trial), Ok(Outcome::Ran(first)))
                if first.options.cold && first.expected_text() == trial.expected_text() =>
            {
                return Ok(Outcome::Ran(first));
            }
            (Outcome::Ran(trial), _) if !trial.failed() => self.screening.strike(screened, trial),
            _ => {}
        }
        Ok(again)
    }

    /// Gets what `screened` lacks, and compares the two.
    fn compare(
        &self,
        number: u64,
        case: &Case,
        screened: Screened,
        options: RunOptions,
    ) -> Result<Outcome> {
        let harness = self.harness;
        let answer = match (screened.answer, self.goal) {
            (Some(answer), _) => Ok(Some(answer)),
            (None, Goal::Find) => harness.oracle.answer_soon(case, Wait::IfAffordable),
            (None, Goal::Minimize | Goal::Count) => harness.oracle.answer(case),
        };
        let expected = match answer {
            Ok(expected) => expected,
            Err(error) => return error.downcast().map(Outcome::Discard),
        };
        let is_screened = screened.run.is_some();
        let warm = match screened.run {
            Some(run) => harness.judge(case, harness.trial_of(run, expected, options))?,
            None => harness.compare(case, expected, options)?,
        };
        if self.skips_slow_from < u64::MAX && is_short(case) {
            lock(&self.slow_cases).record(case, warm.run.time, !warm.failed());
        }
        let is_sampled = is_rerun_cold(number, harness.subject.fresh_cost(), is_screened);
        if warm.failed() || warm.options.cold || !is_sampled {
            return Ok(Outcome::Ran(warm.into()));
        }
        let mut fresh =
            harness.compare(case, warm.expected, RunOptions { cold: true, ..options })?;
        fresh.run.time = fresh.run.time.max(warm.run.time);
        fresh.run.memory = fresh.run.memory.max(warm.run.memory);
        Ok(Outcome::Ran(fresh.into()))
    }

    /// Returns the time that the case takes if it passes after all.
    fn follow_up(&mut self, observed: Failure) -> Result<Option<Duration>> {
        // One case has exceeded the time limit already, and another would have to be waited for.
        if self.holds_slow_case && observed.verdict() == Verdict::TimeLimit {
            return Ok(None);
        }
        if self.conclusion.unconfirmed.is_some() && self.doubt_about(&observed).is_some() {
            self.count(&observed.case, &observed.trial);
            return Ok(Some(observed.trial.run.time));
        }
        let allowed = if self.goal == Goal::Count { Duration::ZERO } else { self.budget.shrinking };
        let shrinking = ShrinkBudget {
            sampling: self.sampling,
            time: allowed.saturating_sub(self.shrunk_for).max(allowed.min(LEAST_SHRINKING)),
            slowest_pass: self.conclusion.statistics.slowest.0,
            fresh_cases: self.fresh_cases(),
            prefers_wrong_answers: self.goal == Goal::Find,
        };
        let started = Instant::now();
        let triage = match triage(self.harness, &observed, shrinking) {
            Err(error) if error.is::<StaleAnswer>() => return self.try_one(observed.case, false),
            triage => triage?,
        };
        let time = match triage {
            Triage::Confirmed(finding) => {
                self.count(&observed.case, &observed.trial);
                self.count_as_shrinking(started.elapsed());
                self.keep(*finding);
                return Ok(None);
            }
            Triage::Passes(trial) => {
                self.count(&observed.case, &trial);
                // The run was only slow, and slower than any before. Shrinking it may have wasted
                // the whole budget.
                if observed.verdict() == Verdict::TimeLimit
                    && trial.run.time > 2 * shrinking.slowest_pass
                {
                    self.count_as_shrinking(started.elapsed());
                    return Ok(Some(trial.run.time));
                }
                Some(trial.run.time)
            }
            Triage::Inconclusive(reason) => {
                match reason.downcast() {
                    Ok(why) => drop(self.take(observed.case, Outcome::Discard(why))),
                    Err(reason) => self.inconclusive.push(reason),
                }
                None
            }
        };
        self.conclusion.elapsed += started.elapsed();
        Ok(time)
    }

    /// The longer a failure took to find, the rarer a simpler one is likely to be. Nothing is known
    /// about one that was given.
    fn fresh_cases(&self) -> usize {
        let (least, most) = FRESH_CASES.into_inner();
        let searched = self.conclusion.statistics.cases() as usize;
        if self.goal == Goal::Find { (2 * searched).clamp(least, most) } else { most }
    }

    /// Counts `time` as shrinking rather than as search, unless the shrinking has none left.
    fn count_as_shrinking(&mut self, time: Duration) {
        if self.shrunk_for < self.budget.shrinking {
            self.shrunk_for += time;
            self.deadline = self.deadline.and_then(|it| it.checked_add(time));
        }
    }

    fn doubt_about(&self, failure: &Failure) -> Option<ValidityQuestion> {
        failure.trial.mismatch.as_ref().and_then(|_| self.harness.oracle.doubt_about_mismatches())
    }

    fn keep(&mut self, mut finding: Finding) {
        if let Some(doubt) = self.doubt_about(&finding.failure) {
            finding.failure.case.doubt = Some(doubt.into());
        }
        let so_far = (self.conclusion.statistics.cases(), self.conclusion.elapsed);
        if finding.failure.case.doubt.is_some() {
            if self.conclusion.shown().is_none() {
                (self.conclusion.unconfirmed, self.conclusion.found_after) =
                    (Some(finding), so_far);
            }
            return;
        }
        self.conclusion.failures += 1;
        if self.goal == Goal::Count {
            self.conclusion.finding.get_or_insert(Finding { shortfall: None, ..finding });
            return;
        }
        self.holds_slow_case = self.goal == Goal::Find
            && self.harness.is_external()
            && finding.failure.verdict() == Verdict::TimeLimit
            && !self.harness.is_small(&finding.failure.case);
        self.conclusion.finding = Some(finding);
        self.conclusion.found_after = so_far;
        // Waiting out the limit may have used up the budget; small cases get their share anyway.
        self.deadline = Instant::now().checked_add(self.budget.time.unwrap_or(DEFAULT_TIME) / 3);
    }
}

/// Whether the case of this number, having passed a warm run, must pass a cold one too.
///
/// Warm runs share one address layout and one history of the stack, which can hide an uninitialized
/// variable. `fresh_cost` is what a cold run costs, in warm runs.
fn is_rerun_cold(number: u64, fresh_cost: u32, is_screened: bool) -> bool {
    /// The first cases are all rerun, for about the time of this many warm runs.
    const OPENING_COST: u64 = 72;
    /// After those, reruns get about one part in this many of the time.
    const TIME_PARTS: u64 = 32;
    /// That part for screened runs, which are about a hundredth of a cold run where that is slow.
    const SCREENED_PERIOD: u64 = TIME_PARTS * 128;
    let cost = u64::from(fresh_cost);
    match is_screened {
        true => number.is_multiple_of(SCREENED_PERIOD),
        false => number * cost < OPENING_COST || number.is_multiple_of(TIME_PARTS * cost),
    }
}
