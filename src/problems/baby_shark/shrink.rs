//! Ways to a smaller sea with fewer and smaller fish.

use super::{BabyShark as Case, EMPTY, LARGEST_FISH};
use crate::kit::grid::Grid;
use crate::kit::moves::{change_stretches, crop, delete_row_and_column, replace_cells};
use crate::kit::patterns::symmetry;
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<Case>] = &[
    |case| cut(case, |board| crop(board, 2).collect()),
    |case| cut(case, |board| delete_row_and_column(board, 2).collect()),
    |case| with_fish(case, change_stretches(&case.fish, |_| EMPTY)),
    lower_all_fish,
    |case| with_fish(case, replace_cells(&case.fish, |fish| 1..fish)),
    move_shark,
    |case| cut(case, |board| (1..8).map(|way| symmetry(board, way)).collect()),
];

fn with_fish<'a>(case: &'a Case, seas: impl Iterator<Item = Grid> + 'a) -> Moves<'a, Case> {
    Box::new(seas.map(|fish| Case { fish, shark: case.shark }))
}

/// Boards made from the whole one. A shark that is cut off moves to the nearest place that is left.
fn cut(case: &Case, boards: fn(&Grid) -> Vec<Grid>) -> Moves<'_, Case> {
    let (r, c) = case.shark;
    let side = case.fish.height;
    // Cutting a grid of cell numbers tells where each cell that is left came from.
    let numbers = Grid::from_fn(side, side, |(r, c)| (r * side + c) as i32);
    Box::new(boards(&numbers).into_iter().map(move |kept| {
        let from_shark = |&at: &_| {
            let number = kept[at] as usize;
            (number / side).abs_diff(r) + (number % side).abs_diff(c)
        };
        let shark = kept.positions().min_by_key(from_shark).expect("a board has cells");
        Case::new(kept.map(|number| case.fish.cells[number as usize]), shark)
    }))
}

/// Makes all fish of one size, or of that size and above, smaller together.
fn lower_all_fish(case: &Case) -> Moves<'_, Case> {
    let seas = (1..=LARGEST_FISH).flat_map(|size| {
        let replaced = (EMPTY..size).map(move |into| (size..=size, size - into));
        replaced.chain([(size..=LARGEST_FISH, 1)])
    });
    let lowered = seas.map(|(sizes, by)| {
        case.fish.map(|fish| if sizes.contains(&fish) { fish - by } else { fish })
    });
    with_fish(case, lowered.filter(|fish| *fish != case.fish))
}

/// Starts the shark in a fish's place, which skips a meal, or else in another empty cell.
fn move_shark(case: &Case) -> Moves<'_, Case> {
    let places = |fishy| case.fish.positions().filter(move |&at| (case.fish[at] != EMPTY) == fishy);
    Box::new(places(true).chain(places(false)).map(|shark| Case::new(case.fish.clone(), shark)))
}
