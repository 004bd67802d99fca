//! Small cases with their right answers, some that the program fails and some that it passes.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::engine::case::Case;
use crate::engine::choices::{Choices, Seeded};
use crate::engine::harness::Harness;
use crate::engine::inputs::{MutationHints, Sampling};
use crate::engine::verdict::Verdict;
use crate::engine::workers::is_over;

/// A round has so many generated blocks, and so many mutants of failing cases. Those are where a
/// rare failure has others like it, and passes that differ from it in little.
const BLOCKS: u64 = 3;
const MUTANTS: u64 = 100;
const ROUNDS: u64 = 4;
/// For a program that is slow to start.
const MOST_TIME: Duration = Duration::from_millis(500);
const MOST_BYTES: usize = 600;

#[derive(Clone)]
pub(crate) struct TestCase {
    pub case: Case,
    pub expected: String,
}

/// Every case is known to be valid.
#[derive(Default)]
pub(crate) struct Suite {
    /// The counterexample comes first.
    pub failing: Vec<TestCase>,
    pub passing: Vec<TestCase>,
}

impl Suite {
    /// Starts from the `counterexample` and the `given` cases.
    pub(crate) fn collect(
        harness: &Harness<'_>,
        counterexample: TestCase,
        given: Vec<Case>,
        sampling: Sampling,
    ) -> Result<Self> {
        let mut seen = HashSet::from([counterexample.case.fingerprint()]);
        let mut suite = Self { failing: vec![counterexample], passing: Vec::new() };
        let (mut cases, deadline) = (given, Some(Instant::now() + MOST_TIME));
        for round in (0..ROUNDS).take_while(|_| !is_over(deadline)) {
            let make = |&index: &u64| {
                let choices: &mut dyn Choices =
                    &mut Seeded::new(sampling.seed, round * (BLOCKS + MUTANTS) + index);
                let parent = &suite.failing[choices.index(suite.failing.len())].case;
                let made = match index < BLOCKS {
                    true => harness.inputs.generate(&sampling, round * BLOCKS + index),
                    false if parent.text.len() > MOST_BYTES => Ok(Vec::new()),
                    false => harness
                        .inputs
                        .mutate(parent, &MutationHints::NONE, choices)
                        .map(Vec::from_iter),
                };
                // The verdict is in, so trouble with the problem only costs these cases.
                Ok(made.unwrap_or_default())
            };
            let mut made =
                harness.workers.map(&Vec::from_iter(0..BLOCKS + MUTANTS), deadline, make)?.concat();
            (&mut Seeded::new(sampling.seed, round) as &mut dyn Choices).shuffle(&mut made);
            cases.extend(made);
            cases.retain(|it| {
                it.doubt.is_none() && it.text.len() <= MOST_BYTES && seen.insert(it.fingerprint())
            });
            for (case, trial) in harness.quick_trials(std::mem::take(&mut cases), deadline)? {
                let Some(expected) = trial.expected_text().map(str::to_owned) else { continue };
                match trial.verdict {
                    Verdict::Agree => suite.passing.push(TestCase { case, expected }),
                    Verdict::WrongAnswer | Verdict::RuntimeError => {
                        suite.failing.push(TestCase { case, expected })
                    }
                    _ => {}
                }
            }
        }
        Ok(suite)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &TestCase> {
        self.failing.iter().chain(&self.passing)
    }
}
