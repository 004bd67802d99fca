//! Finds a known mistake that explains the counterexample and many other failures, but not all.
//!
//! On a tiny case many mistakes print the same number, so matching it means little. What counts is
//! whether the subject goes wrong wherever the mistake does, and with the very same answer.

use std::collections::HashSet;

use anyhow::Result;
use banrye_reference::{Mistake, Outcome};

use super::exact::WrongGame;
use super::runs::SubjectRuns;
use crate::engine::case::Case;

/// How many cases to seek on which the mistake is wrong, and in how many tries.
const DISTINGUISHING_CASES: usize = 30;
const TRIES: usize = 400;
/// The fewest different pairs of a right and a wrong answer that the two must share. Variations on
/// one case tend to give the same pair, and so count once.
const LEAST_SAME: usize = 8;
/// The fewest different wrong answers among those, since many bugs end in a -1 or a 0.
const LEAST_WRONG_ANSWERS: usize = 4;
/// Of the cases on which the mistake is wrong, the percentages on which the subject must give the
/// same answer, and on which it may give the right one.
const LEAST_SAME_PERCENT: usize = 50;
const MOST_RIGHT_PERCENT: usize = 10;

pub(crate) struct PartialMatch {
    pub mistake: &'static Mistake,
    /// The cases on which the mistake is wrong.
    pub wrong: usize,
    /// Those of them on which the subject gives the same wrong answer.
    pub same: usize,
    /// The cases of any kind on which the subject and the mistake differ.
    pub unexplained: usize,
}

struct PartialCandidate {
    claim: PartialMatch,
    /// The cases on which the subject is right though the mistake is wrong.
    refuting: usize,
    is_varied: bool,
}

pub(super) fn find(
    runs: &mut SubjectRuns<'_>,
    known: &[&'static Mistake],
) -> Result<Option<PartialMatch>> {
    let mut fitting = known.to_vec();
    fitting.retain(|it| it.fits(&runs.all[0]) && !runs.failure.trial.actual().is_empty());
    let Some(best) = likeliest(runs, &fitting)? else { return Ok(None) };
    let PartialMatch { mistake, wrong, .. } = best.claim;
    let best = if wrong < DISTINGUISHING_CASES && !runs.is_out_of_time() {
        let (problem, start) = (runs.problem, vec![runs.failure.case.clone()]);
        let is_wrong =
            |case: &Case| mistake.outcome(case) != Outcome::Answer(problem.quick_answer(case));
        let distinguishing = runs.search(start, DISTINGUISHING_CASES - wrong, TRIES, is_wrong);
        runs.run_within_budget(distinguishing)?;
        likeliest(runs, &fitting)?
    } else {
        Some(best)
    };
    // With nothing unexplained it would be an exact match that there was no time to confirm.
    Ok(best.filter(|it| it.is_varied && it.claim.unexplained > 0).map(|it| it.claim))
}

/// Of the mistakes that the runs so far do not speak against, the one that explains the most.
fn likeliest(
    runs: &SubjectRuns<'_>,
    mistakes: &[&'static Mistake],
) -> Result<Option<PartialCandidate>> {
    let candidate = |&mistake: &&'static Mistake| Ok(PartialCandidate::of(runs, mistake));
    let all = runs.harness.workers.map(mistakes, Some(runs.deadline), candidate)?;
    Ok(all.into_iter().filter(PartialCandidate::holds).min_by_key(|it| it.claim.unexplained))
}

impl PartialCandidate {
    fn of(runs: &SubjectRuns<'_>, mistake: &'static Mistake) -> Self {
        let mut claim = PartialMatch { mistake, wrong: 0, same: 0, unexplained: 0 };
        let (mut refuting, mut answers) = (0, HashSet::new());
        for record in runs.ended() {
            let (outcome, trial) = (mistake.outcome(&record.case), &record.trial);
            let is_same = record.is_like(&outcome);
            claim.unexplained += usize::from(!is_same);
            if !record.is_right(&outcome) {
                claim.wrong += 1;
                claim.same += usize::from(is_same);
                refuting += usize::from(!trial.failed());
                answers.extend(is_same.then(|| (trial.expected_text(), trial.actual().trim())));
            }
        }
        let wrong_answers: HashSet<_> = answers.iter().map(|(_, actual)| actual).collect();
        let is_varied = answers.len() >= LEAST_SAME && wrong_answers.len() >= LEAST_WRONG_ANSWERS;
        Self { claim, refuting, is_varied }
    }

    /// A second bug changes some of the mistake's wrong answers, but seldom into the right one.
    fn holds(&self) -> bool {
        let PartialMatch { wrong, same, .. } = self.claim;
        100 * same >= LEAST_SAME_PERCENT * wrong
            && 100 * self.refuting <= MOST_RIGHT_PERCENT * wrong
    }
}
