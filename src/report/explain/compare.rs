//! Where two boards differ.

use std::collections::BTreeSet;

use banrye_reference::frame::{Board, Cell, Mark, Tone};

/// A row and a column, as the problem numbers them.
pub(crate) type CellPosition = (usize, usize);
pub(crate) type CellSet = BTreeSet<CellPosition>;

/// The height and the width.
pub(super) fn shape(board: &Board) -> (usize, usize) {
    (board.rows.len(), board.rows.first().map_or(0, Vec::len))
}

pub(super) fn area(board: &Board) -> usize {
    let (height, width) = shape(board);
    height * width
}

/// Every cell, with its row and column.
pub(super) fn cells(board: &Board) -> impl Iterator<Item = (CellPosition, &Cell)> {
    let (top, left) = board.origin;
    let rows = (top..).zip(&board.rows);
    rows.flat_map(move |(r, row)| (left..).zip(row).map(move |(c, cell)| ((r, c), cell)))
}

pub(super) fn cell_at(board: &Board, (r, c): CellPosition) -> Option<&Cell> {
    board.rows.get(r.checked_sub(board.origin.0)?)?.get(c.checked_sub(board.origin.1)?)
}

/// The places whose content a step has changed.
pub(super) fn changes(before: &Board, after: &Board) -> CellSet {
    match &after.changed {
        Some(changed) => changed.iter().copied().collect(),
        None => unlike(before, after, same_content),
    }
}

/// The places where two games hold different things, or have chosen differently.
///
/// Other candidates and paths do not count: games that make the same choice have not diverged.
pub(super) fn disagreements(a: &Board, b: &Board) -> CellSet {
    unlike(a, b, |a, b| same_content(a, b) && (a.mark == Mark::Chosen) == (b.mark == Mark::Chosen))
}

/// A cell that only one board has is a difference. One that only one window shows is not.
fn unlike(a: &Board, b: &Board, alike: impl Fn(&Cell, &Cell) -> bool) -> CellSet {
    let differs = |&(place, cell): &(CellPosition, &Cell), other| match cell_at(other, place) {
        Some(counterpart) => !alike(cell, counterpart),
        None => a.size != b.size && cell.tone != Tone::Absent,
    };
    let (in_a, in_b) = (cells(a).filter(|it| differs(it, b)), cells(b).filter(|it| differs(it, a)));
    in_a.chain(in_b).map(|(place, _)| place).collect()
}

fn same_content(a: &Cell, b: &Cell) -> bool {
    (&a.text, &a.detail, a.heading, a.tone, a.walls)
        == (&b.text, &b.detail, b.heading, b.tone, b.walls)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// A board of pieces: rows end at `|`, and `.` is empty.
    pub(in super::super) fn board(origin: (usize, usize), picture: &str) -> Board {
        let cell = |text: &str| match text {
            "." => Cell::default(),
            _ => Cell { text: text.to_owned(), tone: Tone::Piece(1), ..Cell::default() },
        };
        let rows = picture.split('|').map(|row| row.split_whitespace().map(cell).collect());
        Board { origin, ..Board::whole(rows.collect()) }
    }

    #[test]
    fn a_window_that_moves_is_compared_by_place() {
        let (before, after) = (board((7, 250), "1 2 3"), board((7, 251), "2 9 4"));
        assert_eq!(changes(&before, &after), CellSet::from([(7, 252)]));
    }

    #[test]
    fn boards_of_two_shapes_differ_where_only_one_has_a_cell() {
        let (row, stack) = (board((1, 1), "1 2 3"), board((1, 1), "1 2 | 3 ."));
        assert_eq!(disagreements(&row, &stack), CellSet::from([(1, 3), (2, 1), (2, 2)]));
    }

    #[test]
    fn only_the_chosen_mark_makes_two_games_differ() {
        let plain = board((1, 1), "1 1 1");
        let mut marked = plain.clone();
        for (cell, mark) in marked.rows[0].iter_mut().zip([Mark::Rival, Mark::Chosen, Mark::Path]) {
            cell.mark = mark;
        }
        assert_eq!(disagreements(&plain, &marked), CellSet::from([(1, 2)]));
        assert!(changes(&plain, &marked).is_empty());
    }
}
