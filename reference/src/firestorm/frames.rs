//! The pictures of 20058: a turn and a melt for each spell.

use super::{Ice, Melt, Rules, total};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Slot};
use crate::words::count;

pub(super) const LEGEND: Message = say!(
    "A number is a cell's ice. In a turn, the path is the first \
    square. The chosen cells are those that have just melted, and at the end the largest chunk."
);

const CORNER: Pos = Pos { row: 0, column: 0 };

pub(super) fn start(ice: &Ice, spells: usize) -> Frame {
    let (side, spells) = (ice.rows(), count(spells, "spell"));
    let note = format!("A board of side {side} with {} ice awaits {spells}.", total(ice));
    frame("Start".into(), note, ice, draw(ice))
}

pub(super) fn turn(rules: &Rules, spell: usize, level: usize, ice: &Ice) -> Frame {
    let width = 1 << level;
    let note = match level {
        0 => "At level 0 each square is one cell, so nothing moves.".to_string(),
        _ => {
            let squares = count((ice.rows() / width).pow(2), "square");
            let to = (rules.turn)(CORNER, width);
            format!("Level {level} turns {squares} of side {width}, which takes {CORNER} to {to}.")
        }
    };
    let square = ice.positions().filter(|at| at.row < width && at.column < width);
    let board = draw(ice).marked(Mark::Path, square);
    frame(format!("Spell {spell}: turn"), note, ice, board)
}

pub(super) fn melt(spell: usize, ice: &Ice, melts: &[Melt]) -> Frame {
    let note = match melts.first() {
        None => "No cell melts.".to_string(),
        Some(Melt { at, icy_neighbours }) => {
            let (cells, icy) =
                (count(melts.len(), "cell"), count(*icy_neighbours, "icy neighbour"));
            let emptied = melts.iter().filter(|it| ice[it.at] == 0).count();
            format!(
                "Ice melts in {cells} and runs out in {emptied}, starting with {at}, which counts \
                 {icy} of the 3 that it needs."
            )
        }
    };
    let board = draw(ice).marked(Mark::Chosen, melts.iter().map(|it| it.at));
    let board = board.about(melts.first().map(|it| it.at));
    frame(format!("Spell {spell}: melt"), note, ice, board)
}

pub(super) fn end(ice: &Ice, chunks: usize, largest: &[Pos], size: usize) -> Frame {
    let (left, chunks) = (total(ice), count(chunks, "chunk"));
    let aside = if size == 1 { " (accepted solutions count a lone cell as one)" } else { "" };
    let note = format!(
        "The spells are over and leave {chunks}{aside}, so the answer is {left} for the ice and \
         {size} for the largest chunk."
    );
    let board = draw(ice).marked(Mark::Chosen, largest.iter().copied());
    Frame::untranslated(
        "End".into(),
        note,
        Tally::of(say!("ice"), left).and(say!("largest chunk"), size),
        board,
    )
}

fn frame(title: String, note: String, ice: &Ice, board: Board) -> Frame {
    Frame::untranslated(title, note, Tally::of(say!("ice"), total(ice)), board)
}

fn draw(ice: &Ice) -> Board {
    Board::draw(ice, |&amount| match amount {
        0 => Cell::default(),
        _ => Cell::new(amount, Tone::Piece(1)),
    })
}

pub(super) fn layers(ice: &Ice) -> Vec<Layer> {
    vec![Layer::grid("the ice", ice, |&amount| Slot::amount(amount))]
}

pub(super) fn answers(ice: &Ice, size: usize) -> Vec<Layer> {
    vec![Layer::figure("the ice left", total(ice)), Layer::figure("the largest chunk", size)]
}
