//! What more can be learnt once the verdict is in. None of it changes the verdict.

mod constant;
mod crashes;
mod failed_test;
mod fix;
mod prints;

use std::{env, fs};

use anyhow::Result;

pub(crate) use self::constant::ConstantOutput;
pub(crate) use self::failed_test::FailedTest;
pub(crate) use self::prints::{PrintedBy, Prints};
use super::{Campaign, Report};
use crate::builtin::inputs::problem_inputs::ProblemInputs;
use crate::builtin::mistakes::MistakeMatcher;
use crate::builtin::watcher::{WatchReport, watch};
use crate::diagnose::repair::RepairResult;
use crate::diagnose::{Reason, Suspect};
use crate::engine::comparison::Severity;
use crate::engine::conclusion::Finding;
use crate::engine::interrupt;
use crate::engine::stress::DEFAULT_TIME;
use crate::engine::text::pattern;
use crate::engine::verdict::{Failure, Verdict};
use crate::instrument::{Language, mask};

impl Campaign<'_> {
    /// The observer is given the verdict before anything slow is tried.
    pub(super) fn diagnose(&self, report: &mut Report) -> Result<()> {
        if !self.request.explains {
            return self.observer.decided(report);
        }
        self.add_quick_findings(report);
        self.observer.decided(report)?;
        self.investigate(report)?;
        // What mutants print is no cause for a warning about the user's program.
        self.pass_on_notes();
        self.look_for_a_fix(report)
    }

    /// What is quick to find out, and belongs beside the verdict.
    fn add_quick_findings(&self, report: &mut Report) {
        match &report.conclusion.finding {
            Some(finding) => {
                if report.multitest.is_none() {
                    report.failed_test =
                        failed_test::find(&self.harness, finding, self.request.seed);
                }
                let source = self.tested.source.as_ref().and_then(|path| fs::read(path).ok());
                report.mixes_streams =
                    source.is_some_and(|it| mixes_streams(&String::from_utf8_lossy(&it)));
            }
            None => {
                let example = report.conclusion.statistics.example.as_ref();
                report.bounds = example
                    .map(|it| self.task.inputs.size_parameter_bounds(it))
                    .unwrap_or_default();
                report.unreached = self.tested.solution().and_then(|it| it.program().unreached());
                // Samsung's judge, SWEA, starts the class `Solution`, and gives several tests in
                // one input.
                let may_be_swea = report.built_in.is_none() || report.multitest.is_some();
                let classes: &[&str] = if may_be_swea { &["Main", "Solution"] } else { &["Main"] };
                report.refusal = self.tested.solution().and_then(|it| it.refusal(classes));
            }
        }
    }

    /// Collects the subject's prints, and looks for a constant output. Failing that it tries the
    /// known mistakes, the sanitizers, the line of a crash or a hang, and last the
    /// [watcher](crate::builtin::watcher), which compares the subject's variables with the
    /// reference's.
    fn investigate(&self, report: &mut Report) -> Result<()> {
        let plain = self.plain();
        let Some(finding) = &report.conclusion.finding else { return Ok(()) };
        let failure = &finding.failure;
        report.prints = self.request.shows_prints.then(|| self.prints(failure));
        let on_plain_case = plain_finding(report).cloned();
        // The outputs on several tests differ by their length alone.
        let outputs = report.multitest.is_none().then_some(&report.conclusion.statistics.outputs);
        report.constant_output =
            on_plain_case.as_ref().and_then(|it| plain.constant_output(it, outputs));
        if report.constant_output.is_some() {
            return Ok(());
        }
        if let Some((built_in, on_plain_case)) = self.task.built_in.zip(on_plain_case.as_ref()) {
            let failure = &on_plain_case.failure;
            // Only endless runs can make a diagnosis slow, so only they are held to a short
            // `--time`.
            let is_timeout = failure.verdict() == Verdict::TimeLimit;
            let time = if is_timeout { self.request.budget.shrinking } else { DEFAULT_TIME };
            let problem = ProblemInputs::built_in(built_in);
            let mut matcher = MistakeMatcher::new(&problem, &plain.harness, on_plain_case, time);
            let diagnoses = matcher.diagnoses()?;
            if diagnoses.is_empty() && breaks_a_rule(failure) && !report.survives_plain_build {
                report.other_findings = matcher.other_findings()?;
            }
            report.diagnoses = Some(diagnoses).filter(|_| !interrupt::requested());
        }
        let worth_watching = on_plain_case.as_ref().map(|it| &it.failure).filter(|failure| {
            failure.verdict() != Verdict::Flaky
                && !is_presentation_error(failure)
                && !report.survives_plain_build
        });
        let is_unexplained = match failure.verdict() {
            Verdict::RuntimeError | Verdict::Flaky => true,
            Verdict::WrongAnswer => !report.is_diagnosed() && !is_presentation_error(failure),
            _ => false,
        };
        if is_unexplained && !report.survives_plain_build && !interrupt::requested() {
            let sanitized = self.tested.solution().and_then(|it| it.sanitized());
            report.sanitizer = sanitized.and_then(|it| it.check(&failure.case.text));
        }
        self.locate_abnormal_end(report);
        worth_watching.map_or(Ok(()), |failure| self.watch(failure, report))
    }

    fn watch(&self, failure: &Failure, report: &mut Report) -> Result<()> {
        let plain = self.plain();
        if let (Some(built_in), Some(solution)) = (plain.task.built_in, plain.tested.solution()) {
            let problem = ProblemInputs::built_in(built_in);
            report.watched = watch(solution, &problem, &plain.harness, failure)?;
        }
        Ok(())
    }

    /// The line of a fix comes first, then that of a crash, the ranked ones, and the watcher's.
    fn look_for_a_fix(&self, report: &mut Report) -> Result<()> {
        let is_wanted = env::var_os("BANRYE_FIX").is_none_or(|it| it != "0");
        let has_effect = |it: &&Finding| match it.failure.verdict() {
            // Not a deadlock: no mutant adds a flush, so any that ends one does so by accident.
            Verdict::WrongAnswer | Verdict::RuntimeError => true,
            Verdict::TimeLimit => self.harness.is_small(&it.failure.case),
            _ => false,
        };
        let wrong_step =
            report.watched.as_ref().map(|it| it.wrong_step.clone()).unwrap_or_default();
        let finding = plain_finding(report)
            .filter(|_| is_wanted && !interrupt::requested())
            .filter(has_effect);
        let (RepairResult { fix, mut suspects }, condition) =
            finding.map(|it| self.plain().repair(it, &wrong_step)).transpose()?.unwrap_or_default();
        let mut ranked = suspects.split_off(fix.iter().len());
        // Any edit of a constant output is right now and then.
        ranked.retain(|_| report.constant_output.is_none());
        let writer = report.watched.iter().flat_map(WatchReport::writer).filter(|_| fix.is_none());
        ranked.extend(
            writer.map(|it| Suspect { place: it.clone(), reason: Reason::WritesWrongValue }),
        );
        suspects.extend(report.suspects.drain(..).chain(ranked));
        report.suspect(suspects);
        (report.fix, report.condition) = (fix, condition);
        Ok(())
    }
}

/// The failure on one test alone. Nothing if it takes several tests to show.
fn plain_finding(report: &Report) -> Option<&Finding> {
    match &report.multitest {
        Some(multitest) => multitest.culprit.as_ref()?.alone.as_ref(),
        None => report.finding(),
    }
}

/// Whether the fault is one of logic, which shows in a quick run.
fn breaks_a_rule(failure: &Failure) -> bool {
    matches!(failure.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
        && !is_presentation_error(failure)
}

/// Whether the right answer is there, in another form or after debug prints.
fn is_presentation_error(Failure { trial, .. }: &Failure) -> bool {
    let severity = trial.mismatch.as_ref().and_then(|it| it.difference()).map(|it| it.severity);
    severity.is_some_and(|it| it < Severity::Value) || trial.ends_right()
}

fn mixes_streams(source: &str) -> bool {
    let code = mask(Language::Cpp, source).code;
    [
        r"sync_with_stdio\s*\(\s*(?:false|0|NULL|nullptr)",
        r"\bcout\s*<<",
        r"\b(?:printf|puts|putchar)\s*\(",
    ]
    .iter()
    .all(|sign| pattern(sign).is_match(&code))
}
