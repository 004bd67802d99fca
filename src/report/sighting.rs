//! What the watcher saw in the user's program, for the terminal, the page and JSON.

use banrye_reference::state::{Shape, Slot};
use serde_json::{Value, json};

use super::Labelled;
use super::explain::{Pairing, board_json, boards_beside};
use super::screen::{Screen, wrap};
use super::text::{BOLD, escape};
use crate::inspect::Place;
use crate::inspect::watch::{Blindness, Departure, Sighting, Still, Upshot};
use crate::pipeline::Report;

/// Empty if the program was not watched.
pub(super) fn rows(report: &Report, screen: Screen) -> String {
    let Some(sighting) = &report.sighting else { return String::new() };
    let prose = |(label, text): Labelled| screen.prose(label, &escape(&text));
    let remarks: String = remarks(report, sighting).into_iter().map(prose).collect();
    let Upshot::Parts { still, departure, .. } = sighting.upshot else {
        return if remarks.is_empty() { remarks } else { format!("\n{remarks}") };
    };
    let still = &sighting.film[still];
    let headline = wrap(&escape(&headline(still, departure)), screen.width(), "");
    let boards = match still.right.shape {
        Shape::Figure => String::new(),
        _ => {
            let captions = captions(still).map(|caption| escape(&caption));
            boards_beside(&Pairing::of(still), [&captions[0], &captions[1]], screen.width())
        }
    };
    format!("\n{BOLD}{headline}{BOLD:#}\n{boards}{remarks}")
}

fn headline(still: &Still, departure: Departure) -> String {
    let title = &still.frame.title;
    match (departure, still.step) {
        (Departure::Differs, Some(step)) => {
            format!("Your program leaves the right game at step {step}, \"{title}\".")
        }
        (Departure::Differs, None) => {
            format!("Your program leaves the right search at \"{title}\".")
        }
        (Departure::Stops, Some(step)) => {
            format!("Your program stops too soon: it does not make step {step}, \"{title}\".")
        }
        (Departure::Stops, None) => {
            format!("Your program stops too soon: it does not get to \"{title}\".")
        }
        (Departure::GoesOn, Some(step)) => format!(
            "Your program goes on after step {step}, \"{title}\", where the right game ends."
        ),
        (Departure::GoesOn, None) => {
            format!("Your program goes on after \"{title}\", where the right search ends.")
        }
    }
}

fn captions(still: &Still) -> [String; 2] {
    let Still { variable, after: Place { line, function, .. }, call, .. } = still;
    let theirs = match (call, function) {
        (Some(call), _) => format!("Your `{variable}`, after {call}() (line {line})"),
        (_, Some(function)) => format!("Your `{variable}`, in {function}() (line {line})"),
        _ => format!("Your `{variable}`, after line {line}"),
    };
    ["Right".to_owned(), theirs]
}

/// All that is said in words, but for the headline.
pub(super) fn remarks(report: &Report, sighting: &Sighting) -> Vec<Labelled> {
    let followed =
        sighting.followed.iter().map(|(variable, layer)| format!("`{variable}` ({layer})"));
    let followed = followed.collect::<Vec<_>>().join(", ");
    let sentence = match &sighting.upshot {
        Upshot::Parts { still, departure, writer } => {
            let is_suspect = |place: &&Place| report.suspects.iter().any(|it| it.place.line == place.line);
            return parting(&sighting.film[*still], *departure, writer.as_ref().filter(|it| !is_suspect(it)));
        }
        // A line of a crash, or a known mistake, says more than that nothing was seen.
        Upshot::Blind(_) if !report.suspects.is_empty() || report.is_diagnosed() => return Vec::new(),
        Upshot::Agrees { has_answer: true } => format!(
            "Your program plays this game right, so look at how it counts and prints the answer. \
             Right to the end: {followed}."
        ),
        Upshot::Agrees { has_answer: false } => format!(
            "All that was followed agrees with the right game to its end, so look at what turns \
             that into the answer: the score, the count, the stopping rule or the final print. \
             Right to the end: {followed}."
        ),
        Upshot::Blind(Blindness::DoesNotBuild) => {
            "Your variables could not be watched, because a copy with probes in it does not compile.".to_owned()
        }
        Upshot::Blind(Blindness::BehavesDifferently) => {
            "Your variables could not be watched, because a copy with probes in it behaves \
             differently. Reading past an array, or a variable that was never set, can do that.".to_owned()
        }
        Upshot::Blind(Blindness::NoBoard(cases)) => format!(
            "Your variables were watched on {cases} small cases, and none of them follows the game \
             closely enough to say where it goes wrong."
        ),
        Upshot::Blind(Blindness::LostAfter(step)) => format!(
            "Your program agrees with the right game up to step {step}, and could not be compared \
             beyond that. Followed: {followed}."
        ),
    };
    vec![("Watched", sentence)]
}

fn parting(still: &Still, departure: Departure, writer: Option<&Place>) -> Vec<Labelled> {
    let (layer, variable, line) = (still.right.name, &still.variable, still.after.line);
    let shown = match (still.right.shape, &still.right.slots[..], &still.theirs.slots[..]) {
        (Shape::Figure, [Slot::Number(right)], [Slot::Number(theirs)]) => format!(
            "Here {layer} is {right}, and your `{variable}` after line {line} makes it {theirs}."
        ),
        (Shape::Figure, ..) => format!("Your `{variable}` holds {layer}."),
        _ => format!("The boards show {layer}, in the problem's own numbers; * differs."),
    };
    let note =
        (departure != Departure::GoesOn).then(|| ("Should be", still.frame.note.to_string()));
    let writer = writer.map(|Place { line, text, .. }| ("Last write", format!("{line} | {text}")));
    [("Shown", shown)].into_iter().chain(note).chain(writer).collect()
}

/// The headline, if the games part.
pub(super) fn heading(sighting: &Sighting) -> Option<String> {
    let Upshot::Parts { still, departure, .. } = sighting.upshot else { return None };
    Some(headline(&sighting.film[still], departure))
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
        shot["captions"] = json!(captions(still));
        shot["note"] = json!(still.frame.note.to_string());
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
