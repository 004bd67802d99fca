//! 16236, Baby Shark: the shark swims to the nearest smaller fish, eats it, and grows.

mod facts;
mod frames;
mod mistakes;

use banrye_message::say;

use crate::direction::Direction;
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::ranking::{Criterion, Ranking, smallest};
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 16236.
pub static REFERENCE: Reference = reference!();

const EMPTY: usize = 0;
const SHARK: usize = 9;

#[derive(Clone)]
struct Sea {
    /// The size of the fish in each cell, or `EMPTY`.
    fish: Grid<usize>,
    shark: Shark,
    clock: usize,
    /// In the whole game.
    eaten: usize,
}

#[derive(Clone, Copy)]
struct Shark {
    at: Pos,
    size: usize,
    /// Since it last grew.
    meals: usize,
}

/// Where the shark can get to.
struct Reach {
    /// Nearest first.
    cells: Vec<Visit>,
    distances: Grid<Option<usize>>,
}

#[derive(Clone, Copy)]
struct Visit {
    at: Pos,
    distance: usize,
}

/// The steps that a mistake may replace.
struct Rules {
    clear_start: fn(&mut Sea),
    search_order: [Direction; 4],
    may_enter: fn(fish: usize, shark: usize) -> bool,
    may_eat: fn(fish: usize, shark: usize) -> bool,
    candidates: fn(&Rules, &Sea, &Reach) -> Vec<Visit>,
    ranking: Ranking<Visit>,
    grow: fn(&mut Shark, fish: usize),
}

const RULES: Rules = Rules {
    clear_start: |sea| sea.fish[sea.shark.at] = EMPTY,
    // Any order gives the same answer. This one lets the facts show when it would mislead.
    search_order: [Direction::Up, Direction::Left, Direction::Right, Direction::Down],
    may_enter: |fish, shark| fish <= shark,
    may_eat: |fish, shark| fish < shark,
    candidates,
    ranking: Ranking::by(&[DISTANCE, ROW, COLUMN]),
    grow,
};

const DISTANCE: Criterion<Visit> = smallest(|| say!("distance"), |fish| fish.distance);
const ROW: Criterion<Visit> = smallest(|| say!("row"), |fish| fish.at.row + 1);
const COLUMN: Criterion<Visit> = smallest(|| say!("column"), |fish| fish.at.column + 1);

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut sea = read(input);
    (rules.clear_start)(&mut sea);
    let mut totals = facts::SearchTotals::starting_at(sea.shark.at);
    trace.report_change(&sea, frames::start);
    loop {
        let reach = search(rules, &sea);
        let candidates = (rules.candidates)(rules, &sea, &reach);
        let Some(prey) = rules.ranking.best(&candidates) else { break };
        trace.collect_facts(|trace| totals.meal(trace, &sea, &reach, &candidates, prey));
        eat(rules, &mut sea, prey);
        trace.report_change(&sea, |old| frames::meal(rules, old, &sea, &reach, &candidates, prey));
    }
    trace.collect_facts(|trace| facts::end(trace, &sea, &totals));
    trace.report(&sea, || frames::end(&sea));
    sea.clock.to_string()
}

fn read(input: &str) -> Sea {
    let mut numbers = Numbers::of(input);
    let n = numbers.read();
    let fish = Grid::new(n, n, |_| numbers.read());
    let at = fish.find(|&cell| cell == SHARK).expect("there is a shark");
    Sea { fish, shark: Shark { at, size: 2, meals: 0 }, clock: 0, eaten: 0 }
}

/// A breadth-first search of everything that the shark can reach.
fn search(rules: &Rules, sea: &Sea) -> Reach {
    let mut cells = vec![Visit { at: sea.shark.at, distance: 0 }];
    let mut distances = sea.fish.like(|at| (at == sea.shark.at).then_some(0));
    let mut done = 0;
    while let Some(&Visit { at, distance }) = cells.get(done) {
        done += 1;
        for next in rules.search_order.iter().filter_map(|&way| sea.fish.step(at, way)) {
            if distances[next].is_none() && (rules.may_enter)(sea.fish[next], sea.shark.size) {
                distances[next] = Some(distance + 1);
                cells.push(Visit { at: next, distance: distance + 1 });
            }
        }
    }
    Reach { cells, distances }
}

/// The fish that the shark can reach and eat.
fn candidates(rules: &Rules, sea: &Sea, reach: &Reach) -> Vec<Visit> {
    let is_edible = |fish| fish != EMPTY && (rules.may_eat)(fish, sea.shark.size);
    reach.cells.iter().copied().filter(|visit| is_edible(sea.fish[visit.at])).collect()
}

fn eat(rules: &Rules, sea: &mut Sea, prey: &Visit) {
    sea.clock += prey.distance;
    sea.eaten += 1;
    sea.shark.at = prey.at;
    (rules.grow)(&mut sea.shark, sea.fish[prey.at]);
    sea.fish[prey.at] = EMPTY;
}

/// The shark grows after as many meals as its size, however large the fish were.
fn grow(shark: &mut Shark, _fish: usize) {
    shark.meals += 1;
    if shark.meals == shark.size {
        shark.size += 1;
        shark.meals = 0;
    }
}

/// A shortest way from `to` back to the shark, whatever order the search took.
fn path(Reach { distances, .. }: &Reach, to: Pos) -> Vec<Pos> {
    let step_back = |&at: &Pos| {
        let nearer = distances[at]?.checked_sub(1)?;
        distances.neighbours(at).find(|&next| distances[next] == Some(nearer))
    };
    std::iter::successors(Some(to), step_back).collect()
}
