//! One line of JSON per problem. A released field keeps its name and its meaning.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use super::explain::divergence_json;
use super::{
    coverage, details, dialogue, fix, hint, multitest, other_findings, pass, prints, suspects,
    watcher,
};
use crate::engine::comparison::Severity;
use crate::engine::conclusion::{Finding, Shortfall, Stop};
use crate::engine::oracle::Mismatch;
use crate::engine::shard::Shard;
use crate::engine::statistics::Tally;
use crate::engine::validity_question::ValidityQuestion;
use crate::engine::verdict::{Failure, Trial};
use crate::i18n::Message;
use crate::pipeline::{Kind, Report};

pub(crate) fn line(report: &Report) -> String {
    let (conclusion, statistics) = (&report.conclusion, &report.conclusion.statistics);
    let (events, missed) = coverage::events(report);
    let extremes: Map<_, _> =
        coverage::extremes(report).map(|(fact, peak)| (fact.name.into(), peak.into())).collect();
    let first_line = coverage::size_parameters(report).into_iter().filter(|it| !it.is_length);
    let first_line = first_line.map(|number| {
        json!({"name": number.name.english(), "went": ends(Some(number.observed)), "allowed": ends(number.allowed)})
    });
    let tally =
        |Tally { cases, sizes }: &Tally| json!({"cases": cases, "sizes": ends(sizes.as_ref())});
    let mut line = json!({
        "problem": report.problem,
        "verdict": conclusion.verdict().name(),
        "seed": report.seed,
        "cases": statistics.compared.cases,
        "seconds": conclusion.elapsed.as_secs_f64(),
        "counterexample": report.finding().map(|finding| counterexample(report, finding)),
        "unconfirmed": unconfirmed(report),
        "diagnosis": report.diagnoses().iter().map(|found| found.mistake.name).collect::<Vec<_>>(),
        "evidence": evidence(report),
        "suspects": suspects::json(report),
        "fix": fix::json(report),
        "pattern": report.condition.as_ref().map(|it| fix::condition(it).english()),
        "watched": watcher::json(report),
        "several_tests": multitest::json(report),
        "interrupted": conclusion.stop == Stop::Interrupted,
        "sizes": ends(statistics.compared.sizes.as_ref()),
        "only_run": tally(&statistics.run_alone),
        "not_allowed": statistics.not_allowed.cases,
        "sanitized": tally(&report.sanitized),
        "leading_numbers": first_line.collect::<Vec<_>>(),
        "not_run": report.unreached.as_ref().map(|it| json!({"lines": it.lines, "cases": it.cases})),
        "events": {"reached": events, "missed": missed},
        "extremes": extremes,
        "resources": report.limits.map(|limits| json!({
            "slowest_seconds": statistics.slowest_test.0.as_secs_f64(),
            "time_limit_seconds": limits.time.as_secs_f64(),
            "peak_memory_bytes": statistics.peak_memory,
            "memory_limit_bytes": limits.memory,
        })),
    });
    for (field, value) in other_findings::json(report) {
        line[field] = value;
    }
    if report.finding().is_none() {
        line["sanitizer"] = Value::Null;
        line["cautions"] =
            pass::cautions(report).into_iter().map(|(_, text)| text.english()).collect();
    }
    match &report.kind {
        Kind::Exhaustive { finished, shard } => {
            line["finished_sizes"] = ends(finished.as_ref().filter(|_| *shard == Shard::WHOLE));
            line["finished_share"] = ends(finished.as_ref());
        }
        Kind::Replay { .. } => line["failures"] = conclusion.failures.into(),
        Kind::Stress { .. } | Kind::Minimize => {}
    }
    format!("{line}\n")
}

fn unconfirmed(report: &Report) -> Option<Value> {
    let finding = report.conclusion.shown()?;
    let ValidityQuestion { question, reason, advice } = finding.failure.case.doubt.as_deref()?;
    let mut fields = counterexample(report, finding);
    for (name, words) in [("doubt", question), ("reason", reason), ("advice", advice)] {
        fields[name] = words.english().into();
    }
    Some(fields)
}

fn english(message: Option<Message>) -> Option<String> {
    message.as_ref().map(Message::english)
}

fn ends<T: serde::Serialize>(range: Option<&RangeInclusive<T>>) -> Value {
    json!(range.map(|range| [range.start(), range.end()]))
}

fn counterexample(report: &Report, finding: &Finding) -> Value {
    let failure @ Failure { case, trial, contradiction } = &finding.failure;
    let refusal = match &trial.mismatch {
        Some(Mismatch::Refused(words)) => Some(words),
        _ => None,
    };
    let vague = report
        .built_in
        .zip(report.failing_test())
        .into_iter()
        .flat_map(|(it, game)| it.reference.vague_points(game));
    json!({
        "input": case.text,
        "expected": trial.expected_text().map(str::trim_end),
        "actual": truncated(trial.actual().trim_end(), trial),
        "path": report.path.as_ref().map(|path| path.to_string_lossy()),
        "size": case.size,
        "original_size": finding.original.size,
        "cut_short": matches!(finding.shortfall, Some(Shortfall::CutShort | Shortfall::NotReproduced | Shortfall::TooSlow)),
        "shortfall": english(details::shortfall(finding)),
        "cause": english(details::cause(report, &trial.run)),
        "stderr": trial.run.stderr,
        "prints": prints::json(report),
        "sanitizer": english(details::sanitizer(report)),
        "hint": english(hint::hint(report, failure)),
        "difference": difference(trial),
        "checker": refusal,
        "interaction": dialogue::json(&trial.run),
        "other_run": contradiction.as_ref().map(|run| json!({
            "actual": truncated(run.stdout.trim_end(), trial),
            "cause": english(details::cause(report, run)),
        })),
        "failed_test": report.failed_test.as_ref().map(|test| json!({
            "number": test.number,
            "of": test.count,
            "lines": [test.lines.start + 1, test.lines.end],
            "passes_alone": test.passes_alone,
        })),
        "vague": vague.map(|point| point.english()).collect::<Value>(),
    })
}

/// Enough of a huge output to recognize it.
fn truncated<'a>(output: &'a str, trial: &Trial) -> &'a str {
    const MAX_OUTPUT: usize = 1 << 16;
    let expected = trial.expected_text().unwrap_or_default();
    &output[..output.floor_char_boundary(MAX_OUTPUT.max(2 * expected.len()))]
}

fn difference(trial: &Trial) -> Option<Value> {
    let (difference, expected) = (details::difference(trial)?, trial.expected_text()?);
    Some(json!({
        "kind": match difference.severity {
            Severity::Layout => "layout",
            Severity::LetterCase => "letter-case",
            Severity::Rounding => "rounding",
            Severity::Value => "value",
        },
        "line": details::line_of(difference, expected),
        "token": difference.tokens_before + 1,
        "expected": &expected[difference.expected.clone()],
        "actual": truncated(&trial.actual()[difference.actual.clone()], trial),
    }))
}

fn evidence(report: &Report) -> Vec<Value> {
    let entries = report.diagnoses().iter().map(|diagnosis| {
        json!({
            "mistake": diagnosis.mistake.name,
            "summary": diagnosis.mistake.summary.english(),
            "rule": diagnosis.mistake.rule.english(),
            "cases": diagnosis.cases,
            "wrong": diagnosis.wrong,
            "divergence": details::divergence(report, diagnosis).map(|it| divergence_json(&it, Message::english)),
        })
    });
    entries.collect()
}
