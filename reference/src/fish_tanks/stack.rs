//! Two views of stacked tanks: as columns for lifting, and as a grid for finding neighbours.

use super::{Fish, Transfer};
use crate::grid::{Grid, Pos};

/// From the left, each from the floor up. The first is the tallest.
pub(super) type Columns = Vec<Vec<Fish>>;

/// As seen from the front, with the floor in the last row and `None` where no tank stands.
pub(super) type Stack = Grid<Option<Fish>>;

/// A column for each tank of `row`.
pub(super) fn singles(row: &[Fish]) -> Columns {
    row.iter().map(|&fish| vec![fish]).collect()
}

impl Stack {
    pub(super) fn of(columns: &Columns) -> Self {
        let height = columns[0].len();
        Self::new(height, columns.len(), |at| columns[at.column].get(height - 1 - at.row).copied())
    }

    pub(super) fn to_columns(&self) -> Columns {
        let column =
            |column| (0..self.rows()).rev().filter_map(|row| self[Pos { row, column }]).collect();
        (0..self.columns()).map(column).collect()
    }

    pub(super) fn fish(&self, at: Pos) -> Fish {
        self[at].unwrap_or(0)
    }

    pub(super) fn pour(&mut self, &Transfer { from, to, fish }: &Transfer) {
        self[from] = self[from].map(|had| had - fish);
        self[to] = self[to].map(|had| had + fish);
    }

    /// Whether the tank `at` stands on the floor with none on top of it.
    pub(super) fn is_single(&self, at: Pos) -> bool {
        self[Pos { row: 0, ..at }].is_none()
    }

    /// The number of single tanks.
    pub(super) fn leftover(&self) -> usize {
        (0..self.columns()).filter(|&column| self.is_single(Pos { row: 0, column })).count()
    }
}
