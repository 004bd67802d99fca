//! A rectangle of numbers.

use std::ops::{Index, IndexMut};

/// A row and a column, counted from 0.
pub(crate) type Position = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub height: usize,
    pub width: usize,
    /// Row after row.
    pub cells: Vec<i32>,
}

impl Grid {
    pub(crate) fn filled(height: usize, width: usize, value: i32) -> Self {
        Self { height, width, cells: vec![value; height * width] }
    }

    /// Calls `cell` for each position in reading order.
    pub(crate) fn from_fn(height: usize, width: usize, cell: impl FnMut(Position) -> i32) -> Self {
        Self { height, width, cells: positions(height, width).map(cell).collect() }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[i32]> {
        (0..self.height).map(|r| &self.cells[r * self.width..][..self.width])
    }

    /// Every position in reading order.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        positions(self.height, self.width)
    }

    /// The positions that share a side with this one.
    pub(crate) fn neighbours(&self, (r, c): Position) -> impl Iterator<Item = Position> + use<> {
        let (height, width) = (self.height, self.width);
        [(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)]
            .into_iter()
            .filter(move |&(r, c)| r < height && c < width)
    }

    /// A copy with each value replaced.
    pub(crate) fn map(&self, change: impl FnMut(i32) -> i32) -> Self {
        Self { cells: self.cells.iter().copied().map(change).collect(), ..*self }
    }

    /// A copy with one cell replaced.
    pub(crate) fn with(&self, position: Position, value: i32) -> Self {
        let mut grid = self.clone();
        grid[position] = value;
        grid
    }

    /// The part of this size whose top left cell is `(top, left)`.
    pub(crate) fn window(&self, (top, left): Position, height: usize, width: usize) -> Self {
        Self::from_fn(height, width, |(r, c)| self[(top + r, left + c)])
    }

    pub(crate) fn without_row(&self, row: usize) -> Self {
        Self::from_fn(self.height - 1, self.width, |(r, c)| self[(r + usize::from(r >= row), c)])
    }

    pub(crate) fn without_column(&self, column: usize) -> Self {
        Self::from_fn(self.height, self.width - 1, |(r, c)| self[(r, c + usize::from(c >= column))])
    }
}

/// Every position of a rectangle in reading order.
pub(crate) fn positions(height: usize, width: usize) -> impl Iterator<Item = Position> {
    (0..height).flat_map(move |r| (0..width).map(move |c| (r, c)))
}

impl Index<Position> for Grid {
    type Output = i32;

    fn index(&self, (r, c): Position) -> &i32 {
        debug_assert!(c < self.width);
        &self.cells[r * self.width + c]
    }
}

impl IndexMut<Position> for Grid {
    fn index_mut(&mut self, (r, c): Position) -> &mut i32 {
        debug_assert!(c < self.width);
        &mut self.cells[r * self.width + c]
    }
}
