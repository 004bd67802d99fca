//! The report of a run that found nothing: what was covered, and what was not.

use super::coverage::{self, SizeParameterRange};
use super::screen::Screen;
use super::text::{self, GOOD, escape, megabytes};
use super::{details, multitest};
use crate::builtin::kit::built_in_problem::Caveat;
use crate::engine::conclusion::Stop;
use crate::engine::inputs::SizeUnit;
use crate::engine::shard::Shard;
use crate::engine::statistics::{Outputs, Tally};
use crate::engine::text::excerpt;
use crate::i18n::{Message, say};
use crate::pipeline::{FEW_CASES, Kind, Report};
use crate::runner::Unreached;

/// A pass that uses more than this part of a limit may well fail on a judge's machine.
const CLOSE_TO_LIMIT: f64 = 0.8;

/// A label and its text, which stays a message because JSON may take it.
type Row = (Message, Message);

pub(crate) fn report_text(report: &Report, screen: Screen) -> String {
    let (verdict, title) = (text::verdict(report.conclusion.verdict()), details::title(report));
    let top = screen.fit(&format!("{GOOD}{verdict}{GOOD:#}: {title}\n{}\n", summary(report)));
    let rows = match report.kind {
        Kind::Minimize => cautions(report),
        _ => [
            multitest::tested(report),
            coverage(report),
            resources(report),
            cautions(report),
            seed(report),
        ]
        .concat(),
    };
    let rows: String =
        rows.iter().map(|(label, text)| screen.prose(label, &escape(&text.to_string()))).collect();
    if rows.is_empty() { top } else { format!("{top}\n{rows}") }
}

fn summary(report: &Report) -> Message {
    let (conclusion, statistics) = (&report.conclusion, &report.conclusion.statistics);
    let time = match (conclusion.stop, text::time(conclusion.elapsed)) {
        (Stop::Interrupted, time) => say!("{time}, until interrupted", time),
        (_, time) => time,
    };
    match (&report.kind, statistics.compared.cases) {
        (Kind::Minimize, 0) => {
            say!("It finishes on this input, but there is no answer to compare its own with.")
        }
        (Kind::Minimize, _) => say!("This input does not fail, so there is nothing to minimize."),
        (_, 0) => say!(
            "No crash and no limit passed in {cases:,} {cases|case|cases} ({time}). No answer was \
             checked.",
            cases = statistics.cases(),
            time
        ),
        (_, cases) if !conclusion.has_answers => say!(
            "The interactor accepted {cases:,} {cases|case|cases} ({time}), but what it passed on \
             for a checker was not judged.",
            cases,
            time
        ),
        (_, cases) => say!(
            "No disagreement in {cases:,} {cases|case|cases} ({time}). That is evidence, not a proof.",
            cases,
            time
        ),
    }
}

fn coverage(report: &Report) -> Vec<Row> {
    let (statistics, scale) = (&report.conclusion.statistics, &report.scale);
    let mut rows = Vec::new();
    if let Kind::Stress { saved: saved @ 1.., .. } = report.kind {
        let text =
            say!("{saved:,} {saved|case|cases} from the corpus came first, and passed", saved);
        rows.push((say!("Saved"), text));
    }
    let sizes_are_informative = coverage::sizes_are_informative(report);
    if let Some(sizes) = statistics.compared.sizes.as_ref().filter(|_| sizes_are_informative) {
        let label = if statistics.run_alone.cases > 0 { say!("Compared") } else { say!("Reached") };
        let (sizes, limit) = (text::sizes(scale, sizes), scale.sizes.end());
        let text = match scale.unit {
            SizeUnit::Side => say!("{sizes} (the limit is {limit})", sizes, limit),
            SizeUnit::Tokens => sizes,
        };
        rows.push((label, text));
    }
    let tally = |Tally { cases, sizes }: &Tally| {
        let sizes = text::sizes(scale, sizes.as_ref()?);
        Some(match sizes_are_informative {
            true => say!("{cases:,} {cases|case|cases} of {sizes}", cases, sizes),
            false => say!("{cases:,} {cases|case|cases}", cases),
        })
    };
    if let Some(cases) = tally(&statistics.run_alone) {
        rows.push((say!("Only run"), say!("{cases}, for time, memory and crashes", cases)));
    }
    if let cases @ 1.. = statistics.not_allowed.cases {
        let text = say!("{cases:,} {cases|case|cases}, by an `assert` in the reference", cases);
        rows.push((say!("Ruled out"), text));
    }
    rows.extend(tally(&report.sanitized).map(|cases| (say!("Sanitized"), cases)));
    if let Kind::Exhaustive { finished, shard } = &report.kind {
        let every = match (*shard, finished.as_ref().map(|sizes| text::sizes(scale, sizes))) {
            (_, None) => say!("no size in full"),
            (Shard::WHOLE, Some(sizes)) => say!("every input of {sizes}", sizes),
            (shard, Some(sizes)) => {
                say!(
                    "shard {shard}'s share of the inputs of {sizes}",
                    shard = shard.to_string(),
                    sizes
                )
            }
        };
        rows.push((say!("Finished"), every));
    }
    let missed = Vec::from_iter(
        coverage::size_parameters(report).iter().flat_map(SizeParameterRange::missed),
    );
    rows.extend((!missed.is_empty()).then(|| (say!("Never"), Message::joined(", ", missed))));
    rows.extend(report.unreached.as_ref().and_then(unreached));
    if report.built_in.is_some() {
        let peaks = coverage::extremes(report).map(|(fact, peak)| format!("{}={peak}", fact.name));
        rows.push((say!("Events"), events(report)));
        rows.push((say!("Extremes"), Message::joined(", ", peaks)));
    }
    rows
}

fn events(report: &Report) -> Message {
    let (reached, missed) = coverage::events(report);
    let (reached, all, missed) = (reached.len(), reached.len() + missed.len(), missed.join(", "));
    match reached == all {
        true => say!("{reached} of {all} rule events", reached, all),
        false => {
            say!("{reached} of {all} rule events; not reached: {missed}", reached, all, missed)
        }
    }
}

fn unreached(Unreached { lines, cases }: &Unreached) -> Option<Row> {
    let spans = lines.chunk_by(|a, b| a + 1 == *b).map(|span| match span {
        [first, .., last] => format!("{first}-{last}"),
        _ => span[0].to_string(),
    });
    let text = say!(
        "{count|line|lines} {lines}, in the {cases:,} small {cases|case|cases} whose path was recorded",
        count = lines.len(),
        lines = Message::joined(", ", spans),
        cases
    );
    (!lines.is_empty()).then(|| (say!("Not run"), text))
}

fn resources(report: &Report) -> Vec<Row> {
    let Some(limits) = report.limits else { return Vec::new() };
    let statistics = &report.conclusion.statistics;
    let (slowest, size) = (
        text::time(statistics.slowest_test.0),
        text::size(&report.scale, statistics.slowest_test.1),
    );
    let limit = text::time(limits.time);
    let time = match coverage::sizes_are_informative(report) {
        true => say!("{slowest}, at {size} (the limit is {limit})", slowest, size, limit),
        false => say!("{slowest} (the limit is {limit})", slowest, limit),
    };
    let memory = match (statistics.peak_memory, megabytes(limits.memory)) {
        (0, limit) => say!("unknown (the limit is {limit})", limit),
        (peak, limit) => {
            say!("{peak} at its peak (the limit is {limit})", peak = megabytes(peak), limit)
        }
    };
    vec![(say!("Slowest"), time), (say!("Memory"), memory)]
}

/// Reasons why a judge might not agree after all.
pub(super) fn cautions(report: &Report) -> Vec<Row> {
    let (conclusion, statistics) = (&report.conclusion, &report.conclusion.statistics);
    let mut rows = Vec::from_iter(report.refusal.iter().map(|why| (say!("Warning"), why.clone())));
    if let Some(limits) = report.limits {
        let shares = [
            (
                statistics.slowest_test.0.div_duration_f64(limits.time),
                say!("It used over 80% of the time limit, so it may exceed that on a judge."),
            ),
            (
                statistics.peak_memory as f64 / limits.memory as f64,
                say!("It used over 80% of the memory limit, so it may exceed that on a judge."),
            ),
        ];
        // A JVM's peak may pass its limit, which is on the heap alone.
        let close = shares.into_iter().filter(|(share, _)| (CLOSE_TO_LIMIT..=1.0).contains(share));
        rows.extend(close.map(|(_, warning)| (say!("Warning"), warning)));
        let caveat = report.built_in.and_then(|built_in| {
            match built_in.info.caveat? {
            Caveat::NoExtraTime => (statistics.slowest_test.0 > built_in.info.time_limit).then(|| {
                let limit = text::time(built_in.info.time_limit);
                say!(
                    "The judge allowed {limit} in every language, so this may be too slow there.",
                    limit
                )
            }),
            Caveat::Unconfirmed => Some(say!("This problem's limits are unconfirmed.")),
        }
        });
        rows.extend(caveat.map(|caveat| (say!("Note"), caveat)));
    }
    if let (Outputs::Same(answer), 2..) = (&statistics.outputs, statistics.compared.cases) {
        let text = say!(
            "The answer was {answer} on every case, so they may all have missed the point.",
            answer = excerpt(answer.trim())
        );
        rows.push((say!("Warning"), text));
    }
    rows.extend(report.older_cases().map(|text| (say!("Note"), text)));
    if matches!(report.kind, Kind::Stress { .. })
        && conclusion.stop == Stop::Budget
        && statistics.cases() < FEW_CASES
    {
        let advice = say!(
            "So few cases may not have included the hardest ones. Give it more --time or --cases."
        );
        rows.push((say!("Note"), advice));
    }
    rows
}

fn seed(report: &Report) -> Vec<Row> {
    Vec::from_iter(
        matches!(report.kind, Kind::Stress { .. })
            .then(|| (say!("Seed"), say!("{seed}", seed = report.seed))),
    )
}
