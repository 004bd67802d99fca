//! The pictures of 20056: each round's flight, and its splits if it has any.

use banrye_message::{Message, say};

use super::{Fireball, HEADINGS, Rules, Sky, crowds, mass, speed};
use crate::frame::{Board, Cell, Mark, Tally, Tone, list};
use crate::grid::Pos;
use crate::state::{Layer, Slot};
use crate::step::{GameView, Step};

pub(super) const LEGEND: Message = say!(
    "A number is a fireball's mass, with an arrow for its direction and its speed as the second \
     figure. 7+ is four pieces of mass 7 that go straight, and 7x four that go diagonally. 3:20 is \
     3 fireballs with a total mass of 20, and the second figure is their total speed. Fireballs \
     met in the chosen cells."
);

pub(super) fn start(sky: &Sky) -> Step {
    let (n, fireballs, rounds) = (sky.board.rows(), sky.fireballs.len(), sky.rounds);
    let note = say!(
        "The {n}×{n} board starts with {fireballs} {fireballs|fireball|fireballs}, and the game \
         lasts {rounds} {rounds|round|rounds}.",
        n,
        fireballs,
        rounds
    );
    Step::start(note)
}

pub(super) fn flight(sky: &Sky) -> Step {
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
    let step = Step::new("flight", say!("Round {round}: the flight", round = sky.round), note);
    step.about(shared.first().copied()).marking(Mark::Chosen, shared)
}

/// `sky` is as the flight left it.
pub(super) fn splits(rules: &Rules, sky: &Sky) -> Step {
    let merged: Vec<_> = crowds(&sky.fireballs).filter(|it| (rules.merges)(sky, it)).collect();
    let Some(crowd) = merged.first() else { return Step::unseen("split") };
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
    let effect = match (rules.split)(rules, sky, crowd).first() {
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
    let others = merged.len() - 1;
    let more = say!("Fireballs also split in {others} other {others|cell|cells}.", others);
    let note = merger.followed_by(effect).followed_by((others > 0).then_some(more));
    let step = Step::new("split", say!("Round {round}: the split", round = sky.round), note);
    step.notable_if(true).marking(Mark::Chosen, merged.iter().map(|crowd| crowd[0].at)).about(at)
}

pub(super) fn end(sky: &Sky) -> Step {
    let (rounds, left, mass) = (sky.rounds, sky.fireballs.len(), mass(&sky.fireballs));
    let note = say!(
        "The game ends after {rounds} {rounds|round|rounds} with {left} {left|fireball|fireballs}, \
         and the answer is {mass}.",
        rounds,
        left,
        mass
    );
    Step::end(note)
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

impl GameView for Sky {
    fn board(&self) -> Board {
        let empty = Board::draw(&self.board, |_| Cell::default());
        crowds(&self.fireballs).fold(empty, |it, crowd| it.with(crowd[0].at, cell(crowd)))
    }

    fn tally(&self) -> Tally {
        Tally::of(say!("mass"), mass(&self.fireballs)).and(say!("fireballs"), self.fireballs.len())
    }

    fn layers(&self) -> Vec<Layer> {
        let sums = |name, rest, number: fn(&Fireball) -> usize| {
            Layer::pieces(
                name,
                &self.board,
                rest,
                self.fireballs.iter().map(|it| (it.at, number(it))),
            )
        };
        vec![
            sums("the mass in each cell", Slot::Empty, |fireball| fireball.mass),
            sums("the sum of the speeds in each cell", Slot::Any, |fireball| fireball.speed),
            sums("the sum of the directions in each cell", Slot::Any, |fireball| {
                fireball.direction
            }),
        ]
    }
}
