//! The places in the user's source that are worth a look, and why.

use serde_json::{Value, json};

use super::screen::Screen;
use super::text::{BOLD, escape};
use super::window::{self, TextBox};
use super::{Labelled, fix};
use crate::diagnose::{Place, Reason, Suspect};
use crate::i18n::{Message, say};
use crate::pipeline::Report;

/// The most lines of an edit that a terminal shows.
const EDIT_LINES: usize = 8;

/// Not escaped, though it may hold names from the source.
fn reason(report: &Report, reason: &Reason) -> Message {
    match reason {
        Reason::Crashes => say!("It crashes on this line."),
        Reason::Throws => say!("An exception is thrown on this line."),
        Reason::ThrowsFirst => say!("An earlier exception, thrown here, led to that one."),
        Reason::RunsOutOfMemory => say!("Memory runs out on this line."),
        Reason::Sanitizers => say!("The sanitizers stop it on this line."),
        Reason::Calls { line } => say!("This call leads to line {line}.", line),
        Reason::Exits { status } => {
            say!("This line ends the program with status {status}.", status)
        }
        Reason::NestsTooDeep => {
            say!("This recursive call nests too deep: it never ends, or needs more stack.")
        }
        &Reason::Stuck { rounds, reads_input: false } => say!(
            "It seems stuck in this loop, which went round at least {rounds:,} times without ending.",
            rounds = roughly(rounds)
        ),
        &Reason::Stuck { rounds, reads_input: true } => say!(
            "It seems stuck in this loop, which went round at least {rounds:,} times without ending. \
             The loop reads input, so it may be waiting for more than there is.",
            rounds = roughly(rounds)
        ),
        &Reason::SlowLoop { rounds } => say!(
            "The time goes into this loop, which had gone round at least {rounds:,} times when a \
             short run was stopped.",
            rounds = roughly(rounds)
        ),
        &Reason::StillLooping { rounds } => say!(
            "It was still in this loop, after at least {rounds:,} rounds, when a short run was stopped.",
            rounds = roughly(rounds)
        ),
        Reason::BusiestLoop => say!("This loop went round most often in a short run."),
        Reason::SlowRecursion => say!("The time goes into the recursion through this call."),
        Reason::SlowLine => say!("The time goes into this line."),
        Reason::Waits => say!("It sleeps or waits on this line."),
        Reason::Fixed => Message::joined("", report.fix.iter().map(|it| fix::evidence(report, it))),
        Reason::MendsSome { mended, failing, passing, .. } => say!(
            "An edit here mends {mended} of {failing} failing cases and spoils none of {passing} \
             others. It is not the whole fix.",
            mended,
            failing,
            passing
        ),
        Reason::EditsMend => {
            say!("Edits of this line mend some failing cases. None was a whole fix.")
        }
        Reason::WritesWrongValue => say!(
            "This line last changed a value that differs. The fault may be in what leads up to it."
        ),
    }
}

/// The edit that goes with a suspect, under its label.
fn edit(report: &Report, suspect: &Suspect) -> Option<Labelled> {
    match &suspect.reason {
        Reason::Fixed => Some((say!("Fix"), fix::quotation(report, &report.fix.as_ref()?.source))),
        Reason::MendsSome { source, .. } => Some((say!("Try"), fix::quotation(report, source))),
        _ => None,
    }
}

fn condition(report: &Report) -> Option<Labelled> {
    report.condition.as_ref().map(|it| (say!("Pattern"), fix::condition(it).to_string()))
}

/// Rounded down to one digit, as the rest differs from run to run.
fn roughly(number: u64) -> u64 {
    let unit = 10_u64.pow(number.max(1).ilog10());
    number / unit * unit
}

/// "gravity(), lines 65-78".
fn heading(Suspect { place: Place { line, function, lines, .. }, reason }: &Suspect) -> Message {
    let (first, last) =
        if *reason == Reason::Fixed { (line, line) } else { (lines.start(), lines.end()) };
    match function {
        Some(function) if first < last => {
            say!("{function}(), lines {first}-{last}", function, first, last)
        }
        Some(function) => say!("{function}(), line {line}", function, line),
        None if first < last => say!("lines {first}-{last}", first, last),
        None => say!("line {line}", line),
    }
}

fn quotation(Place { line, text, .. }: &Place) -> String {
    format!("{line} | {}", text.replace('\t', " "))
}

/// Beside a fix, only the line of a crash is worth the reader's time.
fn labelled(report: &Report) -> impl Iterator<Item = (Message, &Suspect)> {
    let is_ranked =
        |it: &Suspect| matches!(it.reason, Reason::EditsMend | Reason::MendsSome { .. });
    let shown = report.suspects.iter().filter(move |it| report.fix.is_none() || !is_ranked(it));
    std::iter::once(say!("Look at")).chain(std::iter::repeat(say!("Then at"))).zip(shown)
}

/// For a terminal. Empty if there is no suspect.
pub(super) fn rows(report: &Report, screen: Screen) -> String {
    let text_box = TextBox { lines: 1, columns: screen.data_width_beside_label() };
    let rows = labelled(report).map(|(label, suspect)| {
        let edit = edit(report, suspect).map(|(label, lines)| {
            screen.row(label, &window::ends(&lines, TextBox { lines: EDIT_LINES, ..text_box }))
        });
        screen.prose(label, &format!("{BOLD}{}{BOLD:#}", escape(&heading(suspect).to_string())))
            + &screen.row("", &window::ends(&quotation(&suspect.place), text_box))
            + &edit.unwrap_or_default()
            + &screen.prose("", &escape(&reason(report, &suspect.reason).to_string()))
    });
    let condition = condition(report).map(|(label, text)| screen.prose(label, &escape(&text)));
    let rows: String = rows.chain(condition).collect();
    if rows.is_empty() { rows } else { format!("\n{rows}") }
}

pub(super) fn for_page(report: &Report) -> impl Iterator<Item = Labelled> {
    let suspects = labelled(report).flat_map(|(label, suspect)| {
        let (place, why) = (&suspect.place, reason(report, &suspect.reason));
        let line = format!("{}\n{}", heading(suspect), quotation(place));
        match edit(report, suspect) {
            Some((edit_label, edit)) => vec![(label, line), (edit_label, format!("{edit}\n{why}"))],
            None => vec![(label, format!("{line}\n{why}"))],
        }
    });
    suspects.chain(condition(report))
}

pub(super) fn json(report: &Report) -> Value {
    let entries = report.suspects.iter().map(|Suspect { place, reason: why }| {
        json!({
            "line": place.line,
            "function": place.function,
            "first_line": place.lines.start(),
            "last_line": place.lines.end(),
            "reason": reason(report, why).english(),
        })
    });
    entries.collect()
}
