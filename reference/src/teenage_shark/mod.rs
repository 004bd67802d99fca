//! 19236, Teenage Shark: the fish shuffle, the shark jumps, and every choice of jump is tried.

mod mistakes;

use crate::direction::Direction;
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace};

/// The rules, mistakes and facts of 19236.
pub const REFERENCE: Reference = Reference {
    play: |input, trace| play(&RULES, input, trace),
    mistakes: mistakes::MISTAKES,
    events: &[],
    quantities: &[],
    legend: "",
};

#[derive(Clone, Copy)]
struct Fish {
    number: usize,
    heading: Direction,
}

type Sea = Grid<Option<Fish>>;

/// The steps that a mistake may replace.
struct Rules {
    reach: usize,
    turn: usize,
}

const RULES: Rules = Rules { reach: 3, turn: 1 };

fn play(rules: &Rules, input: &str, _trace: &mut Trace) -> String {
    let mut numbers = Numbers::of(input);
    let sea = Grid::new(4, 4, |_| {
        Some(Fish { number: numbers.read(), heading: Direction::ALL[numbers.read::<usize>() - 1] })
    });
    hunt(rules, sea, Pos { row: 0, column: 0 }).to_string()
}

fn hunt(rules: &Rules, mut sea: Sea, shark: Pos) -> usize {
    let meal = sea[shark].take().expect("the shark lands on a fish");
    for number in 1..=16 {
        let Some(at) = sea.find(|it| it.is_some_and(|it| it.number == number)) else { continue };
        let mut heading = sea[at].unwrap().heading;
        let to = loop {
            match sea.step(at, heading) {
                Some(to) if to != shark => break to,
                _ => heading = heading.turned(rules.turn),
            }
        };
        sea[at] = Some(Fish { number, heading });
        sea.swap(at, to);
    }
    let targets = sea.ray(shark, meal.heading).take(rules.reach).filter(|&at| sea[at].is_some());
    meal.number + targets.map(|at| hunt(rules, sea.clone(), at)).max().unwrap_or(0)
}
