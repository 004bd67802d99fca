//! The optimized solver: one leg of the spiral at a time, on a flat board with a margin.
//!
//! - No target is tested for being on the board. The margin takes what falls off, and its sum is
//!   the answer.
//! - What flies straight ahead is picked up within two steps, so it is carried and never stored.
//!   The three shares that fall on each cell beside the leg are summed first and stored once.
//! - The spiral turns left, so the cells to its left are behind it and their sand never moves
//!   again. Only a leg's last two steps reach past those cells, so only they spill inward.

use crate::builtin::kit::grid::Grid;
use crate::builtin::kit::spiral::legs;

/// As far as sand flies.
const MARGIN: usize = 2;

/// The inward fifth of every pile is left behind, so piles level off near five times the largest
/// amount.
type Sand = u16;

pub(super) fn lost_sand(sand: &Grid) -> u32 {
    let width = sand.width + 2 * MARGIN;
    let mut desert = Desert { cells: vec![0; width * width], at: width * width / 2 };
    for (padded, row) in desert.cells.chunks_mut(width).skip(MARGIN).zip(sand.rows()) {
        padded[MARGIN..].iter_mut().zip(row).for_each(|(cell, &amount)| *cell = amount as Sand);
    }
    let offset = |down: isize, right: isize| down * width as isize + right;
    for ((down, right), steps) in legs(sand.width) {
        desert.blow(offset(down, right), offset(right, -down), steps);
    }
    let sum = |cells: &[Sand]| cells.iter().map(|&sand| u32::from(sand)).sum::<u32>();
    let margin = desert.cells.chunks(width).enumerate().map(|(r, row)| {
        let inside = (MARGIN..width - MARGIN).contains(&r);
        if inside { sum(&row[..MARGIN]) + sum(&row[width - MARGIN..]) } else { sum(row) }
    });
    margin.sum()
}

struct Desert {
    /// A cell that the tornado has left is never read again, so it is not emptied.
    cells: Vec<Sand>,
    /// Where the tornado is.
    at: usize,
}

impl Desert {
    /// One leg. `ahead` and `outward` are offsets in `cells`.
    fn blow(&mut self, ahead: isize, outward: isize, steps: usize) {
        let (cells, mut at) = (&mut self.cells[..], self.at);
        // Sand in the air: for the next two cells, and for those beside this one and the next.
        let (mut next, mut after_next, mut beside, mut beside_next) = (0, 0, 0, 0);
        for steps_left in (0..steps).rev() {
            at = at.wrapping_add_signed(ahead);
            let sand = u32::from(cells[at]) + next;
            let (ten, seven, two) = (sand / 10, sand * 7 / 100, sand / 50);
            let (five, one) = (ten / 2, two / 2);
            land(cells, at, [(outward - ahead, beside + one), (2 * outward, two)]);
            (beside, beside_next) = (beside_next + seven, ten);
            if steps_left < 2 {
                let inward = -outward;
                land(cells, at, [(inward - ahead, one), (inward, seven), (inward + ahead, ten)]);
                land(cells, at, [(2 * inward, two)]);
            }
            let rest = sand - five - 2 * (ten + seven + two + one);
            (next, after_next) = (after_next + rest, five);
        }
        land(cells, at, [(ahead, next), (2 * ahead, after_next)]);
        land(cells, at, [(outward, beside), (outward + ahead, beside_next)]);
        self.at = at;
    }
}

/// Adds each amount to the cell at its offset from `at`.
#[inline(always)]
fn land<const N: usize>(cells: &mut [Sand], at: usize, shares: [(isize, u32); N]) {
    for (offset, sand) in shares {
        cells[at.wrapping_add_signed(offset)] += sand as Sand;
    }
}
