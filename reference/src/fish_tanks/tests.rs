//! Games of 23291 that are small enough to work out on paper.

use super::stack::singles;
use super::{REFERENCE, RULES, fold, roll};
use crate::testing::prints;

#[test]
fn close_counts_are_evened_by_feeding_alone() {
    let input = "4 0\n1 1 3 3";
    assert_eq!(REFERENCE.answer(input), "2");
    assert_eq!(REFERENCE.mistaken(input, "feeds-only-the-first"), prints("4"));
    assert_eq!(REFERENCE.mistaken(input, "tests-after-feeding"), prints("1"));
}

#[test]
fn a_tidy_row_needs_no_tidy() {
    let input = "4 3\n1 2 3 4";
    assert_eq!(REFERENCE.answer(input), "0");
    assert_eq!(REFERENCE.mistaken(input, "tidies-before-testing"), prints("1"));
    assert!(REFERENCE.vague_points(input)[0].english().contains("prints 0"));
    assert!(REFERENCE.vague_points("4 2\n1 2 3 4").is_empty());
}

#[test]
fn rolling_and_folding_put_each_tank_in_its_place() {
    let row = [1, 2, 3, 4, 5, 6, 7, 8];
    assert_eq!(roll(&RULES, &row), [vec![5, 4, 3], vec![6, 1, 2], vec![7], vec![8]]);
    assert_eq!(fold(fold(singles(&row))), [[7, 2, 3, 6], [8, 1, 4, 5]]);
}
