//! The line of a crash, and the loop of a run that never ends.

use std::time::Duration;

use crate::diagnose::{self, Suspect, UnfinishedRun};
use crate::engine::inputs::SizeUnit;
use crate::engine::interrupt;
use crate::engine::subject::{Run, RunOptions, Subject, Termination};
use crate::engine::text::tokens_of;
use crate::engine::verdict::{Failure, Trial};
use crate::pipeline::{Campaign, Report};
use crate::runner::{SanitizerFinding, Solution};

/// A loop may run as often as a number in the input says.
const LARGE_NUMBER: f64 = 1e5;
/// On a small case, the sanitizers find undefined behaviour within this.
const SANITIZERS_TIME: Duration = Duration::from_millis(300);

impl Campaign<'_> {
    /// Comes after the sanitizers, whose line it takes where they have one.
    pub(super) fn locate_abnormal_end(&self, report: &mut Report) {
        if let Some((suspects, finding)) = self.suspects_of_abnormal_end(report) {
            report.sanitizer = report.sanitizer.take().or(finding);
            report.suspect(suspects);
        }
    }

    /// From the cheapest evidence to the most expensive.
    fn suspects_of_abnormal_end(
        &self,
        report: &Report,
    ) -> Option<(Vec<Suspect>, Option<SanitizerFinding>)> {
        let solution = self.tested.solution()?;
        let (original, Failure { case, trial, contradiction }) =
            (solution.original_source()?, &report.finding()?.failure);
        let run = contradiction.as_ref().filter(|_| trial.run.termination == Termination::Finished);
        let run = run.unwrap_or(&trial.run);
        let has_crashed = matches!(run.termination, Termination::Crashed { .. });

        let crashes_unaided = has_crashed && !report.survives_plain_build;
        let finding = report.sanitizer.iter();
        let suspects =
            finding.flat_map(|it| diagnose::in_sanitizer_finding(original, it, crashes_unaided));
        let mut suspects: Vec<Suspect> = suspects.collect();
        if suspects.is_empty() && has_ended_early(run, trial) {
            suspects = diagnose::in_stderr(original, run);
        }
        // At the memory limit, the allocation that fails may be any in a loop that never ends.
        let is_settled = match run.termination {
            Termination::Crashed { .. } => !suspects.is_empty() || report.survives_plain_build,
            ref termination => {
                matches!(
                    termination,
                    Termination::Finished | Termination::Refused | Termination::Interrupted
                )
            }
        };
        if is_settled || interrupt::requested() {
            return Some((suspects, None));
        }

        let is_small = is_small(report, &case.text, case.size);
        let unfinished = UnfinishedRun {
            input: &case.text,
            run,
            is_small,
            overhead: overhead(solution, report),
        };
        if let Some(traced) = diagnose::trace(solution, &unfinished) {
            return Some(([traced, suspects].concat(), None));
        }
        // Undefined behaviour, such as a missing `return`, lets the optimizer take a loop's end
        // away.
        let is_due = is_small
            && !has_crashed
            && run.termination != Termination::Deadlock
            && !interrupt::requested();
        let sanitized = is_due.then(|| solution.sanitized()).flatten();
        let finding = sanitized.and_then(|it| it.within(SANITIZERS_TIME).check(&case.text));
        suspects.extend(
            finding.iter().flat_map(|it| diagnose::in_sanitizer_finding(original, it, false)),
        );
        Some((suspects, finding))
    }
}

/// An exception in another thread, or one that is caught and printed, leaves the answer unfinished.
fn has_ended_early(run: &Run, trial: &Trial) -> bool {
    let tokens = |text: &str| tokens_of(text).count();
    match run.termination {
        Termination::Finished if run.dialogue.is_some() => false,
        Termination::Refused => run.dialogue.as_ref().is_some_and(|it| it.is_cut_short),
        Termination::Finished => tokens(&run.stdout) < trial.expected_text().map_or(0, tokens),
        ref termination => {
            matches!(termination, Termination::Crashed { .. } | Termination::MemoryLimit)
        }
    }
}

fn is_small(report: &Report, input: &str, size: usize) -> bool {
    let mut numbers = tokens_of(input).filter_map(|it| it.parse::<f64>().ok());
    let is_modest = input.len() < 4096 && numbers.all(|it| it.abs() < LARGE_NUMBER);
    size <= report.scale.small && (report.scale.unit == SizeUnit::Side || is_modest)
}

/// About its time to start up: the time that it takes on the first case of the search, if it passed
/// any.
fn overhead(solution: &Solution, report: &Report) -> Duration {
    let statistics = &report.conclusion.statistics;
    let (slowest, _) = statistics.slowest;
    let example = statistics.example.as_ref().filter(|_| slowest > Duration::from_millis(10));
    let options = RunOptions { cold: false, timeout: Some(slowest) };
    let run = example.and_then(|case| solution.run(&case.text, options).ok());
    run.filter(|run| run.termination == Termination::Finished)
        .map_or(Duration::ZERO, |run| run.time.min(slowest))
}
