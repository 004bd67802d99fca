//! A rectangle of cells, and positions on it.

use std::fmt;
use std::ops::{Index, IndexMut};

use banrye_message::{Argument, ToArgument};

use crate::direction::Direction;

/// A cell, counted from 0. Positions are ordered as text is read: by row, then by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pos {
    pub(crate) row: usize,
    pub(crate) column: usize,
}

impl Pos {
    /// The number of side steps to `other` with nothing in the way.
    pub(crate) fn manhattan(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }
}

/// Counts from 1, as most problems do.
impl fmt::Display for Pos {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({}, {})", self.row + 1, self.column + 1)
    }
}

impl ToArgument for Pos {
    fn to_argument(&self) -> Argument {
        self.to_string().to_argument()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T>(Vec<Vec<T>>);

impl<T> Grid<T> {
    /// Asks `cell` for each cell, in reading order.
    pub(crate) fn new(rows: usize, columns: usize, mut cell: impl FnMut(Pos) -> T) -> Self {
        let row = |row| (0..columns).map(|column| cell(Pos { row, column })).collect();
        Self((0..rows).map(row).collect())
    }

    /// A grid of the same shape.
    pub(crate) fn like<U>(&self, cell: impl FnMut(Pos) -> U) -> Grid<U> {
        Grid::new(self.rows(), self.columns(), cell)
    }

    pub(crate) fn rows(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn columns(&self) -> usize {
        self.0[0].len()
    }

    /// Every position, in reading order.
    pub(crate) fn positions(&self) -> impl DoubleEndedIterator<Item = Pos> + use<T> {
        let columns = self.columns();
        (0..self.rows()).flat_map(move |row| (0..columns).map(move |column| Pos { row, column }))
    }

    /// The first position, in reading order, whose cell is `wanted`.
    pub(crate) fn find(&self, wanted: impl Fn(&T) -> bool) -> Option<Pos> {
        self.positions().find(|&at| wanted(&self[at]))
    }

    /// The rows, top first.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &[T]> {
        self.0.iter().map(Vec::as_slice)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }

    pub(crate) fn cells_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten()
    }

    /// The next cell in `direction`, unless that is off the grid.
    pub(crate) fn step(&self, from: Pos, direction: Direction) -> Option<Pos> {
        let (down, right) = direction.offset();
        let row = from.row.checked_add_signed(down.into())?;
        let column = from.column.checked_add_signed(right.into())?;
        (row < self.rows() && column < self.columns()).then_some(Pos { row, column })
    }

    /// The cell `steps` away in `direction`, where each edge is joined to the opposite one.
    pub(crate) fn wrapped(&self, from: Pos, direction: Direction, steps: usize) -> Pos {
        let (down, right) = direction.offset();
        let along = |start: usize, step: i8, length: usize| {
            (start as isize + isize::from(step) * steps as isize).rem_euclid(length as isize)
        };
        let row = along(from.row, down, self.rows()) as usize;
        Pos { row, column: along(from.column, right, self.columns()) as usize }
    }

    /// The cells that share a side with `at`.
    pub(crate) fn neighbours(&self, at: Pos) -> impl Iterator<Item = Pos> {
        Direction::SIDES.into_iter().filter_map(move |side| self.step(at, side))
    }

    /// The cells from `from`, which is left out, to the edge.
    pub(crate) fn ray(&self, from: Pos, direction: Direction) -> impl Iterator<Item = Pos> {
        std::iter::successors(self.step(from, direction), move |&at| self.step(at, direction))
    }

    /// `start` and all that it leads to, by sides that `join` two cells. They are marked as `seen`,
    /// and cells that were seen before are left out.
    pub(crate) fn flood(
        &self,
        start: Pos,
        seen: &mut Grid<bool>,
        join: impl Fn(Pos, Pos) -> bool,
    ) -> Vec<Pos> {
        let (mut cells, mut done) = (vec![start], 0);
        seen[start] = true;
        while let Some(&from) = cells.get(done) {
            for to in self.neighbours(from) {
                if !seen[to] && join(from, to) {
                    seen[to] = true;
                    cells.push(to);
                }
            }
            done += 1;
        }
        cells
    }

    pub(crate) fn swap(&mut self, a: Pos, b: Pos)
    where
        T: Copy,
    {
        (self[a], self[b]) = (self[b], self[a]);
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, at: Pos) -> &T {
        &self.0[at.row][at.column]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, at: Pos) -> &mut T {
        &mut self.0[at.row][at.column]
    }
}
