//! What the watcher saw in the user's program, for the terminal, the page and JSON.

use banrye_reference::state::{Layer, Shape, Slot};
use serde_json::{Value, json};

use super::explain::{Medium, Pairing, board_json, boards_beside};
use super::screen::{Screen, wrap};
use super::text::{BOLD, escape};
use super::{Labelled, labelled};
use crate::builtin::watcher::{Blindness, Departure, OwnNumbers, Point, Sighting, Still, Upshot};
use crate::diagnose::{Place, Reason, Suspect};
use crate::lang::{Message, say};
use crate::pipeline::Report;

/// Empty if the program was not watched.
pub(super) fn rows(report: &Report, screen: Screen) -> String {
    let Some(sighting) = &report.sighting else { return String::new() };
    let prose = |(label, text): Labelled| screen.prose(label, &escape(&text));
    let remarks: String =
        remarks(report, sighting, Medium::Terminal).into_iter().map(prose).collect();
    let Upshot::Parts { still, departure, .. } = sighting.upshot else {
        return if remarks.is_empty() { remarks } else { format!("\n{remarks}") };
    };
    let still = &sighting.film[still];
    let headline = wrap(&escape(&headline(still, departure).to_string()), screen.width(), "");
    let boards = match still.right.shape {
        Shape::Figure => String::new(),
        _ => {
            let captions = captions(still).map(|caption| escape(&caption.to_string()));
            boards_beside(&Pairing::of(still), [&captions[0], &captions[1]], screen.width())
        }
    };
    format!("\n{BOLD}{headline}{BOLD:#}\n{boards}{remarks}")
}

/// Whether [`rows`] draws the program's board beside the right one.
pub(super) fn shows_boards(report: &Report) -> bool {
    report.sighting.as_ref().is_some_and(|Sighting { upshot, film, .. }| {
        matches!(upshot, &Upshot::Parts { still, .. } if film[still].right.shape != Shape::Figure)
    })
}

fn headline(Still { variable, step, frame, .. }: &Still, departure: Departure) -> Message {
    let title = &frame.title;
    match (departure, step) {
        (_, None) => {
            say!("Your `{variable}` differs from the right search at \"{title}\".", variable, title)
        }
        (Departure::Differs, Some(step)) => say!(
            "Your `{variable}` differs from the right game at step {step}, \"{title}\".",
            variable,
            step,
            title
        ),
        (Departure::Stops, Some(step)) => say!(
            "Your program ends before `{variable}` gets to step {step}, \"{title}\".",
            variable,
            step,
            title
        ),
        (Departure::GoesOn, Some(step)) => say!(
            "Your `{variable}` changes again after step {step}, \"{title}\". In the right game it \
             does not.",
            variable,
            step,
            title
        ),
    }
}

fn captions(Still { variable, after, point, .. }: &Still) -> [Message; 2] {
    let line = after.line;
    let theirs = match point {
        Point::After => say!("Your `{variable}`, after line {line}", variable, line),
        Point::AfterCall(call) => {
            say!("Your `{variable}`, after {call}() (line {line})", variable, call, line)
        }
        Point::AfterBlock(last) => {
            say!("Your `{variable}`, after lines {line}-{last}", variable, line, last)
        }
        Point::LoopTop => {
            say!("Your `{variable}`, at the loop's top (line {line})", variable, line)
        }
        Point::Entry => say!("Your `{variable}`, on entry (line {line})", variable, line),
        Point::Before => say!("Your `{variable}`, before line {line}", variable, line),
    };
    [say!("Right"), theirs]
}

/// Beside a diagnosis, whose own boards differ, it only confuses that nothing was seen to.
pub(super) fn is_worth_telling(report: &Report, sighting: &Sighting) -> bool {
    matches!(sighting.upshot, Upshot::Parts { .. }) || !report.is_diagnosed()
}

/// All that is said in words, but for the headline.
pub(super) fn remarks(report: &Report, sighting: &Sighting, medium: Medium) -> Vec<Labelled> {
    let watched = |sentence| labelled(say!("Watched"), sentence);
    let mut rows = match &sighting.upshot {
        _ if !is_worth_telling(report, sighting) => return Vec::new(),
        Upshot::Parts { still, departure, writer } => {
            let is_said = |it: &Suspect| it.reason == Reason::WritesWrongValue;
            let writer = writer.as_ref().filter(|_| !report.suspects.iter().any(is_said));
            parting(&sighting.film[*still], *departure, writer, medium)
        }
        Upshot::Agrees { answer: Some(variable) } => vec![watched(say!(
            "Your `{variable}` ends as the right answer, so look at what is printed.",
            variable
        ))],
        Upshot::Agrees { answer: None } | Upshot::Unsure => Vec::new(),
        // A line says more than that nothing was seen.
        Upshot::Blind(_) if !report.suspects.is_empty() => Vec::new(),
        Upshot::Blind(why) => vec![watched(blindness(*why))],
    };
    if !sighting.last_right.is_empty() {
        let variables = Message::joined(", ", sighting.last_right.iter().map(last_right));
        rows.push(labelled(say!("Last right"), variables));
    }
    if !sighting.unchecked.is_empty() {
        let layers = sighting.unchecked.chunk_by(|a, b| a.1 == b.1).map(unchecked);
        let layers = Message::joined("; ", layers);
        let sentence = say!("{layers}. The first fault may be in any of these.", layers);
        rows.push(labelled(say!("Unchecked"), sentence));
    }
    rows
}

fn blindness(why: Blindness) -> Message {
    match why {
        Blindness::DoesNotBuild => say!(
            "Your variables could not be watched, because a copy with probes in it does not compile."
        ),
        Blindness::BehavesDifferently => say!(
            "Your variables could not be watched, because a copy with probes in it behaves \
             differently. Reading past an array, or a variable that was never set, can do that."
        ),
        Blindness::NoBoard(cases) => say!(
            "Your variables were watched on {cases} small {cases|case|cases}, and none could be \
             matched to the game for certain.",
            cases
        ),
    }
}

fn last_right(Still { variable, right, step, frame, .. }: &Still) -> Message {
    let (layer, title) = (Layer::label(right.name), &frame.title);
    match step {
        Some(step) => say!("`{variable}` ({layer}) at step {step}", variable, layer, step),
        None => say!("`{variable}` ({layer}) at \"{title}\"", variable, layer, title),
    }
}

/// The `layers` all have one step.
fn unchecked(layers: &[(&'static str, Option<usize>)]) -> Message {
    let names = Message::joined(", ", layers.iter().map(|it| Layer::label(it.0)));
    match layers[0].1 {
        Some(step) => say!("from step {step}: {names}", step, names),
        None => names,
    }
}

fn parting(
    still: &Still,
    departure: Departure,
    writer: Option<&Place>,
    medium: Medium,
) -> Vec<Labelled> {
    let shown = match (still.right.shape, &still.right.slots[..], &still.theirs.slots[..]) {
        (Shape::Figure, [Slot::Number(right)], [Slot::Number(theirs)]) => {
            let [ours, yours] = captions(still);
            format!("{}\n{ours}: {right}\n{yours}: {theirs}", figure_legend(still))
        }
        _ => board_legend(still, medium).to_string(),
    };
    let mut rows = vec![labelled(say!("Shown"), shown)];
    if departure != Departure::GoesOn {
        rows.push(labelled(say!("Should be"), &still.frame.note));
    }
    rows.extend(
        writer.map(|Place { line, text, .. }| (say!("Last write"), format!("{line} | {text}"))),
    );
    rows
}

fn figure_legend(still: &Still) -> Message {
    let layer = Layer::label(still.right.name);
    match still.numbering {
        OwnNumbers::Lower => say!("{layer} less 1, as your program has it there", layer),
        OwnNumbers::Higher => say!("{layer} plus 1, as your program has it there", layer),
        _ => layer,
    }
}

/// What the boards show, and every way in which that is not just what the variable holds.
fn board_legend(still: &Still, medium: Medium) -> Message {
    let layer = Layer::label(still.right.name);
    let shown = match medium {
        Medium::Page => say!("The boards show {layer}.", layer),
        _ => say!("The boards show {layer}; * differs.", layer),
    };
    let numbering = match still.numbering {
        OwnNumbers::Same => None,
        OwnNumbers::Lower => {
            Some(say!("Each of your numbers is raised by 1, as the problem counts."))
        }
        OwnNumbers::Higher => {
            Some(say!("Each of your numbers is lowered by 1, as the problem counts."))
        }
        OwnNumbers::ByTable => Some(say!("Your numbers are changed into the problem's.")),
        OwnNumbers::Cells => Some(say!("A 1 is a cell that is listed once.")),
        OwnNumbers::ByIndex => Some(say!("The pieces are numbered by their order in your list.")),
    };
    let turned = still.is_turned.then(|| say!("Yours is turned or mirrored to match."));
    let skipped = still.right.slots.contains(&Slot::Any);
    let skipped = skipped.then(|| say!("Cells that do not matter are shown as empty."));
    shown.followed_by(numbering).followed_by(turned).followed_by(skipped)
}

/// The headline, if the games part.
pub(super) fn heading(sighting: &Sighting) -> Option<String> {
    let Upshot::Parts { still, departure, .. } = sighting.upshot else { return None };
    Some(headline(&sighting.film[still], departure).to_string())
}

/// Every still, for the page's player.
pub(super) fn film(sighting: &Sighting) -> Value {
    let start = if let Upshot::Parts { still, .. } = sighting.upshot {
        still
    } else {
        sighting.film.len().saturating_sub(1)
    };
    let shot = |still: &Still| {
        let mut shot = still_json(still);
        shot["captions"] = json!(captions(still).map(|caption| caption.to_string()));
        shot["title"] = json!(still.frame.title.to_string());
        shot["note"] = json!(still.frame.note.to_string());
        shot["legend"] = json!(board_legend(still, Medium::Page).to_string());
        shot
    };
    json!({"start": start, "stills": sighting.film.iter().map(shot).collect::<Value>()})
}

pub(super) fn json(report: &Report) -> Value {
    let Some(Sighting { upshot, last_right, unchecked, film, .. }) = &report.sighting else {
        return Value::Null;
    };
    let parted = match upshot {
        Upshot::Parts { still, .. } => Some(&film[*still]),
        _ => None,
    };
    let is_new = |new: &&Still| last_right.iter().all(|it| it.right.name != new.right.name);
    let followed = last_right.iter().chain(parted.filter(is_new));
    let followed = followed.map(|it| json!({"variable": it.variable, "holds": it.right.name}));
    let unchecked = unchecked.iter().map(|(layer, step)| json!({"holds": layer, "step": step}));
    let (result, parting) = match upshot {
        Upshot::Parts { still, departure, writer } => {
            let mut parting = still_json(&film[*still]);
            parting["writer"] = writer.as_ref().map(|place| place.line).into();
            let result = match departure {
                Departure::Differs => "differs",
                Departure::Stops => "stops",
                Departure::GoesOn => "goes-on",
            };
            (result, parting)
        }
        Upshot::Agrees { .. } => ("agrees", Value::Null),
        Upshot::Unsure | Upshot::Blind(_) => ("unknown", Value::Null),
    };
    json!({
        "result": result,
        "followed": followed.collect::<Value>(),
        "last_right": last_right.iter().map(still_json).collect::<Value>(),
        "unchecked": unchecked.collect::<Value>(),
        "parting": parting,
    })
}

fn still_json(still: &Still) -> Value {
    let Pairing { right, theirs, differing } = Pairing::of(still);
    json!({
        "step": still.step,
        "title": still.frame.title.english(),
        "holds": still.right.name,
        "variable": still.variable,
        "line": still.after.line,
        "caption": captions(still)[1].english(),
        "right": board_json(&right),
        "actual": board_json(&theirs),
        "differing": differing,
    })
}
