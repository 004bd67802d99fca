//! The watcher: finds the step at which a wrong solution's own variables first differ from the
//! reference's simulation (the *right game*). It never changes a verdict, and it says nothing
//! rather than something that may be untrue.
//!
//! The reference describes a game as a sequence of *moments*, one or more for each step, such as
//! "gravity". Each has some *layers*: a board, or a scalar such as the score. In the program, a
//! *site* is a place where the instrumented copy logs, roughly one for each statement.
//!
//! Take a solution in which blocks fall only one cell:
//!
//! ```text
//! 47  while group := choose():
//! 48      remove(group)
//! 49      gravity()
//! 50      board = turn()
//! ```
//!
//! 1. [`record`] runs an instrumented copy on the counterexample and on a training set of short
//!    games, some passed and some failed. Each gives a trace.
//! 2. [`learn`] tries every variable as every layer. On its n-th visit to line 49, `board` without
//!    its border is the reference's blocks after the n-th "gravity". So line 49 is a *checkpoint*.
//! 3. [`locate`] compares the counterexample at the checkpoints. `board` is right at line 48 and
//!    wrong at line 49: that is the *divergence*.
//! 4. [`verify`] checks that the traces prove what `board` means, and runs a second copy that reads
//!    it at line 49. Only then may the [`report`] show both boards.
//!
//! The code that ran between the two lines is `gravity`, so [its mutants](crate::diagnose::repair)
//! are tried first.

mod learn;
mod locate;
mod record;
mod report;
mod snapshot;
mod verify;

use std::thread;

use anyhow::Result;

use self::learn::{ProgramModel, checkpoints, reliability};
pub(crate) use self::locate::DivergenceKind;
use self::record::TrainingSet;
pub(crate) use self::report::{UnwatchedReason, WatchOutcome, WatchReport};
use self::snapshot::ReferenceGame;
pub(crate) use self::snapshot::{ReadPoint, VariableNumbering, WatchSnapshot};
use self::verify::{VerificationRun, VerifiedFacts};
use super::inputs::problem_inputs::ProblemInputs;
use crate::engine::harness::Harness;
use crate::engine::interrupt;
use crate::engine::verdict::Failure;
use crate::instrument::probes::{INSTRUMENTATION, Probes};
use crate::instrument::syntax::Syntax;
use crate::runner::Solution;

/// Nothing for a language that cannot be watched, for a large case, or after Ctrl-C.
pub(crate) fn watch(
    solution: &Solution,
    problem: &ProblemInputs,
    harness: &Harness<'_>,
    failure: &Failure,
) -> Result<Option<WatchReport>> {
    let syntax = solution.original_source().and_then(|it| Syntax::parse(it.language, &it.text));
    let is_small = failure.case.size <= 2 * problem.small_size;
    let (Some(syntax), Some(built_in), Some(limits), true) =
        (syntax, problem.built_in, harness.subject.limits(), is_small)
    else {
        return Ok(None);
    };
    let unwatched = |why| Ok((!interrupt::requested()).then(|| WatchReport::unwatched(why)));

    let (copy, training_set) = thread::scope(|scope| {
        let chosen =
            scope.spawn(|| TrainingSet::choose(problem, built_in.reference, harness, failure));
        let probes = Probes::put_into(&syntax);
        let copy = solution
            .edited(probes.text.clone(), Some(INSTRUMENTATION), true)
            .map(|it| (it, probes));
        copy.iter().for_each(|(copy, _)| copy.warm_up(harness.workers.count()));
        (copy, chosen.join().expect("choosing does not panic"))
    });
    let (Ok((copy, probes)), training_set) = (copy, training_set?) else {
        return unwatched(UnwatchedReason::DoesNotBuild);
    };
    let mut traces = record::traces(&training_set, (&copy, &probes), limits, harness)?;
    if traces.is_empty() {
        return unwatched(UnwatchedReason::BehavesDifferently);
    }

    let checkpoints = checkpoints::learn(&probes, &traces, harness.workers)?;
    if interrupt::requested() {
        return Ok(None);
    }
    let right_answers = reliability::right_answers(&checkpoints, &traces).unwrap_or_default();
    for (trace, is_right) in traces.iter_mut().zip(right_answers) {
        trace.is_played_right |= is_right;
    }
    let trackers = reliability::trackers(&checkpoints, &traces, training_set.failure_rate);
    let model = ProgramModel::new(&probes, &trackers, &traces, training_set.failure_rate);

    let divergence = model.divergences[0].as_ref();

    let game = ReferenceGame::new(built_in.reference, &failure.case);
    let rerun = |watchpoints: &_| {
        VerificationRun::record((solution, &syntax), watchpoints, &traces[0], limits)
    };
    let facts = VerifiedFacts::verify(&model, game.is_backtracking, rerun);
    let report = WatchReport::of(&syntax, &model, &facts, divergence.is_some(), game);

    let step = divergence.into_iter().flat_map(|it| &traces[0].recording.path[it.span.clone()]);
    let wrong_step = step.map(|&site| probes.sites[site].line).collect();
    Ok(Some(WatchReport { wrong_step, ..report }))
}
