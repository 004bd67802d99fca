//! The built-in problems, their known mistakes and their rule events.

use banrye_reference::Fact;
use serde_json::json;

use super::screen::{Screen, wrap};
use super::text::{self, BOLD};
use crate::kit::entry::{Caveat, Entry};
use crate::lang::Message;

pub(crate) fn table(entries: &[&Entry]) -> String {
    let row = |entry: &&Entry| {
        let (name, sheet) = (entry.model.name, &entry.sheet);
        format!(
            "{name:7}  {:28}  {:8}  {}\n",
            sheet.slug,
            entry.reference.mistakes.len(),
            sheet.korean_title
        )
    };
    let header = format!("{BOLD}problem  {:28}  mistakes  title{BOLD:#}\n", "slug");
    header + &entries.iter().map(row).collect::<String>()
}

pub(crate) fn details(Entry { model, sheet, reference, .. }: &Entry, screen: Screen) -> String {
    let caveat = match sheet.caveat {
        Some(Caveat::NoExtraTime) => " (the judge gave slower languages no extra time)",
        Some(Caveat::Unconfirmed) => " (unconfirmed)",
        None => "",
    };
    let section = |title, items: &mut dyn Iterator<Item = (&str, &Message)>| {
        let item = |(name, summary)| {
            let summary = wrap(&format!("      {summary}"), screen.width(), "      ");
            format!("  {name}\n{summary}\n")
        };
        format!("\n{BOLD}{title}{BOLD:#}\n{}", items.map(item).collect::<String>())
    };
    let facts = |facts: &'static [Fact]| facts.iter().map(|fact| (fact.name, &fact.summary));
    [
        format!(
            "{BOLD}{} {}{BOLD:#} ({}, {})\n",
            model.name, sheet.korean_title, sheet.title, sheet.slug
        ),
        format!("Limits: {}, {} MB{caveat}\n", text::time(sheet.time_limit), sheet.memory_limit_mb),
        section(
            "Known mistakes, for --mistake",
            &mut reference.mistakes.iter().map(|m| (m.name, &m.summary)),
        ),
        section("Rule events", &mut facts(reference.events)),
        section("Extremes", &mut facts(reference.quantities)),
    ]
    .concat()
}

pub(crate) fn json(Entry { model, sheet, reference, .. }: &Entry) -> String {
    let facts = |facts: &[Fact]| -> Vec<_> {
        facts
            .iter()
            .map(|fact| json!({"name": fact.name, "summary": fact.summary.english()}))
            .collect()
    };
    let mistakes = reference
        .mistakes
        .iter()
        .map(|m| json!({"name": m.name, "summary": m.summary.english(), "rule": m.rule.english()}));
    let line = json!({
        "problem": model.name,
        "slug": sheet.slug,
        "title": sheet.title,
        "korean_title": sheet.korean_title,
        "sizes": [model.sizes.start(), model.sizes.end()],
        "time_limit_seconds": sheet.time_limit.as_secs_f64(),
        "memory_limit_bytes": sheet.memory_limit_mb << 20,
        "mistakes": mistakes.collect::<Vec<_>>(),
        "events": facts(reference.events),
        "extremes": facts(reference.quantities),
    });
    format!("{line}\n")
}
