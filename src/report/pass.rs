//! An honest account of a run that found nothing.

use super::reached::{self, Leading};
use super::screen::Screen;
use super::text::{self, GOOD, count, escape, megabytes};
use super::{Labelled, details};
use crate::engine::conclusion::Stop;
use crate::engine::coverage::Tally;
use crate::engine::inputs::SizeUnit;
use crate::engine::shard::Shard;
use crate::kit::entry::Caveat;
use crate::pipeline::{Kind, Report};
use crate::runner::ComplaintKind;

/// The stored cases, the extremes among them, are all within this many of a run's start.
const FEW_CASES: u64 = 250;
/// A pass that uses more than this part of a limit may well fail on a judge's machine.
const CLOSE_TO_LIMIT: f64 = 0.8;

pub(crate) fn account(report: &Report, screen: Screen) -> String {
    let (subject, heading) = (escape(&report.subject), escape(&report.heading));
    let top =
        screen.fit(&format!("{GOOD}agree{GOOD:#}: {subject} on {heading}\n{}\n", summary(report)));
    let rows = match report.kind {
        Kind::Minimize => cautions(report),
        _ => [coverage(report), resources(report), cautions(report), seed(report)].concat(),
    };
    let rows: String =
        rows.iter().map(|(label, text)| screen.prose(label, &escape(text))).collect();
    if rows.is_empty() { top } else { format!("{top}\n{rows}") }
}

fn summary(report: &Report) -> String {
    let (conclusion, coverage) = (&report.conclusion, &report.conclusion.coverage);
    let interrupted = if conclusion.stop == Stop::Interrupted { ", until interrupted" } else { "" };
    let time = format!("{}{interrupted}", text::time(conclusion.elapsed));
    match (&report.kind, coverage.compared.cases) {
        (Kind::Minimize, 0) => {
            "It finishes on this input, but there is no answer to compare its own with.".to_owned()
        }
        (Kind::Minimize, _) => {
            "This input does not fail, so there is nothing to minimize.".to_owned()
        }
        (_, 0) => format!(
            "No crash and no limit passed in {} ({time}). No answer was checked.",
            count(coverage.cases(), "case")
        ),
        (_, cases) => format!(
            "No disagreement in {} ({time}). That is evidence, not a proof.",
            count(cases, "case")
        ),
    }
}

fn coverage(report: &Report) -> Vec<Labelled> {
    let (coverage, scale) = (&report.conclusion.coverage, &report.scale);
    let mut rows = Vec::new();
    if let Kind::Stress { saved: saved @ 1.., .. } = report.kind {
        rows.push((
            "Saved",
            format!("{} from the corpus came first, and passed", count(saved, "case")),
        ));
    }
    if let Some(sizes) = &coverage.compared.sizes {
        let limit = (scale.unit == SizeUnit::Side)
            .then(|| format!(" (the limit is {})", scale.sizes.end()));
        let label = if coverage.run_alone.cases > 0 { "Compared" } else { "Reached" };
        rows.push((label, text::sizes(scale, sizes) + &limit.unwrap_or_default()));
    }
    let tally = |Tally { cases, sizes }: &Tally| {
        Some(format!("{} of {}", count(*cases, "case"), text::sizes(scale, sizes.as_ref()?)))
    };
    rows.extend(
        tally(&coverage.run_alone)
            .map(|cases| ("Only run", cases + ", for time, memory and crashes")),
    );
    rows.extend(tally(&report.sanitized).map(|cases| ("Sanitized", cases)));
    if let Kind::Exhaustive { finished, shard } = &report.kind {
        let every = finished.as_ref().map(|sizes| match (*shard, text::sizes(scale, sizes)) {
            (Shard::WHOLE, sizes) => format!("every input of {sizes}"),
            (shard, sizes) => format!("shard {shard}'s share of the inputs of {sizes}"),
        });
        rows.push(("Finished", every.unwrap_or("no size in full".to_owned())));
    }
    rows.extend(first_line(&reached::leading(report)));
    if report.rules.is_some() {
        let (reached, missed) = reached::events(report);
        let mut line = format!("{} of {} rule events", reached.len(), reached.len() + missed.len());
        if !missed.is_empty() {
            line += &format!("; not reached: {}", missed.join(", "));
        }
        let peaks: Vec<_> =
            reached::extremes(report).map(|(fact, peak)| format!("{}={peak}", fact.name)).collect();
        rows.extend([("Events", line), ("Extremes", peaks.join(", "))]);
    }
    rows
}

/// A generator that stops short of the limits hides every bug that needs them.
fn first_line(leading: &[Leading<'_>]) -> Vec<Labelled> {
    let went = |Leading { name, went, .. }: &Leading| match (went.start(), went.end()) {
        (low, high) if low == high => format!("{name} was always {low}"),
        (low, high) => format!("{name} went from {low} to {high}"),
    };
    let mut missed = leading.iter().flat_map(Leading::missed).collect::<Vec<_>>().join(", ");
    if leading.iter().any(|number| number.allowed.is_none()) {
        missed += "; see whether the statement allows more";
    }
    let rows =
        [("Line 1", leading.iter().map(went).collect::<Vec<_>>().join(", ")), ("Never", missed)];
    rows.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}

fn resources(report: &Report) -> Vec<Labelled> {
    let Some(limits) = report.limits else { return Vec::new() };
    let coverage = &report.conclusion.coverage;
    let (slowest, size) =
        (text::time(coverage.slowest.0), text::size(&report.scale, coverage.slowest.1));
    let peak = if coverage.peak_memory == 0 {
        "unknown".to_owned()
    } else {
        megabytes(coverage.peak_memory)
    };
    vec![
        ("Slowest", format!("{slowest}, at {size} (the limit is {})", text::time(limits.time))),
        ("Memory", format!("{peak} at its peak (the limit is {})", megabytes(limits.memory))),
    ]
}

/// Reasons why a judge might not agree after all.
pub(super) fn cautions(report: &Report) -> Vec<Labelled> {
    let (conclusion, coverage) = (&report.conclusion, &report.conclusion.coverage);
    let mut rows = Vec::new();
    if let Some(limits) = report.limits {
        let shares = [
            ("time", coverage.slowest.0.div_duration_f64(limits.time)),
            ("memory", coverage.peak_memory as f64 / limits.memory as f64),
        ];
        // A JVM's peak may pass its limit, which is on the heap alone.
        for (what, _) in shares.iter().filter(|(_, share)| (CLOSE_TO_LIMIT..=1.0).contains(share)) {
            rows.push((
                "Warning",
                format!(
                    "It came within a fifth of the {what} limit, so it may pass that on a judge."
                ),
            ));
        }
        let caveat = report.rules.and_then(|entry| match entry.sheet.caveat? {
            Caveat::NoExtraTime => (coverage.slowest.0 > entry.sheet.time_limit).then(|| {
                let limit = text::time(entry.sheet.time_limit);
                format!(
                    "The judge allowed {limit} in every language, so this may be too slow there."
                )
            }),
            Caveat::Unconfirmed => Some("This problem's limits are unconfirmed.".to_owned()),
        });
        rows.extend(caveat.map(|caveat| ("Note", caveat)));
    }
    if let Some((found, complaint)) = details::sanitizer(report).zip(report.sanitizer.as_ref()) {
        let risk = match complaint.kind {
            ComplaintKind::SignedOverflow => {
                "Unless that is meant, as in a hash, the answer to such a case may be wrong."
            }
            _ => "The answers were right in this build, but a judge's may crash or differ.",
        };
        rows.push(("Sanitizer", format!("{found}\n{risk}")));
    }
    if matches!(report.kind, Kind::Stress { .. })
        && conclusion.stop == Stop::Budget
        && coverage.cases() < FEW_CASES
    {
        let advice =
            "So few cases may not have included the hardest ones. Give it more --time or --cases.";
        rows.push(("Note", advice.to_owned()));
    }
    rows
}

fn seed(report: &Report) -> Vec<Labelled> {
    Vec::from_iter(
        matches!(report.kind, Kind::Stress { .. }).then(|| ("Seed", report.seed.to_string())),
    )
}
