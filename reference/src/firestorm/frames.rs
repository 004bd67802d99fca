//! The pictures of 20058: a turn and a melt for each spell.

use super::{Ice, Melt, Rules, total};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Slot};

pub(super) const LEGEND: Message = say!(
    "A number is a cell's ice. In a turn, the path shows the first of the squares that turn. The \
     chosen cells are those that have just melted, and at the end the largest chunk."
);

const CORNER: Pos = Pos { row: 0, column: 0 };

pub(super) fn start(ice: &Ice, spells: usize) -> Frame {
    let note = say!(
        "The {side}×{side} board starts with {ice} ice, before {spells} {spells|spell|spells}.",
        side = ice.rows(),
        ice = total(ice),
        spells
    );
    frame(say!("Start"), note, ice, draw(ice))
}

pub(super) fn turn(rules: &Rules, spell: usize, level: usize, ice: &Ice) -> Frame {
    let width = 1 << level;
    let note = match level {
        0 => say!("At level 0 each square is one cell, so nothing moves."),
        _ => {
            let (squares, to) = ((ice.rows() / width).pow(2), (rules.turn)(CORNER, width));
            say!(
                "Level {level} turns {squares} {squares|square|squares} of side {width}, which \
                 takes {from} to {to}.",
                level,
                squares,
                width,
                from = CORNER,
                to
            )
        }
    };
    let square = ice.positions().filter(|at| at.row < width && at.column < width);
    let board = draw(ice).marked(Mark::Path, square);
    frame(say!("Spell {spell}: turn", spell), note, ice, board)
}

pub(super) fn melt(spell: usize, ice: &Ice, melts: &[Melt]) -> Frame {
    let note = match melts.first() {
        None => say!("No cell melts."),
        Some(Melt { at, icy_neighbours: icy }) => {
            let (cells, emptied) = (melts.len(), melts.iter().filter(|it| ice[it.at] == 0).count());
            say!(
                "Ice melts in {cells} {cells|cell|cells} and runs out in {emptied}. The first is \
                 {at}, which has {icy} icy {icy|neighbour|neighbours} and needs 3.",
                cells,
                emptied,
                at,
                icy
            )
        }
    };
    let board = draw(ice).marked(Mark::Chosen, melts.iter().map(|it| it.at));
    let board = board.about(melts.first().map(|it| it.at));
    frame(say!("Spell {spell}: melt", spell), note, ice, board)
}

pub(super) fn end(ice: &Ice, chunks: usize, largest: &[Pos], size: usize) -> Frame {
    let left = total(ice);
    let note = say!(
        "The spells are over and leave {chunks} {chunks|chunk|chunks}, so the answer is {left} for \
         the ice and {size} for the largest chunk.",
        chunks,
        left,
        size
    );
    let aside = say!("Accepted solutions count a lone cell as a chunk.");
    let note = note.followed_by((size == 1).then_some(aside));
    let tally = Tally::of(say!("ice"), left).and(say!("largest chunk"), size);
    let board = draw(ice).marked(Mark::Chosen, largest.iter().copied());
    Frame { title: say!("End"), note, tally, board }
}

fn frame(title: Message, note: Message, ice: &Ice, board: Board) -> Frame {
    Frame { title, note, tally: Tally::of(say!("ice"), total(ice)), board }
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
