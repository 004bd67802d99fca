//! The pictures of 16236: one for each meal.

use super::{EMPTY, Sea, Shark, Visit};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone, game_over};
use crate::grid::Pos;
use crate::message::Message;
use crate::ranking::Ranking;
use crate::say;
use crate::state::{Layer, Slot};

pub(super) const LEGEND: Message = say!(
    "S is the shark, with its size as the second figure, and a number is a fish of that size. The \
     shark takes the path to the chosen fish. The other candidates are edible fish at the same \
     distance."
);

#[derive(Clone, Copy)]
pub(super) struct Meal {
    pub(super) number: usize,
    /// The size of the fish.
    pub(super) fish: usize,
    /// The shark before it set out.
    pub(super) eater: Shark,
}

pub(super) fn start(sea: &Sea) -> Frame {
    let fish = sea.fish.positions().filter(|&at| at != sea.shark.at && sea.fish[at] != EMPTY);
    let (at, fish) = (sea.shark.at, fish.count());
    let note = say!("The shark starts at {at} with size 2, on a board with {fish} fish.", at, fish);
    frame(say!("Start"), note, sea, draw(sea))
}

pub(super) fn meal(
    meal: Meal,
    sea: &Sea,
    path: &[Pos],
    ranking: &Ranking<Visit>,
    candidates: &[Visit],
    prey: &Visit,
) -> Frame {
    let (time, fish, at, size) = (prey.distance, meal.fish, prey.at, sea.shark.size);
    let what = say!(
        "In {time} {time|second|seconds} the shark eats the fish of size {fish} at {at}.",
        time,
        fish,
        at
    );
    let why = match ranking.runner_up(candidates, prey) {
        None => say!("It is the only edible fish in reach."),
        Some(rival) => ranking.reason(prey, rival, say!("the fish at {at}", at = rival.at)),
    };
    let growth = say!("The shark grows to size {size}.", size);
    let note = what.followed_by(why).followed_by((size > meal.eater.size).then_some(growth));
    let rivals = candidates.iter().filter(|it| it.distance == prey.distance).map(|it| it.at);
    let board = draw(sea).marked(Mark::Path, path.iter().copied()).marked(Mark::Rival, rivals);
    let title = say!("Meal {number}", number = meal.number);
    frame(title, note, sea, board.marked(Mark::Chosen, [at]))
}

pub(super) fn end(sea: &Sea) -> Frame {
    let size = sea.shark.size;
    let left = || sea.fish.cells().filter(|&&fish| fish != EMPTY && fish != super::SHARK);
    let why = match (left().count(), left().filter(|&&fish| fish < size).count()) {
        (0, _) => say!("No fish is left."),
        (_, 0) => say!("No fish is smaller than the shark's size of {size}.", size),
        (_, smaller) => say!(
            "The shark finds no way to the {smaller} smaller fish, and accepted solutions stop \
             there.",
            smaller
        ),
    };
    frame(say!("End"), why.followed_by(game_over(sea.clock)), sea, draw(sea))
}

fn frame(title: Message, note: Message, sea: &Sea, board: Board) -> Frame {
    let Shark { size, meals, .. } = sea.shark;
    let tally = Tally::of(say!("time"), sea.clock)
        .and(say!("size"), size)
        .and(say!("meals at this size"), meals);
    Frame { title, note, tally, board }
}

fn draw(sea: &Sea) -> Board {
    let board = Board::draw(&sea.fish, |&fish| match fish {
        EMPTY => Cell::default(),
        size => Cell::new(size, Tone::Piece(size)),
    });
    board.with(sea.shark.at, Cell::new("S", Tone::Actor).detailed(sea.shark.size))
}

pub(super) fn layers(sea: &Sea) -> Vec<Layer> {
    let Shark { at, size, meals } = sea.shark;
    vec![
        Layer::grid("the fish", &sea.fish, |&fish| Slot::amount(fish)).except(at),
        Layer::figure("the shark's row", at.row + 1),
        Layer::figure("the shark's column", at.column + 1),
        Layer::figure("the shark's size", size),
        Layer::figure("the fish eaten since the shark last grew", meals),
        Layer::figure("the time", sea.clock),
    ]
}

pub(super) fn prey(prey: &Visit) -> Vec<Layer> {
    vec![
        Layer::figure("the chosen fish's row", prey.at.row + 1),
        Layer::figure("the chosen fish's column", prey.at.column + 1),
        Layer::figure("the distance to the chosen fish", prey.distance),
    ]
}
