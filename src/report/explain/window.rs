//! Cuts a board that is too large to read down to the part where something happens.

use std::ops::Range;

use banrye_reference::frame::{Board, Cell, Mark, Tone};

use super::compare::{CellPosition, CellSet, cell_at, cells, shape};

/// The most rows and columns of a board that a playback or a divergence keeps.
pub(super) const LARGEST: (usize, usize) = (25, 25);

/// The cells that a window should show, the most important first.
#[derive(Default)]
pub(super) struct CellsOfInterest(Vec<CellPosition>);

impl CellsOfInterest {
    /// For a step that has `changed` these cells.
    pub(super) fn of_step(board: &Board, changed: &CellSet) -> Self {
        Self::ranked(board, &CellSet::new(), changed)
    }

    /// For a step at which another game is `differing` in these cells.
    pub(super) fn of_divergence(board: &Board, differing: &CellSet) -> Self {
        Self::ranked(board, differing, &CellSet::new())
    }

    fn ranked(board: &Board, differing: &CellSet, changed: &CellSet) -> Self {
        let rank = |(place, cell): (CellPosition, &Cell)| {
            let is_filled = !matches!(cell.tone, Tone::Empty | Tone::Absent);
            let takes_part = changed.contains(&place) || cell.mark != Mark::None;
            let reasons = [
                board.focus == Some(place),
                cell.mark == Mark::Chosen,
                is_filled && changed.contains(&place),
                is_filled && takes_part,
                cell.tone == Tone::Actor,
                is_filled,
                takes_part,
            ];
            Some((1 + reasons.iter().position(|&holds| holds)?, place))
        };
        let differing = differing.iter().map(|&place| (0, place));
        let mut ranked: Vec<_> = differing.chain(cells(board).filter_map(rank)).collect();
        if let Some(&(_, (top, left))) = ranked.iter().min() {
            ranked.sort_by_key(|&(rank, (r, c))| (rank, r.abs_diff(top).max(c.abs_diff(left))));
        }
        Self(ranked.into_iter().map(|(_, place)| place).collect())
    }

    /// A window of at most `height` by `width` that takes in each cell, in order, that still fits.
    pub(super) fn window(&self, board: &Board, (height, width): (usize, usize)) -> Board {
        let mut places = self.0.iter().copied().filter(|&place| cell_at(board, place).is_some());
        let (r, c) = places.next().or(board.focus).unwrap_or(board.origin);
        let (mut rows, mut columns) = (r..r + 1, c..c + 1);
        for (r, c) in places {
            let with = |span: &Range<usize>, at: usize| span.start.min(at)..span.end.max(at + 1);
            if with(&rows, r).len() <= height && with(&columns, c).len() <= width {
                (rows, columns) = (with(&rows, r), with(&columns, c));
            }
        }
        let (all_rows, all_columns) = extent(board);
        crop(board, &centred(rows, height, all_rows), &centred(columns, width, all_columns))
    }
}

/// At most `len` numbers of `all`, with `span` as near their middle as can be.
fn centred(span: Range<usize>, len: usize, all: Range<usize>) -> Range<usize> {
    let start = span.start.saturating_sub((len - span.len()) / 2);
    let start = start.min(all.end.saturating_sub(len)).max(all.start);
    start..all.end.min(start + len)
}

/// The numbers of the rows and of the columns that are drawn.
pub(super) fn extent(board: &Board) -> (Range<usize>, Range<usize>) {
    let ((top, left), (height, width)) = (board.origin, shape(board));
    (top..top + height, left..left + width)
}

/// The part of `board` in these rows and columns, which are numbered as the problem does it.
pub(super) fn crop(board: &Board, rows: &Range<usize>, columns: &Range<usize>) -> Board {
    let (top, left) = board.origin;
    let row = |row: &[Cell]| {
        let kept = (left..).zip(row).filter(|(c, _)| columns.contains(c));
        kept.map(|(_, cell)| cell.clone()).collect()
    };
    let kept = (top..).zip(&board.rows).filter(|(r, _)| rows.contains(r));
    Board {
        origin: (top.max(rows.start), left.max(columns.start)),
        rows: kept.map(|(_, cells)| row(cells)).collect(),
        changed: board.changed.clone(),
        ..*board
    }
}

pub(super) fn is_window(board: &Board) -> bool {
    shape(board) != board.size
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::explain::compare::tests::board;

    #[test]
    fn a_crop_keeps_the_problems_numbering_and_the_whole_size() {
        let part = crop(&board((1, 1), "1 2 3 | 4 5 6 | 7 8 9"), &(2..9), &(0..3));
        assert_eq!(part, Board { size: (3, 3), ..board((2, 1), "4 5 | 7 8") });
        assert!(is_window(&part));
    }

    #[test]
    fn a_window_takes_what_is_most_wanted_and_then_what_else_fits() {
        let mut row = board((1, 1), "1 . . . . 2 . . 3 . . . . . . . 4");
        let columns = |row: &Board, changed: &[CellPosition]| {
            extent(
                &CellsOfInterest::of_step(row, &changed.iter().copied().collect())
                    .window(row, (4, 4)),
            )
            .1
        };
        assert_eq!(columns(&row, &[]), 1..5);
        assert_eq!(columns(&row, &[(1, 2), (1, 9)]), 6..10);
        row.rows[0][16].mark = Mark::Chosen;
        assert_eq!(columns(&row, &[(1, 9)]), 14..18);
    }
}
