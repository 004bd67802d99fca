//! One moment of the right game and of a watched program, as two boards of plain numbers.

use banrye_reference::frame::{Board, Cell, Paint, Tone};
use banrye_reference::state::{Layer, Slot};

use super::compare::{CellSet, cells, disagreements};
use crate::builtin::watcher::WatchSnapshot;

pub(crate) struct BoardPair {
    pub right: Board,
    pub actual: Board,
    pub differing: CellSet,
}

impl BoardPair {
    pub(crate) fn of(snapshot: &WatchSnapshot) -> Self {
        let length = snapshot.right.slots.len().max(snapshot.actual.slots.len()).max(1);
        let [right, actual] = [&snapshot.right, &snapshot.actual].map(|layer| {
            // A problem counts its rows from 0 or from 1, and a window may start further in.
            let first = snapshot.frame.board.origin.0.min(1);
            Board { origin: (first, first), ..draw(layer, length, &snapshot.frame.board) }
        });
        Self { differing: disagreements(&right, &actual), right, actual }
    }
}

/// A layer that is no board becomes one row of this `length`. Its numbers take the colours that the
/// rules give them in `picture`, or that its name does, as in "the green board".
fn draw(layer: &Layer, length: usize, picture: &Board) -> Board {
    let rainbow = cells(picture).find(|(_, cell)| cell.tone == Tone::Wild).map(|it| &it.1.text);
    let paint = layer.name.rsplit(' ').find_map(Paint::named);
    let cell = |index| match layer.slots.get(index) {
        Some(&Slot::Number(number)) => {
            let tone = usize::try_from(number).map_or(Tone::Wall, Tone::Piece);
            let letter =
                u8::try_from(number).ok().filter(|it| layer.has_letters && it.is_ascii_graphic());
            let text = letter.map_or_else(|| number.to_string(), |it| char::from(it).to_string());
            let tone = if rainbow == Some(&text) { Tone::Wild } else { tone };
            Cell { paint: Paint::named(&text).or(paint), text, tone, ..Cell::default() }
        }
        _ => Cell::default(),
    };
    let columns = layer.shape.columns().unwrap_or(length);
    let row = |first| (first..first + columns).map(cell).collect();
    Board::whole((0..length).step_by(columns).map(row).collect())
}
