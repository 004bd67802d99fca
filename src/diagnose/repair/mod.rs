//! Looks for a fix among a program's mutants, and failing that for the faulty line.
//!
//! It sees only the reference's answers. Say a loop stops one short, and 40 cases of a [`suite`] of
//! 600 fail. Each mutant runs on two of those, the cheapest mutants first. The few that mend one go
//! on to ever more cases, in [`rounds`]. `range(n)` for `range(n - 1)` passes them all, and so gets
//! a search of its own. If that finds a failure, the case joins the suite. If no mutant passes,
//! [`ranking`] goes by how much each line's mutants mend.

mod ranking;
mod rounds;
pub(crate) mod suite;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use self::rounds::{MutantRecord, Rounds};
use self::suite::Suite;
use super::Suspect;
use crate::engine::case::Case;
use crate::engine::guidance::Dictionary;
use crate::engine::harness::Harness;
use crate::engine::subject::{RunOptions, Subject};
use crate::engine::text::tokens_of;
use crate::engine::workers::is_over;
use crate::instrument::Language;
use crate::instrument::mutants::{EditCost, Mutant, MutationContext, mutants_of};
use crate::instrument::syntax::Syntax;
use crate::runner::{MutatedProgram, Solution};

/// So many candidates get a search, and so many mutants a build of their own.
const MOST_SEARCHES: usize = 3;
const MOST_BUILDS: usize = 4;
/// The least number whose square overflows 32 bits.
const LARGE_NUMBER: f64 = 46_341.0;

/// How a search of an edited program ended.
pub(crate) enum FixSearch {
    /// With the size of the largest case, unless the search reached the limits.
    Passed { cases: u64, up_to: Option<usize> },
    /// With the case and its answer, if the search has both.
    Failed(Option<(Case, String)>),
}

/// An edited source that has passed a search of its own.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub line: usize,
    pub source: String,
    pub cases: u64,
    pub up_to: Option<usize>,
}

#[derive(Default)]
pub(crate) struct RepairResult {
    pub fix: Option<Fix>,
    /// Best first. With a fix, its line is the first.
    pub suspects: Vec<Suspect>,
}

pub(crate) struct Repairer<'a> {
    pub harness: &'a Harness<'a>,
    pub solution: &'a Solution,
    /// For the constants in it.
    pub statement: &'a str,
    /// Lines that are known to run where it first goes wrong. Their mutants are tried sooner.
    pub wrong_step: &'a BTreeSet<usize>,
    /// How long mutants run, apart from builds and searches.
    pub time: Duration,
    pub search: &'a dyn Fn(&str) -> FixSearch,
}

impl Repairer<'_> {
    /// Nothing for a language that cannot be parsed.
    pub(crate) fn repair(&self, suite: &Suite) -> Result<RepairResult> {
        let source = self.solution.original_source();
        let Some(syntax) = source.and_then(|it| Syntax::parse(it.language, &it.text)) else {
            return Ok(RepairResult::default());
        };
        let needs_own_build =
            |it: &Mutant| it.switch.is_none() && syntax.language != Language::Python;
        let (alone, mutants): (Vec<_>, Vec<_>) =
            self.mutants(&syntax, suite).into_iter().partition(needs_own_build);
        let program = MutatedProgram::new(self.solution, &syntax, &mutants);
        let mut rounds = program.as_ref().and_then(|it| Rounds::new(self.harness, it, suite));
        let (mut fix, mut searches) = (None, 0);
        if let Some(rounds) = &mut rounds {
            let (mut left, mut start) = (self.time, 0);
            for tier in mutants.chunk_by(|a, b| self.tier(a) == self.tier(b)) {
                let (indices, started) = (start..start + tier.len(), Instant::now());
                start = indices.end;
                let mut passing = rounds.run(
                    indices.filter(|&it| rounds.can_try(it, mutants[it].line)).collect(),
                    started + left,
                    self.time / 2,
                )?;
                left = left.saturating_sub(started.elapsed());
                passing.retain(|&it| !mutants[it].is_experiment);
                passing.sort_by(|&a, &b| {
                    ranking::plainer(&mutants[a], &mutants[b], syntax.text, rounds)
                });
                while !passing.is_empty() && fix.is_none() && searches < MOST_SEARCHES {
                    searches += 1;
                    let candidate = passing.remove(0);
                    match self.try_fix(&syntax, &mutants[candidate]) {
                        Ok(found) => fix = Some(found),
                        Err(refutation) => rounds.refute(candidate, refutation, &mut passing),
                    }
                }
                if fix.is_some() || left.is_zero() || is_over(None) {
                    break;
                }
            }
        }
        let fix = fix.or_else(|| self.fix_by_own_build(&syntax, &alone, suite));
        let records: &[MutantRecord] = rounds.as_ref().map_or(&[], |it| &it.records);
        Ok(ranking::conclude(&syntax, &mutants, records, rounds.as_ref(), fix))
    }

    fn mutants(&self, syntax: &Syntax<'_>, suite: &Suite) -> Vec<Mutant> {
        let mut dictionary = Dictionary::of([syntax.text, self.statement]);
        let answers = suite.all().flat_map(|it| tokens_of(&it.expected).take(1));
        let mut words = Vec::from_iter(answers.filter(|it| it.chars().all(char::is_alphabetic)));
        words.sort_unstable();
        // An answer that comes up once is made of its input, and a fix with it would be a special case.
        dictionary.words.extend(
            words
                .chunk_by(PartialEq::eq)
                .filter(|it| it.len() * 50 > suite.all().count())
                .map(|it| it[0].to_owned()),
        );
        let first = &suite.failing[0];
        let numbers = [&*first.case.text, &first.expected].into_iter().flat_map(tokens_of);
        let has_large_numbers =
            numbers.flat_map(str::parse::<f64>).any(|it| it.abs() >= LARGE_NUMBER);
        let mut mutants =
            mutants_of(syntax, &MutationContext { dictionary: &dictionary, has_large_numbers });
        // A batch of a script is quickest if all of its mutants can be woven.
        mutants.sort_by_key(|it| (self.tier(it), it.cost, it.switch.is_none()));
        mutants
    }

    /// The mutants of a tier all run before any of them gets a search.
    fn tier(&self, mutant: &Mutant) -> EditCost {
        let is_elsewhere = !self.wrong_step.is_empty() && !self.wrong_step.contains(&mutant.line);
        (mutant.cost + u8::from(is_elsewhere)).max(2)
    }

    fn try_fix(&self, syntax: &Syntax<'_>, mutant: &Mutant) -> Result<Fix, Option<(Case, String)>> {
        let source = mutant.applied_to(syntax.text);
        match (self.search)(&source) {
            FixSearch::Passed { cases, up_to } => {
                Ok(Fix { line: mutant.line, source, cases, up_to })
            }
            FixSearch::Failed(refutation) => Err(refutation),
        }
    }

    /// A build is slow, so only the mutants that enlarge a type or a constant get one.
    fn fix_by_own_build(
        &self,
        syntax: &Syntax<'_>,
        mutants: &[Mutant],
        suite: &Suite,
    ) -> Option<Fix> {
        let (first, limits) = (&suite.failing[0], self.solution.limits()?);
        let mends = |mutant: &&Mutant| {
            let edited = self.solution.rewritten(mutant.applied_to(syntax.text), limits).ok()?;
            let options = RunOptions { cold: true, timeout: self.harness.timeout(Duration::ZERO) };
            let run = edited.run(&first.case.text, options).ok()?;
            self.harness.accepts(&first.case, &first.expected, run).then_some(())
        };
        let larger = Vec::from_iter(
            mutants
                .iter()
                .filter(|it| it.applied_to(syntax.text).len() > syntax.text.len() && it.cost <= 3)
                .take(MOST_BUILDS),
        );
        let mended = self.harness.workers.map(&larger, None, |it| Ok(mends(it))).ok()?;
        let candidates = larger.into_iter().zip(mended).filter(|it| it.1.is_some());
        candidates.take(MOST_SEARCHES).find_map(|(mutant, _)| self.try_fix(syntax, mutant).ok())
    }
}
