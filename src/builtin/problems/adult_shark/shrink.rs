//! Shrink passes for 19237.

use super::generate::{finishing_at, retime};
use super::shark::{CANONICAL, Shark, UP, step};
use super::solve::finish;
use super::{AdultShark, LAST_SECOND};
use crate::builtin::kit::grid::{Grid, positions};
use crate::builtin::kit::moves::{self, halvings, lower, remove_items, replace_items};
use crate::engine::choices::Seeded;
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<AdultShark>] = &[
    crop,
    remove_sharks,
    delete_row_and_column,
    lower_k,
    replace_with_duel,
    shrink_and_retime,
    reset_lists,
    shift_sharks,
    turn_sharks,
    swap_numbers,
    reorder_lists,
];

fn crop(case: &AdultShark) -> Moves<'_, AdultShark> {
    let windows: Vec<_> = moves::crop(&case.grid(), 2).collect();
    Box::new(windows.into_iter().filter_map(|grid| on_grid(case, &grid)))
}

/// Those that remain are renumbered, keeping their order.
fn remove_sharks(case: &AdultShark) -> Moves<'_, AdultShark> {
    Box::new(remove_items(&case.sharks, 2).map(|sharks| AdultShark { sharks, ..*case }))
}

fn delete_row_and_column(case: &AdultShark) -> Moves<'_, AdultShark> {
    let grids: Vec<_> = moves::delete_row_and_column(&case.grid(), 2).collect();
    Box::new(grids.into_iter().filter_map(|grid| on_grid(case, &grid)))
}

fn lower_k(case: &AdultShark) -> Moves<'_, AdultShark> {
    Box::new(lower(case.k as i32, 1).map(|k| AdultShark { k: k as u32, ..case.clone() }))
}

/// A failure that needs one exact second seldom survives a local change, but two sharks on a 3×3
/// board can finish at nearly any second.
fn replace_with_duel(case: &AdultShark) -> Moves<'_, AdultShark> {
    let duels = true_finish(case).into_iter().flat_map(|second| {
        (0..12).filter_map(move |i| finishing_at(&mut Seeded::new(second.into(), i), 3, 2, second))
    });
    Box::new(duels)
}

/// Other passes' candidates that finish at the wrong second, with k adjusted to make up for it.
fn shrink_and_retime(case: &AdultShark) -> Moves<'_, AdultShark> {
    let passes = [crop, remove_sharks, delete_row_and_column, lower_k, reset_lists];
    Box::new(true_finish(case).into_iter().flat_map(move |second| {
        passes.into_iter().flat_map(|pass| pass(case)).filter_map(move |simpler| {
            let k = simpler.k;
            retime(simpler, second).filter(|retimed| retimed.k != k)
        })
    }))
}

/// The second at which the game finishes, even if that is somewhat too late to count.
fn true_finish(case: &AdultShark) -> Option<u32> {
    finish(case, 2 * LAST_SECOND)
}

/// Makes lists canonical: all, then in ever shorter stretches, down to one by one.
fn reset_lists(case: &AdultShark) -> Moves<'_, AdultShark> {
    let total = 4 * case.sharks.len();
    let stretches = halvings(total).flat_map(move |len| {
        (0..total).step_by(len).map(move |start| start..total.min(start + len))
    });
    let reset = stretches.map(|stretch| {
        let mut reset = case.clone();
        stretch.for_each(|i| reset.sharks[i / 4].lists[i % 4] = CANONICAL);
        reset
    });
    Box::new(reset.filter(move |reset| reset != case))
}

/// Moves a shark two steps, which keeps it on its colour, to a cell that no shark holds.
fn shift_sharks(case: &AdultShark) -> Moves<'_, AdultShark> {
    change_one_shark(case, move |&shark| {
        let routes = positions(4, 4).filter(|(first, second)| first <= second);
        let ends = routes.filter_map(move |(first, second)| {
            step(step(shark.at, first as u8, case.side)?, second as u8, case.side)
        });
        ends.filter(|&at| case.is_vacant(at)).map(move |at| Shark { at, ..shark })
    })
}

/// Any other heading may end the game sooner. Facing up with the list that the shark starts on
/// keeps its first move.
fn turn_sharks(case: &AdultShark) -> Moves<'_, AdultShark> {
    change_one_shark(case, |&shark| {
        let mut upright = Shark { heading: UP, ..shark };
        upright.lists.swap(UP.into(), shark.heading.into());
        let turned = CANONICAL.map(|heading| Shark { heading, ..shark });
        turned.into_iter().chain([upright]).filter(move |&other| other != shark)
    })
}

/// Two sharks with neighbouring numbers trade them.
fn swap_numbers(case: &AdultShark) -> Moves<'_, AdultShark> {
    Box::new((1..case.sharks.len()).map(|second| {
        let mut swapped = case.clone();
        swapped.sharks.swap(second - 1, second);
        swapped
    }))
}

/// Swaps two directions of a list that could not be made canonical.
fn reorder_lists(case: &AdultShark) -> Moves<'_, AdultShark> {
    change_one_shark(case, |&shark| {
        let unusual = (0..4).filter(move |&facing| shark.lists[facing] != CANONICAL);
        unusual.flat_map(move |facing| {
            positions(4, 4).filter(|(a, b)| a < b).map(move |(a, b)| {
                let mut lists = shark.lists;
                lists[facing].swap(a, b);
                Shark { lists, ..shark }
            })
        })
    })
}

fn change_one_shark<'a, I: IntoIterator<Item = Shark> + 'a>(
    case: &'a AdultShark,
    others: impl Fn(&'a Shark) -> I + 'a,
) -> Moves<'a, AdultShark> {
    Box::new(replace_items(&case.sharks, others).map(|sharks| AdultShark { sharks, ..*case }))
}

/// The sharks that are left on a part of the case's grid, if at least two are.
fn on_grid(case: &AdultShark, grid: &Grid) -> Option<AdultShark> {
    let mut left: Vec<_> = grid.positions().filter(|&at| grid[at] != 0).collect();
    left.sort_unstable_by_key(|&at| grid[at]);
    let sharks = left.iter().map(|&at| Shark { at, ..case.sharks[grid[at] as usize - 1] });
    (left.len() >= 2).then(|| AdultShark { side: grid.height, k: case.k, sharks: sharks.collect() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin::kit::dyn_problem::checked;

    #[test]
    fn a_finish_at_the_last_second_shrinks_to_two_sharks_on_three_by_three() {
        let cases: Vec<_> = (0..4)
            .filter_map(|seed| finishing_at(&mut Seeded::new(seed, 0), 20, 40, LAST_SECOND))
            .collect();
        assert!(!cases.is_empty());
        for mut case in cases {
            while let Some(simpler) = PASSES.iter().find_map(|pass| {
                let present = checked(&case);
                pass(&case)
                    .filter(|other| true_finish(other) == Some(LAST_SECOND))
                    .find(|other| checked(other).is_some_and(|other| Some(other) < present))
            }) {
                case = simpler;
            }
            assert_eq!((case.side, case.sharks.len()), (3, 2));
        }
    }
}
