//! 17822, Spinning the Discs: turn discs, then erase equal neighbours or move all toward the mean.

mod facts;
mod frames;
mod mistakes;

use std::cmp::Ordering;

use self::facts::{Event, Quantity};
use crate::direction::Direction::*;
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 17822.
pub static REFERENCE: Reference = reference!();

/// A disc in each row, and 0 in a slot that is empty.
type Discs = Grid<usize>;

struct Stack(Discs);

/// The steps that a mistake may replace.
struct Rules {
    is_turned: fn(disc: usize, x: usize) -> bool,
    neighbours: fn(&Discs, Pos) -> [Option<Pos>; 4],
    erase: fn(&Rules, &mut Discs) -> Vec<Pos>,
    may_adjust: fn(count: usize) -> bool,
    against_mean: fn(number: usize, sum: usize, count: usize) -> Ordering,
}

const RULES: Rules = Rules {
    is_turned: usize::is_multiple_of,
    neighbours: |discs, at| {
        let beside = |way| Some(discs.wrapped(at, way, 1));
        [beside(Left), beside(Right), discs.step(at, Up), discs.step(at, Down)]
    },
    erase,
    may_adjust: |count| count > 0,
    against_mean: |number, sum, count| (number * count).cmp(&sum),
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut numbers = Numbers::of(input);
    let [n, m, rounds] = numbers.several();
    let mut stack = Stack(Grid::new(n, m, |_| numbers.read()));
    trace.report(&stack, || frames::start(rounds));
    for round in 1..=rounds {
        let [x, d, k] = numbers.several();
        let turned = Vec::from_iter((1..=n).filter(|&disc| (rules.is_turned)(disc, x)));
        stack.0 = turn(&stack.0, &turned, d == 0, k);
        trace.report(&stack, || frames::turned(round, &turned, d == 0, k));
        let erased = (rules.erase)(rules, &mut stack.0);
        let (sum, count) = stack.sum_and_count();
        if erased.is_empty() && (rules.may_adjust)(count) {
            trace.event(Event::AtMean, stack.0.cells().any(|&it| it * count == sum));
            trace.event(
                Event::BelowFraction,
                stack.0.cells().any(|&it| it == sum / count && it * count < sum),
            );
            adjust(rules, &mut stack.0, sum, count);
        }
        trace.event(Event::NothingLeft, erased.is_empty() && count == 0);
        trace.event(Event::LargestGame, (n, m, round) == (50, 50, 50) && count > 0);
        trace.reach(Quantity::Erased, erased.len());
        trace.report(&stack, || frames::settled(round, &erased, sum, count));
    }
    let (sum, _) = stack.sum_and_count();
    trace.reach(Quantity::Sum, sum);
    trace.report(&stack, || frames::end(sum));
    sum.to_string()
}

/// Clockwise, each slot gets the number from `k` slots to its left.
fn turn(discs: &Discs, turned: &[usize], is_clockwise: bool, k: usize) -> Discs {
    let source = |at| discs.wrapped(at, if is_clockwise { Left } else { Right }, k);
    discs.like(|at| if turned.contains(&(at.row + 1)) { discs[source(at)] } else { discs[at] })
}

fn equal_neighbours(rules: &Rules, discs: &Discs, at: Pos) -> impl Iterator<Item = Pos> {
    let neighbours = (rules.neighbours)(discs, at).into_iter().flatten();
    neighbours.filter(move |&next| discs[at] > 0 && discs[next] == discs[at])
}

fn erase(rules: &Rules, discs: &mut Discs) -> Vec<Pos> {
    let is_matched = |&at: &Pos| equal_neighbours(rules, discs, at).next().is_some();
    let erased: Vec<Pos> = discs.positions().filter(is_matched).collect();
    erased.iter().for_each(|&at| discs[at] = 0);
    erased
}

fn adjust(rules: &Rules, discs: &mut Discs, sum: usize, count: usize) {
    for number in discs.cells_mut().filter(|number| **number > 0) {
        match (rules.against_mean)(*number, sum, count) {
            Ordering::Greater => *number -= 1,
            Ordering::Less => *number += 1,
            Ordering::Equal => {}
        }
    }
}

impl Stack {
    fn sum_and_count(&self) -> (usize, usize) {
        (self.0.cells().sum(), self.0.cells().filter(|&&number| number > 0).count())
    }
}
