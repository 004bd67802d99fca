//! The table of a run over many problems.

use super::reached::events;
use super::text::{BAD, BOLD, GOOD};
use crate::engine::verdict::Verdict;
use crate::pipeline::Report;

pub(crate) fn header() -> String {
    format!("{BOLD}problem  {:28}  verdict            cases  sizes   events{BOLD:#}\n", "slug")
}

pub(crate) fn row(report: &Report) -> String {
    let (verdict, compared) = (report.conclusion.verdict(), &report.conclusion.coverage.compared);
    let style = if verdict == Verdict::Agree { GOOD } else { BAD };
    let sizes = compared.sizes.as_ref().map(|sizes| format!("{}-{}", sizes.start(), sizes.end()));
    let (reached, missed) = events(report);
    let not_reached =
        if missed.is_empty() { String::new() } else { format!(" (not {})", missed.join(", ")) };
    format!(
        "{:7}  {:28}  {style}{:13}{style:#}  {:>9}  {:6}  {}/{}{not_reached}\n",
        report.problem,
        report.rules.map_or("", |entry| entry.sheet.slug),
        verdict.name(),
        indicatif::HumanCount(compared.cases).to_string(),
        sizes.unwrap_or_default(),
        reached.len(),
        reached.len() + missed.len(),
    )
}
