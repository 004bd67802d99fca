//! One line of JSON per problem. A released field keeps its name and its meaning.

use serde_json::{Map, Value, json};

use super::explain::divergence_json;
use super::{Kind, Report, failure, pass};
use crate::engine::outcome::{Finding, Stop};

pub(crate) fn line(report: &Report) -> String {
    let (outcome, coverage) = (&report.outcome, &report.outcome.coverage);
    let (reached, missed) = pass::events(report);
    let extremes: Map<_, _> =
        pass::extremes(report).map(|(fact, peak)| (fact.name.into(), peak.into())).collect();
    let mut line = json!({
        "problem": report.problem,
        "verdict": outcome.verdict().name(),
        "seed": report.seed,
        "cases": coverage.cases,
        "seconds": outcome.elapsed.as_secs_f64(),
        "counterexample": report.finding().map(|finding| counterexample(report, finding)),
        "diagnosis": report.diagnoses.iter().map(|(found, _)| found.mistake.name).collect::<Vec<_>>(),
        "evidence": evidence(report),
        "interrupted": outcome.stop == Stop::Interrupted,
        "sizes": coverage.sizes.as_ref().map(|sizes| [sizes.start(), sizes.end()]),
        "events": {"reached": reached, "missed": missed},
        "extremes": extremes,
        "resources": report.limits.map(|limits| json!({
            "slowest_seconds": coverage.slowest.0.as_secs_f64(),
            "time_limit_seconds": limits.time.as_secs_f64(),
            "peak_memory_bytes": coverage.peak_memory,
            "memory_limit_bytes": limits.memory,
        })),
    });
    if report.finding().is_none() {
        line["sanitizer"] = failure::sanitizer(report).into();
    }
    match &report.kind {
        Kind::Exhaustive { finished } => {
            line["finished_sizes"] =
                json!(finished.as_ref().map(|sizes| [sizes.start(), sizes.end()]));
        }
        Kind::Replay { failures } => line["failures"] = failures.len().into(),
        Kind::Stress { .. } | Kind::Minimize => {}
    }
    format!("{line}\n")
}

fn counterexample(report: &Report, finding: &Finding) -> Value {
    /// Enough of a flood to recognize it.
    const MAX_OUTPUT: usize = 1 << 16;
    let (case, trial) = (&finding.failure.case, &finding.failure.trial);
    let output = trial.run.stdout.trim_end();
    let shown = output.floor_char_boundary(MAX_OUTPUT.max(2 * trial.expected.text.len()));
    json!({
        "input": case.text,
        "expected": trial.expected.text.trim_end(),
        "actual": &output[..shown],
        "path": report.path.as_ref().map(|path| path.to_string_lossy()),
        "size": case.size,
        "original_size": finding.original.size,
        "cut_short": finding.cut_short,
        "cause": failure::cause(report, &trial.run),
        "stderr": trial.run.stderr,
        "sanitizer": failure::sanitizer(report),
        "hint": failure::hint(report, &finding.failure),
    })
}

fn evidence(report: &Report) -> Vec<Value> {
    let entries = report.diagnoses.iter().map(|(diagnosis, divergence)| {
        json!({
            "mistake": diagnosis.mistake.name,
            "summary": diagnosis.mistake.summary,
            "rule": diagnosis.mistake.rule,
            "cases": diagnosis.cases,
            "wrong": diagnosis.wrong,
            "divergence": divergence.as_ref().map(divergence_json),
        })
    });
    entries.collect()
}
