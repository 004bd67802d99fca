//! Where two boards differ.

use std::collections::BTreeSet;

use banrye_reference::frame::{Board, Cell, Mark};

/// Cells by row and column, as the problem numbers them.
pub(super) type Places = BTreeSet<(usize, usize)>;

/// The height and the width.
pub(super) fn shape(board: &Board) -> (usize, usize) {
    (board.rows.len(), board.rows.first().map_or(0, Vec::len))
}

pub(super) fn area(board: &Board) -> usize {
    let (height, width) = shape(board);
    height * width
}

/// Every cell, with its row and column.
pub(super) fn cells(board: &Board) -> impl Iterator<Item = ((usize, usize), &Cell)> {
    let (top, left) = board.origin;
    let rows = (top..).zip(&board.rows);
    rows.flat_map(move |(r, row)| (left..).zip(row).map(move |(c, cell)| ((r, c), cell)))
}

/// The places whose content a step has changed.
pub(super) fn changes(before: &Board, after: &Board) -> Places {
    unlike(before, after, same_content)
}

/// The places where two games hold different things, or have picked differently.
///
/// Rivals and paths do not count: games that weigh other options and pick the same have not parted.
pub(super) fn disagreements(a: &Board, b: &Board) -> Places {
    unlike(a, b, |a, b| same_content(a, b) && (a.mark == Mark::Chosen) == (b.mark == Mark::Chosen))
}

/// Windows on a huge board move, so this goes by place and passes over what only one board shows.
fn unlike(a: &Board, b: &Board, alike: impl Fn(&Cell, &Cell) -> bool) -> Places {
    let in_b = |(r, c): (usize, usize)| {
        b.rows.get(r.checked_sub(b.origin.0)?)?.get(c.checked_sub(b.origin.1)?)
    };
    let differs = |(place, cell)| (!alike(cell, in_b(place)?)).then_some(place);
    cells(a).filter_map(differs).collect()
}

fn same_content(a: &Cell, b: &Cell) -> bool {
    (&a.text, &a.detail, a.heading, a.tone) == (&b.text, &b.detail, b.heading, b.tone)
}

#[cfg(test)]
pub(super) mod tests {
    use banrye_reference::frame::Tone;

    use super::*;

    /// A board of pieces: rows end at `|`, and `.` is empty.
    pub(in super::super) fn board(origin: (usize, usize), picture: &str) -> Board {
        let cell = |text: &str| match text {
            "." => Cell::default(),
            _ => Cell { text: text.to_owned(), tone: Tone::Piece(1), ..Cell::default() },
        };
        let rows = picture.split('|').map(|row| row.split_whitespace().map(cell).collect());
        Board { origin, rows: rows.collect() }
    }

    #[test]
    fn a_window_that_moves_is_compared_by_place() {
        let (before, after) = (board((7, 250), "1 2 3"), board((7, 251), "2 9 4"));
        assert_eq!(changes(&before, &after), Places::from([(7, 252)]));
    }

    #[test]
    fn only_the_chosen_mark_parts_two_games() {
        let plain = board((1, 1), "1 1 1");
        let mut marked = plain.clone();
        for (cell, mark) in marked.rows[0].iter_mut().zip([Mark::Rival, Mark::Chosen, Mark::Path]) {
            cell.mark = mark;
        }
        assert_eq!(disagreements(&plain, &marked), Places::from([(1, 2)]));
        assert!(changes(&plain, &marked).is_empty());
    }
}
