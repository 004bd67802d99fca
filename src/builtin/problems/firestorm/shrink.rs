//! Ways to a smaller glacier with fewer storms and less ice.

use super::solve::Glacier;
use super::{Firestorm as Case, ICE, MIN_SIDE, top_level};
use crate::builtin::kit::grid::{Grid, positions};
use crate::builtin::kit::moves::{
    change_stretches, halvings, lower, remove_items, replace_cells, replace_items,
};
use crate::builtin::kit::patterns::symmetry;
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<Case>] = &[
    |case| with_levels(case, remove_items(&case.levels, 1)),
    start_later,
    halve_side,
    drop_storm_and_its_melt,
    |case| with_ice(case, change_stretches(&case.ice, |_| 0)),
    |case| with_ice(case, ICE.lower_together(&case.ice)),
    |case| with_levels(case, replace_items(&case.levels, |&level| 0..level)),
    |case| with_ice(case, replace_cells(&case.ice, |ice| lower(ice, 0))),
    turn_beforehand,
];

fn with_ice<'a>(case: &'a Case, boards: impl Iterator<Item = Grid> + 'a) -> Moves<'a, Case> {
    Box::new(boards.map(|ice| Case { ice, levels: case.levels.clone() }))
}

fn with_levels<'a>(
    case: &'a Case,
    scripts: impl Iterator<Item = Vec<i32>> + 'a,
) -> Moves<'a, Case> {
    Box::new(scripts.map(|levels| Case { ice: case.ice.clone(), levels }))
}

/// Starts from the board that the first storms leave.
fn start_later(case: &Case) -> Moves<'_, Case> {
    Box::new(halvings(case.levels.len() - 1).map(|played| {
        let (past, future) = case.levels.split_at(played);
        Case { ice: Glacier::after(&case.ice, past).board(), levels: future.to_vec() }
    }))
}

/// Takes one bit out of every row and column number. The squares of higher levels are halved with
/// the board and the others stay whole, so what is left still turns as it did.
fn halve_side(case: &Case) -> Moves<'_, Case> {
    let side = case.ice.height / 2;
    let bits = (0..=top_level(side)).rev().filter(move |_| side >= MIN_SIDE);
    Box::new(bits.flat_map(move |bit| {
        let block = 1usize << bit;
        let widen = move |at: usize, kept: usize| (at / block * 2 + kept) * block + at % block;
        positions(2, 2).map(move |kept| Case {
            ice: Grid::from_fn(side, side, |(r, c)| case.ice[(widen(r, kept.0), widen(c, kept.1))]),
            levels: case.levels.iter().map(|&level| level - i32::from(level > bit)).collect(),
        })
    }))
}

/// Fewer storms, with as much less ice, for cells that have to run out at the right moment.
fn drop_storm_and_its_melt(case: &Case) -> Moves<'_, Case> {
    Box::new(remove_items(&case.levels, 1).map(|levels| {
        let dropped = (case.levels.len() - levels.len()) as i32;
        Case { ice: case.ice.map(|ice| (ice - dropped).max(ice.min(1))), levels }
    }))
}

/// Lowers the first level on a board that is turned or flipped instead.
fn turn_beforehand(case: &Case) -> Moves<'_, Case> {
    Box::new((0..case.levels[0]).flat_map(move |level| {
        let levels = move || [&[level], &case.levels[1..]].concat();
        (1..8).map(move |way| Case { ice: symmetry(&case.ice, way), levels: levels() })
    }))
}
