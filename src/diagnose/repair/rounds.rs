//! Runs mutants on ever more of the suite, and drops each as soon as it has shown what it can do.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::suite::{Suite, TestCase};
use crate::engine::case::Case;
use crate::engine::feedback::Feedback;
use crate::engine::harness::Harness;
use crate::engine::subject::Run;
use crate::runner::{MutantRun, MutatedProgram};

/// How many failing and passing cases a mutant has run by the end of each round.
const ROUND_ENDS: [(usize, usize); 5] = [(2, 0), (5, 6), (16, 32), (48, 96), (200, 400)];
/// The cases that the original has not run by then are left out.
const MEASURING_TIME: Duration = Duration::from_millis(300);
/// About how many runs a worker makes at once.
const BATCH_RUNS: usize = 96;

/// How one mutant has done.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MutantRecord {
    /// Of the failing cases that it ran, those that it passes, as bits and as a count.
    pub mended_bits: u64,
    pub mended: usize,
    pub failing: usize,
    /// Of the passing cases that it ran, those that it fails.
    pub broken: usize,
    pub passing: usize,
    /// Whether it prints something else on a failing case, so that the output depends on its line.
    pub changes_output: bool,
    /// A search has found it wrong.
    pub is_refuted: bool,
}

impl MutantRecord {
    pub fn is_perfect(&self) -> bool {
        self.mended == self.failing && self.mended > 0 && self.broken == 0 && !self.is_refuted
    }

    /// From 0 to 1. A mutant that has run few cases gets less credit for them.
    pub fn score(&self) -> f64 {
        let kept = (self.passing - self.broken) as f64 + 0.5;
        self.mended as f64 / (self.failing as f64 + 0.1) * (kept / (self.passing as f64 + 1.0))
    }
}

/// A case, and what the original does on it.
struct MeasuredCase<'a> {
    test: &'a TestCase,
    original: Feedback,
    /// The lines that it does not run.
    unreached: Vec<usize>,
}

pub(super) struct Rounds<'a> {
    harness: &'a Harness<'a>,
    program: &'a MutatedProgram<'a>,
    failing: Vec<MeasuredCase<'a>>,
    passing: Vec<MeasuredCase<'a>>,
    /// Cases that refuted a candidate.
    refutations: Vec<TestCase>,
    /// What a mutant may take where the original does not come to its end.
    steps: u64,
    /// By the index of the mutant.
    pub records: Vec<MutantRecord>,
}

impl<'a> Rounds<'a> {
    /// Nothing unless the original, run as its mutants are, fails too. Undefined behaviour may show
    /// in one build and not in another.
    pub fn new(
        harness: &'a Harness<'a>,
        program: &'a MutatedProgram<'a>,
        suite: &'a Suite,
    ) -> Option<Self> {
        let measure = |tests: &'a [TestCase], steps, deadline| {
            let run = |it: &'a TestCase| MutantRun { mutant: None, input: &it.case.text, steps };
            let originals = program.run(&Vec::from_iter(tests.iter().map(run)), deadline);
            Vec::from_iter(tests.iter().zip(originals).map(|(test, original)| MeasuredCase {
                test,
                unreached: program.unreached_lines(&original),
                original,
            }))
        };
        let mut failing = measure(&suite.failing[..1], program.most_steps(), None);
        let first = &failing.first()?.original;
        // Thousands of mutants run on these cases, so slow ones are left out too.
        let steps = with_slack(with_slack(first.output.as_ref().map_or(0, |_| steps_of(first))));
        let steps = steps.min(program.most_steps());
        let (most, deadline) =
            (ROUND_ENDS[ROUND_ENDS.len() - 1], Some(Instant::now() + MEASURING_TIME));
        let lists = [
            &suite.failing[1..most.0.min(suite.failing.len())],
            &suite.passing[..most.1.min(suite.passing.len())],
        ];
        let quick = |tests: &&'a [TestCase]| {
            let mut measured = measure(tests, steps, deadline);
            measured.retain(|it| steps_of(&it.original) < steps);
            Ok(measured)
        };
        let mut lists = harness.workers.map(&lists, None, quick).ok()?;
        let mut passing = lists.pop()?;
        failing.extend(lists.into_iter().flatten());
        failing.retain(|it| !passes(harness, it.test, &it.original));
        passing.retain(|it| passes(harness, it.test, &it.original));
        let least = failing.iter().map(|it| steps_of(&it.original)).min()?;
        failing.sort_by_key(|it| steps_of(&it.original) > with_slack(least));
        let (records, refutations) =
            (vec![MutantRecord::default(); program.mutant_count()], Vec::new());
        Some(Self { harness, program, failing, passing, refutations, steps, records })
    }

    /// Whether the program has `mutant`, and a case of the first round runs its `line`.
    pub fn can_try(&self, mutant: usize, line: usize) -> bool {
        self.program.has(mutant)
            && self.failing.iter().take(ROUND_ENDS[0].0).any(|it| !it.unreached.contains(&line))
    }

    /// Ochiai's measure: 1 for a line that all failing cases run and no passing one, and 0 for one
    /// that no failing case runs.
    pub fn spectrum(&self, line: usize) -> f64 {
        let share = |cases: &[MeasuredCase<'_>]| {
            cases.iter().filter(|it| !it.unreached.contains(&line)).count() as f64
                / cases.len().max(1) as f64
        };
        let (failing, passing) = (share(&self.failing), share(&self.passing));
        failing / (failing + passing).sqrt().max(f64::MIN_POSITIVE)
    }

    /// Returns those of `mutants` that pass every case.
    pub fn run(
        &mut self,
        mutants: Vec<usize>,
        deadline: Instant,
        overtime: Duration,
    ) -> Result<Vec<usize>> {
        let (mut mutants, mut from) = (mutants, (0, 0));
        for (round, to) in ROUND_ENDS.into_iter().enumerate() {
            // Those that are left after the first round are too few to be worth cutting off.
            let deadline = if round == 0 { deadline } else { deadline + overtime };
            let per_batch = (BATCH_RUNS / (to.0 + to.1 - from.0 - from.1)).max(1);
            let work =
                |batch: &&[usize]| Ok(self.run_batch(batch, from.0..to.0, from.1..to.1, deadline));
            let batches = Vec::from_iter(mutants.chunks(per_batch));
            let records = self.harness.workers.map(&batches, Some(deadline), work)?.concat();
            mutants = records.iter().map(|it| it.0).collect();
            records.into_iter().for_each(|(mutant, record)| self.records[mutant] = record);
            mutants.retain(|&it| match (round, self.records[it]) {
                (0, record) => record.mended > 0,
                (1, record) => record.broken <= 1,
                (_, record) => record.is_perfect(),
            });
            mutants.sort_by(|&a, &b| self.records[b].score().total_cmp(&self.records[a].score()));
            from = to;
        }
        self.drop_refuted(&mut mutants);
        Ok(mutants)
    }

    /// A search has found `mutant` wrong, so the `others` have to pass its case too.
    pub fn refute(
        &mut self,
        mutant: usize,
        refutation: Option<(Case, String)>,
        others: &mut Vec<usize>,
    ) {
        self.records[mutant].is_refuted = true;
        self.refutations.extend(refutation.map(|(case, expected)| TestCase { case, expected }));
        self.drop_refuted(others);
    }

    fn drop_refuted(&mut self, mutants: &mut Vec<usize>) {
        for &mutant in mutants.iter() {
            let run = |test: &TestCase| {
                let run = MutantRun {
                    mutant: Some(mutant),
                    input: &test.case.text,
                    steps: self.program.most_steps(),
                };
                self.program
                    .run(&[run], None)
                    .pop()
                    .is_some_and(|it| passes(self.harness, test, &it))
            };
            self.records[mutant].is_refuted |= !self.refutations.iter().all(run);
        }
        mutants.retain(|&it| !self.records[it].is_refuted);
    }

    /// The new records of those that there was time for.
    fn run_batch(
        &self,
        mutants: &[usize],
        failing: Range<usize>,
        passing: Range<usize>,
        deadline: Instant,
    ) -> Vec<(usize, MutantRecord)> {
        let failing = self.failing.iter().enumerate().take(failing.end).skip(failing.start);
        let passing = self.passing.iter().take(passing.end).skip(passing.start);
        // A failing case comes with its position.
        let tests = Vec::from_iter(
            failing.map(|(at, it)| (Some(at), it)).chain(passing.map(|it| (None, it))),
        );
        let runs = mutants.iter().flat_map(|&mutant| {
            tests.iter().map(move |&(_, case)| MutantRun {
                mutant: Some(mutant),
                input: &case.test.case.text,
                steps: match case.original.output {
                    Some(_) => with_slack(steps_of(&case.original)),
                    None => self.steps,
                },
            })
        });
        let results = self.program.run(&Vec::from_iter(runs), Some(deadline));
        let record = |(at, &mutant): (usize, &usize)| {
            let mut record = self.records[mutant];
            for (&(position, case), result) in
                tests.iter().zip(results.get(at * tests.len()..(at + 1) * tests.len())?)
            {
                let passes = passes(self.harness, case.test, result);
                if let Some(position) = position {
                    record.failing += 1;
                    record.mended += usize::from(passes);
                    record.mended_bits |=
                        u64::from(passes).checked_shl(position as u32).unwrap_or(0);
                    record.changes_output |=
                        result.output.is_some() && case.original.output != result.output;
                } else {
                    record.passing += 1;
                    record.broken += usize::from(!passes);
                }
            }
            Some((mutant, record))
        };
        mutants.iter().enumerate().map_while(record).collect()
    }
}

fn passes(harness: &Harness<'_>, test: &TestCase, result: &Feedback) -> bool {
    let run = |stdout: &String| Run { stdout: stdout.clone(), ..Run::default() };
    result.output.as_ref().is_some_and(|it| harness.accepts(&test.case, &test.expected, run(it)))
}

/// The steps that a mutant may take where the original takes these.
fn with_slack(steps: u64) -> u64 {
    8 * steps + 2000
}

fn steps_of(run: &Feedback) -> u64 {
    run.counts.iter().map(|&(_, count)| u64::from(count)).sum()
}
