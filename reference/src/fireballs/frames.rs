//! The pictures of 20056: each round's flight, and its splits if it has any.

use super::{Fireball, HEADINGS, Sky, crowds, mass, speed};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone, list};
use crate::grid::Pos;
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Slot};

pub(super) const LEGEND: Message = say!(
    "A number is a fireball's mass, with an arrow for its direction and its speed as the second \
     figure. 7+ is four pieces of mass 7 that go straight, and 7x four that go diagonally. 3:20 is \
     3 fireballs with a total mass of 20, and the second figure is their total speed. Fireballs \
     met in the chosen cells."
);

pub(super) struct Split {
    pub(super) crowd: Vec<Fireball>,
    /// One of the four, unless they vanish.
    pub(super) piece: Option<Fireball>,
}

pub(super) fn start(sky: &Sky) -> Frame {
    let (n, fireballs, rounds) = (sky.board.rows(), sky.fireballs.len(), sky.rounds);
    let note = say!(
        "The {n}×{n} board starts with {fireballs} {fireballs|fireball|fireballs}, and the game \
         lasts {rounds} {rounds|round|rounds}.",
        n,
        fireballs,
        rounds
    );
    frame(say!("Start"), note, sky, &[])
}

pub(super) fn flight(sky: &Sky) -> Frame {
    let shared: Vec<Pos> =
        crowds(&sky.fireballs).filter(|crowd| crowd.len() > 1).map(|crowd| crowd[0].at).collect();
    let (all, cells) = (sky.fireballs.len(), shared.len());
    let note = match (&sky.fireballs[..], &shared[..]) {
        ([], _) => say!("No fireball is left to fly."),
        ([Fireball { at, speed, direction, .. }], _) => say!(
            "The only fireball flies {way} at speed {speed} to {at}.",
            way = HEADINGS[*direction],
            speed,
            at
        ),
        (_, []) => say!("The {all} fireballs fly, and each lands alone.", all),
        (_, [at]) => say!("The {all} fireballs fly, and some meet at {at}.", all, at),
        _ => say!("The {all} fireballs fly, and meet in {cells} cells.", all, cells),
    };
    frame(say!("Round {round}: the flight", round = sky.round), note, sky, &shared)
}

pub(super) fn splits(sky: &Sky, splits: &[Split]) -> Frame {
    let Split { crowd, piece } = &splits[0];
    let (at, mass, speed) = (crowd[0].at, mass(crowd), speed(crowd));
    let directions = list(crowd.iter().map(|it| it.direction));
    let merger = say!(
        "At {at} the masses add up to {mass} and the speeds to {speed}, from \
         {directions|direction|directions} {directions}.",
        at,
        mass,
        speed,
        directions
    );
    let effect = match piece {
        None => say!("That is too little mass for any piece."),
        Some(Fireball { mass, speed, direction, .. }) if direction % 2 == 0 => say!(
            "That makes 4 pieces of mass {mass} and speed {speed} that go straight.",
            mass,
            speed
        ),
        Some(Fireball { mass, speed, .. }) => say!(
            "That makes 4 pieces of mass {mass} and speed {speed} that go diagonally.",
            mass,
            speed
        ),
    };
    let others = splits.len() - 1;
    let more = say!("Fireballs also split in {others} other {others|cell|cells}.", others);
    let note = merger.followed_by(effect).followed_by((others > 0).then_some(more));
    let cells: Vec<Pos> = splits.iter().map(|split| split.crowd[0].at).collect();
    frame(say!("Round {round}: the split", round = sky.round), note, sky, &cells)
}

pub(super) fn end(sky: &Sky) -> Frame {
    let (rounds, left, mass) = (sky.rounds, sky.fireballs.len(), mass(&sky.fireballs));
    let note = say!(
        "The game ends after {rounds} {rounds|round|rounds} with {left} {left|fireball|fireballs}, \
         and the answer is {mass}.",
        rounds,
        left,
        mass
    );
    frame(say!("End"), note, sky, &[])
}

fn frame(title: Message, note: Message, sky: &Sky, chosen: &[Pos]) -> Frame {
    let empty = Board::draw(&sky.board, |_| Cell::default());
    let board = crowds(&sky.fireballs).fold(empty, |it, crowd| it.with(crowd[0].at, cell(crowd)));
    let tally =
        Tally::of(say!("mass"), mass(&sky.fireballs)).and(say!("fireballs"), sky.fireballs.len());
    let board = board.marked(Mark::Chosen, chosen.iter().copied()).about(chosen.first().copied());
    Frame { title, note, tally, board }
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
