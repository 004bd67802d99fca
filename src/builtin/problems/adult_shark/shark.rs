//! One shark as the input gives it. Directions count from 0 here, and from 1 in the text.

use crate::builtin::kit::grid::Position;

pub(super) const UP: u8 = 0;
pub(super) const DOWN: u8 = 1;
pub(super) const LEFT: u8 = 2;
pub(super) const RIGHT: u8 = 3;

/// The four directions, most preferred first.
pub(super) type List = [u8; 4];

/// The plainest list, written `1 2 3 4`.
pub(super) const CANONICAL: List = [UP, DOWN, LEFT, RIGHT];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shark {
    pub at: Position,
    pub heading: u8,
    /// The list that it follows while it faces each direction.
    pub lists: [List; 4],
}

impl Shark {
    /// A shark with nothing special but its place.
    pub(super) const fn plain(at: Position) -> Self {
        Self { at, heading: UP, lists: [CANONICAL; 4] }
    }
}

/// A cell's colour on a checkerboard. Sharks on different colours never meet.
pub(super) fn colour((row, column): Position) -> usize {
    (row + column) % 2
}

/// The next cell in a direction, if it is on a board of this side.
pub(super) fn step((row, column): Position, direction: u8, side: usize) -> Option<Position> {
    let (row, column) = match direction {
        UP => (row.wrapping_sub(1), column),
        DOWN => (row + 1, column),
        LEFT => (row, column.wrapping_sub(1)),
        _ => (row, column + 1),
    };
    (row < side && column < side).then_some((row, column))
}
