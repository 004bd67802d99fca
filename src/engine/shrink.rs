//! The engine's half of shrinking: it tries what the problem offers, and confirms the result.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::case::{Case, fingerprint};
use super::coverage::Coverage;
use super::harness::{Harness, Progress};
use super::interrupt;
use super::judge::{Admission, Draw, Reducer};
use super::outcome::{Finding, Outcome, Stop};
use super::subject::Manner;
use super::verdict::{Failure, Verdict};
use super::workers::is_over;

/// What shrinking may spend, and what the search before it has learnt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub draw: Draw,
    pub time: Duration,
    pub slowest_pass: Duration,
    /// Whether a time limit gives way to a wrong answer on a smaller board, which tells more.
    /// Otherwise the verdict never changes.
    pub prefers_wrong_answers: bool,
}

impl Effort {
    /// For a failure that the user brings, of which nothing else is known.
    pub(crate) fn new(draw: Draw, time: Duration) -> Self {
        Self { draw, time, slowest_pass: Duration::ZERO, prefers_wrong_answers: false }
    }
}

/// Tries one case, and shrinks it if it fails.
pub(crate) fn minimize(harness: &Harness<'_>, case: Case, effort: Effort) -> Result<Outcome> {
    let started = Instant::now();
    let trial = harness.try_case(&case)?;
    let mut coverage = Coverage::default();
    coverage.add(&case, &trial);
    let failure = if trial.failed() { harness.confirm(&Failure::new(case, trial))? } else { None };
    let stop = match failure {
        Some(_) => Stop::Found,
        None if interrupt::requested() => Stop::Interrupted,
        None => Stop::Exhausted,
    };
    let elapsed = started.elapsed();
    let finding = failure.map(|failure| shrink(harness, failure, effort)).transpose()?;
    Ok(Outcome { coverage, elapsed, stop, finding })
}

/// Makes a confirmed failure as simple as `effort` allows. The result is confirmed too, unless
/// Ctrl-C left no time for that.
pub(crate) fn shrink(harness: &Harness<'_>, original: Failure, effort: Effort) -> Result<Finding> {
    harness.judge.vouch(&original.case, &original.trial.expected.text)?;
    let deadline = Instant::now() + effort.time.min(Duration::from_secs(u32::MAX.into()));
    // Quick runs may mislead; if what they lead to does not hold, start again with a judge's runs.
    // They are impatient whatever the failure is, so that a candidate that loops for ever stays cheap.
    let is_timeout = original.verdict() == Verdict::TimeLimit;
    let usual_time = if is_timeout { effort.slowest_pass } else { original.trial.run.time };
    let quick = Manner { cold: false, patience: harness.patience(usual_time) };
    let faithful = Manner { cold: true, patience: quick.patience.filter(|_| !is_timeout) };

    let mut failure = original.clone();
    let mut cut_short = true;
    for manner in [quick, faithful] {
        let mut shrinker = Shrinker {
            harness,
            manner,
            effort,
            deadline,
            best: original.clone(),
            tried: HashSet::new(),
        };
        (harness.progress)(Progress::Shrinking(original.case.size));
        let reduced = harness.judge.reduce(&mut shrinker);
        let was_spent = shrinker.is_spent();
        if !interrupt::requested() {
            reduced?;
        }
        if let Some(simpler) = settle(harness, &original, shrinker.best)? {
            (failure, cut_short) = (simpler, was_spent);
            break;
        }
    }
    Ok(Finding { failure, original: original.case, cut_short })
}

/// `best` if it holds up as a judge would run it, with a reference that can be trusted on it.
fn settle(harness: &Harness<'_>, original: &Failure, best: Failure) -> Result<Option<Failure>> {
    if best.case == original.case || interrupt::requested() {
        return Ok(Some(best));
    }
    if harness.judge.vouch(&best.case, &best.trial.expected.text).is_err() {
        return Ok(None);
    }
    let confirmed = harness.confirm(&best)?;
    if interrupt::requested() {
        return Ok(Some(best));
    }
    Ok(confirmed.filter(|failure| [best.verdict(), Verdict::Flaky].contains(&failure.verdict())))
}

struct Shrinker<'a> {
    harness: &'a Harness<'a>,
    manner: Manner,
    effort: Effort,
    deadline: Instant,
    best: Failure,
    /// Texts that did not help. As the best only gets simpler, they never will.
    tried: HashSet<u64>,
}

impl Shrinker<'_> {
    /// The failure on `text`, if it is a step forward.
    fn test(&self, text: &str) -> Result<Option<Failure>> {
        let judge = self.harness.judge;
        let Ok(Admission::Valid(case)) = judge.admit(text) else { return Ok(None) };
        if case >= self.best.case {
            return Ok(None);
        }
        let Ok(expected) = judge.answer(&case) else { return Ok(None) };
        let trial = self.harness.compare(&case, expected, self.manner)?;
        let tells_more = self.effort.prefers_wrong_answers
            && trial.verdict == Verdict::WrongAnswer
            && case.size < self.best.case.size;
        Ok(match self.best.verdict() {
            Verdict::TimeLimit if tells_more => Some(Failure::new(case, trial)),
            Verdict::Flaky if trial.failed() && trial.verdict != Verdict::TimeLimit => {
                let confirmed = self.harness.confirm(&Failure::new(case, trial))?;
                confirmed.filter(|failure| failure.verdict() == Verdict::Flaky)
            }
            verdict => (trial.verdict == verdict).then(|| Failure::new(case, trial)),
        })
    }
}

impl Reducer for Shrinker<'_> {
    fn best(&self) -> &Case {
        &self.best.case
    }

    fn attempt(&mut self, candidates: &mut dyn Iterator<Item = String>) -> Result<Option<usize>> {
        const MAX_WINDOW_BYTES: usize = 4 << 20;
        let workers = self.harness.workers;
        let mut candidates = candidates.enumerate();
        // Bold candidates often succeed at once, so the window starts small and grows.
        let mut width = workers.count();
        while !self.is_spent() {
            let pulled: Vec<_> = candidates.by_ref().take(width).collect();
            if pulled.is_empty() {
                break;
            }
            let mut in_window = HashSet::new();
            let window: Vec<_> = (pulled.into_iter())
                .map(|(position, text)| (position, fingerprint(&text), text))
                .filter(|(_, key, _)| !self.tried.contains(key) && in_window.insert(*key))
                .collect();
            let test = |(_, _, text): &(usize, u64, String)| self.test(text);
            let results = workers.map_until(&window, Some(self.deadline), test, Option::is_some)?;
            for ((position, key, _), result) in window.iter().zip(results) {
                self.tried.insert(*key);
                if let Some(failure) = result {
                    (self.harness.progress)(Progress::Shrinking(failure.case.size));
                    self.best = failure;
                    return Ok(Some(*position));
                }
            }
            let most = (MAX_WINDOW_BYTES / self.best.case.text.len().max(1)).min(256);
            width = (2 * width).min(most).max(workers.count());
        }
        Ok(None)
    }

    fn draw(&self) -> Draw {
        self.effort.draw
    }

    fn is_spent(&self) -> bool {
        is_over(Some(self.deadline))
    }
}
