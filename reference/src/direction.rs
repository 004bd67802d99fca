//! The eight directions of a grid.

use banrye_message::{Argument, ToArgument, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    UpLeft,
    Left,
    DownLeft,
    Down,
    DownRight,
    Right,
    UpRight,
}

use Direction::*;

impl Direction {
    /// All eight, counter-clockwise from up.
    pub(crate) const ALL: [Self; 8] = [Up, UpLeft, Left, DownLeft, Down, DownRight, Right, UpRight];

    /// The four that cross a side of a cell.
    pub(crate) const SIDES: [Self; 4] = [Up, Down, Left, Right];

    /// What one step adds to the row and to the column.
    pub(crate) fn offset(self) -> (i8, i8) {
        match self {
            Up => (-1, 0),
            UpLeft => (-1, -1),
            Left => (0, -1),
            DownLeft => (1, -1),
            Down => (1, 0),
            DownRight => (1, 1),
            Right => (0, 1),
            UpRight => (-1, 1),
        }
    }

    /// This direction after `eighths` counter-clockwise turns of 45°.
    pub(crate) fn turned(self, eighths: usize) -> Self {
        Self::ALL[(self as usize + eighths) % 8]
    }

    /// Its number in an input that counts `order` from 1.
    pub(crate) fn number_in(self, order: &[Self]) -> usize {
        order.iter().take_while(|&&other| other != self).count() + 1
    }

    /// How many counter-clockwise turns of 45° lead from this direction to `other`.
    pub(crate) fn turns_to(self, other: Self) -> usize {
        (other as usize + 8 - self as usize) % 8
    }
}

impl ToArgument for Direction {
    fn to_argument(&self) -> Argument {
        Argument::Message(match self {
            Up => say!("up"),
            UpLeft => say!("up-left"),
            Left => say!("left"),
            DownLeft => say!("down-left"),
            Down => say!("down"),
            DownRight => say!("down-right"),
            Right => say!("right"),
            UpRight => say!("up-right"),
        })
    }
}
