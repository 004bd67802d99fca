//! Ways to a smaller sea with fewer and smaller fish.

use super::{BabyShark as Case, EMPTY, LARGEST_FISH, manhattan};
use crate::builtin::kit::grid::{Grid, Position};
use crate::builtin::kit::moves::{change_stretches, crop, delete_row_and_column, replace_cells};
use crate::builtin::kit::patterns::symmetry;
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<Case>] = &[
    |case| rearrange(case, |board| crop(board, 2).collect()),
    |case| rearrange(case, |board| delete_row_and_column(board, 2).collect()),
    |case| with_fish(case, change_stretches(&case.fish, |_| EMPTY)),
    lower_all_fish,
    |case| with_fish(case, replace_cells(&case.fish, |fish| 1..fish)),
    move_shark,
    pull_fish,
    |case| rearrange(case, |board| (1..8).map(|way| symmetry(board, way)).collect()),
];

fn with_fish<'a>(case: &'a Case, seas: impl Iterator<Item = Grid> + 'a) -> Moves<'a, Case> {
    Box::new(seas.map(|fish| Case { fish, shark: case.shark }))
}

/// Cuts or turns the board. A shark that is cut off moves to the nearest cell that is left.
fn rearrange(case: &Case, boards: fn(&Grid) -> Vec<Grid>) -> Moves<'_, Case> {
    let side = case.fish.height;
    // Doing it to a grid of cell numbers tells where each cell came from.
    let numbers = Grid::from_fn(side, side, |(r, c)| (r * side + c) as i32);
    let origin = move |number: i32| (number as usize / side, number as usize % side);
    Box::new(boards(&numbers).into_iter().filter_map(move |kept| {
        let shark = kept.positions().min_by_key(|&at| manhattan(origin(kept[at]), case.shark))?;
        Some(Case::new(kept.map(|number| case.fish[origin(number)]), shark))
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

/// Moves one fish toward the shark, a long way or a step, which leaves room for a later crop.
fn pull_fish(case: &Case) -> Moves<'_, Case> {
    let Case { fish, shark } = case;
    let seas = fish.positions().filter(|&from| fish[from] != EMPTY).flat_map(move |from| {
        let nearer = move |&to: &Position| {
            let free = fish[to] == EMPTY && to != *shark;
            free && manhattan(to, *shark) < manhattan(from, *shark)
        };
        let places = fish.neighbours(*shark).chain(fish.neighbours(from)).filter(nearer);
        places.map(move |to| fish.with(from, EMPTY).with(to, fish[from]))
    });
    with_fish(case, seas)
}
