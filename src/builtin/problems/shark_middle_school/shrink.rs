//! Ways to a smaller board with fewer colours and fewer blocks in play.

use super::{BLACK, RAINBOW, SharkMiddleSchool as Case};
use crate::builtin::kit::grid::Grid;
use crate::builtin::kit::moves::{change_stretches, crop, delete_row_and_column, replace_cells};
use crate::builtin::kit::patterns::symmetry;
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<Case>] = &[
    |case| with_blocks(case, crop(&case.blocks, 1)),
    |case| with_blocks(case, delete_row_and_column(&case.blocks, 1)),
    renumber_colours,
    remove_colour,
    |case| with_blocks(case, change_stretches(&case.blocks, |_| BLACK)),
    recolour_block,
    turn_and_crop,
    |case| Box::new((1..8).map(|way| renumbered(&symmetry(&case.blocks, way)))),
];

fn with_blocks<'a>(case: &'a Case, boards: impl Iterator<Item = Grid> + 'a) -> Moves<'a, Case> {
    Box::new(boards.map(|blocks| Case { colours: case.colours, blocks }))
}

/// The same game with the commonest colour as 1, the next as 2, and M no larger than needed.
fn renumbered(blocks: &Grid) -> Case {
    let mut used: Vec<i32> = Vec::new();
    for &block in &blocks.cells {
        if block > RAINBOW && !used.contains(&block) {
            used.push(block);
        }
    }
    used.sort_by_cached_key(|&colour| blocks.cells.iter().filter(|&&b| b != colour).count());
    let number = |block| used.iter().position(|&c| c == block).map_or(block, |i| i as i32 + 1);
    Case { colours: used.len().max(1) as i32, blocks: blocks.map(number) }
}

/// Renumbers, or else only lowers M, for a fault that depends on a colour's number.
fn renumber_colours(case: &Case) -> Moves<'_, Case> {
    let colours = case.blocks.cells.iter().fold(1, |highest, &block| highest.max(block));
    Box::new([renumbered(&case.blocks), Case { colours, ..case.clone() }].into_iter())
}

/// Turns all blocks of one colour into black blocks, rainbows or another colour.
fn remove_colour(case: &Case) -> Moves<'_, Case> {
    Box::new((1..=case.colours).rev().flat_map(move |colour| {
        (BLACK..colour).map(move |into| {
            renumbered(&case.blocks.map(|block| if block == colour { into } else { block }))
        })
    }))
}

/// Gives one block a lower colour, or one rainbow any colour.
fn recolour_block(case: &Case) -> Moves<'_, Case> {
    let plainer = |block| 1..if block == RAINBOW { case.colours + 1 } else { block };
    with_blocks(case, replace_cells(&case.blocks, plainer))
}

/// A fault of a later round meets the board turned, so a turned board may show it sooner.
fn turn_and_crop(case: &Case) -> Moves<'_, Case> {
    let turned = move |smaller: Grid| (1..8).map(move |way| symmetry(&smaller, way));
    let side = case.blocks.height;
    with_blocks(case, crop(&case.blocks, (side - 1).max(1)).flat_map(turned))
}
