//! 19236, Teenage Shark: the fish shuffle, the shark jumps, and every choice of jump is tried.

mod facts;
mod frames;
mod hooks;
mod mistakes;

use self::hooks::{Hooks, Swim};
use crate::direction::Direction;
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 19236.
pub static REFERENCE: Reference = reference!();

#[derive(Clone)]
struct Sea {
    fish: Grid<Option<Fish>>,
    shark: Shark,
    /// In the order of eating.
    meals: Vec<Meal>,
}

#[derive(Clone, Copy)]
struct Fish {
    number: usize,
    heading: Direction,
}

#[derive(Clone, Copy)]
struct Shark {
    at: Pos,
    heading: Direction,
}

#[derive(Clone, Copy)]
struct Meal {
    fish: Fish,
    at: Pos,
}

/// The steps that a mistake may replace.
struct Rules {
    move_fish: fn(&Rules, &mut Sea, &mut Hooks),
    /// The turns of 45° that a fish tries, in order.
    turns: [usize; 8],
    open_cell: fn(&Sea, Pos, Direction) -> Option<Pos>,
    swap: fn(&mut Sea, Pos, Direction, Pos),
    line_of_sight: fn(&Sea) -> Vec<Pos>,
    may_land: fn(&Sea, Pos) -> bool,
    eat: fn(&mut Sea, Pos),
    back_up: fn(&mut Sea, &Sea),
    score: fn(&Sea) -> usize,
}

const RULES: Rules = Rules {
    move_fish,
    turns: [0, 1, 2, 3, 4, 5, 6, 7],
    open_cell,
    swap,
    line_of_sight,
    may_land: |sea, at| sea.fish[at].is_some(),
    eat,
    back_up: Sea::clone_from,
    score,
};

const CORNER: Pos = Pos { row: 0, column: 0 };

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut sea = read(input);
    let mut hooks = Hooks::begin(trace, &sea);
    eat(&mut sea, CORNER);
    hunt(rules, &mut sea, &mut hooks).to_string()
}

/// Plays on from a meal, and returns the best final score.
fn hunt(rules: &Rules, sea: &mut Sea, hooks: &mut Hooks) -> usize {
    let mut best = (rules.score)(sea);
    hooks.landed(sea, best);
    (rules.move_fish)(rules, sea, hooks);
    hooks.all_swam(sea, best);
    for to in (rules.line_of_sight)(sea) {
        if (rules.may_land)(sea, to) {
            let before = sea.clone();
            (rules.eat)(sea, to);
            best = best.max(hunt(rules, sea, hooks));
            (rules.back_up)(sea, &before);
        }
    }
    hooks.backed_up(best);
    best
}

fn read(input: &str) -> Sea {
    let mut numbers = Numbers::of(input);
    let fish = Grid::new(4, 4, |_| {
        Some(Fish { number: numbers.read(), heading: Direction::ALL[numbers.read::<usize>() - 1] })
    });
    // The shark gets its real heading from its first meal.
    Sea { fish, shark: Shark { at: CORNER, heading: Direction::Up }, meals: Vec::new() }
}

/// Each living fish acts once, by rising number, from wherever it is by then.
fn move_fish(rules: &Rules, sea: &mut Sea, hooks: &mut Hooks) {
    for number in 1..=16 {
        if let Some(at) = find_fish(sea, number) {
            swim(rules, sea, at, hooks);
        }
    }
}

fn find_fish(sea: &Sea, number: usize) -> Option<Pos> {
    sea.fish.find(|cell| cell.is_some_and(|fish| fish.number == number))
}

/// The fish at `from` turns until its way is open, and takes one step.
fn swim(rules: &Rules, sea: &mut Sea, from: Pos, hooks: &mut Hooks) {
    let Some(fish) = sea.fish[from] else { return };
    for heading in rules.turns.map(|turns| fish.heading.turned(turns)) {
        if let Some(to) = (rules.open_cell)(sea, from, heading) {
            let other = sea.fish[to];
            (rules.swap)(sea, from, heading, to);
            return hooks.swam(sea, Swim { fish, from, heading, to, other });
        }
    }
}

/// The next cell that way, unless it is off the grid or holds the shark.
fn open_cell(sea: &Sea, from: Pos, heading: Direction) -> Option<Pos> {
    sea.fish.step(from, heading).filter(|&to| to != sea.shark.at)
}

/// The fish keeps the heading that it turned to, and so does the one that it displaces.
fn swap(sea: &mut Sea, from: Pos, heading: Direction, to: Pos) {
    sea.fish[from] = sea.fish[from].map(|fish| Fish { heading, ..fish });
    sea.fish.swap(from, to);
}

fn line_of_sight(sea: &Sea) -> Vec<Pos> {
    sea.fish.ray(sea.shark.at, sea.shark.heading).collect()
}

fn eat(sea: &mut Sea, at: Pos) {
    let fish = sea.fish[at].take().expect("the shark lands on a fish");
    sea.shark = Shark { at, heading: fish.heading };
    sea.meals.push(Meal { fish, at });
}

fn score(sea: &Sea) -> usize {
    sea.meals.iter().map(|meal| meal.fish.number).sum()
}
