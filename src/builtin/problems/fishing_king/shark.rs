//! One shark, and its bouncing seen as going round a loop: out along its lane, and back.

use crate::builtin::kit::grid::Position;
use crate::builtin::kit::pieces::Piece;

pub(super) const UP: i32 = 1;
pub(super) const DOWN: i32 = 2;
pub(super) const RIGHT: i32 = 3;
pub(super) const LEFT: i32 = 4;
pub(super) const MAX_SPEED: i32 = 1000;
pub(super) const MAX_SIZE: i32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shark {
    pub at: Position,
    pub speed: i32,
    pub heading: i32,
    pub size: i32,
}

impl Shark {
    pub(super) fn is_vertical(self) -> bool {
        self.heading <= DOWN
    }

    /// The length of its loop in a sea of this height and width.
    pub(super) fn period(self, (height, width): (usize, usize)) -> i32 {
        2 * (if self.is_vertical() { height } else { width } as i32 - 1)
    }

    /// How far round its loop it is, from the top or left end. At an end, facing out is the same
    /// as facing in, since turning is free.
    pub(super) fn phase(self, period: i32) -> i32 {
        let along = if self.is_vertical() { self.at.0 } else { self.at.1 } as i32;
        if matches!(self.heading, UP | LEFT) && along > 0 { period - along } else { along }
    }

    /// The shark as it is after `seconds`, which may be negative.
    pub(super) fn after(self, seconds: i32, shape: (usize, usize)) -> Self {
        let period = self.period(shape);
        let phase = (self.phase(period) + seconds * self.speed).rem_euclid(period);
        let along = phase.min(period - phase) as usize;
        let (at, out, back) = match self.is_vertical() {
            true => ((along, self.at.1), DOWN, UP),
            false => ((self.at.0, along), RIGHT, LEFT),
        };
        Self { at, heading: if 2 * phase <= period { out } else { back }, ..self }
    }
}

impl Piece for Shark {
    fn at(self) -> Position {
        self.at
    }

    fn placed(self, at: Position) -> Self {
        Self { at, ..self }
    }
}
