//! Ways to a shorter row with a shorter game and fewer fish.

use super::solve::Row;
use super::{FISH, FishTanks as Case, LAYERS, MAX_TOLERANCE};
use crate::builtin::kit::grid::Grid;
use crate::builtin::kit::moves::{change_stretches, halvings, lower, replace_cells};
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<Case>] = &[
    remove_tanks,
    start_later,
    change_tolerance,
    remove_common_fish,
    |case| with_fish(case, FISH.lower_together(&case.fish)),
    |case| with_fish(case, change_stretches(&case.fish, |_| FISH.min)),
    |case| with_fish(case, replace_cells(&case.fish, |count| lower(count, FISH.min))),
];

fn with_fish<'a>(case: &'a Case, rows: impl Iterator<Item = Grid> + 'a) -> Moves<'a, Case> {
    Box::new(rows.map(|fish| Case { fish, ..*case }))
}

/// Takes out a stretch whose length keeps the row foldable, from anywhere in the row.
fn remove_tanks(case: &Case) -> Moves<'_, Case> {
    let fish = &case.fish.cells;
    Box::new(halvings(fish.len() / LAYERS - 1).flat_map(move |groups| {
        let cut = groups * LAYERS;
        let starts = (0..=fish.len() - cut).rev().step_by(groups);
        starts.map(move |at| Case::new(case.tolerance, [&fish[..at], &fish[at + cut..]].concat()))
    }))
}

/// Starts from the row that the first tidies leave.
fn start_later(case: &Case) -> Moves<'_, Case> {
    Box::new(halvings(case.tidies()).map(|played| {
        let mut row = Row::new(case);
        row.tidy_up(played);
        Case::new(case.tolerance, row.fish())
    }))
}

/// A larger K ends the game sooner, and a smaller one leaves room to lower the counts.
fn change_tolerance(case: &Case) -> Moves<'_, Case> {
    Box::new((0..=MAX_TOLERANCE).rev().map(|tolerance| Case { tolerance, ..case.clone() }))
}

/// Takes as many fish from every tank, which leaves the game as it is.
fn remove_common_fish(case: &Case) -> Moves<'_, Case> {
    let fewest = case.fish.cells.iter().fold(FISH.max, |fewest, &count| fewest.min(count));
    let lowered = move |left: i32| case.fish.map(|count| count - fewest + left);
    with_fish(case, lower(fewest, FISH.min).map(lowered))
}
