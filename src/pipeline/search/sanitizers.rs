//! After a pass, a C or C++ solution runs some cases under the sanitizers: an array that is too
//! small may do no harm in this build, and yet break a judge's. What they find is a failure,
//! wherever the inputs came from.

use std::cmp::Reverse;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Error, Result};

use super::overflow::Overflows;
use crate::engine::case::Case;
use crate::engine::case_source::LazyCases;
use crate::engine::conclusion::{Finding, Stop};
use crate::engine::harness::Harness;
use crate::engine::interrupt;
use crate::engine::oracle::{Answer, Mismatch, Oracle, Wait};
use crate::engine::stress::{Budget, Goal, Search};
use crate::engine::subject::{Run, RunOptions, Subject};
use crate::engine::text::verbatim;
use crate::pipeline::{Campaign, Mode, Report};
use crate::runner::{Sanitized, SanitizerFindingKind};

/// Their part of the time, and the least that they get: enough to start the largest cases.
const SHARE: f64 = 0.2;
const LEAST_TIME: Duration = Duration::from_secs(1);

/// The sanitized build as a subject, for which undefined behaviour is a crash.
struct UnderSanitizers<'a> {
    program: Sanitized<'a>,
    overflows: Overflows<'a>,
}

impl Subject for UnderSanitizers<'_> {
    fn run(&self, input: &str, _: RunOptions) -> Result<Run> {
        let finding = self.program.check(input).filter(|finding| {
            finding.kind != SanitizerFindingKind::SignedOverflow
                || self.overflows.changes_output(input)
        });
        Ok(finding.map(|it| Run::crashed(verbatim(&it.summary))).unwrap_or_default())
    }
}

/// An oracle that is asked for no answers, but still says which inputs are not allowed.
struct AssertionsOnly<'a>(&'a dyn Oracle);

impl Oracle for AssertionsOnly<'_> {
    fn answer(&self, _: &Case) -> Result<Option<Answer>> {
        Ok(None)
    }

    fn check_output(&self, _: &Case, _: &str, _: &str) -> Result<Option<Mismatch>> {
        Ok(None)
    }

    fn why_inconclusive(&self, case: &Case, _: Option<&str>, actual: &str) -> Option<Error> {
        self.0.why_inconclusive(case, None, actual)
    }
}

impl Campaign<'_> {
    /// The time of the run, less the sanitizers' part.
    pub(super) fn time_to_search(&self) -> Option<Duration> {
        let kept = if self.tested.has_sanitizers() { SHARE } else { 0.0 };
        self.request.budget.time.map(|time| time.mul_f64(1.0 - kept))
    }

    pub(super) fn sanitize(&self, mut report: Report) -> Result<Report> {
        let conclusion = &report.conclusion;
        let has_passed = conclusion.finding.is_none()
            && conclusion.stop != Stop::Interrupted
            && conclusion.statistics.cases() > 0;
        let Some(solution) = self.tested.solution().filter(|_| has_passed) else {
            return Ok(report);
        };
        let Some(program) = solution.sanitized() else { return Ok(report) };

        let wider = OnceLock::new();
        let overflows = Overflows::new(solution, &self.harness, self.sampling.seed, &wider);
        let (subject, oracle) =
            (UnderSanitizers { program, overflows }, AssertionsOnly(self.harness.oracle));
        let mut harness =
            Harness::new(self.harness.inputs, &oracle, &subject, self.harness.workers);
        harness.progress = self.harness.progress;
        let (goal, budget) = match (&self.request.mode, self.request.budget) {
            (Mode::Replay, budget) => (Goal::Count, budget.unlimited()),
            (_, budget) => {
                let time = budget.time.map(|time| time.mul_f64(SHARE).max(LEAST_TIME));
                (Goal::Minimize, Budget { time, cases: None, ..budget })
            }
        };
        // The first cases are made before the clock starts.
        let mut tries = self.cases_to_sanitize()?;
        let first: Vec<_> = tries.by_ref().take(self.harness.workers.count()).collect();
        let mut source = LazyCases { tries: first.into_iter().chain(tries), per_worker: 1 };
        let found = Search::new(&harness, goal, self.sampling, budget).through(&mut source)?;

        report.sanitized = found.statistics.run_alone;
        let conclusion = &mut report.conclusion;
        conclusion.elapsed += found.elapsed;
        let is_confirmed = found.finding.is_some();
        let unconfirmed = found.unconfirmed.filter(|_| conclusion.unconfirmed.is_none());
        let Some(mut finding) = found.finding.or(unconfirmed) else { return Ok(report) };
        report.sanitizer = subject.program.check(&finding.failure.case.text);
        report.survives_plain_build = true;
        conclusion.found_after = (conclusion.statistics.cases(), conclusion.elapsed);
        self.fill_in_answer(&mut finding);
        match is_confirmed {
            true => (conclusion.finding, conclusion.failures) = (Some(finding), found.failures),
            false => conclusion.unconfirmed = Some(finding),
        }
        Ok(report)
    }

    /// The largest, with a few others after each: those that failed before, the samples, small
    /// ones.
    fn cases_to_sanitize(&self) -> Result<Box<dyn Iterator<Item = Option<Case>> + '_>> {
        const OTHERS_BETWEEN: usize = 4;
        const SMALL_CASES: usize = 128;
        let inputs = &self.task.inputs;
        let mut fixed = match &self.request.mode {
            Mode::Minimize(case) => return Ok(Box::new([Some(case.clone())].into_iter())),
            Mode::Replay => return Ok(Box::new(self.cases_to_replay()?.into_iter().map(Some))),
            _ => [inputs.fixed_cases()?, inputs.largest(self.sampling.seed)].concat(),
        };
        fixed.sort_by(|a, b| b.cmp(a));

        // Among the largest inputs, the ramp has those first that most often break a program.
        let mut steps = self.ramp_steps.take();
        let large = steps.iter().map(|&(_, size)| size).max().unwrap_or(0) / 2;
        steps.sort_by_key(|&(_, size)| Reverse(size.min(large)));
        let ramp = self.toward_limits(steps.into_iter().map(|(step, _)| step));
        let mut largest = ramp.chain(fixed.into_iter().map(Some)).fuse();

        let blocks =
            (0..SMALL_CASES as u64).flat_map(|block| inputs.generate(&self.sampling, block));
        let given = [self.saved.cases.clone(), self.task.samples.cases()?].concat();
        let small = self.request.budget.cases.unwrap_or(u64::MAX).min(SMALL_CASES as u64);
        let mut others = given.into_iter().chain(blocks.flatten().take(small as usize));
        let mixed = std::iter::from_fn(move || {
            let between = others.by_ref().take(OTHERS_BETWEEN).map(Some);
            let turn: Vec<_> = largest.next().into_iter().chain(between).collect();
            (!turn.is_empty()).then_some(turn)
        });
        let fits = |case: &Case| case.size <= self.request.max_size;
        Ok(Box::new(mixed.flatten().map(move |case| case.filter(fits))))
    }

    /// The case is saved with its answer, if the oracle has one that it verifies and trusts.
    fn fill_in_answer(&self, Finding { failure, .. }: &mut Finding) {
        let (oracle, case) = (self.harness.oracle, &failure.case);
        let asked = (!interrupt::requested()).then(|| oracle.answer_soon(case, Wait::Brief).ok());
        failure.trial.expected = asked.flatten().flatten().filter(|Answer { text, .. }| {
            oracle.verify(case, text).is_ok()
                && oracle.why_inconclusive(case, Some(text), text).is_none()
        });
    }
}
