//! The driver: it runs the programs on the candidates that a shrinker offers, and keeps the best.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::TriedCandidates;
use crate::engine::case::{Case, fingerprint};
use crate::engine::conclusion::Shortfall;
use crate::engine::harness::{Harness, Progress, Repeat};
use crate::engine::inputs::{Sampling, ShrinkDriver, Validity};
use crate::engine::interrupt;
use crate::engine::notes::lock;
use crate::engine::oracle::Wait;
use crate::engine::screening::{Screened, Screening};
use crate::engine::subject::RunOptions;
use crate::engine::validity_question::ValidityQuestion;
use crate::engine::verdict::{Failure, Trial, Verdict};
use crate::engine::workers::{Workers, is_over};
use crate::i18n::Message;

/// On a busy machine the deadline moves by at most so many times the budget.
const MOST_EXTENSION: u32 = 2;
/// One search among fresh cases gets at most this part of the budget.
const SEARCH_PARTS: u32 = 8;

/// What shrinking may spend, and what the search before it has learnt.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct ShrinkBudget {
    pub sampling: Sampling,
    pub time: Duration,
    pub slowest_pass: Duration,
    /// How many fresh cases a search for a simpler failure may make, if they can be screened.
    pub fresh_cases: usize,
    /// Whether a time limit may be replaced by a wrong answer on a smaller board, which is easier
    /// to debug. Otherwise the verdict never changes.
    pub prefers_wrong_answers: bool,
}

/// The simplest failure that runs with these `options` lead to from `start`. It is not yet
/// confirmed.
pub(in crate::engine) fn shrink(
    harness: &Harness<'_>,
    start: &Failure,
    options: RunOptions,
    budget: ShrinkBudget,
    deadline: Instant,
) -> Result<(Failure, Option<Shortfall>)> {
    let (tried, judged, is_merely_slow, shortfall, queued_micros) = Default::default();
    let best = start.clone();
    let mut driver = HarnessDriver {
        harness,
        options,
        budget,
        deadline,
        best,
        tried,
        judged,
        is_merely_slow,
        shortfall,
        queued_micros,
        screening: Mutex::new(Screening::new()),
    };
    if !driver.is_out_of_time() {
        (harness.progress)(Progress::Shrinking(start.case.size));
        let reduced = harness.inputs.reduce(&mut driver);
        if !interrupt::requested() {
            reduced?;
        }
    }
    Ok(if driver.is_merely_slow.load(Relaxed) {
        (start.clone(), Some(Shortfall::TooSlow))
    } else {
        let cut = driver.is_out_of_time().then_some(Shortfall::CutShort);
        (driver.best, driver.shortfall.map(Shortfall::Explained).or(cut))
    })
}

struct HarnessDriver<'a> {
    harness: &'a Harness<'a>,
    options: RunOptions,
    budget: ShrinkBudget,
    deadline: Instant,
    best: Failure,
    tried: TriedCandidates,
    /// The cases that [`ShrinkDriver::fails`] was asked about. A failure is kept until the next
    /// adoption.
    judged: Mutex<HashMap<u64, Option<Failure>>>,
    /// Whether a large case passed only just within the timeout. The subject is then slow and not
    /// stuck, and shrinking would only find the size at which it meets that timeout, far below the
    /// real limit.
    is_merely_slow: AtomicBool,
    shortfall: Option<Message>,
    /// How long the subject's runs have waited for a core. The deadline moves by that, so that a
    /// busy machine ends with the same case as an idle one.
    queued_micros: AtomicU64,
    screening: Mutex<Screening>,
}

impl HarnessDriver<'_> {
    /// The failure on `text`, if it is a step forward.
    fn step_to(&self, text: &str) -> Result<Option<Failure>> {
        match self.harness.inputs.validate(text) {
            Ok(Validity::Valid(case)) if case < self.best.case => {
                self.failure_on(&Case { doubt: self.best.case.doubt.clone(), ..case })
            }
            _ => Ok(None),
        }
    }

    /// The failure on `case`, if it is of the kind that is being shrunk.
    fn failure_on(&self, case: &Case) -> Result<Option<Failure>> {
        let harness = self.harness;
        // If the best case fails with no expected answer, a slow oracle need not be waited for.
        let wait =
            if self.best.trial.expected.is_some() { Wait::Brief } else { Wait::IfAffordable };
        let Ok(expected) = harness.oracle.answer_soon(case, wait) else { return Ok(None) };
        let started = Instant::now();
        let trial = harness.run(case, expected, self.options)?;
        if harness.is_external() && trial.verdict != Verdict::TimeLimit {
            let queued = started.elapsed().saturating_sub(2 * trial.run.time);
            self.queued_micros.fetch_add(queued.as_micros() as u64, Relaxed);
        }
        let Ok(trial) = harness.judge(case, trial) else { return Ok(None) };
        self.note_if_merely_slow(case, &trial);

        let failure = Failure::new(case.clone(), trial);
        let is_preferred = self.budget.prefers_wrong_answers
            && failure.verdict() == Verdict::WrongAnswer
            && case.size < self.best.case.size;
        let alike = match self.best.verdict() {
            Verdict::TimeLimit if is_preferred => Some(failure),
            Verdict::Flaky if failure.trial.failed() && failure.verdict() != Verdict::TimeLimit => {
                match harness.repeat(&failure, self.options.timeout)? {
                    Repeat::Fails(failure) if is_flaky(&failure) => Some(*failure),
                    _ => None,
                }
            }
            verdict => Some(failure).filter(|it| it.verdict() == verdict && self.is_as_severe(it)),
        };
        Ok(alike.filter(|failure| harness.why_inconclusive(failure).is_none()))
    }

    /// A wrong number must not shrink into a stray space or a rounding error.
    fn is_as_severe(&self, failure: &Failure) -> bool {
        let severity = |it: &Failure| Some(it.trial.mismatch.as_ref()?.difference()?.severity);
        severity(failure) >= severity(&self.best)
    }

    fn note_if_merely_slow(&self, case: &Case, trial: &Trial) {
        let is_close = |timeout: Duration| trial.run.time > timeout / 2;
        if self.best.verdict() == Verdict::TimeLimit
            && !trial.failed()
            && !self.harness.is_small(case)
            && self.options.timeout.is_some_and(is_close)
        {
            self.is_merely_slow.store(true, Relaxed);
        }
    }

    fn can_screen(&self) -> bool {
        !self.options.cold && self.harness.subject.can_screen()
    }

    /// A case that the oracle's batch has left out is dropped too, as it may be a slow one.
    fn may_fail(&self, case: &Case, Screened { answer, run }: Screened) -> bool {
        let (harness, oracle) = (self.harness, self.harness.oracle);
        if answer.is_none() && oracle.can_screen() {
            return false;
        }
        let Some(run) = run else { return true };
        let expected = answer.or_else(|| oracle.answer_soon(case, Wait::IfAffordable).ok()?);
        harness
            .judge(case, harness.trial_of(run, expected, self.options))
            .is_ok_and(|it| it.failed())
    }

    fn extension(&self) -> Duration {
        let queued = Duration::from_micros(self.queued_micros.load(Relaxed));
        let most = self.budget.time.saturating_mul(MOST_EXTENSION);
        (queued / self.harness.workers.count() as u32).min(most)
    }

    fn keep(&mut self, failure: Failure) {
        (self.harness.progress)(Progress::Shrinking(failure.case.size));
        self.best = failure;
        lock(&self.judged).retain(|_, failure| failure.is_none());
    }
}

/// Whether two runs really disagreed. That one of them timed out does not count.
fn is_flaky(failure: &Failure) -> bool {
    let is_cut = |termination| Verdict::of_termination(termination) == Some(Verdict::TimeLimit);
    (failure.contradiction.as_ref())
        .is_some_and(|other| !is_cut(&other.termination) && !is_cut(&failure.trial.run.termination))
}

impl ShrinkDriver for HarnessDriver<'_> {
    fn best(&self) -> &Case {
        &self.best.case
    }

    fn attempt(&mut self, candidates: &mut dyn Iterator<Item = String>) -> Result<Option<usize>> {
        let (bytes, test) = (self.best.case.text.len(), |text: &String| self.step_to(text));
        let found =
            self.tried.first_success(self, candidates, bytes, |it| fingerprint(it), test)?;
        Ok(found.map(|(position, failure)| {
            self.keep(failure);
            position
        }))
    }

    fn fails(&self, case: &Case) -> Result<bool> {
        let key = case.fingerprint();
        if let Some(known) = lock(&self.judged).get(&key) {
            return Ok(known.is_some());
        } else if *case == self.best.case || self.is_out_of_time() {
            return Ok(*case == self.best.case);
        }
        let failure = self.failure_on(case)?;
        Ok(lock(&self.judged).entry(key).or_insert(failure).is_some())
    }

    fn expected(&self, case: &Case) -> Option<String> {
        let judged = lock(&self.judged);
        judged.get(&case.fingerprint())?.as_ref()?.trial.expected_text().map(str::to_owned)
    }

    fn adopt(&mut self, case: &Case) -> Result<bool> {
        let is_better = case.is_better_than(&self.best.case) && self.fails(case)?;
        if is_better {
            // Only the best itself fails without having been judged.
            let failure = lock(&self.judged).remove(&case.fingerprint()).flatten();
            self.keep(Failure {
                case: case.clone(),
                ..failure.unwrap_or_else(|| self.best.clone())
            });
        }
        Ok(is_better)
    }

    fn screen(&self, cases: Vec<Case>) -> Result<Vec<Case>> {
        if !self.can_screen() {
            return Ok(cases);
        }
        let is_new = |case: &Case| !lock(&self.judged).contains_key(&case.fingerprint());
        let (mut waiting, mut suspicious) =
            (Vec::from_iter(cases.into_iter().filter(is_new)), Vec::new());
        while !waiting.is_empty() && !self.is_out_of_time() {
            let (len, mut screened) = lock(&self.screening).next(
                self.harness,
                &waiting,
                u64::MAX,
                self.options.timeout,
                |_| true,
            )?;
            screened.resize(len, Screened::default());
            for (case, screened) in waiting.drain(..len).zip(screened) {
                if self.may_fail(&case, screened) {
                    suspicious.push(case);
                } else {
                    lock(&self.judged).insert(case.fingerprint(), None);
                }
            }
        }
        Ok(suspicious)
    }

    fn may_search_on(&self, generated: usize, started: Instant) -> bool {
        let has_time = started.elapsed() < self.budget.time / SEARCH_PARTS + self.extension();
        self.can_screen()
            && generated < self.budget.fresh_cases
            && has_time
            && !self.is_out_of_time()
    }

    fn workers(&self) -> &Workers {
        self.harness.workers
    }

    fn sampling(&self) -> Sampling {
        self.budget.sampling
    }

    fn is_out_of_time(&self) -> bool {
        is_over(self.deadline.checked_add(self.extension())) || self.is_merely_slow.load(Relaxed)
    }

    fn note_shortfall(&mut self, why: Message) {
        self.shortfall = Some(why);
    }

    fn set_validity_question(&mut self, doubt: ValidityQuestion) {
        self.best.case.doubt = Some(Arc::new(doubt));
    }
}
