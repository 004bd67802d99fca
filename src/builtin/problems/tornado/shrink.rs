//! Ways to a smaller desert with fewer and lower piles.

use super::{SAND, Tornado as Case};
use crate::builtin::kit::grid::{Grid, positions};
use crate::builtin::kit::moves::{change_stretches, lower, replace_cells};
use crate::builtin::kit::spiral::{path, smaller_sides};
use crate::{Moves, Pass};

/// Larger boards have too many cells to try a pile in each.
const MAX_SIDE_FOR_ONE_PILE: usize = 5;

pub(super) const PASSES: &[Pass<Case>] = &[
    drop_rings,
    |case| cases(change_stretches(&case.sand, |_| 0)),
    one_pile,
    |case| cases(SAND.lower_together(&case.sand)),
    |case| cases(replace_cells(&case.sand, |sand| lower(sand, 0))),
    // Rounding makes a fault come and go with the amount, so halving steps over most that show it.
    |case| cases(replace_cells(&case.sand, |sand| 1..sand.min(101))),
];

fn cases<'a>(deserts: impl Iterator<Item = Grid> + 'a) -> Moves<'a, Case> {
    Box::new(deserts.map(Case::new))
}

/// Keeps the rim without the middle rows and columns, or the middle, an edge or a corner.
fn drop_rings(case: &Case) -> Moves<'_, Case> {
    let sand = &case.sand;
    cases(smaller_sides(sand.height).flat_map(move |side| {
        let cut = sand.height - side;
        let outer = |at: usize| if at > side / 2 { at + cut } else { at };
        let rim = Grid::from_fn(side, side, |(r, c)| sand[(outer(r), outer(c))]);
        let window = move |(r, c)| sand.window((r * cut / 2, c * cut / 2), side, side);
        [rim].into_iter().chain(positions(3, 3).map(window))
    }))
}

/// A single pile in any cell, in place of several that only show the fault once they add up.
fn one_pile(case: &Case) -> Moves<'_, Case> {
    let side = case.sand.height;
    let total = case.sand.cells.iter().sum::<i32>().min(SAND.max);
    let amounts = [1].iter().chain(SAND.thresholds).copied().chain([total]);
    let amounts = amounts.filter(move |_| side <= MAX_SIDE_FOR_ONE_PILE);
    cases(amounts.flat_map(move |amount| {
        path(side).map(move |at| Grid::filled(side, side, 0).with(at, amount))
    }))
}
