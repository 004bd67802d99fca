//! Games of 23291 that are small enough to work out on paper.

use banrye_reference::fish_tanks::REFERENCE;

use crate::{ByName, prints};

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
    let frames = REFERENCE.frames("8 0\n100 200 300 400 500 600 700 800");
    // The stack of a step, top row first: each tank's place in the row before it, or 0 for no tank.
    let places = |step: usize| -> Vec<Vec<usize>> {
        let row = &frames[step - 1].board.rows[0];
        let place = |text: &str| row.iter().position(|it| it.text == text).map_or(0, |at| at + 1);
        let rows = frames[step].board.rows.iter();
        rows.map(|cells| cells.iter().map(|cell| place(&cell.text)).collect()).collect()
    };
    let (roll, fold) = (2, 5);
    assert_eq!(places(roll), [[3, 2, 0, 0], [4, 1, 0, 0], [5, 6, 7, 8]]);
    assert_eq!(places(fold), [[6, 5], [3, 4], [2, 1], [7, 8]]);
}
