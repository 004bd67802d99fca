//! An honest account of a run that found nothing, and the table of a run over many problems.

use banrye_reference::Fact;

use super::text::{self, BAD, BOLD, GOOD, count, escape, labelled, megabytes, shorten, wrap};
use super::{Kind, Report, failure};
use crate::engine::outcome::Stop;
use crate::engine::verdict::Verdict;
use crate::kit::entry::Caveat;

/// The stored cases, the extremes among them, are all within this many of a run's start.
const FEW_CASES: u64 = 250;
const SANITIZER_LINES: usize = 8;

pub(crate) fn account(report: &Report) -> String {
    let (outcome, subject) = (&report.outcome, escape(&report.subject));
    let coverage = &outcome.coverage;
    let mut out = format!("{GOOD}agree{GOOD:#}: {subject} on {}\n", escape(&report.heading));
    if let Kind::Minimize = report.kind {
        return out + "This input does not fail, so there is nothing to minimize.\n";
    }
    let interrupted = if outcome.stop == Stop::Interrupted { ", until interrupted" } else { "" };
    let (cases, time) = (count(coverage.cases, "case"), text::time(outcome.elapsed));
    out += &format!(
        "No disagreement in {cases} ({time}{interrupted}). That is evidence, not a proof.\n\n"
    );

    if let Kind::Stress { saved: saved @ 1.., .. } = report.kind
        && coverage.cases > saved as u64
    {
        out += &labelled(
            "Saved",
            &format!("{} from the corpus came first, and passed", count(saved as u64, "case")),
        );
    }
    if let Some(sizes) = &coverage.sizes {
        let limit =
            report.entry.map(|entry| format!(" (the limit is {})", entry.model.sizes.end()));
        out += &labelled("Reached", &(report.sizes(sizes) + &limit.unwrap_or_default()));
    }
    if let Kind::Exhaustive { finished } = &report.kind {
        let every =
            finished.as_ref().map(|sizes| format!("every input of {}", report.sizes(sizes)));
        out += &labelled("Finished", &every.unwrap_or("no size in full".to_owned()));
    }
    if report.entry.is_some() {
        let (reached, missed) = events(report);
        let mut line = format!("{} of {} rule events", reached.len(), reached.len() + missed.len());
        if !missed.is_empty() {
            line += &format!("; not reached: {}", missed.join(", "));
        }
        out += &labelled("Events", &wrap(&line));
        let peaks: Vec<_> =
            extremes(report).map(|(fact, peak)| format!("{}={peak}", fact.name)).collect();
        out += &labelled("Extremes", &wrap(&peaks.join(", ")));
    }
    out += &resources(report);
    if let Some(found) = failure::sanitizer(report) {
        let risk = "The answers were right in this build, but a judge's may crash or differ.";
        out += &labelled("Sanitizer", &format!("{}\n{risk}", shorten(&found, SANITIZER_LINES)));
    }
    if matches!(report.kind, Kind::Stress { .. })
        && outcome.stop == Stop::Budget
        && coverage.cases < FEW_CASES
    {
        out += &labelled(
            "Note",
            &wrap(
                "So few cases may not have included the hardest ones. Give it more --time or --cases.",
            ),
        );
    }
    if let Kind::Stress { .. } = report.kind {
        out += &labelled("Seed", &report.seed.to_string());
    }
    out
}

fn resources(report: &Report) -> String {
    let Some(limits) = report.limits else { return String::new() };
    let coverage = &report.outcome.coverage;
    let (slowest, size) = coverage.slowest;
    let time = format!(
        "{}, at {} (the limit is {})",
        text::time(slowest),
        report.size(size),
        text::time(limits.time)
    );
    let peak = if coverage.peak_memory == 0 {
        "unknown".to_owned()
    } else {
        megabytes(coverage.peak_memory)
    };
    let memory = format!("{peak} at its peak (the limit is {})", megabytes(limits.memory));
    let caveat = report.entry.and_then(|entry| match entry.sheet.caveat? {
        Caveat::NoExtraTime => (slowest > entry.sheet.time_limit).then(|| {
            let limit = text::time(entry.sheet.time_limit);
            format!("The judge allowed {limit} in every language, so this may be too slow there.")
        }),
        Caveat::Unconfirmed => Some("This problem's limits are unconfirmed.".to_owned()),
    });
    let caveat = caveat.map(|caveat| labelled("Note", &wrap(&caveat))).unwrap_or_default();
    labelled("Slowest", &time) + &labelled("Memory", &memory) + &caveat
}

/// The names of the rule events that the run reached, and of those that it did not.
pub(super) fn events(report: &Report) -> (Vec<&'static str>, Vec<&'static str>) {
    let all = report.entry.map_or(&[][..], |entry| entry.reference.events);
    let those = |happened| {
        let numbered = all.iter().enumerate();
        numbered
            .filter(|&(i, _)| report.outcome.coverage.facts.happened(i) == happened)
            .map(|(_, fact)| fact.name)
            .collect()
    };
    (those(true), those(false))
}

pub(super) fn extremes(report: &Report) -> impl Iterator<Item = (&'static Fact, u32)> {
    let quantities = report.entry.into_iter().flat_map(|entry| entry.reference.quantities);
    quantities.zip(report.outcome.coverage.facts.peaks)
}

pub(crate) fn table_header() -> String {
    format!("{BOLD}problem  {:28}  verdict            cases  sizes    events{BOLD:#}\n", "slug")
}

pub(crate) fn table_row(report: &Report) -> String {
    let (verdict, coverage) = (report.outcome.verdict(), &report.outcome.coverage);
    let style = if verdict == Verdict::Agree { GOOD } else { BAD };
    let sizes = coverage.sizes.as_ref().map(|sizes| format!("{}-{}", sizes.start(), sizes.end()));
    let (reached, missed) = events(report);
    let not_reached =
        if missed.is_empty() { String::new() } else { format!(" (not {})", missed.join(", ")) };
    format!(
        "{:7}  {:28}  {style}{:13}{style:#}  {:>9}  {:7}  {}/{}{not_reached}\n",
        report.problem,
        report.entry.map_or("", |entry| entry.sheet.slug),
        verdict.name(),
        indicatif::HumanCount(coverage.cases).to_string(),
        sizes.unwrap_or_default(),
        reached.len(),
        reached.len() + missed.len(),
    )
}
