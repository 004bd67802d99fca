//! The pictures of 17837: one for each piece in each turn.

use banrye_message::{Message, say};

use super::{BLUE, DIRECTIONS, RED, Table};
use crate::direction::Direction;
use crate::frame::{Board, Cell, Mark, Paint, Tally, Tone, game_over};
use crate::grid::Pos;
use crate::state::{Layer, Slot};
use crate::step::{GameView, Step};

pub(super) const LEGEND: Message = say!(
    "A cell holds its pieces from the bottom up, each with its direction. A cell with an r is red \
     and one with a b is blue; under pieces that is the second figure. The chosen pile holds the \
     piece that acts, which left the path cell."
);

pub(super) fn start(pieces: usize) -> Step {
    Step::start(say!("The pieces 1 to {pieces} act in this order in every turn.", pieces))
}

pub(super) fn acted(table: &Table, piece: usize, from: Pos, facing: Direction) -> Step {
    let (to, way) = table.pieces[piece];
    let note = match (to == from, way == facing) {
        (true, _) => say!("It stays at {to}, and faces {way}.", to, way),
        (false, true) => say!("It moves {way} to {to}, with all that stand on it.", way, to),
        (false, false) => {
            say!("It is blocked, so it turns round and moves {way} to {to}.", way, to)
        }
    };
    let is_flipped = to != from && table.colours[to] == RED;
    let note = note.followed_by(is_flipped.then(|| say!("Red turns the arriving group over.")));
    let title = say!("Turn {turn}: piece {piece}", turn = table.turn, piece = piece + 1);
    let step = Step::new("piece", title, note).notable_if(table.piles[to].len() > 2);
    step.marking(Mark::Path, [from]).marking(Mark::Chosen, [to])
}

pub(super) fn end(end: Option<usize>, turns: usize) -> Step {
    Step::end(match end {
        Some(turn) => say!("A cell holds 4 or more pieces.").followed_by(game_over(turn)),
        None => say!("The game has not ended in {turns} turns, so the answer is -1.", turns),
    })
}

impl GameView for Table {
    fn board(&self) -> Board {
        let arrow =
            |piece: usize| ['>', '<', '^', 'v'][self.pieces[piece].1.number_in(&DIRECTIONS) - 1];
        let cells = self.colours.like(|at| {
            let pile = self.piles[at].iter();
            let text =
                String::from_iter(pile.clone().map(|&it| format!("{}{}", it + 1, arrow(it))));
            let letter = match self.colours[at] {
                RED => "r",
                BLUE => "b",
                _ => "",
            };
            let cell = match text.is_empty() {
                true => Cell::new(letter, Tone::Empty),
                false => Cell::new(text, Tone::Piece(0)).detailed(letter),
            };
            let pile = pile.map(|&it| (it + 1, self.pieces[it].1.offset())).collect();
            Cell { pile, ..cell.painted(Paint::named(letter)) }
        });
        Board::draw(&cells, Cell::clone)
    }

    fn tally(&self) -> Tally {
        Tally::of(say!("turn"), self.turn)
    }

    fn layers(&self) -> Vec<Layer> {
        let of_piles = |name, number: fn(&[usize]) -> usize| {
            Layer::grid(name, &self.piles, |pile| Slot::amount(number(pile)))
        };
        let ways = self.pieces.iter().map(|&(at, way)| (at, way.number_in(&DIRECTIONS)));
        vec![
            of_piles("the piles' heights", <[usize]>::len),
            of_piles("the bottom pieces", |pile| pile.first().map_or(0, |piece| piece + 1)),
            Layer::pieces("the pieces' directions", &self.colours, Slot::Empty, ways),
        ]
    }
}
