//! Deserts of many styles. Only sand that leaves the board shows in the answer, so the sparse ones
//! keep theirs near the rim.

use super::{MAX_SIDE, SAND, Tornado};
use crate::Choices;
use crate::builtin::kit::grid::{Grid, Position};
use crate::builtin::kit::patterns::turn;
use crate::builtin::kit::spiral::{centre, path};
use crate::engine::choices::Seeded;

type Family = fn(&mut dyn Choices, usize) -> Grid;

/// Each family with its share of the cases.
const FAMILIES: [(i32, Family); 4] =
    [(10, |choices, side| SAND.board(choices, side)), (3, piles), (2, trail), (1, rings)];

pub(super) fn generate(choices: &mut dyn Choices, side: usize) -> Tornado {
    let (_, family) = FAMILIES[choices.weighted(&FAMILIES.map(|(share, _)| share))];
    Tornado::new(family(choices, side))
}

pub(super) fn mutate(case: &mut Tornado, choices: &mut dyn Choices) {
    if choices.chance(4) {
        case.sand = turn(choices, &case.sand);
    } else {
        SAND.mutate(choices, &mut case.sand);
    }
    let centre = centre(case.sand.height);
    case.sand[centre] = 0;
}

pub(super) fn uniform(choices: &mut dyn Choices, side: usize) -> Tornado {
    let cell = |at| if at == centre(side) { 0 } else { choices.int(SAND.range()) };
    Tornado { sand: Grid::from_fn(side, side, cell) }
}

/// The largest board, full for the largest sums, and uneven so that every rounding takes place.
pub(super) fn worst_cases() -> Vec<Tornado> {
    let full = Tornado::new(Grid::filled(MAX_SIDE, MAX_SIDE, SAND.max));
    vec![full, uniform(&mut Seeded::new(0, 0), MAX_SIDE)]
}

/// A few piles on the outer three rings, often at a corner. Nothing falls on the first, so it
/// scatters with just the amount that it was given.
fn piles(choices: &mut dyn Choices, side: usize) -> Grid {
    let mut sand = Grid::filled(side, side, 0);
    for _ in 0..choices.count(1..=3) {
        let at = (choices.index(3), choices.boundary_biased(0..=side as i32 - 1) as usize);
        sand[at] = SAND.draw(choices);
        sand = turn(choices, &sand);
    }
    sand
}

/// Sand on one stretch of the path, which the tornado pushes ahead of itself.
fn trail(choices: &mut dyn Choices, side: usize) -> Grid {
    let steps = side * side - 1;
    let length = choices.count(1..=steps);
    let start = choices.pick(&[0, steps - length, (steps - length) / 2]);
    let (swarm, mut sand) = (SAND.swarm(choices), Grid::filled(side, side, 0));
    path(side).skip(start).take(length).for_each(|at| sand[at] = swarm.draw(choices));
    sand
}

/// One amount for each ring around the centre.
fn rings(choices: &mut dyn Choices, side: usize) -> Grid {
    let swarm = SAND.swarm(choices);
    let amounts: Vec<i32> = (0..=side / 2).map(|_| swarm.draw(choices)).collect();
    let ring = |(r, c): Position| r.abs_diff(side / 2).max(c.abs_diff(side / 2));
    Grid::from_fn(side, side, |at| amounts[ring(at)])
}
