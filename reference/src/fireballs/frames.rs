//! The pictures of 20056: each round's flight, and its splits if it has any.

use super::{Fireball, HEADINGS, Sky, crowds, mass, speed};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Slot};
use crate::words::{count, named};

pub(super) const LEGEND: Message = say!(
    "A number is a fireball's mass, with an arrow for its direction \
    and its speed as the second figure. 7+ is four pieces of mass 7 that go straight, and 7x four \
    that go diagonally. 3:20 is 3 fireballs with a total mass of 20, and their total speed. \
    Fireballs met in the chosen cells."
);

pub(super) struct Split {
    pub(super) crowd: Vec<Fireball>,
    /// One of the four, unless they vanish.
    pub(super) piece: Option<Fireball>,
}

pub(super) fn start(sky: &Sky) -> Frame {
    let (n, rounds) = (sky.board.rows(), count(sky.rounds, "round"));
    let fireballs = count(sky.fireballs.len(), "fireball");
    let note = format!("The {n}×{n} board starts with {fireballs}, and the game lasts {rounds}.");
    frame("Start".into(), note, sky, &[])
}

pub(super) fn flight(sky: &Sky) -> Frame {
    let shared: Vec<Pos> =
        crowds(&sky.fireballs).filter(|crowd| crowd.len() > 1).map(|crowd| crowd[0].at).collect();
    let note = match (&sky.fireballs[..], &shared[..]) {
        ([], _) => "No fireball is left to fly.".to_string(),
        ([Fireball { at, speed, direction, .. }], _) => {
            format!("The only fireball flies {} at speed {speed} to {at}.", HEADINGS[*direction])
        }
        (all, []) => format!("The {} fireballs fly, and each lands alone.", all.len()),
        (all, [at]) => format!("The {} fireballs fly, and some meet at {at}.", all.len()),
        (all, _) => format!("The {} fireballs fly, and meet in {} cells.", all.len(), shared.len()),
    };
    frame(format!("Round {}: the flight", sky.round), note, sky, &shared)
}

pub(super) fn splits(sky: &Sky, splits: &[Split]) -> Frame {
    let Split { crowd, piece } = &splits[0];
    let place = match splits.len() {
        1 => format!("At {}", crowd[0].at),
        all => format!("At {}, the first of {all} cells that split", crowd[0].at),
    };
    let directions: Vec<usize> = crowd.iter().map(|it| it.direction).collect();
    let (mass, speed, directions) = (mass(crowd), speed(crowd), named("direction", &directions));
    let effect = match piece {
        None => "too little mass for any piece".to_string(),
        Some(Fireball { mass, speed, direction, .. }) => {
            let way = if direction % 2 == 0 { "straight" } else { "diagonally" };
            format!("4 pieces of mass {mass} and speed {speed} that go {way}")
        }
    };
    let note = format!(
        "{place}, a total mass of {mass} and speed of {speed} in {directions} leaves {effect}."
    );
    let cells: Vec<Pos> = splits.iter().map(|split| split.crowd[0].at).collect();
    frame(format!("Round {}: the split", sky.round), note, sky, &cells)
}

pub(super) fn end(sky: &Sky) -> Frame {
    let (rounds, left) = (count(sky.rounds, "round"), count(sky.fireballs.len(), "fireball"));
    let mass = mass(&sky.fireballs);
    let note = format!("The game ends after {rounds} with {left}, and the answer is {mass}.");
    frame("End".into(), note, sky, &[])
}

fn frame(title: String, note: String, sky: &Sky, chosen: &[Pos]) -> Frame {
    let empty = Board::draw(&sky.board, |_| Cell::default());
    let board = crowds(&sky.fireballs).fold(empty, |it, crowd| it.with(crowd[0].at, cell(crowd)));
    let tally =
        Tally::of(say!("mass"), mass(&sky.fireballs)).and(say!("fireballs"), sky.fireballs.len());
    let board = board.marked(Mark::Chosen, chosen.iter().copied()).about(chosen.first().copied());
    Frame::untranslated(title, note, tally, board)
}

fn cell(crowd: &[Fireball]) -> Cell {
    let first = crowd[0];
    let piece = |turn| Fireball { direction: (first.direction + turn) % 8, ..first };
    if crowd.len() == 1 {
        Cell::new(first.mass, Tone::Piece(1))
            .facing(HEADINGS[first.direction])
            .detailed(first.speed)
    } else if crowd.len() == 4 && [2, 4, 6].map(piece).iter().all(|it| crowd.contains(it)) {
        let shape = ["+", "x"][first.direction % 2];
        Cell::new(format!("{}{shape}", first.mass), Tone::Piece(2)).detailed(first.speed)
    } else {
        Cell::new(format!("{}:{}", crowd.len(), mass(crowd)), Tone::Piece(3)).detailed(speed(crowd))
    }
}

pub(super) fn layers(sky: &Sky) -> Vec<Layer> {
    let sums = |name, rest, number: fn(&Fireball) -> usize| {
        Layer::pieces(name, &sky.board, rest, sky.fireballs.iter().map(|it| (it.at, number(it))))
    };
    vec![
        sums("the mass in each cell", Slot::Empty, |fireball| fireball.mass),
        sums("the sum of the speeds in each cell", Slot::Any, |fireball| fireball.speed),
        sums("the sum of the directions in each cell", Slot::Any, |fireball| fireball.direction),
    ]
}
