//! The places in the user's source that are worth a look, and why.

use banrye_reference::state::Layer;
use serde_json::{Value, json};

use super::Labelled;
use super::screen::Screen;
use super::text::{BOLD, escape};
use super::window::{self, TextBox};
use crate::diagnose::{Place, Reason, Suspect};
use crate::i18n::{Message, say};
use crate::pipeline::Report;

/// Not escaped, though it may hold names from the source.
fn reason(reason: &Reason) -> Message {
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
        Reason::Fixed { mutant, cases } if mutant.new.is_empty() => say!(
            "Without `{old}`, your program passes a new search of {cases:,} cases. Run it again \
             after the edit, since it may not be the whole fix.",
            old = on_one_line(&mutant.old),
            cases
        ),
        Reason::Fixed { mutant, cases } => say!(
            "With `{new}` in place of `{old}`, your program passes a new search of {cases:,} \
             cases. Run it again after the edit, since it may not be the whole fix.",
            new = on_one_line(&mutant.new),
            old = on_one_line(&mutant.old),
            cases
        ),
        Reason::WritesWrongValue => say!(
            "This line last changed a value that differs. The fault may be in what leads up to it."
        ),
        Reason::MakesStep { layer } => say!(
            "This line runs between the last check of {layer} that was right and the wrong one.",
            layer = Layer::label(layer)
        ),
        Reason::Guess => say!("A guess: the wrong result may depend on this line."),
    }
}

fn on_one_line(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Rounded down to one digit, as the rest differs from run to run.
fn roughly(number: u64) -> u64 {
    let unit = 10_u64.pow(number.max(1).ilog10());
    number / unit * unit
}

/// "gravity(), lines 65-78".
fn heading(Place { line, function, lines, .. }: &Place) -> Message {
    let (first, last) = (lines.start(), lines.end());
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

fn labelled(report: &Report) -> impl Iterator<Item = (Message, &Suspect)> {
    std::iter::once(say!("Look at")).chain(std::iter::repeat(say!("Then at"))).zip(&report.suspects)
}

/// For a terminal. Empty if there is no suspect.
pub(super) fn rows(report: &Report, screen: Screen) -> String {
    let text_box = TextBox { lines: 1, columns: screen.data_width_beside_label() };
    let rows = labelled(report).map(|(label, suspect)| {
        screen.prose(
            label,
            &format!("{BOLD}{}{BOLD:#}", escape(&heading(&suspect.place).to_string())),
        ) + &screen.row("", &window::ends(&quotation(&suspect.place), text_box))
            + &screen.prose("", &escape(&reason(&suspect.reason).to_string()))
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
            "reason": reason(why).english(),
        })
    });
    entries.collect()
}
