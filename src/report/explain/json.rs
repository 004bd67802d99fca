//! Films and divergences as JSON. Scripts and the page read these names, so they never change.

use banrye_reference::Outcome;
use banrye_reference::frame::{Board, Cell, Mark, Tone};
use serde_json::{Value, json};

use super::divergence::{Course, Divergence};
use super::film::{Film, Shot};

pub(crate) fn json(film: &Film) -> Value {
    let mut object =
        json!({"answer": film.answer, "steps": film.steps, "legend": film.legend.english()});
    // Moved in, here and below, because `json!` would copy every board.
    object["frames"] = film.frames.iter().map(shot).collect();
    object
}

pub(crate) fn divergence_json(divergence: &Divergence) -> Value {
    json!({
        "mistake": divergence.mistake,
        "legend": divergence.legend.english(),
        "step": divergence.step,
        "title": divergence.title().english(),
        "note": divergence.note().map(|note| note.english()),
        "differing": divergence.differing,
        "before": divergence.before.as_ref().map(|frame| {
            json!({"tally": frame.tally.message().english(), "board": board(&frame.board)})
        }),
        "right": side(&divergence.right),
        "wrong": side(&divergence.wrong),
    })
}

fn shot(shot: &Shot) -> Value {
    let mut object = json!({
        "step": shot.step,
        "title": shot.frame.title.english(),
        "note": shot.frame.note.english(),
        "tally": shot.frame.tally.message().english(),
        "notable": shot.notable,
        "changed": shot.changed,
    });
    object["board"] = board(&shot.frame.board);
    object
}

fn side(side: &Course) -> Value {
    match side {
        Course::Plays(frame) => {
            json!({"state": "playing", "title": frame.title.english(), "tally": frame.tally.message().english(), "board": board(&frame.board)})
        }
        Course::Ended(Outcome::Answer(answer)) => json!({"state": "ended", "answer": answer}),
        Course::Ended(Outcome::Endless) => json!({"state": "endless"}),
        Course::Ended(Outcome::Crash(reason)) => {
            json!({"state": "crashed", "reason": reason.english()})
        }
    }
}

pub(crate) fn board(board: &Board) -> Value {
    let mut object = json!({"origin": board.origin, "size": board.size, "focus": board.focus});
    object["rows"] = board.rows.iter().map(|row| row.iter().map(cell).collect::<Value>()).collect();
    object
}

/// Only what the cell has, since there can be half a million of them.
fn cell(cell: &Cell) -> Value {
    let (kind, colour) = match cell.tone {
        Tone::Empty => ("empty", None),
        Tone::Absent => ("absent", None),
        Tone::Wall => ("wall", None),
        Tone::Wild => ("wild", None),
        Tone::Actor => ("actor", None),
        Tone::Piece(colour) => ("piece", Some(colour)),
        Tone::Trail(colour) => ("trail", Some(colour)),
    };
    let mark = match cell.mark {
        Mark::None => None,
        Mark::Chosen => Some("chosen"),
        Mark::Rival => Some("rival"),
        Mark::Path => Some("path"),
    };
    let filled = |text: &str| (!text.is_empty()).then(|| text.into());
    let fields: [(&str, Option<Value>); 6] = [
        ("kind", Some(kind.into())),
        ("colour", colour.map(Value::from)),
        ("text", filled(&cell.text)),
        ("detail", filled(&cell.detail)),
        ("heading", cell.heading.map(|heading| json!(heading))),
        ("mark", mark.map(Value::from)),
    ];
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
