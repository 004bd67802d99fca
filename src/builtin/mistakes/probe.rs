//! Runs the subject on chosen cases, each at most once, and keeps what it did.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use banrye_reference::Outcome;

use crate::Choices;
use crate::builtin::inputs::modelled::Modelled;
use crate::builtin::inputs::shipped;
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::engine::comparison::same_tokens;
use crate::engine::conclusion::Finding;
use crate::engine::harness::Harness;
use crate::engine::notes::lock;
use crate::engine::subject::{Ending, RunOptions};
use crate::engine::verdict::{Failure, Trial};
use crate::engine::workers::is_over;

/// Ordinary cases, which expose whatever else may be wrong with the subject.
const ORDINARY_CASES: usize = 48;
/// The subject's CPU time for all that is only [tried](Probe::try_some), of which the survey may
/// take half. Unlike a deadline, it buys the same runs on a busy machine.
const ALLOWANCE: Duration = Duration::from_millis(400);
/// The most that one such run may take.
const TIMEOUT: Duration = Duration::from_millis(100);
/// A search keeps to small boards for so many tries.
const SMALL_TRIES: usize = 1500;

pub(super) struct Probe<'a> {
    pub problem: &'a Modelled,
    pub harness: &'a Harness<'a>,
    pub failure: &'a Failure,
    pub deadline: Instant,
    /// The counterexample's comes first.
    pub records: Vec<Record>,
    finding: &'a Finding,
    choices: Seeded,
    ordinary: Vec<Case>,
    allowance: Duration,
}

/// One run of the subject.
pub(super) struct Record {
    pub case: Case,
    pub trial: Trial,
}

impl Record {
    /// Whether a mistaken game that ends in `outcome` behaves as the subject did.
    pub(super) fn is_like(&self, outcome: &Outcome) -> bool {
        match (outcome, &self.trial.run.ending) {
            (Outcome::Answer(answer), Ending::Finished) => same_tokens(answer, self.trial.actual()),
            (Outcome::Endless, Ending::TimeLimit { .. })
            | (Outcome::Crash(_), Ending::Crashed { .. }) => true,
            _ => false,
        }
    }

    pub(super) fn is_right(&self, outcome: &Outcome) -> bool {
        matches!(outcome, Outcome::Answer(answer) if Some(&**answer) == self.trial.expected_text())
    }

    fn has_ended(&self) -> bool {
        matches!(self.trial.run.ending, Ending::Finished | Ending::Crashed { .. })
    }
}

impl<'a> Probe<'a> {
    pub(super) fn new(
        problem: &'a Modelled,
        harness: &'a Harness<'a>,
        finding: &'a Finding,
        time: Duration,
    ) -> Self {
        let failure @ Failure { case, trial, .. } = &finding.failure;
        let mut choices = Seeded::new(case.fingerprint(), 0);
        Self {
            problem,
            harness,
            failure,
            deadline: Instant::now() + time,
            records: vec![Record { case: case.clone(), trial: trial.clone() }],
            finding,
            ordinary: (0..ORDINARY_CASES).map(|_| problem.small_case(&mut choices)).collect(),
            choices,
            allowance: ALLOWANCE,
        }
    }

    /// The runs that answered or crashed.
    pub(super) fn ended(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| record.has_ended())
    }

    /// The cases on which every exact match is tested.
    pub(super) fn usual_cases(&self) -> Vec<Case> {
        let is_for_mistake = |purpose: &str| purpose.starts_with("mistake:");
        let of_mistakes = self.problem.entry.map(|entry| shipped::cases(entry, is_for_mistake));
        let known = [&self.finding.original].into_iter().chain(&self.problem.shipped);
        let small =
            known.filter(|case| case.size <= self.problem.small_size.max(self.failure.case.size));
        small.chain(of_mistakes.iter().flatten()).chain(&self.ordinary).cloned().collect()
    }

    /// Runs the new ones among `cases` for as long as the `timeout` for each says, up to the first
    /// that `is_last`. Returns whether all of them ran, and in time: a late search may have left
    /// some out.
    pub(super) fn ask(
        &mut self,
        mut cases: Vec<Case>,
        timeout: impl Fn(&Case) -> Option<Duration> + Sync,
        is_last: impl Fn(&Record) -> bool + Sync,
    ) -> Result<bool> {
        let mut seen: HashSet<u64> = self.records.iter().map(|it| it.case.fingerprint()).collect();
        cases.retain(|case| seen.insert(case.fingerprint()));
        let run = |case: &Case| -> Result<Record> {
            let expected = Some(self.problem.quick_answer(case).into());
            let options = RunOptions { cold: false, timeout: timeout(case) };
            Ok(Record { case: case.clone(), trial: self.harness.compare(case, expected, options)? })
        };
        let records = self.harness.workers.map_until(&cases, Some(self.deadline), run, is_last)?;
        let is_complete = records.len() == cases.len() && !self.is_late();
        self.records.extend(records);
        Ok(is_complete)
    }

    /// Tries the small ones of the usual cases: the shipped and the ordinary ones in turn, so that
    /// a slow subject gets some of each.
    pub(super) fn survey(&mut self) -> Result<()> {
        let mut cases = self.usual_cases();
        cases.retain(|case| self.harness.is_small(case));
        let turns = (0..cases.len()).map(|turn| match turn % 2 {
            0 => cases[turn / 2].clone(),
            _ => cases[cases.len() - 1 - turn / 2].clone(),
        });
        self.spend(turns.collect(), ALLOWANCE / 2)
    }

    /// Runs as many of `cases` as the allowance permits.
    pub(super) fn try_some(&mut self, cases: Vec<Case>) -> Result<()> {
        self.spend(cases, self.allowance)
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.allowance.is_zero() || self.is_late()
    }

    pub(super) fn is_late(&self) -> bool {
        is_over(Some(self.deadline))
    }

    fn spend(&mut self, cases: Vec<Case>, most: Duration) -> Result<()> {
        let (spent, before) = (Mutex::new(Duration::ZERO), self.records.len());
        let is_last = |record: &Record| {
            let mut spent = lock(&spent);
            *spent += record.trial.run.time;
            *spent >= most
        };
        if !self.is_out_of_time() {
            self.ask(cases, |_| Some(TIMEOUT), is_last)?;
        }
        self.allowance = self.allowance.saturating_sub(*lock(&spent));
        // A run that was cut off so soon says nothing.
        self.records.extract_if(before.., |record| !record.has_ended()).for_each(drop);
        Ok(())
    }

    /// Up to `count` cases that are `wanted`, in so many `tries`: fresh ones where chance finds them,
    /// since those differ the most, and otherwise variations on `starts` and on those found so far.
    pub(super) fn search(
        &mut self,
        starts: Vec<Case>,
        count: usize,
        tries: usize,
        wanted: impl Fn(&Case) -> bool,
    ) -> Vec<Case> {
        let (problem, choices): (_, &mut dyn Choices) = (self.problem, &mut self.choices);
        let (given, mut cases) = (starts.len(), starts);
        for turn in (0..tries).take_while(|_| !is_over(Some(self.deadline))) {
            let case = match turn % 4 {
                0 | 2 if turn > tries / 20 => {
                    problem.near(&cases[choices.index(cases.len())], choices)
                }
                // The small boards may have too few such cases.
                1 if turn > SMALL_TRIES => {
                    let size = choices.count(problem.sizes(2 * problem.small_size));
                    (problem.model.generate)(choices, size)
                }
                _ => problem.small_case(choices),
            };
            if wanted(&case) && !cases.contains(&case) {
                cases.push(case);
                if cases.len() == given + count {
                    break;
                }
            }
        }
        cases.split_off(given)
    }
}
