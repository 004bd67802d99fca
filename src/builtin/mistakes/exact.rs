//! Names the known mistake that a subject behaves exactly like, or the pair of them.

use std::time::Duration;

use anyhow::Result;
use banrye_reference::{Mistake, Outcome, Pair, Trace};

use super::runs::{SubjectRun, SubjectRuns};
use crate::engine::case::Case;
use crate::engine::in_process::catch_panic;

/// How many cases to seek on which a mistake is wrong, and in how many tries.
const DISTINGUISHING_CASES: usize = 24;
const TRIES: usize = 6000;
/// The same for each mistake of a pair, and on how many cases each has to make a difference.
const TRIES_FOR_HALF: usize = 600;
const LEAST_FOR_HALF: usize = 6;
/// If more pairs than this fit the usual cases, the second mistake hardly shows on them.
const MOST_PAIRS: usize = 6;
/// A small case that needs more CPU time than this is taken for one that never ends.
const ENDLESS: Duration = Duration::from_millis(40);

/// A wrong game that the subject matched on every case tried.
pub(crate) struct Diagnosis<M = &'static Mistake> {
    pub mistake: M,
    pub cases: usize,
    /// On how many of those the mistake is wrong.
    pub wrong: usize,
}

/// A wrong game that the subject may be playing: one mistake, or a pair.
pub(super) trait WrongGame: Copy + Send + Sync {
    fn outcome(self, case: &Case) -> Outcome;

    fn fits(self, record: &SubjectRun) -> bool {
        record.is_like(&self.outcome(&record.case))
    }
}

impl WrongGame for &Mistake {
    fn outcome(self, case: &Case) -> Outcome {
        self.play(&case.text, &mut Trace::off())
    }
}

impl WrongGame for Pair {
    /// One mistake may lead the other's step into a state that it was not written for.
    fn outcome(self, case: &Case) -> Outcome {
        catch_panic(|| self.play(&case.text))
            .unwrap_or(Outcome::Crash(crate::i18n::say!("an impossible state")))
    }
}

pub(super) fn singles(
    runs: &mut SubjectRuns<'_>,
    known: &[&'static Mistake],
) -> Result<Vec<Diagnosis>> {
    let mut left = known.to_vec();
    left.retain(|mistake| mistake.fits(&runs.all[0]));
    narrow(runs, &mut left, runs.usual_cases())?;
    for mistake in left.clone() {
        if left.iter().any(|it| it.name == mistake.name) {
            let (problem, start) = (runs.problem, vec![runs.failure.case.clone()]);
            let is_wrong =
                |case: &Case| mistake.outcome(case) != Outcome::Answer(problem.quick_answer(case));
            let distinguishing = runs.search(start, DISTINGUISHING_CASES, TRIES, is_wrong);
            narrow(runs, &mut left, distinguishing)?;
        }
    }
    tell_apart(runs, &mut left, TRIES)?;
    Ok(diagnoses(runs, left))
}

/// Hundreds of pairs are tried, and one of them may explain a stray answer by chance. So each of
/// the two mistakes has to show on several cases, where the other alone would answer otherwise.
pub(super) fn pairs(
    runs: &mut SubjectRuns<'_>,
    known: &[&'static Mistake],
) -> Result<Vec<Diagnosis<Pair>>> {
    let all: Vec<Pair> = Pair::among(known).collect();
    // A small failure rules out the most pairs for the least work.
    let mut ordered: Vec<&SubjectRun> = runs.all.iter().collect();
    ordered.sort_by_key(|record| (!record.trial.failed(), &record.case));
    let if_fits = |&pair: &Pair| Ok(ordered.iter().all(|it| pair.fits(it)).then_some(pair));
    let left = runs.harness.workers.map(&all, Some(runs.deadline), if_fits)?;
    let mut left: Vec<Pair> = left.into_iter().flatten().collect();
    narrow(runs, &mut left, runs.usual_cases())?;
    if left.len() > MOST_PAIRS {
        return Ok(Vec::new());
    }

    let shown_on = |runs: &SubjectRuns<'_>, pair: Pair, other: &Mistake| -> Vec<Case> {
        let cases = runs.all.iter().map(|record| &record.case);
        cases.filter(|case| pair.outcome(case) != other.outcome(case)).cloned().collect()
    };
    for (pair, other) in left.clone().into_iter().flat_map(|it| it.mistakes().map(|m| (it, m))) {
        let shown = if left.contains(&pair) { shown_on(runs, pair, other) } else { continue };
        if (1..DISTINGUISHING_CASES).contains(&shown.len()) {
            let shows = |case: &Case| pair.outcome(case) != other.outcome(case);
            let missing = DISTINGUISHING_CASES - shown.len();
            let distinguishing = runs.search(shown, missing, TRIES_FOR_HALF, shows);
            narrow(runs, &mut left, distinguishing)?;
        }
    }
    left.retain(|&pair| {
        pair.mistakes().iter().all(|other| shown_on(runs, pair, other).len() >= LEAST_FOR_HALF)
    });
    tell_apart(runs, &mut left, TRIES_FOR_HALF)?;
    Ok(diagnoses(runs, left))
}

/// Runs the subject on `cases`, and keeps the candidates that it matches on all of them.
fn narrow(
    runs: &mut SubjectRuns<'_>,
    candidates: &mut Vec<impl WrongGame>,
    cases: Vec<Case>,
) -> Result<()> {
    if candidates.is_empty() {
        return Ok(());
    }
    let half = runs.harness.subject.limits().map(|limits| limits.time / 2);
    let timeout = |case: &Case| {
        let may_hang =
            || candidates.iter().any(|candidate| candidate.outcome(case) == Outcome::Endless);
        half.map(|half| if may_hang() { ENDLESS } else { half })
    };
    let rules_out_all =
        |record: &SubjectRun| !candidates.iter().any(|candidate| candidate.fits(record));
    let before = runs.all.len();
    let is_complete = runs.run_cases(cases, timeout, rules_out_all)?;
    candidates
        .retain(|candidate| is_complete && runs.all[before..].iter().all(|it| candidate.fits(it)));
    Ok(())
}

/// Some mistakes differ from each other only on rare cases, and some only on large boards.
fn tell_apart(
    runs: &mut SubjectRuns<'_>,
    candidates: &mut Vec<impl WrongGame>,
    tries: usize,
) -> Result<()> {
    let [first, others @ ..] = &candidates.clone()[..] else { return Ok(()) };
    if others.is_empty() {
        return Ok(());
    }
    let distinguishes =
        |case: &Case| others.iter().any(|other| other.outcome(case) != first.outcome(case));
    let mut cases =
        runs.search(vec![runs.failure.case.clone()], others.len(), tries, distinguishes);
    cases.extend(runs.problem.shipped.iter().filter(|case| distinguishes(case)).cloned());
    narrow(runs, candidates, cases)
}

fn diagnoses<M>(runs: &SubjectRuns<'_>, matched: Vec<M>) -> Vec<Diagnosis<M>> {
    let cases = runs.all.len();
    let wrong = runs.all.iter().filter(|record| record.trial.failed()).count();
    matched.into_iter().map(|mistake| Diagnosis { mistake, cases, wrong }).collect()
}
