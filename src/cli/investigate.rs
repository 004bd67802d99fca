//! What more can be learnt about a subject once its verdict is in.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::session::Session;
use super::target::Target;
use crate::engine::case::Case;
use crate::engine::interrupt;
use crate::engine::outcome::{Finding, Stop};
use crate::engine::stress::Budget;
use crate::engine::verdict::Verdict;
use crate::report::explain::Divergence;
use crate::report::{Report, failure};
use crate::search::diagnose::diagnose;

/// Looks for a known mistake, and failing that asks the sanitizers.
pub(super) fn failure(session: &Session<'_>, report: &mut Report, finding: &Finding) -> Result<()> {
    let input = &finding.failure.case.text;
    if let Target::BuiltIn(entry, judge) = session.target {
        // Only endless runs can make a diagnosis slow, so only they are held to a short `--time`.
        let is_timeout = finding.failure.verdict() == Verdict::TimeLimit;
        let time =
            Budget::new(session.plan.args.search.time.filter(|_| is_timeout), None).shrinking;
        for diagnosis in session.work(None, |harness| diagnose(judge, harness, finding, time))? {
            let divergence = Divergence::find(entry.reference, diagnosis.mistake, input);
            report.diagnoses.push((diagnosis, divergence));
        }
        report.is_diagnosed = !interrupt::requested();
    }
    let is_unexplained = match finding.failure.verdict() {
        Verdict::RuntimeError | Verdict::Flaky => true,
        Verdict::WrongAnswer => {
            report.diagnoses.is_empty() && failure::hint(report, &finding.failure).is_none()
        }
        _ => false,
    };
    if is_unexplained && !interrupt::requested() {
        report.sanitizer = session.tested.solution().and_then(|it| it.sanitized()?.check(input));
    }
    Ok(())
}

/// An array that is too small may do no harm in this build and yet break a judge's, so the
/// sanitizers get the problem's fixed cases, largest first.
pub(super) fn pass(session: &Session<'_>, report: &mut Report) -> Result<()> {
    /// A shorter search was meant to be quick, and is not worth a second build.
    const THOROUGH: Duration = Duration::from_secs(5);
    const TIME: Duration = Duration::from_secs(1);
    let is_due = report.outcome.elapsed >= THOROUGH && report.outcome.stop != Stop::Interrupted;
    let solution = session.tested.solution().filter(|_| is_due && session.plan.has_subject());
    let Some(sanitized) = solution.and_then(|it| it.sanitized()) else { return Ok(()) };

    let mut cases = session.target.judge().fixed_cases()?;
    cases.retain(|case| case.size <= session.plan.max_size);
    cases.sort_by(|a, b| b.cmp(a));
    let check = |case: &Case| Ok(sanitized.check(&case.text));
    let deadline = Some(Instant::now() + TIME);
    let checked = session.plan.workers.map_until(&cases, deadline, check, Option::is_some)?;
    report.sanitizer = checked.into_iter().flatten().next();
    Ok(())
}
