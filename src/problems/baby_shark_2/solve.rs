//! The optimized solver measures no distance. It grows all sharks by a step at a time, a whole row
//! in one word, and counts the steps until the sea is covered.

use super::MAX_SIDE;
use crate::kit::grid::Grid;

pub(super) fn largest_safety(sea: &Grid) -> u32 {
    let whole_row = (1u64 << sea.width) - 1;
    // An empty row above and below spares the edges a case of their own.
    let mut padded = [0u64; MAX_SIDE + 2];
    let covered = &mut padded[..sea.height + 2];
    for (bits, row) in covered[1..].iter_mut().zip(sea.rows()) {
        *bits = row.iter().fold(0, |bits, &cell| bits << 1 | cell as u64);
    }
    let mut steps = 0;
    while covered[1..=sea.height].iter().any(|&row| row != whole_row) {
        // A king's move is at most one step up or down, and then at most one sideways.
        let mut above = 0;
        for r in 1..=sea.height {
            let tall = above | covered[r] | covered[r + 1];
            above = covered[r];
            covered[r] = (tall << 1 | tall | tall >> 1) & whole_row;
        }
        steps += 1;
    }
    steps
}
