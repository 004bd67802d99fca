//! Names the known mistake that a subject behaves exactly like, or the pair of them.

use std::time::Duration;

use anyhow::Result;
use banrye_reference::{Mistake, Outcome, Pair, Trace};

use super::probe::{Probe, Record};
use crate::engine::case::Case;
use crate::engine::in_process::catch_panic;

/// Cases on which a mistake makes a difference, and the most tries at finding them.
const TELLING_CASES: usize = 24;
const TRIES: usize = 6000;
/// The same for each half of a pair, which has to show on so many.
const TRIES_FOR_HALF: usize = 600;
const LEAST_FOR_HALF: usize = 6;
/// If more pairs than this fit the usual cases, the second mistake hardly shows on them.
const MOST_PAIRS: usize = 6;
/// A small case that has not ended by now is taken for one that never does.
const ENDLESS: Duration = Duration::from_millis(40);

/// A wrong game that the subject matched on every case tried.
pub(crate) struct Diagnosis<M = &'static Mistake> {
    pub mistake: M,
    pub cases: usize,
    /// On how many of those the mistake is wrong.
    pub wrong: usize,
}

/// A game that the subject may be playing.
pub(super) trait Guess: Copy + Send + Sync {
    fn outcome(self, case: &Case) -> Outcome;

    fn fits(self, record: &Record) -> bool {
        record.is_like(&self.outcome(&record.case))
    }
}

impl Guess for &Mistake {
    fn outcome(self, case: &Case) -> Outcome {
        self.play(&case.text, &mut Trace::off())
    }
}

impl Guess for Pair {
    /// One mistake may lead the other's step into a state that it was not written for.
    fn outcome(self, case: &Case) -> Outcome {
        catch_panic(|| self.play(&case.text))
            .unwrap_or(Outcome::Crash(crate::lang::say!("an impossible state")))
    }
}

pub(super) fn singles(probe: &mut Probe<'_>, known: &[&'static Mistake]) -> Result<Vec<Diagnosis>> {
    let mut left = known.to_vec();
    left.retain(|mistake| mistake.fits(&probe.records[0]));
    narrow(probe, &mut left, probe.usual_cases())?;
    for mistake in left.clone() {
        if left.iter().any(|it| it.name == mistake.name) {
            let (problem, start) = (probe.problem, vec![probe.failure.case.clone()]);
            let is_wrong =
                |case: &Case| mistake.outcome(case) != Outcome::Answer(problem.quick_answer(case));
            let telling = probe.search(start, TELLING_CASES, TRIES, is_wrong);
            narrow(probe, &mut left, telling)?;
        }
    }
    tell_apart(probe, &mut left, TRIES)?;
    Ok(diagnoses(probe, left))
}

/// Hundreds of pairs are tried, and one of them may explain a stray answer by chance. So each of
/// the two mistakes has to show on several cases, where the other alone would answer otherwise.
pub(super) fn pairs(
    probe: &mut Probe<'_>,
    known: &[&'static Mistake],
) -> Result<Vec<Diagnosis<Pair>>> {
    let all: Vec<Pair> = Pair::among(known).collect();
    // A small failure clears the most pairs for the least work.
    let mut records: Vec<&Record> = probe.records.iter().collect();
    records.sort_by_key(|record| (!record.trial.failed(), &record.case));
    let if_fits = |&pair: &Pair| Ok(records.iter().all(|it| pair.fits(it)).then_some(pair));
    let left = probe.harness.workers.map(&all, Some(probe.deadline), if_fits)?;
    let mut left: Vec<Pair> = left.into_iter().flatten().collect();
    narrow(probe, &mut left, probe.usual_cases())?;
    if left.len() > MOST_PAIRS {
        return Ok(Vec::new());
    }

    let shown_on = |probe: &Probe<'_>, pair: Pair, other: &Mistake| -> Vec<Case> {
        let cases = probe.records.iter().map(|record| &record.case);
        cases.filter(|case| pair.outcome(case) != other.outcome(case)).cloned().collect()
    };
    for (pair, other) in left.clone().into_iter().flat_map(|it| it.mistakes().map(|m| (it, m))) {
        let shown = if left.contains(&pair) { shown_on(probe, pair, other) } else { continue };
        if (1..TELLING_CASES).contains(&shown.len()) {
            let shows = |case: &Case| pair.outcome(case) != other.outcome(case);
            let missing = TELLING_CASES - shown.len();
            let telling = probe.search(shown, missing, TRIES_FOR_HALF, shows);
            narrow(probe, &mut left, telling)?;
        }
    }
    left.retain(|&pair| {
        pair.mistakes().iter().all(|other| shown_on(probe, pair, other).len() >= LEAST_FOR_HALF)
    });
    tell_apart(probe, &mut left, TRIES_FOR_HALF)?;
    Ok(diagnoses(probe, left))
}

/// Runs the subject on `cases`, and keeps the guesses that it matches on all of them.
fn narrow(probe: &mut Probe<'_>, guesses: &mut Vec<impl Guess>, cases: Vec<Case>) -> Result<()> {
    if guesses.is_empty() {
        return Ok(());
    }
    let half = probe.harness.subject.limits().map(|limits| limits.time / 2);
    let timeout = |case: &Case| {
        let may_hang = || guesses.iter().any(|guess| guess.outcome(case) == Outcome::Endless);
        half.map(|half| if may_hang() { ENDLESS } else { half })
    };
    let clears_all = |record: &Record| !guesses.iter().any(|guess| guess.fits(record));
    let before = probe.records.len();
    let is_complete = probe.ask(cases, timeout, clears_all)?;
    guesses.retain(|guess| is_complete && probe.records[before..].iter().all(|it| guess.fits(it)));
    Ok(())
}

/// Some mistakes part only on rare cases, and some only on large boards.
fn tell_apart(probe: &mut Probe<'_>, guesses: &mut Vec<impl Guess>, tries: usize) -> Result<()> {
    let [first, others @ ..] = &guesses.clone()[..] else { return Ok(()) };
    if others.is_empty() {
        return Ok(());
    }
    let parts_them =
        |case: &Case| others.iter().any(|other| other.outcome(case) != first.outcome(case));
    let mut cases = probe.search(vec![probe.failure.case.clone()], others.len(), tries, parts_them);
    cases.extend(probe.problem.shipped.iter().filter(|case| parts_them(case)).cloned());
    narrow(probe, guesses, cases)
}

fn diagnoses<M>(probe: &Probe<'_>, matched: Vec<M>) -> Vec<Diagnosis<M>> {
    let cases = probe.records.len();
    let wrong = probe.records.iter().filter(|record| record.trial.failed()).count();
    matched.into_iter().map(|mistake| Diagnosis { mistake, cases, wrong }).collect()
}
