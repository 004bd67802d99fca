//! A judge, a subject and the threads that compare them.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::case::Case;
use super::interrupt;
use super::judge::{Answer, Judge};
use super::subject::{Manner, Subject};
use super::verdict::{Failure, Trial, Verdict};
use super::workers::Workers;

/// After this many failures that a fresh process does not repeat, warm runs are not trusted.
const TOLERATED_DOUBTS: u32 = 3;

/// What the engine is doing, for a progress display.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    /// The subject has run once more.
    Ran,
    /// The best failure so far has this size.
    Shrinking(usize),
}

pub(crate) struct Harness<'a> {
    pub judge: &'a dyn Judge,
    pub subject: &'a dyn Subject,
    pub workers: &'a Workers,
    /// Judge only the end of the output, so that debug prints do not count.
    pub last_line: bool,
    /// Start a fresh process for every run.
    pub cold: bool,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    doubts: AtomicU32,
}

impl<'a> Harness<'a> {
    pub(crate) fn new(
        judge: &'a dyn Judge,
        subject: &'a dyn Subject,
        workers: &'a Workers,
    ) -> Self {
        let doubts = AtomicU32::new(0);
        Self { judge, subject, workers, last_line: false, cold: false, progress: &|_| {}, doubts }
    }

    /// Whether the subject is another process, which makes each run dear.
    pub(crate) fn is_external(&self) -> bool {
        self.subject.limits().is_some()
    }

    /// Whether warm runs were given up because they differed from cold ones.
    pub(crate) fn distrusts_warm_runs(&self) -> bool {
        self.doubts.load(Relaxed) >= TOLERATED_DOUBTS
    }

    fn runs_cold(&self) -> bool {
        self.cold || !self.is_external() || self.distrusts_warm_runs()
    }

    /// How long to wait before taking a run for endless, given the `slowest` that passed.
    pub(crate) fn patience(&self, slowest: Duration) -> Option<Duration> {
        self.subject.limits().map(|limits| (3 * slowest).clamp(limits.time / 20, limits.time))
    }

    /// Runs the subject once on `case` and holds it to `expected`.
    pub(crate) fn compare(&self, case: &Case, expected: Answer, manner: Manner) -> Result<Trial> {
        let manner = Manner { cold: manner.cold || self.runs_cold(), ..manner };
        let mut run = self.subject.run(&case.text, manner)?;
        (self.progress)(Progress::Ran);
        if self.last_line {
            run.stdout = answer_part(&run.stdout, &expected.text).to_owned();
        }
        let verdict = match Verdict::of_ending(&run.ending) {
            Some(verdict) => verdict,
            None if self.judge.accepts(case, &expected.text, &run.stdout)? => Verdict::Agree,
            None => Verdict::WrongAnswer,
        };
        Ok(Trial { verdict, expected, run })
    }

    /// Runs the reference and the subject once on `case`.
    pub(crate) fn try_case(&self, case: &Case) -> Result<Trial> {
        self.compare(case, self.judge.answer(case)?, Manner::default())
    }

    /// Repeats a failure as a judge would run it: in a fresh process, under the full limits.
    ///
    /// Returns nothing if it does not happen there, and a flaky failure if such runs differ.
    pub(crate) fn confirm(&self, suspect: &Failure) -> Result<Option<Failure>> {
        let Failure { case, trial: first, .. } = suspect;
        let cold = Manner { cold: true, patience: None };
        let again = || self.compare(case, first.expected.clone(), cold);
        let mut trials = vec![again()?];
        // A run near the time limit may pass or not by chance; that is not flakiness.
        if first.verdict != Verdict::TimeLimit && trials[0].verdict != Verdict::TimeLimit {
            if self.runs_cold() {
                trials.push(first.clone());
            }
            let wanted = if trials[0].is_like(first) { 2 } else { 5 };
            while trials.len() < wanted && trials.iter().all(|trial| trial.is_like(&trials[0])) {
                trials.push(again()?);
            }
        }
        if interrupt::requested() {
            return Ok(None);
        }
        let Some(failed) = trials.iter().find(|trial| trial.failed()) else {
            self.doubts.fetch_add(u32::from(first.verdict != Verdict::TimeLimit), Relaxed);
            return Ok(None);
        };
        let contradiction = trials.iter().find(|trial| !trial.is_like(failed));
        let contradiction = contradiction.map(|trial| trial.run.clone());
        Ok(Some(Failure { case: case.clone(), trial: failed.clone(), contradiction }))
    }
}

/// The last lines of `output`: as many as `expected` has, not counting blank ones.
pub(crate) fn answer_part<'a>(output: &'a str, expected: &str) -> &'a str {
    last_lines(output, expected.lines().filter(|line| !line.trim().is_empty()).count().max(1))
}

/// The end of `text` that holds `count` lines that are not blank.
pub(crate) fn last_lines(text: &str, count: usize) -> &str {
    let start = (0..count).fold(text.len(), |end, _| {
        text[..end].trim_end().rfind('\n').map_or(0, |newline| newline + 1)
    });
    &text[start..]
}

#[cfg(test)]
mod tests {
    use super::answer_part;

    #[test]
    fn the_answer_is_as_many_last_lines_as_expected() {
        assert_eq!(answer_part("debug\n1 2\n7\n\n", "9"), "7\n\n");
        assert_eq!(answer_part("debug\n5\n\n7", "9\n9"), "5\n\n7");
        assert_eq!(answer_part("7", "9\n9"), "7");
    }
}
