//! The pictures of 16236: one for each meal.

use super::{EMPTY, Sea, Shark, Visit};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::ranking::Ranking;
use crate::say;
use crate::state::{Layer, Slot};
use crate::words::count;

pub(super) const LEGEND: Message = say!(
    "S is the shark, with its size as the second figure, and a number \
    is a fish of that size. The path leads to the chosen meal, whose rivals are the edible fish at \
    the same distance."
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
    let (at, fish) = (sea.shark.at, count(fish.count(), "fish"));
    let note = format!("The shark starts at {at} with size 2, on a board with {fish}.");
    frame("Start".into(), note, sea, draw(sea))
}

pub(super) fn meal(
    meal: Meal,
    sea: &Sea,
    path: &[Pos],
    ranking: &Ranking<Visit>,
    candidates: &[Visit],
    prey: &Visit,
) -> Frame {
    let why = match ranking.runner_up(candidates, prey) {
        None => "the only candidate".to_string(),
        Some(rival) => {
            format!("which beats the one at {} {}", rival.at, ranking.reason(prey, rival))
        }
    };
    let size = sea.shark.size;
    let growth =
        if size > meal.eater.size { format!(", and grows to size {size}") } else { String::new() };
    let (time, fish, at) = (count(prey.distance, "second"), meal.fish, prey.at);
    let note = format!("In {time} the shark eats the fish of size {fish} at {at}, {why}{growth}.");
    let rivals = candidates.iter().filter(|it| it.distance == prey.distance).map(|it| it.at);
    let board = draw(sea).marked(Mark::Path, path.iter().copied()).marked(Mark::Rival, rivals);
    frame(format!("Meal {}", meal.number), note, sea, board.marked(Mark::Chosen, [at]))
}

pub(super) fn end(sea: &Sea) -> Frame {
    let size = sea.shark.size;
    let left = || sea.fish.cells().filter(|&&fish| fish != EMPTY && fish != super::SHARK);
    let why = match (left().count(), left().filter(|&&fish| fish < size).count()) {
        (0, _) => "No fish is left".to_string(),
        (_, 0) => format!("No fish is smaller than the shark's size of {size}"),
        (_, smaller) => format!(
            "The shark finds no way to {}, which accepted solutions take as none",
            count(smaller, "smaller fish")
        ),
    };
    let note = format!("{why}, so the game ends and the answer is {}.", sea.clock);
    frame("End".into(), note, sea, draw(sea))
}

fn frame(title: String, note: String, sea: &Sea, board: Board) -> Frame {
    let Shark { size, meals, .. } = sea.shark;
    let tally = Tally::of(say!("time"), sea.clock)
        .and(say!("size"), size)
        .and(say!("fish eaten at this size"), meals);
    Frame::untranslated(title, note, tally, board)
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
