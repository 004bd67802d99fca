//! The places in the user's source that are worth a look, and why.

use serde_json::{Value, json};

use super::Labelled;
use super::screen::Screen;
use super::text::{BOLD, escape, figure};
use super::window::{self, Room};
use crate::inspect::{Place, Reason, Suspect};
use crate::pipeline::Report;

/// Raw, since it may hold names from the source.
fn reason(reason: &Reason) -> String {
    match reason {
        Reason::Crashes => "It crashes on this line.".to_owned(),
        Reason::Throws => "An exception is thrown on this line.".to_owned(),
        Reason::ThrowsFirst => "An earlier exception, thrown here, led to that one.".to_owned(),
        Reason::RunsOutOfMemory => "Memory runs out on this line.".to_owned(),
        Reason::Sanitizers => "The sanitizers stop it on this line.".to_owned(),
        Reason::Calls { line } => format!("This call leads to line {line}."),
        Reason::Exits { status } => format!("This line ends the program with status {status}."),
        Reason::NestsTooDeep => {
            "This recursive call nests too deep: it never ends, or needs more stack.".to_owned()
        }
        &Reason::Stuck { rounds, reads_input: false } => format!(
            "It seems stuck in this loop, which went round at least {rounds} times without ending.",
            rounds = roughly(rounds)
        ),
        &Reason::Stuck { rounds, reads_input: true } => format!(
            "It seems stuck in this loop, which went round at least {rounds} times without ending. \
             The loop reads input, so it may be waiting for more than there is.",
            rounds = roughly(rounds)
        ),
        &Reason::SlowLoop { rounds } => format!(
            "The time goes into this loop, which had gone round at least {rounds} times when a \
             short run was stopped.",
            rounds = roughly(rounds)
        ),
        &Reason::StillLooping { rounds } => format!(
            "It was still in this loop, after at least {rounds} rounds, when a short run was stopped.",
            rounds = roughly(rounds)
        ),
        Reason::BusiestLoop => "This loop went round most often in a short run.".to_owned(),
        Reason::SlowRecursion => "The time goes into the recursion through this call.".to_owned(),
        Reason::SlowLine => "The time goes into this line.".to_owned(),
        Reason::Waits => "It sleeps or waits on this line.".to_owned(),
        Reason::WritesWrongValue => {
            "This line last wrote a value that differs. The fault may be in what leads up to it."
                .to_owned()
        }
        Reason::MakesStep => {
            "This code runs between the last right board and the first wrong one.".to_owned()
        }
        Reason::PreparesStep => {
            "This code runs earlier, and the wrong step depends on it.".to_owned()
        }
        Reason::EndsGame => "This code has a part in deciding when the game ends.".to_owned(),
        Reason::MakesAnswer => "This code turns the game into the answer.".to_owned(),
    }
}

/// Rounded down to one digit, as the rest differs from run to run.
fn roughly(number: u64) -> String {
    let unit = 10_u64.pow(number.max(1).ilog10());
    figure((number / unit * unit) as usize).to_string()
}

/// "gravity(), lines 65-78".
fn heading(Place { line, function, lines, .. }: &Place) -> String {
    let (first, last) = (lines.start(), lines.end());
    match function {
        Some(function) if first < last => format!("{function}(), lines {first}-{last}"),
        Some(function) => format!("{function}(), line {line}"),
        None if first < last => format!("lines {first}-{last}"),
        None => format!("line {line}"),
    }
}

fn quotation(Place { line, text, .. }: &Place) -> String {
    format!("{line} | {}", text.replace('\t', " "))
}

fn labelled(report: &Report) -> impl Iterator<Item = (&'static str, &Suspect)> {
    std::iter::once("Look at").chain(std::iter::repeat("Then at")).zip(&report.suspects)
}

/// For a terminal. Empty if there is no suspect.
pub(super) fn rows(report: &Report, screen: Screen) -> String {
    let room = Room { lines: 1, columns: screen.data_width_beside_label() };
    let rows = labelled(report).map(|(label, suspect)| {
        screen.prose(label, &format!("{BOLD}{}{BOLD:#}", escape(&heading(&suspect.place))))
            + &screen.row("", &window::ends(&quotation(&suspect.place), room))
            + &screen.prose("", &escape(&reason(&suspect.reason)))
    });
    let rows: String = rows.collect();
    if rows.is_empty() { rows } else { format!("\n{rows}") }
}

pub(super) fn for_page(report: &Report) -> impl Iterator<Item = Labelled> {
    labelled(report).map(|(label, Suspect { place, reason: why })| {
        (label, format!("{}\n{}\n{}", heading(place), quotation(place), reason(why)))
    })
}

pub(super) fn json(report: &Report) -> Value {
    let entries = report.suspects.iter().map(|Suspect { place, reason: why }| {
        json!({
            "line": place.line,
            "function": place.function,
            "first_line": place.lines.start(),
            "last_line": place.lines.end(),
            "reason": reason(why),
        })
    });
    entries.collect()
}
