//! Names the known mistake that a subject makes, if it behaves exactly like one.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use banrye_reference::{Mistake, Outcome, Trace};

use super::modelled::Modelled;
use super::shipped;
use crate::Choices;
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::engine::comparison::same_tokens;
use crate::engine::conclusion::Finding;
use crate::engine::harness::Harness;
use crate::engine::subject::{Ending, Manner};
use crate::engine::verdict::{Trial, Verdict};

/// Ordinary cases, which expose whatever else may be wrong with the subject.
const ORDINARY_CASES: usize = 48;
/// Cases on which the mistake is wrong, and the most tries at finding them.
const TELLING_CASES: usize = 24;
const TRIES: usize = 6000;
/// A small case that has not ended by now is taken for one that never does.
const ENDLESS: Duration = Duration::from_millis(40);

/// A mistake that the subject matched on every case tried.
pub(crate) struct Diagnosis {
    pub mistake: &'static Mistake,
    pub cases: usize,
    /// On how many of those the mistake is wrong.
    pub wrong: usize,
}

/// A diagnosis that takes longer than `time` is dropped, never guessed.
pub(crate) fn diagnose(
    problem: &Modelled,
    harness: &Harness<'_>,
    finding: &Finding,
    time: Duration,
) -> Result<Vec<Diagnosis>> {
    let (Some(entry), failure) = (problem.entry, &finding.failure) else { return Ok(Vec::new()) };
    let mut suspects: Vec<&Mistake> = entry.reference.mistakes.iter().collect();
    suspects.retain(|mistake| matches(&play(mistake, &failure.case), &failure.trial));
    if suspects.is_empty() || failure.verdict() == Verdict::Flaky {
        return Ok(Vec::new());
    }

    let choices: &mut dyn Choices = &mut Seeded::new(failure.case.fingerprint(), 0);
    let mut probe =
        Probe { problem, harness, deadline: Instant::now() + time, asked: Vec::new(), suspects };
    let of_mistakes = shipped::cases(entry, |purpose| purpose.starts_with("mistake:"));
    let known = [&failure.case, &finding.original].into_iter().chain(&problem.shipped).cloned();
    let small = known.filter(|case| case.size <= problem.small_size.max(failure.case.size));
    probe.ask(
        small
            .chain(of_mistakes)
            .chain((0..ORDINARY_CASES).map(|_| problem.small_case(choices)))
            .collect(),
    )?;
    for mistake in probe.suspects.clone() {
        if probe.suspects.iter().any(|suspect| suspect.name == mistake.name) {
            let is_telling = |case: &Case| is_wrong(problem, mistake, case);
            probe.ask(search(problem, &failure.case, choices, TELLING_CASES, is_telling))?;
        }
    }

    if let [first, others @ ..] = &probe.suspects.clone()[..]
        && !others.is_empty()
    {
        // Some mistakes part only on rare cases, and some only on large boards.
        let parts_them =
            |case: &Case| others.iter().any(|other| play(other, case) != play(first, case));
        let mut cases = search(problem, &failure.case, choices, others.len(), parts_them);
        cases.extend(problem.shipped.iter().filter(|case| parts_them(case)).cloned());
        probe.ask(cases)?;
    }

    let diagnosis = |&mistake: &&'static Mistake| {
        let wrong = probe.asked.iter().filter(|case| is_wrong(problem, mistake, case)).count();
        Diagnosis { mistake, cases: probe.asked.len(), wrong }
    };
    Ok(probe.suspects.iter().map(diagnosis).collect())
}

struct Probe<'a> {
    problem: &'a Modelled,
    harness: &'a Harness<'a>,
    deadline: Instant,
    asked: Vec<Case>,
    /// The mistakes that have matched the subject on every case so far.
    suspects: Vec<&'static Mistake>,
}

impl Probe<'_> {
    /// Runs the subject on `cases`, and clears the suspects that it differs from.
    fn ask(&mut self, mut cases: Vec<Case>) -> Result<()> {
        let mut seen: HashSet<u64> = self.asked.iter().map(Case::fingerprint).collect();
        cases.retain(|case| seen.insert(case.fingerprint()));
        let compare = |case: &Case| -> Result<Vec<bool>> {
            let outcomes: Vec<_> =
                self.suspects.iter().map(|mistake| play(mistake, case)).collect();
            let half = self.harness.subject.limits().map(|limits| limits.time / 2);
            let patience = if outcomes.contains(&Outcome::Endless) { Some(ENDLESS) } else { half };
            let expected = Some(self.problem.quick_answer(case).into());
            let trial = self.harness.compare(case, expected, Manner { cold: false, patience })?;
            Ok(outcomes.iter().map(|outcome| matches(outcome, &trial)).collect())
        };
        let clears_all = |alike: &Vec<bool>| !alike.contains(&true);
        let results =
            self.harness.workers.map_until(&cases, Some(self.deadline), compare, clears_all)?;
        let mut always_alike =
            (0..).map(|i| results.len() == cases.len() && results.iter().all(|alike| alike[i]));
        self.suspects.retain(|_| always_alike.next() == Some(true));
        self.asked.extend(cases);
        Ok(())
    }
}

/// Up to `count` cases that are `wanted`: fresh ones where chance finds them, since those differ the
/// most, and otherwise variations on `start` and on those found so far.
fn search(
    problem: &Modelled,
    start: &Case,
    choices: &mut dyn Choices,
    count: usize,
    wanted: impl Fn(&Case) -> bool,
) -> Vec<Case> {
    let mut cases = vec![start.clone()];
    for turn in 0..TRIES {
        let case = match turn % 4 {
            0 | 2 if turn > TRIES / 20 => problem.near(&cases[choices.index(cases.len())], choices),
            // The small boards may have too few such cases.
            1 if turn > TRIES / 4 => {
                let size = choices.count(problem.sizes(2 * problem.small_size));
                (problem.model.generate)(choices, size)
            }
            _ => problem.small_case(choices),
        };
        if wanted(&case) && !cases.contains(&case) {
            cases.push(case);
            if cases.len() > count {
                break;
            }
        }
    }
    cases
}

fn play(mistake: &Mistake, case: &Case) -> Outcome {
    mistake.play(&case.text, &mut Trace::off())
}

fn is_wrong(problem: &Modelled, mistake: &Mistake, case: &Case) -> bool {
    play(mistake, case) != Outcome::Answer(problem.quick_answer(case))
}

fn matches(outcome: &Outcome, trial: &Trial) -> bool {
    match (outcome, &trial.run.ending) {
        (Outcome::Answer(answer), Ending::Finished) => same_tokens(answer, trial.actual()),
        (Outcome::Endless, Ending::TimeLimit { .. })
        | (Outcome::Crash(_), Ending::Crashed { .. }) => true,
        _ => false,
    }
}
