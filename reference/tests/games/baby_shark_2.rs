//! Games of 17086 that are small enough to work out on paper.

use banrye_reference::baby_shark_2::REFERENCE;

use crate::{ByName, prints};

#[test]
fn a_diagonal_step_costs_one() {
    let input = "2 2\n1 0\n0 0";
    assert_eq!(REFERENCE.answer(input), "1");
    assert_eq!(REFERENCE.mistaken(input, "no-diagonals"), prints("2"));
}

#[test]
fn a_wide_board_is_searched_to_its_last_column() {
    let input = "2 4\n1 0 0 0\n0 0 0 0";
    assert_eq!(REFERENCE.answer(input), "3");
    assert_eq!(REFERENCE.mistaken(input, "columns-bounded-by-n"), prints("1"));
}
