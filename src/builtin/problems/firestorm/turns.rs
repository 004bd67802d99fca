//! Where any number of storms have taken a cell, in three words.
//!
//! A storm of level L turns a row `r` and column `c` into `c` and `!r` in their low L bits. Each
//! bit goes its own way, so all that turns can do to it is to swap the two and flip either.

use crate::builtin::kit::grid::Position;

#[derive(Clone, Copy, Default)]
pub(super) struct Turns {
    swapped: usize,
    row_flips: usize,
    column_flips: usize,
}

impl Turns {
    /// These turns and one more.
    pub(super) fn then(self, level: i32) -> Self {
        let low_bits = (1 << level) - 1;
        Self {
            swapped: self.swapped ^ low_bits,
            row_flips: self.row_flips ^ (low_bits & !self.swapped),
            column_flips: self.column_flips ^ (low_bits & self.swapped),
        }
    }

    /// Where the cell that is now at `(r, c)` started.
    pub(super) fn origin(self, (r, c): Position) -> Position {
        let swap = (r ^ c) & self.swapped;
        (r ^ swap ^ self.row_flips, c ^ swap ^ self.column_flips)
    }
}
