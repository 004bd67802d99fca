//! 19237, Adult Shark: sharks swim by their preferences, leave scents and drive each other out.

mod mistakes;

use crate::direction::Direction;
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace};

/// The rules, mistakes and facts of 19237.
pub const REFERENCE: Reference = Reference {
    play: |input, trace| play(&RULES, input, trace),
    mistakes: mistakes::MISTAKES,
    events: &[],
    quantities: &[],
    legend: "",
};

struct Shark {
    number: usize,
    at: Pos,
    heading: Direction,
    /// One list for each heading, in the order of `Direction::SIDES`.
    preferences: [[Direction; 4]; 4],
}

#[derive(Clone, Copy)]
struct Scent {
    owner: usize,
    left: usize,
}

struct Sea {
    k: usize,
    /// Those still on the grid, by rising number.
    sharks: Vec<Shark>,
    scents: Grid<Option<Scent>>,
}

/// The steps that a mistake may replace.
struct Rules {
    last_second: usize,
    fade: fn(&mut Sea),
}

const RULES: Rules = Rules { last_second: 1000, fade };

fn play(rules: &Rules, input: &str, _trace: &mut Trace) -> String {
    let mut sea = read(input);
    mark(&mut sea);
    for second in 1..=rules.last_second {
        swim(&mut sea);
        expel(&mut sea);
        (rules.fade)(&mut sea);
        mark(&mut sea);
        if sea.sharks.len() == 1 {
            return second.to_string();
        }
    }
    "-1".to_string()
}

fn read(input: &str) -> Sea {
    let mut numbers = Numbers::of(input);
    let (n, m, k): (usize, usize, usize) = (numbers.read(), numbers.read(), numbers.read());
    let start: Grid<usize> = Grid::new(n, n, |_| numbers.read());
    let mut direction = || Direction::SIDES[numbers.read::<usize>() - 1];
    let headings: Vec<Direction> = (0..m).map(|_| direction()).collect();
    let shark = |(number, heading)| Shark {
        number,
        at: start.find(|&cell| cell == number).expect("every shark is on the grid"),
        heading,
        preferences: [(); 4].map(|()| [(); 4].map(|()| direction())),
    };
    Sea { k, sharks: (1..).zip(headings).map(shark).collect(), scents: start.like(|_| None) }
}

fn swim(sea: &mut Sea) {
    for shark in &mut sea.sharks {
        let side = Direction::SIDES.iter().position(|&side| side == shark.heading).unwrap();
        let first = |owner: Option<usize>| {
            shark.preferences[side].into_iter().find_map(|way| {
                let to = sea.scents.step(shark.at, way)?;
                (sea.scents[to].map(|scent| scent.owner) == owner).then_some((way, to))
            })
        };
        (shark.heading, shark.at) = first(None).or_else(|| first(Some(shark.number))).unwrap();
    }
}

fn expel(sea: &mut Sea) {
    let mut taken = sea.scents.like(|_| false);
    sea.sharks.retain(|shark| !std::mem::replace(&mut taken[shark.at], true));
}

fn fade(sea: &mut Sea) {
    for cell in sea.scents.cells_mut() {
        *cell = cell.filter(|it| it.left > 1).map(|it| Scent { left: it.left - 1, ..it });
    }
}

fn mark(sea: &mut Sea) {
    for shark in &sea.sharks {
        sea.scents[shark.at] = Some(Scent { owner: shark.number, left: sea.k });
    }
}
