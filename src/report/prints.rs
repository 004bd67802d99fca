//! The user's own debug prints: beside the right game on request, and otherwise a note that there
//! are some.

use serde_json::{Value, json};
use textwrap::core::display_width;

use super::explain::{self, GUTTER, OutputTarget, Playback, StepSelection};
use super::screen::{Screen, wrap};
use super::text::BOLD;
use super::window::{self, TextBox};
use super::{Labelled, details, labelled};
use crate::engine::comparison::Severity;
use crate::engine::text::answer_part;
use crate::engine::verdict::Trial;
use crate::i18n::{Message, say};
use crate::pipeline::{PrintedBy, Prints, Report};
use crate::runner;

/// What a terminal shows of each stream.
const TEXT_BOX: TextBox = TextBox { lines: 200, columns: 400 };
/// The columns that a game needs beside the prints, and the most that it takes there.
const NARROWEST_GAME: usize = 40;
const WIDEST_GAME: usize = 64;
/// Stands before each printed line.
const PREFIX: &str = "| ";
/// How each runtime starts its report of an uncaught error.
const STACK_TRACES: [&str; 5] =
    ["Traceback (most", "Exception in thread", "terminate called", "thread 'main'", "panic: "];

/// A note that there are prints to see, if they were not asked for.
pub(super) fn offer(report: &Report) -> Option<Labelled> {
    let lines = extra_lines(&report.finding().filter(|_| report.prints.is_none())?.failure.trial);
    let offer = match report.built_in {
        _ if lines == 0 => return None,
        Some(_) => say!(
            "It printed {lines:,} {lines|line|lines} more than an answer has. Add --show-prints to \
             see its prints beside the right game.",
            lines
        ),
        None => say!(
            "It printed {lines:,} {lines|line|lines} more than the answer has. Add --show-prints \
             to see its prints.",
            lines
        ),
    };
    Some(labelled(say!("Prints"), offer))
}

/// Counts the lines before the answer, and those on standard error that are not a runtime's.
fn extra_lines(trial: &Trial) -> usize {
    let (stdout, stderr) = (&trial.run.stdout, &trial.run.stderr);
    let is_layout = details::difference(trial).is_some_and(|it| it.severity == Severity::Layout);
    let answer = trial.expected_text().filter(|_| !is_layout && trial.run.dialogue.is_none());
    let answer = answer.map_or(&**stdout, |expected| answer_part(stdout, expected));
    let trace = runner::exception(stderr)
        .map(|_| STACK_TRACES.iter().filter_map(|start| stderr.find(start)).min().unwrap_or(0));
    let extra = [&stdout[..stdout.len() - answer.len()], &stderr[..trace.unwrap_or(stderr.len())]];
    extra.iter().filter(|text| !text.trim().is_empty()).map(|text| text.lines().count()).sum()
}

/// Each stream that is not empty, with its name. Not escaped.
pub(super) fn streams(Prints { stdout, stderr, .. }: &Prints) -> Vec<(Message, &str)> {
    let is_long = stderr.len() > runner::STDERR_KEPT / 2;
    let name =
        if is_long { say!("Standard error (the last 64 KB)") } else { say!("Standard error") };
    let mut streams = vec![(name, &**stderr), (say!("Standard output"), &**stdout)];
    streams.retain(|(_, text)| !text.trim().is_empty());
    streams
}

pub(super) fn remark(prints: &Prints) -> Option<Message> {
    Some(match prints.build {
        PrintedBy::OffJudge => {
            say!(
                "These come from a build that runs as on your machine, so the prints that the source \
             hides from a judge are among them."
            )
        }
        PrintedBy::JudgedInstead => {
            say!(
                "The prints that the source hides from a judge are left out: with them it does not \
             build, or does not behave in the same way."
            )
        }
        PrintedBy::Judged if streams(prints).is_empty() => say!("It printed nothing on this case."),
        PrintedBy::Judged => return None,
    })
}

/// For a terminal. Empty if there is nothing to say.
pub(super) fn rows(report: &Report, screen: Screen) -> String {
    let (Some(prints), Some(input)) = (&report.prints, report.failing_test()) else {
        let offer = offer(report).map(|(label, text)| format!("\n{}", screen.prose(label, &text)));
        return offer.unwrap_or_default();
    };
    let steps = StepSelection::Folded(OutputTarget::Terminal);
    let play = |reference| Playback::record(reference, input, &steps).ok();
    let playback = report.built_in.and_then(|built_in| play(built_in.reference));
    let game = |playback, columns| {
        format!(
            "{BOLD}{}{BOLD:#}\n{}",
            say!("The right game"),
            explain::terminal(playback, columns)
        )
    };
    let own = own_lines(prints);
    let widest = own.iter().map(|line| display_width(line)).max().unwrap_or(0);
    let spare = screen.data_width().saturating_sub(widest + GUTTER);
    let shown = match &playback {
        Some(playback) if own.is_empty() => game(playback, screen.width()),
        Some(playback) if spare >= NARROWEST_GAME => {
            let game = game(playback, spare.min(WIDEST_GAME)).lines().map(String::from).collect();
            explain::beside(&[game, own]).join("\n") + "\n"
        }
        Some(playback) => format!("{}\n{}\n", game(playback, screen.width()), own.join("\n")),
        None => own.iter().flat_map(|line| [line, "\n"]).collect(),
    };
    let remark = remark(prints).map(|remark| wrap(&remark.to_string(), screen.width(), "") + "\n");
    [remark.unwrap_or_default(), shown]
        .iter()
        .filter(|it| !it.is_empty())
        .map(|it| format!("\n{it}"))
        .collect()
}

/// Escaped and prefixed, so that no print can pass for a part of the report.
fn own_lines(prints: &Prints) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, text) in streams(prints) {
        lines.extend((!lines.is_empty()).then(String::new));
        lines.push(format!("{BOLD}{name}{BOLD:#}"));
        let prefixed = |line| format!("{PREFIX}{}", expand_tabs(line)).trim_end().to_owned();
        lines.extend(window::ends(text, TEXT_BOX).lines().map(prefixed));
    }
    lines
}

/// People line up their boards with tabs, and a column does not start at a terminal's tab stop.
fn expand_tabs(line: &str) -> String {
    let mut parts = line.split('\t');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |line, part| {
        let gap = " ".repeat(8 - display_width(&line) % 8);
        line + &gap + part
    })
}

pub(super) fn json(report: &Report) -> Value {
    const MOST_BYTES: usize = 1 << 20;
    let prints = report.prints.as_ref().map(|Prints { stdout, stderr, build }| {
        let kept = stdout.floor_char_boundary(MOST_BYTES);
        json!({
            "stdout": &stdout[..kept],
            "bytes_cut": stdout.len() - kept,
            "stderr": stderr,
            "off_judge": *build == PrintedBy::OffJudge,
        })
    });
    prints.into()
}
