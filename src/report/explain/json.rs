//! Films and divergences as JSON. Scripts and the page read these names, so they never change.

use std::collections::HashMap;

use banrye_reference::Outcome;
use banrye_reference::frame::{Board, Cell, Mark, Tone};
use serde_json::{Value, json};

use super::divergence::{Course, Divergence};
use super::film::{Film, Shot};
use crate::lang::Message;

/// How prose is written: [`Message::english`] for scripts, and as it is displayed for the page.
type Words = fn(&Message) -> String;

pub(crate) fn json(film: &Film, words: Words) -> Value {
    film_with(film, words, &mut cell)
}

/// For the page, which holds whole boards: a cell is its position in the list `cells`.
pub(super) fn packed(film: &Film, words: Words) -> Value {
    let (mut positions, mut cells) = (HashMap::new(), Vec::new());
    let mut object = film_with(film, words, &mut |it| {
        let add = || {
            cells.push(cell(it));
            cells.len() - 1
        };
        (*positions.entry(it).or_insert_with(add)).into()
    });
    object["cells"] = cells.into();
    object
}

fn film_with<'a>(film: &'a Film, words: Words, cell: &mut impl FnMut(&'a Cell) -> Value) -> Value {
    let mut object =
        json!({"answer": film.answer, "steps": film.steps, "legend": words(&film.legend)});
    // Moved in, here and below, because `json!` would copy every board.
    object["frames"] = film.frames.iter().map(|it| shot(it, words, cell)).collect();
    object
}

pub(crate) fn divergence_json(divergence: &Divergence, words: Words) -> Value {
    json!({
        "mistake": divergence.mistake,
        "legend": words(&divergence.legend),
        "step": divergence.step,
        "title": words(&divergence.title()),
        "note": divergence.note().map(words),
        "differing": divergence.differing,
        "before": divergence.before.as_ref().map(|frame| {
            json!({"tally": words(&frame.tally.message()), "board": board(&frame.board)})
        }),
        "right": side(&divergence.right, words),
        "wrong": side(&divergence.wrong, words),
    })
}

fn shot<'a>(shot: &'a Shot, words: Words, cell: &mut impl FnMut(&'a Cell) -> Value) -> Value {
    let mut object = json!({
        "step": shot.step,
        "title": words(&shot.frame.title),
        "note": words(&shot.frame.note),
        "tally": words(&shot.frame.tally.message()),
        "notable": shot.notable,
        "changed": shot.changed,
    });
    object["board"] = board_with(&shot.frame.board, cell);
    object
}

fn side(side: &Course, words: Words) -> Value {
    match side {
        Course::Plays(frame) => {
            json!({"state": "playing", "title": words(&frame.title), "tally": words(&frame.tally.message()), "board": board(&frame.board)})
        }
        Course::Ended(Outcome::Answer(answer)) => json!({"state": "ended", "answer": answer}),
        Course::Ended(Outcome::Endless) => json!({"state": "endless"}),
        Course::Ended(Outcome::Crash(reason)) => {
            json!({"state": "crashed", "reason": words(reason)})
        }
    }
}

pub(crate) fn board(board: &Board) -> Value {
    board_with(board, &mut cell)
}

fn board_with<'a>(board: &'a Board, cell: &mut impl FnMut(&'a Cell) -> Value) -> Value {
    let mut object = json!({"origin": board.origin, "size": board.size, "focus": board.focus});
    object["rows"] =
        board.rows.iter().map(|row| row.iter().map(&mut *cell).collect::<Value>()).collect();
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
    let walls = ["top", "right"].into_iter().zip(cell.walls).filter(|it| it.1).map(|it| it.0);
    let pile =
        cell.pile.iter().map(|(number, heading)| json!({"number": number, "heading": heading}));
    let fields: [(&str, Option<Value>); 9] = [
        ("kind", Some(kind.into())),
        ("colour", colour.map(Value::from)),
        ("text", filled(&cell.text)),
        ("detail", filled(&cell.detail)),
        ("heading", cell.heading.map(|heading| json!(heading))),
        ("paint", cell.paint.map(|paint| paint.name().into())),
        ("walls", cell.walls.contains(&true).then(|| walls.collect())),
        ("pile", (!cell.pile.is_empty()).then(|| pile.collect())),
        ("mark", mark.map(Value::from)),
    ];
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
