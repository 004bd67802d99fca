//! A fix, and what the failures have in common, in words and in JSON.

use std::fs;

use serde_json::{Value, json};

use super::patch::Hunk;
use super::text;
use crate::diagnose::repair::Fix;
use crate::diagnose::{FailureCondition, Predicate, Quantifier, RightSide};
use crate::engine::text::verbatim;
use crate::i18n::{Message, say};
use crate::pipeline::Report;

/// The lines of the edited `source` that differ, each after its number. Indentation is kept where it
/// is what has changed, or where there are several lines.
pub(super) fn quotation(report: &Report, source: &str) -> String {
    let Hunk { line, old, new } =
        Hunk::between(report.source.as_ref().map_or("", |it| &it.0), source);
    let indentation = |line: &&str| line.len() - line.trim_start().len();
    let is_reindented =
        old.first().zip(new.first()).is_some_and(|(a, b)| a != b && a.trim() == b.trim());
    if new.iter().all(|it| it.trim().is_empty()) {
        let last = line + old.len().max(1) - 1;
        return match last == line {
            true => say!("delete line {line}", line),
            false => say!("delete lines {line}-{last}", line, last),
        }
        .to_string();
    } else if is_reindented {
        let (last, is_deeper) = (line + new.len() - 1, indentation(&new[0]) > indentation(&old[0]));
        let lines = if last == line { line.to_string() } else { format!("{line}-{last}") };
        let spaces = indentation(&new[0]).abs_diff(indentation(&old[0]));
        return match is_deeper {
            true => say!("indent line {lines} by {spaces} more", lines, spaces),
            false => say!("indent line {lines} by {spaces} less", lines, spaces),
        }
        .to_string();
    }
    let margin = new.iter().filter(|it| !it.trim().is_empty()).map(indentation).min().unwrap_or(0);
    let sign = if old.is_empty() { '+' } else { '|' };
    let quoted = |(number, text): (usize, &&str)| {
        format!(
            "{number} {sign} {}",
            text.get(margin..).unwrap_or_default().trim_end().replace('\t', "    ")
        )
    };
    Vec::from_iter((line..).zip(&new).map(quoted)).join("\n")
}

pub(super) fn evidence(report: &Report, &Fix { cases, up_to, .. }: &Fix) -> Message {
    match up_to {
        None => say!(
            "With this change, it agrees on {cases:,} new {cases|case|cases}, up to the limits.",
            cases
        ),
        Some(size) => say!(
            "With this change, it agrees on {cases:,} new {cases|case|cases}, up to {size}.",
            cases,
            size = text::size(&report.scale, size)
        ),
    }
}

pub(super) fn json(report: &Report) -> Option<Value> {
    let (fix, (source, path)) = (report.fix.as_ref()?, report.source.as_ref()?);
    let file = fs::read(path).unwrap_or_default();
    let patch = Hunk::between(source, &fix.source)
        .unified(&path.to_string_lossy(), &String::from_utf8_lossy(&file));
    Some(json!({"patch": patch, "cases": fix.cases}))
}

pub(super) fn condition(
    FailureCondition { predicate, failing, passing }: &FailureCondition,
) -> Message {
    let condition = match predicate {
        Predicate::Relation(quantifier, name, sign, operand) => {
            let relation = match operand {
                RightSide::Number(number) => format!("{name} {sign} {number}"),
                RightSide::Name(other) => format!("{name} {sign} {other}"),
            };
            match quantifier {
                Quantifier::One => verbatim(&relation),
                Quantifier::Every => say!("every {relation}", relation),
                Quantifier::Some => say!("some {relation}", relation),
            }
        }
        Predicate::Parity(name, 0) => say!("{name} is even", name),
        Predicate::Parity(name, _) => say!("{name} is odd", name),
        Predicate::AllEqual(name) => say!("all {name} are equal", name),
        Predicate::HasRepeat(name) => say!("two {name} are equal", name),
    };
    say!(
        "Wrong in all {failing:,} new cases where {condition}, and in 0 of {passing:,} others.",
        failing,
        condition,
        passing
    )
}
