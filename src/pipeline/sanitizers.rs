//! After a pass, a C or C++ solution runs some cases under the sanitizers: an array that is too
//! small may do no harm in this build, and yet break a judge's.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::limits::SANITIZERS_SHARE;
use super::{Errand, Report, Stage};
use crate::engine::case::Case;
use crate::engine::conclusion::{Finding, Stop};
use crate::engine::feed::Lazy;
use crate::engine::harness::Harness;
use crate::engine::interrupt;
use crate::engine::notes::lock;
use crate::engine::oracle::NoOracle;
use crate::engine::stress::{Aim, Budget, Search};
use crate::engine::subject::{Manner, Run, Subject};
use crate::engine::text::verbatim;
use crate::runner::{Complaint, ComplaintKind, Sanitized};

/// A shorter search was meant to be quick, and is not worth a second build for a mere warning.
const THOROUGH: Duration = Duration::from_secs(5);
/// The least time that the sanitizers get.
const GLANCE: Duration = Duration::from_secs(1);

/// The sanitized build as a subject.
struct UnderSanitizers<'a> {
    program: Sanitized<'a>,
    /// Whether undefined behaviour is a crash. A signed overflow never is: hashes do it on purpose.
    is_strict: bool,
    /// The gravest complaint that was no crash.
    warning: Mutex<Option<Complaint>>,
}

impl Subject for UnderSanitizers<'_> {
    fn run(&self, input: &str, _: Manner) -> Result<Run> {
        let Some(complaint) = self.program.check(input) else { return Ok(Run::default()) };
        let is_overflow = complaint.kind == ComplaintKind::SignedOverflow;
        if self.is_strict && !is_overflow {
            return Ok(Run::crashed(verbatim(&complaint.summary)));
        }
        let mut warning = lock(&self.warning);
        if warning
            .as_ref()
            .is_none_or(|it| it.kind == ComplaintKind::SignedOverflow && !is_overflow)
        {
            *warning = Some(complaint);
        }
        Ok(Run::default())
    }
}

impl Stage<'_> {
    /// Where the inputs go to the problem's real limits, what the sanitizers find is a failure.
    /// Elsewhere it is a warning.
    pub(super) fn sanitize(&self, mut report: Report) -> Result<Report> {
        let conclusion = &report.conclusion;
        let has_passed = conclusion.finding.is_none() && conclusion.stop != Stop::Interrupted;
        let is_strict = self.knows_limits();
        let is_due = is_strict || (self.request.explains && conclusion.elapsed >= THOROUGH);
        let solution = self.tested.solution().filter(|_| has_passed && is_due);
        let Some(program) = solution.and_then(|it| it.sanitized()) else { return Ok(report) };

        let subject = UnderSanitizers { program, is_strict, warning: Mutex::default() };
        let mut harness =
            Harness::new(self.harness.inputs, &NoOracle, &subject, self.harness.workers);
        harness.progress = self.harness.progress;
        let (aim, budget) = match (&self.request.errand, self.request.budget) {
            (Errand::Replay, budget) if is_strict => (Aim::Count, budget.unlimited()),
            (_, budget) if is_strict => {
                let time = budget.time.map(|time| time.mul_f64(SANITIZERS_SHARE).max(GLANCE));
                (Aim::Minimize, Budget { time, cases: None, ..budget })
            }
            (_, budget) => (Aim::Minimize, Budget { time: Some(GLANCE), cases: None, ..budget }),
        };
        let mut feed = Lazy { tries: self.cases_to_sanitize()?, per_worker: 1 };
        let found = Search::new(&harness, aim, self.sampling, budget).through(&mut feed)?;

        report.sanitized = found.coverage.run_alone;
        report.sanitizer = lock(&subject.warning).take();
        if is_strict {
            report.conclusion.elapsed += found.elapsed;
        }
        if let Some(mut finding) = found.finding {
            report.sanitizer = subject.program.check(&finding.failure.case.text);
            report.survives_plain_build = true;
            self.fill_in_answer(&mut finding);
            let conclusion = &mut report.conclusion;
            conclusion.found_after = (conclusion.coverage.cases(), conclusion.elapsed);
            (conclusion.finding, conclusion.failures) = (Some(finding), found.failures);
        }
        Ok(report)
    }

    /// Those that failed before, and then the largest, with a few small ones after each.
    fn cases_to_sanitize(&self) -> Result<Box<dyn Iterator<Item = Option<Case>> + '_>> {
        const SMALL_BETWEEN: usize = 4;
        const SMALL_BLOCKS: u64 = 4;
        let inputs = &self.task.inputs;
        let mut first = match &self.request.errand {
            Errand::Minimize(case) => return Ok(Box::new([Some(case.clone())].into_iter())),
            Errand::Replay => return Ok(Box::new(self.stored_cases()?.into_iter().map(Some))),
            _ => [inputs.fixed_cases()?, self.task.samples.cases()?].concat(),
        };
        first.sort_by(|a, b| b.cmp(a));
        first.splice(0..0, self.saved.cases.iter().cloned());

        // The climb puts the likeliest of its largest inputs first, so those keep their order.
        let mut steps = self.climbed.take();
        let large = steps.iter().map(|&(_, size)| size).max().unwrap_or(0) / 2;
        steps.sort_by_key(|&(_, size)| Reverse(size.min(large)));
        let largest = self.toward_limits(steps.into_iter().map(|(step, _)| step));
        let mut small =
            (0..SMALL_BLOCKS).flat_map(|block| inputs.generate(&self.sampling, block)).flatten();
        let mut largest = largest.fuse();
        let mixed = std::iter::from_fn(move || {
            let turn: Vec<_> = largest
                .next()
                .into_iter()
                .chain(small.by_ref().take(SMALL_BETWEEN).map(Some))
                .collect();
            (!turn.is_empty()).then_some(turn)
        });
        let all = first.into_iter().map(Some).chain(mixed.flatten());
        Ok(Box::new(all.map(|case| case.filter(|case| case.size <= self.request.max_size))))
    }

    /// The case is saved with its answer, if the oracle has one that it stands by.
    fn fill_in_answer(&self, Finding { failure, .. }: &mut Finding) {
        let (oracle, case) = (self.harness.oracle, &failure.case);
        let answer =
            (!interrupt::requested()).then(|| oracle.answer(case).ok()).flatten().flatten();
        failure.trial.expected = answer.filter(|answer| {
            oracle.vouch(case, &answer.text).is_ok() && oracle.doubt(case, &answer.text).is_none()
        });
    }
}
