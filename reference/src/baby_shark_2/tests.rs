//! Games of 17086 that are small enough to work out on paper.

use super::REFERENCE;
use crate::testing::prints;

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

#[test]
fn the_window_on_a_long_board_follows_the_search() {
    let film = REFERENCE.film(&format!("2 50\n1{}", " 0".repeat(99)));
    assert_eq!([film[0].board.origin, film[50].board.origin], [(1, 1), (1, 26)]);
    assert_eq!(film[50].board.rows[0][24].text, "49");
}
