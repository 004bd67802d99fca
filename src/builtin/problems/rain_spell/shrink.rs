//! Ways to a smaller board with fewer and shorter drifts and less water.

use super::{DIRECTIONS, Drift, MIN_SIDE, RainSpell as Case, WATER};
use crate::builtin::kit::cell_amounts::lower_commands;
use crate::builtin::kit::grid::Grid;
use crate::builtin::kit::moves::{
    change_stretches, crop, delete_row_and_column, lower, remove_items, replace_cells,
};
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<Case>] = &[
    |case| with_drifts(case, remove_items(&case.drifts, 1)),
    drop_whole_laps,
    |case| with_water(case, crop(&case.water, MIN_SIDE)),
    |case| with_water(case, delete_row_and_column(&case.water, MIN_SIDE)),
    merge_drifts,
    |case| with_water(case, change_stretches(&case.water, |_| 0)),
    |case| with_water(case, WATER.lower_together(&case.water)),
    |case| with_drifts(case, lower_commands(&case.drifts)),
    |case| with_water(case, replace_cells(&case.water, |water| lower(water, 0))),
];

fn with_water<'a>(case: &'a Case, boards: impl Iterator<Item = Grid> + 'a) -> Moves<'a, Case> {
    Box::new(boards.map(|water| Case { water, drifts: case.drifts.clone() }))
}

fn with_drifts<'a>(
    case: &'a Case,
    scripts: impl Iterator<Item = Vec<Drift>> + 'a,
) -> Moves<'a, Case> {
    Box::new(scripts.map(|drifts| Case { water: case.water.clone(), drifts }))
}

/// The same game with every drift within one lap, or within two for a fault in wrapping.
fn drop_whole_laps(case: &Case) -> Moves<'_, Case> {
    let within = |laps: i32| {
        let reach = laps * case.water.height as i32;
        let shorten = |&[direction, distance]: &Drift| [direction, (distance - 1) % reach + 1];
        case.drifts.iter().map(shorten).collect()
    };
    with_drifts(case, (1..=2).map(within))
}

/// One short drift in place of two in a row, which may take the clouds to the same cells.
fn merge_drifts(case: &Case) -> Moves<'_, Case> {
    const LONGEST_SCRIPT: usize = 6;
    let drifts = &case.drifts;
    let pairs = (1..drifts.len()).filter(|_| drifts.len() <= LONGEST_SCRIPT);
    let scripts = pairs.flat_map(move |second| {
        let short = DIRECTIONS.flat_map(|direction| [[direction, 1], [direction, 2]]);
        short.map(move |drift| [&drifts[..second - 1], &[drift], &drifts[second + 1..]].concat())
    });
    with_drifts(case, scripts)
}
