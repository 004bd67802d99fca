//! Runs stored cases, all of them, without shrinking.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;

use super::case::Case;
use super::coverage::Coverage;
use super::harness::Harness;
use super::interrupt;
use super::outcome::{Finding, Outcome, Stop};
use super::verdict::{Failure, Verdict};

/// Each time limit is waited out twice, so a subject that keeps reaching it is given up on.
const MAX_TIMEOUTS: usize = 2;

/// The outcome holds the simplest failure; the list holds every one, simplest first.
pub(crate) fn replay(
    harness: &Harness<'_>,
    mut cases: Vec<Case>,
) -> Result<(Outcome, Vec<Failure>)> {
    cases.sort();
    cases.dedup();
    let started = Instant::now();
    let timeouts = AtomicUsize::new(0);
    let results = harness.workers.map_until(
        &cases,
        None,
        |case| {
            let suspect = Failure::new(case.clone(), harness.try_case(case)?);
            let confirmed = if suspect.trial.failed() { harness.confirm(&suspect)? } else { None };
            Ok((suspect, confirmed))
        },
        |(suspect, _)| {
            harness.is_external()
                && suspect.verdict() == Verdict::TimeLimit
                && timeouts.fetch_add(1, Relaxed) + 1 >= MAX_TIMEOUTS
        },
    )?;

    let mut coverage = Coverage::default();
    let mut failures = Vec::new();
    let is_complete = results.len() == cases.len();
    for (first, confirmed) in results {
        coverage.add(&first.case, &first.trial);
        failures.extend(confirmed);
    }
    let finding = failures.first().map(|failure| -> Result<_> {
        harness.judge.vouch(&failure.case, &failure.trial.expected.text)?;
        Ok(Finding { failure: failure.clone(), original: failure.case.clone(), cut_short: false })
    });
    let stop = match is_complete {
        true => Stop::Exhausted,
        false if interrupt::requested() => Stop::Interrupted,
        false => Stop::Budget,
    };
    let outcome =
        Outcome { coverage, elapsed: started.elapsed(), stop, finding: finding.transpose()? };
    Ok((outcome, failures))
}
