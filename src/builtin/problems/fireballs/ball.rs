//! One fireball as the input gives it, and its straight flight.

use crate::builtin::kit::grid::Position;
use crate::builtin::kit::pieces::Piece;

pub(super) const MAX_MASS: i32 = 1000;
pub(super) const MAX_SPEED: i32 = 1000;

/// The step down and the step right for each heading, clockwise from up.
pub(super) const STEPS: [(i32, i32); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ball {
    pub at: Position,
    pub mass: i32,
    pub speed: i32,
    pub heading: i32,
}

impl Ball {
    /// The ball as it is after `rounds`, which may be negative, if it meets no other.
    pub(super) fn after(self, rounds: i32, side: usize) -> Self {
        let (down, right) = STEPS[self.heading as usize];
        let fly = |from: usize, step: i32| {
            (from as i32 + step * self.speed * rounds).rem_euclid(side as i32) as usize
        };
        self.placed((fly(self.at.0, down), fly(self.at.1, right)))
    }
}

impl Piece for Ball {
    fn at(self) -> Position {
        self.at
    }

    fn placed(self, at: Position) -> Self {
        Self { at, ..self }
    }
}
