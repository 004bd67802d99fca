//! The user's own debug prints on the counterexample.

use crate::engine::subject::{Run, Termination};
use crate::engine::verdict::Failure;
use crate::pipeline::Campaign;

/// All that a program wrote, raw.
pub(crate) struct Prints {
    pub stdout: String,
    pub stderr: String,
    pub build: PrintedBy,
}

/// Which build of the program the prints come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PrintedBy {
    /// The judged one, or one that differs only in holding no output back.
    Judged,
    /// One in which guards such as `#ifndef ONLINE_JUDGE` let debug prints through, and that fails
    /// in the same way.
    OffJudge,
    /// The judged one, because the other did not build or did not fail in the same way.
    JudgedInstead,
}

impl Campaign<'_> {
    pub(super) fn prints(&self, Failure { case, trial, .. }: &Failure) -> Prints {
        let judged = &trial.run;
        let of = |run: &Run, build| Prints {
            stdout: run.stdout.clone(),
            stderr: run.stderr.clone(),
            build,
        };
        // Buffered output is lost when a process crashes or is killed.
        let unbuffers = matches!(
            judged.termination,
            Termination::Crashed { .. } | Termination::TimeLimit { .. }
        );
        let Some(build) = self.tested.solution().and_then(|it| it.debug_build(unbuffers)) else {
            return of(judged, PrintedBy::Judged);
        };
        // A time limit has been waited out once, which is enough.
        let is_endless = matches!(judged.termination, Termination::TimeLimit { .. });
        let timeout = self.harness.timeout(Default::default()).filter(|_| is_endless);
        let run =
            self.harness.subject.limits().and_then(|it| build.run(&case.text, it, timeout).ok());
        let run = run.filter(|run| only_prints_more(run, judged));
        match (run, build.lifts_guards) {
            (Some(run), true) => of(&run, PrintedBy::OffJudge),
            (Some(run), false) => of(&run, PrintedBy::Judged),
            (None, true) => of(judged, PrintedBy::JudgedInstead),
            (None, false) => of(judged, PrintedBy::Judged),
        }
    }
}

/// Whether `run` ends as `judged` does, and holds all of its output in order.
fn only_prints_more(run: &Run, judged: &Run) -> bool {
    match (&run.termination, &judged.termination) {
        (Termination::Finished, Termination::Finished) => {
            let mut lines = run.stdout.lines().map(str::trim);
            let mut wanted = judged.stdout.lines().map(str::trim).filter(|line| !line.is_empty());
            wanted.all(|wanted| lines.any(|line| line == wanted))
        }
        // An endless loop that prints may meet either limit first.
        (
            Termination::TimeLimit { .. } | Termination::OutputLimit,
            Termination::TimeLimit { .. },
        ) => true,
        (termination, judged) => {
            std::mem::discriminant(termination) == std::mem::discriminant(judged)
        }
    }
}
