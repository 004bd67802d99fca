//! The pictures of 20057: one for each step of the tornado.

use std::ops::Range;

use super::{Desert, Gust, Spot, Tornado};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::{Argument, Message, ToArgument};
use crate::say;
use crate::state::{Layer, Slot};

pub(super) const LEGEND: Message = say!(
    "T is the tornado, with an arrow for its heading, and a number is a cell's sand; it is pale \
     where the tornado has been. The path marks where the nine shares (1% to 10%) land. α is the \
     sand left after those, and lands on the chosen cell."
);

/// The widest board that is drawn whole. The largest has 249,001 cells, and as many steps.
const WHOLE: usize = 15;
/// The side of the window on a wider one.
const WINDOW: usize = 9;

pub(super) fn start(desert: &Desert, tornado: Tornado) -> Frame {
    let (at, sand) = (tornado.at, desert.sand.cells().sum::<usize>());
    let note = say!(
        "The tornado starts at {at}, on a board with {sand} {sand|grain|grains} of sand.",
        at,
        sand
    );
    frame(say!("Start"), note, desert, draw(desert, tornado, |_| Mark::None))
}

pub(super) fn step(
    number: usize,
    desert: &Desert,
    tornado: Tornado,
    gust: &Gust,
    lost: usize,
) -> Frame {
    let Tornado { at, heading } = tornado;
    let note = match gust.sand {
        0 => say!("Heading {heading}, the tornado finds no sand at {at}.", heading, at),
        sand => {
            let shares: usize = gust.shares.iter().map(|it| it.amount).sum();
            let alpha = gust.rest.amount;
            let what = say!(
                "Heading {heading}, the tornado lifts {sand} {sand|grain|grains} at {at}.",
                heading,
                sand,
                at
            );
            let parts = match desert.cell(gust.rest.to) {
                Some(ahead) => say!(
                    "The nine shares take {shares}, and α = {alpha} goes to {ahead}.",
                    shares,
                    alpha,
                    ahead
                ),
                None => say!(
                    "The nine shares take {shares}, and α = {alpha} goes off the board.",
                    shares,
                    alpha
                ),
            };
            let loss = say!("This move loses {lost} over the edge.", lost);
            what.followed_by(parts).followed_by((lost > 0).then_some(loss))
        }
    };
    let mark = |spot| match gust.puffs().find(|it| it.to == spot) {
        Some(_) if spot == gust.rest.to => Mark::Chosen,
        Some(_) => Mark::Path,
        None => Mark::None,
    };
    frame(say!("Move {number}", number), note, desert, draw(desert, tornado, mark))
}

pub(super) fn end(desert: &Desert, tornado: Tornado) -> Frame {
    let (at, lost) = (tornado.at, desert.lost);
    let note = say!("The spiral ends at {at}, and the answer is the sand lost: {lost}.", at, lost);
    frame(say!("End"), note, desert, draw(desert, tornado, |_| Mark::None))
}

fn frame(title: Message, note: Message, desert: &Desert, board: Board) -> Frame {
    Frame { title, note, tally: Tally::of(say!("sand lost"), desert.lost), board }
}

fn draw(desert: &Desert, tornado: Tornado, mark: impl Fn(Spot) -> Mark) -> Board {
    let cell = |at: Pos| {
        let spot = Spot { row: at.row as isize, column: at.column as isize };
        let cell = match desert.sand[at] {
            _ if spot == tornado.at => Cell::new("T", Tone::Actor).facing(tornado.heading),
            0 => Cell::default(),
            sand if desert.visited[at] => Cell::new(sand, Tone::Trail(1)),
            sand => Cell::new(sand, Tone::Piece(1)),
        };
        Cell { mark: mark(spot), ..cell }
    };
    let side = desert.sand.rows();
    let (rows, columns) = (window(side, tornado.at.row), window(side, tornado.at.column));
    let origin = (rows.start + 1, columns.start + 1);
    let line = |row| columns.clone().map(|column| cell(Pos { row, column })).collect();
    let rows = rows.map(line).collect();
    let focus = desert.cell(tornado.at).map(|at| (at.row + 1, at.column + 1));
    Board { origin, rows, size: (side, side), focus, changed: None }
}

/// The rows, or the columns, to draw around `middle`.
fn window(side: usize, middle: isize) -> Range<usize> {
    let width = if side <= WHOLE { side } else { WINDOW };
    let first = (middle.max(0) as usize).saturating_sub(width / 2).min(side - width);
    first..first + width
}

/// Counts from 1, as the problem does.
impl ToArgument for Spot {
    fn to_argument(&self) -> Argument {
        Argument::Text(format!("({}, {})", self.row + 1, self.column + 1))
    }
}

/// Sand that lands where the tornado has been never moves again, so programs need not keep it.
pub(super) fn layers(desert: &Desert) -> Vec<Layer> {
    let sand = desert.sand.like(|at| (!desert.visited[at]).then_some(desert.sand[at]));
    let board = Layer::grid("the sand", &sand, |sand| sand.map_or(Slot::Any, Slot::amount));
    vec![board, Layer::figure("the sand lost", desert.lost)]
}
