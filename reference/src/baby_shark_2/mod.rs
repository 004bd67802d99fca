//! 17086, Baby Shark 2: how far a cell can be from its nearest shark, in king's moves.

mod facts;
mod frames;
mod mistakes;

use self::facts::Quantity;
use crate::direction::Direction;
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 17086.
pub static REFERENCE: Reference = reference!();

struct Sea {
    has_shark: Grid<bool>,
    /// The steps to the nearest shark, for the cells that the search has reached.
    safety: Grid<Option<usize>>,
}

/// All the cells of one safety.
struct Ring {
    cells: Vec<Pos>,
    safety: usize,
}

impl Ring {
    /// In reading order.
    fn first(&self) -> Pos {
        *self.cells.iter().min().expect("a ring has a cell")
    }
}

/// The steps that a mistake may replace.
struct Rules {
    shape: fn(n: usize, m: usize) -> (usize, usize),
    first_ring: fn(&Sea) -> Ring,
    ways: &'static [Direction],
    step: fn(&Sea, Pos, Direction) -> Option<Pos>,
    answer: fn(&Ring) -> String,
}

const RULES: Rules = Rules {
    shape: |n, m| (n, m),
    first_ring: sharks,
    ways: &Direction::ALL,
    step: |sea, from, way| sea.safety.step(from, way),
    answer: |safest| safest.safety.to_string(),
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut sea = read(rules, input);
    let mut ring = (rules.first_ring)(&sea);
    for &at in &ring.cells {
        sea.safety[at] = Some(ring.safety);
    }
    trace.reach(Quantity::Sharks, ring.cells.len());
    trace.report(&(&sea, &ring), || frames::start(&sea, &ring));
    while let Some(next) = spread(rules, &mut sea, &ring) {
        ring = next;
        trace.reach(Quantity::Frontier, ring.cells.len());
        trace.report(&(&sea, &ring), || frames::ring(&ring, rules.ways));
    }
    let answer = (rules.answer)(&ring);
    trace.collect_facts(|trace| facts::end(trace, &sea, &ring));
    trace.report(&(&sea, &ring), || frames::end(&sea, &ring, &answer));
    answer
}

fn read(rules: &Rules, input: &str) -> Sea {
    let mut numbers = Numbers::of(input);
    let (rows, columns) = (rules.shape)(numbers.read(), numbers.read());
    let has_shark = Grid::new(rows, columns, |_| numbers.read::<u8>() == 1);
    Sea { safety: has_shark.like(|_| None), has_shark }
}

fn sharks(sea: &Sea) -> Ring {
    Ring { cells: sea.has_shark.positions().filter(|&at| sea.has_shark[at]).collect(), safety: 0 }
}

/// The new cells next to `ring`, if there are any, are one step safer.
fn spread(rules: &Rules, sea: &mut Sea, ring: &Ring) -> Option<Ring> {
    let mut next = Ring { cells: Vec::new(), safety: ring.safety + 1 };
    for &from in &ring.cells {
        for &way in rules.ways {
            if let Some(to) = (rules.step)(sea, from, way).filter(|&to| sea.safety[to].is_none()) {
                sea.safety[to] = Some(next.safety);
                next.cells.push(to);
            }
        }
    }
    (!next.cells.is_empty()).then_some(next)
}
