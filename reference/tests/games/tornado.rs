//! Games of 20057 that are small enough to work out on paper.

use banrye_reference::tornado::REFERENCE;

use crate::{ByName, prints};

#[test]
fn the_last_step_keeps_only_the_shares_below_and_behind() {
    // Of 100 grains, 7, 2 and 1 stay on the board.
    let input = "3\n100 0 0\n0 0 0\n0 0 0";
    assert_eq!(REFERENCE.answer(input), "90");
    assert_eq!(REFERENCE.mistaken(input, "lost-alpha-not-counted"), prints("35"));
    assert_eq!(REFERENCE.mistaken(input, "last-step-skipped"), prints("0"));
}

#[test]
fn a_few_grains_are_pushed_ahead_whole() {
    let input = "3\n0 0 0\n0 0 0\n0 9 0";
    assert_eq!(REFERENCE.answer(input), "9");
    assert!(REFERENCE.shows(input, "all-shares-round-to-0"));
    assert_eq!(REFERENCE.mistaken(input, "alpha-is-55-percent"), prints("2"));
}

#[test]
fn a_wide_board_is_drawn_only_around_the_tornado() {
    let frames = REFERENCE.frames(&format!("17\n{}", "0 ".repeat(17 * 17)));
    assert_eq!((frames[0].board.origin, frames[0].board.rows.len()), ((5, 5), 9));
    assert_eq!(frames[0].board.rows[4][4].text, "T");
    assert_eq!(frames[17 * 17].board.origin, (1, 1));
}
