//! Inputs, an oracle and a subject, with the threads that compare them.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::case::Case;
use super::inputs::Inputs;
use super::oracle::{Answer, Oracle};
use super::subject::{Run, RunOptions, Subject};
use super::text::answer_part;
use super::verdict::{Failure, Trial, Verdict};
use super::workers::Workers;

/// After this many failures that a cold run does not reproduce, every run is
/// [cold](RunOptions::cold).
const MOST_UNREPRODUCED: u32 = 3;

/// What the engine is doing, for a progress display.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    /// The subject has run once more.
    Ran,
    /// The best failure so far has this size.
    Shrinking(usize),
}

/// The result of trying to reproduce a failure.
pub(super) enum Repeat {
    Fails(Box<Failure>),
    Passes(Box<Trial>),
}

pub(crate) struct Harness<'a> {
    pub inputs: &'a dyn Inputs,
    pub oracle: &'a dyn Oracle,
    pub subject: &'a dyn Subject,
    pub workers: &'a Workers,
    /// Judge only the end of the output, so that debug prints do not count.
    pub last_line: bool,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    unreproduced: AtomicU32,
    has_waited: AtomicBool,
}

impl<'a> Harness<'a> {
    pub(crate) fn new(
        inputs: &'a dyn Inputs,
        oracle: &'a dyn Oracle,
        subject: &'a dyn Subject,
        workers: &'a Workers,
    ) -> Self {
        let (unreproduced, has_waited) = Default::default();
        let (last_line, progress) = (false, &|_| {});
        Self { inputs, oracle, subject, workers, last_line, progress, unreproduced, has_waited }
    }

    /// Whether the subject is another process, which makes each run expensive.
    pub(crate) fn is_external(&self) -> bool {
        self.subject.limits().is_some()
    }

    pub(crate) fn is_small(&self, case: &Case) -> bool {
        case.size <= self.inputs.scale().small
    }

    /// Whether warm runs (through a fork server or the like) were given up because they differed
    /// from those in a fresh process.
    pub(crate) fn has_given_up_warm_runs(&self) -> bool {
        self.unreproduced.load(Relaxed) >= MOST_UNREPRODUCED
    }

    /// Whether some run has taken the whole time limit, which the user should have to wait for only
    /// once.
    pub(crate) fn has_waited(&self) -> bool {
        self.has_waited.load(Relaxed)
    }

    /// How long to wait before suspecting a run of being endless, given the `slowest` that passed.
    /// It is always short of the real limit, so a run that exceeds it is not yet a failure.
    /// A short one makes an endless loop cheap to shrink, and only the result gets the whole limit.
    pub(crate) fn timeout(&self, slowest: Duration) -> Option<Duration> {
        let limit = self.subject.limits()?.time;
        Some((3 * slowest).min((slowest + limit) / 2).max(limit / 20))
    }

    /// Runs the subject once on `case` and compares its output with `expected`.
    pub(crate) fn compare(
        &self,
        case: &Case,
        expected: Option<Answer>,
        options: RunOptions,
    ) -> Result<Trial> {
        self.judge(case, self.run(case, expected, options)?)
    }

    /// The first half of [`compare`](Self::compare). An error here is the subject's or the
    /// system's.
    pub(super) fn run(
        &self,
        case: &Case,
        expected: Option<Answer>,
        options: RunOptions,
    ) -> Result<Trial> {
        let cold = options.cold || self.has_given_up_warm_runs() || self.subject.fresh_cost() == 1;
        let options = RunOptions { cold, ..options };
        Ok(self.trial_of(self.subject.run(&case.text, options)?, expected, options))
    }

    /// A run that has been made, with its output not yet judged.
    pub(super) fn trial_of(
        &self,
        run: Run,
        expected: Option<Answer>,
        options: RunOptions,
    ) -> Trial {
        (self.progress)(Progress::Ran);
        let verdict = Verdict::of_termination(&run.termination).unwrap_or(Verdict::Agree);
        if verdict == Verdict::TimeLimit && options.timeout.is_none() && self.is_external() {
            self.has_waited.store(true, Relaxed);
        }
        let judged = expected.as_ref().filter(|_| self.last_line);
        let judged =
            judged.map_or(&*run.stdout, |expected| answer_part(&run.stdout, &expected.text));
        let judged_from = run.stdout.len() - judged.len();
        Trial { verdict, expected, run, options, judged_from, mismatch: None }
    }

    /// The second half. An error here is the oracle's.
    pub(super) fn judge(&self, case: &Case, mut trial: Trial) -> Result<Trial> {
        if let (None, Some(expected)) =
            (Verdict::of_termination(&trial.run.termination), &trial.expected)
        {
            trial.mismatch = self.oracle.check_output(case, &expected.text, trial.actual())?;
            if trial.mismatch.is_some() {
                trial.verdict = Verdict::WrongAnswer;
            }
        }
        Ok(trial)
    }

    /// Whether a run that was made elsewhere has given a right answer.
    pub(crate) fn accepts(&self, case: &Case, expected: &str, run: Run) -> bool {
        let trial = self.trial_of(run, Some(expected.to_owned().into()), RunOptions::default());
        self.judge(case, trial).is_ok_and(|trial| !trial.failed())
    }

    /// Repeats a failure in fresh processes, as a judge would run it. If those runs differ from
    /// each other, it is flaky.
    pub(super) fn repeat(&self, observed: &Failure, timeout: Option<Duration>) -> Result<Repeat> {
        let Failure { case, trial: first, .. } = observed;
        if first.verdict == Verdict::TimeLimit && first.options == RunOptions::AS_JUDGED {
            return Ok(Repeat::Fails(observed.clone().into()));
        }
        let again =
            || self.compare(case, first.expected.clone(), RunOptions { cold: true, timeout });
        let mut trials = vec![again()?];
        // A run near the time limit may pass or not by chance; that is not flakiness.
        if first.verdict != Verdict::TimeLimit && trials[0].verdict != Verdict::TimeLimit {
            let wanted = if trials[0].is_like(first) { 2 } else { 5 };
            trials.splice(..0, first.options.cold.then(|| first.clone()));
            while trials.len() < wanted && trials.iter().all(|trial| trial.is_like(&trials[0])) {
                trials.push(again()?);
            }
        }
        let Some(failed) = trials.iter().find(|trial| trial.failed()) else {
            self.unreproduced.fetch_add(u32::from(first.verdict != Verdict::TimeLimit), Relaxed);
            return Ok(Repeat::Passes(trials.swap_remove(0).into()));
        };
        let contradiction = trials.iter().find(|trial| !trial.is_like(failed));
        let contradiction = contradiction.map(|trial| trial.run.clone());
        Ok(Repeat::Fails(
            Failure { case: case.clone(), trial: failed.clone(), contradiction }.into(),
        ))
    }

    /// Fails unless the case is surely valid and its expected answer surely right.
    pub(super) fn verify(&self, Failure { case, trial, .. }: &Failure) -> Result<()> {
        self.inputs.verify(case)?;
        trial.expected_text().map_or(Ok(()), |expected| self.oracle.verify(case, expected))
    }

    /// See [`Oracle::why_inconclusive`].
    pub(super) fn why_inconclusive(
        &self,
        Failure { case, trial, .. }: &Failure,
    ) -> Option<anyhow::Error> {
        self.oracle.why_inconclusive(case, trial.expected_text(), trial.actual())
    }
}
