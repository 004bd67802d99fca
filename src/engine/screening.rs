//! Screening: the oracle and the subject take many small cases at once, ahead of the search, which
//! is far quicker than one by one.
//!
//! It only ever lets a case pass. Say both give their outputs for 500 cases, and one pair differs.
//! That case is then tried in the usual way, from the start. If it passes after all, the program
//! that behaved differently has a strike against it, and after a few it is no longer screened.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::case::Case;
use super::harness::Harness;
use super::oracle::{Answer, Wait};
use super::subject::{Run, RunOptions};
use super::verdict::Trial;
use super::workers::is_over;

/// Most wrong solutions fail within this many cases, and so never wait for a batch to start.
const UNSCREENED_CASES: u64 = 32;
/// The same where each of those takes a process, as a whole batch does.
const UNSCREENED_COLD_CASES: u64 = 8;
/// On a longer input, reading it takes about as long as a run of its own costs.
const MOST_BYTES: usize = 4 << 10;
/// How many cases a worker screens at once: at first, and at the least.
const FIRST_BATCH_LEN: usize = 32;
const LEAST_BATCH_LEN: usize = 4;
/// Batches grow while they take less than half of this, and shrink when they take more. It bounds
/// the work that is lost after a failure or at the deadline.
const TARGET_TIME: Duration = Duration::from_millis(250);
const MOST_STRIKES: u32 = 3;

/// What screening has given for one case. What is missing has to be got in the usual way.
#[derive(Clone, Default)]
pub(super) struct Screened {
    pub answer: Option<Answer>,
    pub run: Option<Run>,
}

pub(super) struct Screening {
    batch_len: usize,
    oracle_strikes: AtomicU32,
    subject_strikes: AtomicU32,
}

impl Screening {
    pub(super) fn new() -> Self {
        Self { batch_len: FIRST_BATCH_LEN, oracle_strikes: 0.into(), subject_strikes: 0.into() }
    }

    /// How many of the `waiting` cases to take next, when so many are `done`, and what screening
    /// gives for those that are `wanted`. That list is empty if nothing was screened.
    pub(super) fn next(
        &mut self,
        harness: &Harness<'_>,
        waiting: &[Case],
        done: u64,
        timeout: Option<Duration>,
        wanted: impl Fn(&Case) -> bool,
    ) -> Result<(usize, Vec<Screened>)> {
        let is_cold = harness.subject.fresh_cost() == 1;
        let unscreened = if is_cold { UNSCREENED_COLD_CASES } else { UNSCREENED_CASES };
        if !self.takes_oracle(harness) && !self.takes_subject(harness) {
            return Ok((waiting.len(), Vec::new()));
        } else if done < unscreened {
            return Ok((waiting.len().min((unscreened - done) as usize), Vec::new()));
        }
        let (workers, started) = (harness.workers.count(), Instant::now());
        let cases = &waiting[..waiting.len().min(self.batch_len * workers)];
        let is_chosen = |case: &Case| case.text.len() <= MOST_BYTES && wanted(case);
        let chosen: Vec<_> = cases.iter().filter(|case| is_chosen(case)).collect();
        let batches: Vec<_> =
            chosen.chunks(chosen.len().div_ceil(workers).max(LEAST_BATCH_LEN)).collect();
        let screen = |batch: &&[&Case]| Ok(self.screen(harness, batch, timeout));
        let mut results = harness.workers.map(&batches, None, screen)?.into_iter().flatten();
        let result = |case| is_chosen(case).then(|| results.next()).flatten().unwrap_or_default();
        let screened = cases.iter().map(result).collect();

        let time = started.elapsed();
        if time > TARGET_TIME {
            self.batch_len = (self.batch_len / 2).max(LEAST_BATCH_LEN);
        } else if time < TARGET_TIME / 2 && cases.len() < waiting.len() {
            self.batch_len *= 2;
        }
        Ok((cases.len(), screened))
    }

    fn screen(
        &self,
        harness: &Harness<'_>,
        cases: &[&Case],
        timeout: Option<Duration>,
    ) -> Vec<Screened> {
        let mut screened = vec![Screened::default(); cases.len()];
        let takes_oracle = self.takes_oracle(harness);
        if takes_oracle {
            let answers = harness.oracle.screen(cases);
            screened.iter_mut().zip(answers).for_each(|(it, answer)| it.answer = answer);
        }
        if self.takes_subject(harness) {
            // A case that the oracle has left out may be one that it does not allow.
            let (places, inputs): (Vec<_>, Vec<_>) = (screened.iter_mut().zip(cases))
                .filter(|(it, _)| it.answer.is_some() || !takes_oracle)
                .map(|(it, case)| (&mut it.run, case.text.as_str()))
                .unzip();
            let runs = harness.subject.screen(&inputs, timeout);
            places.into_iter().zip(runs).for_each(|(place, run)| *place = run);
        }
        screened
    }

    /// Notes which program is to blame, when a case has failed as `screened` and then `passed`.
    pub(super) fn strike(&self, screened: &Screened, passed: &Trial) {
        let (answer, run) = (screened.answer.as_ref(), screened.run.as_ref());
        let oracle_differs = answer.is_some_and(|it| Some(&*it.text) != passed.expected_text());
        let subject_differs = run.is_some_and(|it| it.stdout != passed.run.stdout);
        self.oracle_strikes.fetch_add(oracle_differs.into(), Relaxed);
        self.subject_strikes.fetch_add(subject_differs.into(), Relaxed);
    }

    fn takes_oracle(&self, harness: &Harness<'_>) -> bool {
        self.oracle_strikes.load(Relaxed) < MOST_STRIKES && harness.oracle.can_screen()
    }

    fn takes_subject(&self, harness: &Harness<'_>) -> bool {
        self.subject_strikes.load(Relaxed) < MOST_STRIKES
            && !harness.has_given_up_warm_runs()
            && harness.subject.can_screen()
    }
}

impl Harness<'_> {
    /// The trials of as many `cases` as there is time for, in the quickest way. None is confirmed,
    /// so they serve only to explain a verdict.
    pub(crate) fn quick_trials(
        &self,
        mut cases: Vec<Case>,
        deadline: Option<Instant>,
    ) -> Result<Vec<(Case, Trial)>> {
        let options = RunOptions { cold: false, timeout: self.timeout(Duration::ZERO) };
        let (mut screening, mut trials) = (Screening::new(), Vec::new());
        while !cases.is_empty() && !is_over(deadline) {
            let (len, mut screened) =
                screening.next(self, &cases, u64::MAX, options.timeout, |_| true)?;
            screened.resize(len, Screened::default());
            let trial = |(case, Screened { answer, run }): &(Case, Screened)| {
                let ask = || self.oracle.answer_soon(case, Wait::IfAffordable).ok()?;
                let expected =
                    Some(answer.clone().or_else(|| (!self.oracle.can_screen()).then(ask)?)?);
                let trial = match run {
                    Some(run) => self.judge(case, self.trial_of(run.clone(), expected, options)),
                    None => self.compare(case, expected, options),
                };
                Some((case.clone(), trial.ok()?))
            };
            let batch = Vec::from_iter(cases.drain(..len).zip(screened));
            trials.extend(
                self.workers.map(&batch, deadline, |it| Ok(trial(it)))?.into_iter().flatten(),
            );
        }
        Ok(trials)
    }
}
