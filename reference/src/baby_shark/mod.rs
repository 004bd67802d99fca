//! 16236, Baby Shark: the shark swims to the nearest smaller fish, eats it, and grows.

mod mistakes;

use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace};

/// The rules, mistakes and facts of 16236.
pub const REFERENCE: Reference = Reference {
    play: |input, trace| play(&RULES, input, trace),
    mistakes: mistakes::MISTAKES,
    events: &[],
    quantities: &[],
    legend: "",
};

/// The steps that a mistake may replace.
struct Rules {
    may_enter: fn(usize, usize) -> bool,
    may_eat: fn(usize, usize) -> bool,
}

const RULES: Rules =
    Rules { may_enter: |fish, size| fish <= size, may_eat: |fish, size| fish < size };

fn play(rules: &Rules, input: &str, _trace: &mut Trace) -> String {
    let mut numbers = Numbers::of(input);
    let n = numbers.read();
    let mut sea: Grid<usize> = Grid::new(n, n, |_| numbers.read());
    let mut at = sea.find(|&cell| cell == 9).expect("there is a shark");
    let (mut size, mut meals, mut clock) = (2, 0, 0);
    loop {
        sea[at] = 0;
        let distances = distances(rules, &sea, at, size);
        let edible = sea.positions().filter(|&to| sea[to] > 0 && (rules.may_eat)(sea[to], size));
        let Some((distance, to)) = edible.filter_map(|to| Some((distances[to]?, to))).min() else {
            return clock.to_string();
        };
        (at, meals, clock) = (to, meals + 1, clock + distance);
        if meals == size {
            (size, meals) = (size + 1, 0);
        }
    }
}

fn distances(rules: &Rules, sea: &Grid<usize>, from: Pos, size: usize) -> Grid<Option<usize>> {
    let mut distances = sea.like(|at| (at == from).then_some(0));
    let mut queue = std::collections::VecDeque::from([(from, 0)]);
    while let Some((at, distance)) = queue.pop_front() {
        for next in sea.neighbours(at) {
            if distances[next].is_none() && (rules.may_enter)(sea[next], size) {
                distances[next] = Some(distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}
