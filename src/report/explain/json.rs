//! Playbacks and divergences as JSON. Scripts and the page read these names, so they never change.

use std::collections::HashMap;

use banrye_reference::Outcome;
use banrye_reference::frame::{Board, Cell, Mark, Tone};
use serde_json::{Value, json};

use super::divergence::{Divergence, DivergenceSide};
use super::playback::{Playback, PlaybackFrame};
use crate::i18n::Message;

/// How prose is written: [`Message::english`] for scripts, and as it is displayed for the page.
type RenderMessage = fn(&Message) -> String;

pub(crate) fn json(playback: &Playback, render: RenderMessage) -> Value {
    playback_with(playback, render, &mut cell)
}

/// For the page, which holds whole boards: a cell is its position in the list `cells`.
pub(super) fn packed(playback: &Playback, render: RenderMessage) -> Value {
    let (mut positions, mut cells) = (HashMap::new(), Vec::new());
    let mut object = playback_with(playback, render, &mut |it| {
        let add = || {
            cells.push(cell(it));
            cells.len() - 1
        };
        (*positions.entry(it).or_insert_with(add)).into()
    });
    object["cells"] = cells.into();
    object
}

fn playback_with<'a>(
    playback: &'a Playback,
    render: RenderMessage,
    cell: &mut impl FnMut(&'a Cell) -> Value,
) -> Value {
    let mut object = json!({"answer": playback.answer, "steps": playback.steps, "legend": render(&playback.legend)});
    // Moved in, here and below, because `json!` would copy every board.
    object["frames"] = playback.frames.iter().map(|it| frame_json(it, render, cell)).collect();
    object
}

pub(crate) fn divergence_json(divergence: &Divergence, render: RenderMessage) -> Value {
    json!({
        "mistake": divergence.mistake,
        "legend": render(&divergence.legend),
        "step": divergence.step,
        "title": render(&divergence.title()),
        "note": divergence.note().map(render),
        "differing": divergence.differing,
        "before": divergence.before.as_ref().map(|frame| {
            json!({"tally": render(&frame.tally.message()), "board": board(&frame.board)})
        }),
        "right": side(&divergence.right, render),
        "wrong": side(&divergence.wrong, render),
    })
}

fn frame_json<'a>(
    shown: &'a PlaybackFrame,
    render: RenderMessage,
    cell: &mut impl FnMut(&'a Cell) -> Value,
) -> Value {
    let mut object = json!({
        "step": shown.step,
        "title": render(&shown.frame.title),
        "note": render(&shown.frame.note),
        "tally": render(&shown.frame.tally.message()),
        "notable": shown.notable,
        "changed": shown.changed,
    });
    object["board"] = board_with(&shown.frame.board, cell);
    object
}

fn side(side: &DivergenceSide, render: RenderMessage) -> Value {
    match side {
        DivergenceSide::Plays(frame) => {
            json!({"state": "playing", "title": render(&frame.title), "tally": render(&frame.tally.message()), "board": board(&frame.board)})
        }
        DivergenceSide::Ended(Outcome::Answer(answer)) => {
            json!({"state": "ended", "answer": answer})
        }
        DivergenceSide::Ended(Outcome::Endless) => json!({"state": "endless"}),
        DivergenceSide::Ended(Outcome::Crash(reason)) => {
            json!({"state": "crashed", "reason": render(reason)})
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
