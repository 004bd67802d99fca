//! What the watcher saw in the user's program, for the terminal, the page and JSON.

use banrye_reference::state::{Layer, Shape, Slot};
use serde_json::{Value, json};

use super::explain::{Medium, Pairing, board_json, boards_beside};
use super::screen::{Screen, wrap};
use super::text::{BOLD, escape};
use super::{Labelled, labelled};
use crate::inspect::Place;
use crate::inspect::watch::{Blindness, Departure, Sighting, Still, Upshot};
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

fn headline(still: &Still, departure: Departure) -> Message {
    let title = &still.frame.title;
    match (departure, still.step) {
        (Departure::Differs, Some(step)) => {
            say!("Your program leaves the right game at step {step}, \"{title}\".", step, title)
        }
        (Departure::Differs, None) => {
            say!("Your program leaves the right search at \"{title}\".", title)
        }
        (Departure::Stops, Some(step)) => {
            say!(
                "Your program stops too soon: it does not make step {step}, \"{title}\".",
                step,
                title
            )
        }
        (Departure::Stops, None) => {
            say!("Your program stops too soon: it does not get to \"{title}\".", title)
        }
        (Departure::GoesOn, Some(step)) => say!(
            "Your program goes on after step {step}, \"{title}\", where the right game ends.",
            step,
            title
        ),
        (Departure::GoesOn, None) => {
            say!("Your program goes on after \"{title}\", where the right search ends.", title)
        }
    }
}

fn captions(still: &Still) -> [Message; 2] {
    let Still { variable, after: Place { line, function, .. }, call, .. } = still;
    let theirs = match (call, function) {
        (Some(call), _) => {
            say!("Your `{variable}`, after {call}() (line {line})", variable, call, line)
        }
        (_, Some(function)) => {
            say!("Your `{variable}`, in {function}() (line {line})", variable, function, line)
        }
        _ => say!("Your `{variable}`, after line {line}", variable, line),
    };
    [say!("Right"), theirs]
}

/// All that is said in words, but for the headline.
pub(super) fn remarks(report: &Report, sighting: &Sighting, medium: Medium) -> Vec<Labelled> {
    let followed = sighting.followed.iter();
    let followed = followed.map(|(name, layer)| format!("`{name}` ({})", Layer::label(layer)));
    let followed = followed.collect::<Vec<_>>().join(", ");
    let sentence = match &sighting.upshot {
        Upshot::Parts { still, departure, writer } => {
            let is_suspect = |line| report.suspects.iter().any(|it| it.place.line == line);
            let writer = writer.as_ref().filter(|place| !is_suspect(place.line));
            return parting(&sighting.film[*still], *departure, writer, medium);
        }
        // A line of a crash, or a known mistake, says more than that nothing was seen.
        Upshot::Blind(_) if !report.suspects.is_empty() || report.is_diagnosed() => {
            return Vec::new();
        }
        Upshot::Agrees { has_answer: true } => say!(
            "Your program plays this game right, so look at how it counts and prints the answer. \
             Right to the end: {followed}.",
            followed
        ),
        Upshot::Agrees { has_answer: false } => say!(
            "All that was followed agrees with the right game to its end, so look at what turns \
             that into the answer: the score, the count, the stopping rule or the final print. \
             Right to the end: {followed}.",
            followed
        ),
        Upshot::Blind(Blindness::DoesNotBuild) => say!(
            "Your variables could not be watched, because a copy with probes in it does not compile."
        ),
        Upshot::Blind(Blindness::BehavesDifferently) => say!(
            "Your variables could not be watched, because a copy with probes in it behaves \
             differently. Reading past an array, or a variable that was never set, can do that."
        ),
        Upshot::Blind(Blindness::NoBoard(cases)) => say!(
            "Your variables were watched on {cases} small cases, and none of them follows the game \
             closely enough to say where it goes wrong.",
            cases
        ),
        Upshot::Blind(Blindness::OnlyFigures) => say!(
            "None of your boards could be followed, so the fault may be in any step. Right to the \
             end: {followed}.",
            followed
        ),
        Upshot::Blind(Blindness::LostAfter(step)) => say!(
            "Your program agrees with the right game up to step {step}, and could not be compared \
             beyond that. Followed: {followed}.",
            step,
            followed
        ),
    };
    vec![labelled(say!("Watched"), sentence)]
}

fn parting(
    still: &Still,
    departure: Departure,
    writer: Option<&Place>,
    medium: Medium,
) -> Vec<Labelled> {
    let (layer, variable, line) =
        (Layer::label(still.right.name), &still.variable, still.after.line);
    let shown = match (still.right.shape, &still.right.slots[..], &still.theirs.slots[..]) {
        (Shape::Figure, [Slot::Number(right)], [Slot::Number(theirs)]) => say!(
            "Here {layer} is {right}, and your `{variable}` after line {line} makes it {theirs}.",
            layer,
            right,
            variable,
            line,
            theirs
        ),
        (Shape::Figure, ..) => say!("Your `{variable}` holds {layer}.", variable, layer),
        _ if medium == Medium::Page => {
            say!("The boards show {layer}, in the problem's own numbers.", layer)
        }
        _ => say!("The boards show {layer}, in the problem's own numbers; * differs.", layer),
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
        let layer = Layer::label(still.right.name);
        shot["legend"] = json!(say!("Both boards show {layer}.", layer).to_string());
        shot
    };
    json!({"start": start, "stills": sighting.film.iter().map(shot).collect::<Value>()})
}

pub(super) fn json(report: &Report) -> Value {
    let Some(Sighting { upshot, followed, film, .. }) = &report.sighting else {
        return Value::Null;
    };
    let followed =
        followed.iter().map(|(variable, layer)| json!({"variable": variable, "holds": layer}));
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
        Upshot::Blind(_) => ("unknown", Value::Null),
    };
    json!({"result": result, "followed": followed.collect::<Value>(), "parting": parting})
}

fn still_json(still: &Still) -> Value {
    let Pairing { right, theirs, differing } = Pairing::of(still);
    json!({
        "step": still.step,
        "title": still.frame.title.english(),
        "holds": still.right.name,
        "variable": still.variable,
        "line": still.after.line,
        "right": board_json(&right),
        "actual": board_json(&theirs),
        "differing": differing,
    })
}
