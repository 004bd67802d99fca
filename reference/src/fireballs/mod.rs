//! 20056, Fireballs: they fly over a board whose edges join, and split in four where they meet.

mod facts;
mod frames;
mod mistakes;

use self::facts::{Courses, Event, Quantity};
use crate::direction::Direction::{self, *};
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 20056.
pub static REFERENCE: Reference = reference!();

/// By their numbers in the input.
const HEADINGS: [Direction; 8] = [Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft];

#[derive(Clone)]
struct Sky {
    board: Grid<()>,
    /// In the reading order of their cells.
    fireballs: Vec<Fireball>,
    /// The round in progress, from 1.
    round: usize,
    rounds: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Fireball {
    at: Pos,
    mass: usize,
    speed: usize,
    /// An index into `HEADINGS`.
    direction: usize,
}

/// The steps that a mistake may replace.
struct Rules {
    prepare: fn(&mut Sky),
    landing: fn(&Sky, &Fireball) -> Pos,
    merges: fn(&Sky, &[Fireball]) -> bool,
    split: fn(&Rules, &Sky, &[Fireball]) -> Vec<Fireball>,
    piece_mass: fn(&[Fireball]) -> usize,
    goes_straight: fn(&[Fireball]) -> bool,
    survives: fn(&Fireball) -> bool,
}

const RULES: Rules = Rules {
    prepare: |_| {},
    landing,
    merges: |_, crowd| crowd.len() >= 2,
    split,
    piece_mass: |crowd| mass(crowd) / 5,
    goes_straight: is_of_one_parity,
    survives: |piece| piece.mass > 0,
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut sky = read(input);
    (rules.prepare)(&mut sky);
    let mut courses = Courses::default();
    trace.event(Event::NoFireball, sky.fireballs.is_empty());
    trace.report(&sky, || frames::start(&sky));
    for round in 1..=sky.rounds {
        sky.round = round;
        fly(rules, &mut sky);
        trace.reach(Quantity::Fireballs, sky.fireballs.len());
        trace.report_change(&sky, |_| frames::flight(&sky));
        merge(rules, &mut sky, &mut courses, trace);
        trace.report_change(&sky, |old| frames::splits(rules, old));
    }
    trace.collect_facts(|trace| facts::end(trace, &sky, &courses));
    trace.report(&sky, || frames::end(&sky));
    mass(&sky.fireballs).to_string()
}

fn read(input: &str) -> Sky {
    let mut numbers = Numbers::of(input);
    let [n, count, rounds] = numbers.several();
    let fireball = |_| {
        let (at, [mass, speed, direction]) = (numbers.place(), numbers.several());
        Fireball { at, mass, speed, direction }
    };
    let fireballs = in_order((0..count).map(fireball));
    Sky { board: Grid::new(n, n, |_| ()), fireballs, round: 0, rounds }
}

fn fly(rules: &Rules, sky: &mut Sky) {
    let flown = |fireball: &Fireball| Fireball { at: (rules.landing)(sky, fireball), ..*fireball };
    sky.fireballs = in_order(sky.fireballs.iter().map(flown));
}

fn landing(sky: &Sky, fireball: &Fireball) -> Pos {
    sky.board.wrapped(fireball.at, HEADINGS[fireball.direction], fireball.speed)
}

fn merge(rules: &Rules, sky: &mut Sky, courses: &mut Courses, trace: &mut Trace) {
    let mut left = Vec::new();
    for crowd in crowds(&sky.fireballs) {
        if (rules.merges)(sky, crowd) {
            let pieces = (rules.split)(rules, sky, crowd);
            trace.collect_facts(|trace| courses.split(trace, sky, crowd, &pieces));
            left.extend(pieces);
        } else {
            left.extend(crowd);
        }
    }
    sky.fireballs = in_order(left);
}

/// The four pieces stay in the cell until the next round.
fn split(rules: &Rules, _: &Sky, crowd: &[Fireball]) -> Vec<Fireball> {
    let (at, mass, speed) = (crowd[0].at, (rules.piece_mass)(crowd), speed(crowd) / crowd.len());
    let directions = if (rules.goes_straight)(crowd) { [0, 2, 4, 6] } else { [1, 3, 5, 7] };
    let pieces = directions.map(|direction| Fireball { at, mass, speed, direction });
    pieces.into_iter().filter(rules.survives).collect()
}

fn is_of_one_parity(crowd: &[Fireball]) -> bool {
    crowd.iter().all(|fireball| fireball.direction % 2 == crowd[0].direction % 2)
}

fn mass(fireballs: &[Fireball]) -> usize {
    fireballs.iter().map(|fireball| fireball.mass).sum()
}

fn speed(fireballs: &[Fireball]) -> usize {
    fireballs.iter().map(|fireball| fireball.speed).sum()
}

fn in_order(fireballs: impl IntoIterator<Item = Fireball>) -> Vec<Fireball> {
    let mut fireballs: Vec<Fireball> = fireballs.into_iter().collect();
    fireballs.sort_by_key(|fireball| fireball.at);
    fireballs
}

/// The fireballs of each cell that has any.
fn crowds(fireballs: &[Fireball]) -> impl Iterator<Item = &[Fireball]> {
    fireballs.chunk_by(|a, b| a.at == b.at)
}
