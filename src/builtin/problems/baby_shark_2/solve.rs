//! The optimized solver measures no distance. It grows all sharks by a step at a time, a whole row
//! in one word, and counts the steps until the sea is covered.

use super::MAX_SIDE;
use crate::builtin::kit::items::Items;

pub(super) fn solve(input: &mut Items<'_>) -> String {
    let [height, width] = input.numbers();
    let whole_row = (1u64 << width) - 1;
    // An empty row above and below spares the edges a case of their own.
    let mut padded = [0u64; MAX_SIDE + 2];
    let covered = &mut padded[..height + 2];
    covered[1..=height]
        .fill_with(|| input.digits(width).fold(0, |bits, cell| bits << 1 | u64::from(cell)));
    let mut steps = 0;
    while covered[1..=height].iter().any(|&row| row != whole_row) {
        // A king's move is at most one step up or down, and then at most one sideways.
        let mut above = 0;
        for r in 1..=height {
            let tall = above | covered[r] | covered[r + 1];
            above = covered[r];
            covered[r] = (tall << 1 | tall | tall >> 1) & whole_row;
        }
        steps += 1;
    }
    itoa::Buffer::new().format(steps).to_owned()
}
