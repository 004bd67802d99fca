//! A guided search, as in libFuzzer and AFL: besides fresh cases, it tries mutants of those that
//! showed something new.
//!
//! It works in *rounds*. Half of a round comes from the [`Stream`], and half from mutating cases of
//! the [`pool`], which starts with the samples. A quarter of the round is then *measured*: it runs
//! again on instrumented copies of both programs, whose [`Feedback`] decides what joins the pool.
//! Say a solution has `if total == 675`, and a case comes within 40 of that, nearer than any before.
//! It joins the pool with those two operands, and a mutant that adds 40 to one of its values takes
//! the branch.
//!
//! The copies judge nothing, and a round's length and its measuring depend on no clock. So a seed
//! gives the same cases on any number of workers.

mod dictionary;
mod pool;

use std::time::Instant;

use anyhow::Result;

pub(crate) use self::dictionary::Dictionary;
use self::pool::{CasePool, Parent, Party};
use super::case::Case;
use super::case_source::{CaseSource, Stream};
use super::choices::Seeded;
use super::feedback::Feedback;
use super::harness::Harness;
use super::inputs::MutationHints;
use super::workers::Workers;

/// The fresh cases of the first round. Rounds double, to a length that keeps batches full.
const FIRST_ROUND: usize = 128;
const LONGEST_ROUND: usize = 1024;
/// Most wrong solutions fail within so many cases, and so never wait for the copies to be built.
const UNMEASURED_CASES: usize = 512;
/// A longer case is slow to measure, and hardly changes with one mutation.
const MOST_BYTES: usize = 4 << 10;
/// How many cases a worker measures at once.
const BATCH_LEN: usize = 128;

/// The stream, with mutants mixed in.
pub(crate) struct Guided<'a> {
    stream: Stream<'a>,
    harness: &'a Harness<'a>,
    dictionary: Dictionary,
    pool: CasePool,
    rng: Seeded,
    round_len: usize,
    fresh_left: usize,
    /// How many cases it has handed out, and the short ones among them that await measuring.
    handed_out: usize,
    unmeasured: Vec<Case>,
    has_mutated: bool,
    put_back: Vec<Case>,
    mutates: bool,
    /// The programs that have finished some measured run.
    finishers: Vec<Party>,
}

impl<'a> Guided<'a> {
    /// In process, running more cases is cheaper than choosing them, so nothing is mixed in.
    pub(crate) fn new(
        harness: &'a Harness<'a>,
        stream: Stream<'a>,
        given: Vec<Case>,
        dictionary: Dictionary,
        rng: Seeded,
    ) -> Self {
        let mut pool = CasePool::default();
        given.into_iter().filter(is_short).for_each(|case| pool.add_given(case));
        Self {
            stream,
            harness,
            dictionary,
            pool,
            rng,
            round_len: FIRST_ROUND,
            fresh_left: FIRST_ROUND,
            handed_out: 0,
            unmeasured: Vec::new(),
            has_mutated: false,
            put_back: Vec::new(),
            mutates: harness.is_external(),
            finishers: Vec::new(),
        }
    }

    /// The cases that have been taken, and not yet measured.
    pub(crate) fn into_unmeasured(mut self) -> Vec<Case> {
        self.unmeasured.retain(|case| !self.put_back.contains(case));
        self.unmeasured
    }

    /// Nothing once the stream has ended.
    fn fresh(&mut self, workers: &Workers, deadline: Option<Instant>) -> Result<Option<Vec<Case>>> {
        let Some(mut cases) = self.stream.next_batch(workers, deadline)? else { return Ok(None) };
        if cases.len() > self.fresh_left {
            self.stream.put_back(cases.split_off(self.fresh_left));
        }
        self.fresh_left -= cases.len();
        self.note(&cases, 8);
        Ok(Some(cases))
    }

    fn mutants(&mut self, workers: &Workers, deadline: Option<Instant>) -> Result<Vec<Case>> {
        let parents = self.pool.pick(self.round_len, &mut self.rng);
        let (parents, seed) = (Vec::from_iter((0..).zip(parents)), self.rng.seed());
        let mutate = |(index, Parent { case, operands }): &(u64, Parent)| {
            let hints = MutationHints { dictionary: &self.dictionary, operands };
            self.harness.inputs.mutate(case, &hints, &mut Seeded::new(seed, *index))
        };
        let mutants = workers.map(&parents, deadline, mutate)?.into_iter().flatten();
        let mutants = Vec::from_iter(mutants.filter(|case| self.stream.admits(case)));
        self.note(&mutants, 3);
        Ok(mutants)
    }

    /// Keeps one case in `period` for measuring, and all of the first ones.
    fn note(&mut self, cases: &[Case], period: usize) {
        for case in cases {
            let is_due =
                self.handed_out < UNMEASURED_CASES || self.handed_out.is_multiple_of(period);
            self.unmeasured.extend((is_due && is_short(case)).then(|| case.clone()));
            self.handed_out += 1;
        }
    }

    fn measure(&mut self, workers: &Workers, deadline: Option<Instant>) -> Result<()> {
        let cases = std::mem::take(&mut self.unmeasured);
        let batches = cases.chunks(BATCH_LEN);
        let jobs =
            Vec::from_iter(batches.flat_map(|it| [(Party::Oracle, it), (Party::Subject, it)]));
        let Harness { oracle, subject, .. } = self.harness;
        let run = |&(party, batch): &(Party, &[Case])| {
            let mut all = match party {
                Party::Oracle => oracle.feedback(batch, deadline),
                Party::Subject => subject.feedback(batch, deadline),
            };
            all.resize(batch.len(), Feedback::default());
            Ok(all)
        };
        let mut results = workers.map(&jobs, deadline, run)?.into_iter();
        let mut cases = cases.into_iter();
        while let (Some(of_oracle), Some(of_subject)) = (results.next(), results.next()) {
            for ((of_oracle, of_subject), case) in
                of_oracle.into_iter().zip(of_subject).zip(&mut cases)
            {
                self.learn(case, [(Party::Oracle, of_oracle), (Party::Subject, of_subject)]);
            }
        }
        Ok(())
    }

    /// A case that is too much for a program stays out, unless every case is.
    fn learn(&mut self, case: Case, runs: [(Party, Feedback); 2]) {
        let finished = Vec::from_iter(runs.into_iter().filter(|it| it.1.output.is_some()));
        for (party, _) in &finished {
            if !self.finishers.contains(party) {
                self.finishers.push(*party);
            }
        }
        if finished.len() == self.finishers.len() {
            self.pool.add(case, &finished, &self.dictionary);
        }
    }
}

impl CaseSource for Guided<'_> {
    fn next_batch(
        &mut self,
        workers: &Workers,
        deadline: Option<Instant>,
    ) -> Result<Option<Vec<Case>>> {
        if !self.put_back.is_empty() {
            return Ok(Some(std::mem::take(&mut self.put_back)));
        } else if !self.mutates {
            return self.stream.next_batch(workers, deadline);
        }
        if self.has_mutated {
            if self.handed_out >= UNMEASURED_CASES {
                self.measure(workers, deadline)?;
            }
            self.round_len = (2 * self.round_len).min(LONGEST_ROUND);
            (self.fresh_left, self.has_mutated) = (self.round_len, false);
        }
        let has_ended = self.fresh_left > 0
            && match self.fresh(workers, deadline)? {
                None => true,
                cases => return Ok(cases),
            };
        self.has_mutated = true;
        let mutants = self.mutants(workers, deadline)?;
        Ok((!has_ended || !mutants.is_empty()).then_some(mutants))
    }

    fn put_back(&mut self, cases: Vec<Case>) {
        self.put_back = cases;
    }

    fn stop_generating(&mut self) {
        self.mutates = false;
        self.stream.stop_generating();
    }
}

pub(super) fn is_short(case: &Case) -> bool {
    case.text.len() <= MOST_BYTES
}
