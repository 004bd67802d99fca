//! The pictures of 5373: the unfolded cube after each move.

use banrye_message::{Message, say};

use super::{Cube, FACES, Face, dot, piece};
use crate::frame::{Board, Cell, Mark, Paint, Tally, Tone};
use crate::grid::Pos;
use crate::state::{Layer, Shape};
use crate::step::{GameView, Step};

pub(super) const LEGEND: Message = say!(
    "The cube is unfolded: U on top, then L, F, R and B from left to right, and D below. A letter \
     is a sticker's colour, and the chosen stickers have just been turned."
);

pub(super) fn start(test: usize, moves: usize) -> Step {
    let note = say!("The test has {moves} {moves|move|moves}.", moves);
    Step::new("start", say!("Test {test}", test), note).notable_if(true)
}

pub(super) fn turned(test: usize, number: usize, face: Face, word: &str) -> Step {
    let note = match word.ends_with('+') {
        true => say!("{word} turns its face clockwise, as seen from outside.", word),
        false => say!("{word} turns its face counter-clockwise, as seen from outside.", word),
    };
    let is_turned = |&(on, r, c, _): &_| dot(piece(FACES[on], r as i8, c as i8), face.outward) == 1;
    let title = say!("Test {test}: move {number}", test, number);
    Step::new("move", title, note).marking(Mark::Chosen, net().filter(is_turned).map(|it| it.3))
}

pub(super) fn end() -> Step {
    Step::end(say!("The answer to each test is its top face, with the row at the back first."))
}

/// Each sticker's face, its row and column there, and its place in the unfolded cube.
fn net() -> impl Iterator<Item = (usize, usize, usize, Pos)> {
    let corners = [(0, 3), (3, 0), (3, 3), (3, 6), (3, 9), (6, 3)];
    let place = move |on: usize, r, c| Pos { row: corners[on].0 + r, column: corners[on].1 + c };
    (0..54).map(move |it| (it / 9, it / 3 % 3, it % 3, place(it / 9, it / 3 % 3, it % 3)))
}

impl GameView for Cube {
    fn board(&self) -> Board {
        let faces = FACES.map(|face| self.colours(face));
        let cell = |colour: char| {
            let cell = Cell::new(colour, Tone::Piece("wbygor".find(colour).unwrap_or(0)));
            cell.painted(Paint::named(&colour.to_string()))
        };
        let blank = Board::whole(vec![vec![Cell::new("", Tone::Absent); 12]; 9]);
        net().fold(blank, |board, (on, r, c, at)| board.with(at, cell(faces[on][r][c])))
    }

    fn tally(&self) -> Tally {
        Tally::default()
    }

    /// A program keeps each face any way round.
    fn layers(&self) -> Vec<Layer> {
        let face = |name, on: usize| {
            let codes = Vec::from_iter(self.colours(FACES[on]).concat().into_iter().map(u32::from));
            Layer { shape: Shape::Stack(3), has_letters: true, ..Layer::row(name, &codes) }
        };
        vec![
            face("the top face", 0),
            face("the left face", 1),
            face("the front face", 2),
            face("the right face", 3),
            face("the back face", 4),
            face("the bottom face", 5),
        ]
    }
}
