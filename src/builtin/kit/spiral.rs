//! Boards of odd side whose centre is empty, and the spiral that winds outward from it.

use std::iter::{once, repeat_n};

use super::grid::{Grid, Position};
use super::moves::halvings;
use super::reader::Name;
use crate::i18n::say;
use crate::{InputError, Reader};

/// The smallest board that has a spiral.
pub(crate) const MIN_SIDE: usize = 3;

/// `size`, or one less if it is even.
pub(crate) fn odd_side(size: usize) -> usize {
    (size - 1) | 1
}

/// Odd sides below `side`: the smallest first, the next smaller last.
pub(crate) fn smaller_sides(side: usize) -> impl Iterator<Item = usize> {
    halvings((side - MIN_SIDE) / 2).map(move |rings| side - 2 * rings)
}

pub(crate) fn centre(side: usize) -> Position {
    (side / 2, side / 2)
}

/// Each straight part of the spiral: its step as rows and columns, and how many steps it takes.
/// It goes left, down, right and up in turn, and ends in the top left corner.
pub(crate) fn legs(side: usize) -> impl Iterator<Item = ((isize, isize), usize)> {
    let lengths = (1..side).flat_map(|length| [length; 2]).chain(once(side - 1));
    [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().cycle().zip(lengths)
}

/// Every cell but the centre, in the spiral's order.
pub(crate) fn path(side: usize) -> impl Iterator<Item = Position> {
    let (mut r, mut c) = centre(side);
    legs(side).flat_map(|(step, length)| repeat_n(step, length)).map(move |(down, right)| {
        (r, c) = (r.wrapping_add_signed(down), c.wrapping_add_signed(right));
        (r, c)
    })
}

/// Reads a board of numbers up to `max`, right after the line that gave its `side` as N.
pub(crate) fn read_board(
    reader: &mut Reader<'_>,
    name: Name,
    side: usize,
    max: i32,
) -> Result<Grid, InputError> {
    if side.is_multiple_of(2) {
        return Err(reader.fault(say!("N must be odd, but is {side}", side)));
    }
    let board = reader.grid(name, side, side, 0..=max)?;
    match board[centre(side)] {
        0 => Ok(board),
        value => {
            Err(reader.fault_in_row(side / 2, say!("the centre must be 0, but is {value}", value)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_winds_counter_clockwise_from_the_left_of_the_centre() {
        let ring = [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)];
        assert_eq!(path(3).collect::<Vec<_>>(), ring);
    }

    #[test]
    fn the_path_enters_every_cell_but_the_centre_once() {
        let mut visits = Grid::filled(9, 9, 0);
        path(9).for_each(|at| visits[at] += 1);
        assert_eq!(visits, Grid::filled(9, 9, 1).with(centre(9), 0));
    }

    #[test]
    fn smaller_sides_are_odd_and_end_with_the_next_one() {
        assert_eq!(smaller_sides(15).collect::<Vec<_>>(), [3, 9, 13]);
        assert_eq!(smaller_sides(3).count(), 0);
    }
}
