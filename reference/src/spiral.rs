//! The spiral that winds outward from the centre of an odd square: left 1, down 1, right 2, up 2...

use std::iter::repeat_n;

use crate::direction::Direction::{self, Down, Left, Right, Up};

/// The direction of each step, up to the one into the top left cell.
pub(crate) fn headings(side: usize) -> impl Iterator<Item = Direction> {
    let leg = |number: usize| repeat_n([Left, Down, Right, Up][number % 4], number / 2 + 1);
    (0..).flat_map(leg).take(side * side - 1)
}
