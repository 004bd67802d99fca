//! 19237, Adult Shark: sharks swim by their preferences, leave scents and drive each other out.

mod facts;
mod frames;
mod hooks;
mod mistakes;

use std::array::from_fn;

use self::hooks::Hooks;
use crate::direction::Direction;
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 19237.
pub static REFERENCE: Reference = reference!();

struct Sea {
    k: usize,
    /// The seconds played, counting the one in progress.
    second: usize,
    /// Those on the grid, by rising number.
    sharks: Vec<Shark>,
    /// In the order in which they left.
    expelled: Vec<Shark>,
    scents: Scents,
}

struct Shark {
    number: usize,
    heading: Direction,
    /// One list for each heading, in the order of `Direction::SIDES`.
    preferences: [[Direction; 4]; 4],
    /// Where it was at each time, from 0 on.
    path: Vec<Pos>,
}

type Scents = Grid<Option<Scent>>;

#[derive(Clone, Copy)]
struct Scent {
    owner: usize,
    left: usize,
}

/// The steps that a mistake may replace.
struct Rules {
    read: fn(&str) -> Sea,
    mark_start: fn(&mut Sea),
    swim: fn(&Rules, &mut Sea),
    choose: fn(&Scents, &Shark) -> Option<Direction>,
    face: fn(&Scents, &mut Shark, Direction),
    expel: fn(&mut Sea),
    fade: fn(&mut Sea),
    mark: fn(&mut Sea),
    last_second: usize,
}

const RULES: Rules = Rules {
    read,
    mark_start: mark,
    swim,
    choose,
    face: |_, shark, way| shark.heading = way,
    expel,
    fade,
    mark,
    last_second: 1000,
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut sea = (rules.read)(input);
    (rules.mark_start)(&mut sea);
    let mut hooks = Hooks::begin(trace, &sea);
    while sea.second < rules.last_second {
        hooks.before_second(&sea);
        play_second(rules, &mut sea);
        hooks.after_second(&sea);
        if sea.sharks.len() == 1 {
            hooks.finished(&sea);
            return sea.second.to_string();
        }
    }
    hooks.out_of_time(rules, sea);
    "-1".to_string()
}

fn play_second(rules: &Rules, sea: &mut Sea) {
    sea.second += 1;
    (rules.swim)(rules, sea);
    (rules.expel)(sea);
    (rules.fade)(sea);
    (rules.mark)(sea);
}

fn read(input: &str) -> Sea {
    let mut numbers = Numbers::of(input);
    let [n, m, k] = numbers.several();
    let start: Grid<usize> = Grid::new(n, n, |_| numbers.read());
    let mut direction = || Direction::SIDES[numbers.read::<usize>() - 1];
    let headings: Vec<Direction> = (0..m).map(|_| direction()).collect();
    let shark = |(number, heading)| Shark {
        number,
        heading,
        preferences: from_fn(|_| from_fn(|_| direction())),
        path: vec![start.find(|&cell| cell == number).expect("every shark is on the grid")],
    };
    let sharks = (1..).zip(headings).map(shark).collect();
    Sea { k, second: 0, sharks, expelled: Vec::new(), scents: start.like(|_| None) }
}

impl Shark {
    fn at(&self) -> Pos {
        self.path[self.path.len() - 1]
    }

    /// The preference list for the way it faces.
    fn preferences(&self) -> [Direction; 4] {
        let side = Direction::SIDES.iter().position(|&side| side == self.heading);
        self.preferences[side.expect("a shark faces a side")]
    }

    /// Whether a step `way` stays on the grid and finds the scent of `owner`, or no scent.
    fn smells(&self, scents: &Scents, way: Direction, owner: Option<usize>) -> bool {
        scents.step(self.at(), way).is_some_and(|to| scents[to].map(|it| it.owner) == owner)
    }
}

/// No scent changes here, so all sharks choose on the same state.
fn swim(rules: &Rules, sea: &mut Sea) {
    for shark in &mut sea.sharks {
        swim_one(rules, &sea.scents, shark);
    }
}

/// Only in a mistaken game can a shark have nowhere to go. It then stays.
fn swim_one(rules: &Rules, scents: &Scents, shark: &mut Shark) {
    let way = (rules.choose)(scents, shark);
    let to = way.and_then(|way| scents.step(shark.at(), way)).unwrap_or(shark.at());
    if let Some(way) = way {
        (rules.face)(scents, shark, way);
    }
    shark.path.push(to);
}

/// The first preference that leads to no scent, or else the first that leads to the shark's own.
fn choose(scents: &Scents, shark: &Shark) -> Option<Direction> {
    first_preference(scents, shark, None)
        .or_else(|| first_preference(scents, shark, Some(shark.number)))
}

fn first_preference(scents: &Scents, shark: &Shark, owner: Option<usize>) -> Option<Direction> {
    shark.preferences().into_iter().find(|&way| shark.smells(scents, way, owner))
}

/// Each cell goes to the first shark of the list that is in it: the one with the smallest number.
fn expel(sea: &mut Sea) {
    let mut taken = sea.scents.like(|_| false);
    let is_late = |shark: &mut Shark| std::mem::replace(&mut taken[shark.at()], true);
    sea.expelled.extend(sea.sharks.extract_if(.., is_late));
}

fn fade(sea: &mut Sea) {
    sea.scents.cells_mut().for_each(fade_cell);
}

fn fade_cell(cell: &mut Option<Scent>) {
    match cell {
        Some(Scent { left: 1, .. }) => *cell = None,
        Some(scent) => scent.left -= 1,
        None => {}
    }
}

fn mark(sea: &mut Sea) {
    for shark in &sea.sharks {
        sea.scents[shark.at()] = Some(Scent { owner: shark.number, left: sea.k });
    }
}
