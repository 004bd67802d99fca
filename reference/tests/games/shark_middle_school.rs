//! Games of 21609 that are small enough to work out on paper.

use banrye_reference::Outcome;
use banrye_reference::shark_middle_school::REFERENCE;

use crate::{ByName, prints};

#[test]
fn lone_blocks_and_bare_rainbows_score_nothing() {
    for input in ["1 1\n1", "2 1\n0 0\n0 0", "2 2\n1 2\n2 1"] {
        assert_eq!(REFERENCE.answer(input), "0");
    }
}

#[test]
fn a_rainbow_block_serves_the_later_and_larger_group() {
    let input = "2 2\n1 0\n2 2";
    assert_eq!(REFERENCE.answer(input), "9");
    assert!(REFERENCE.shows(input, "rainbow-in-two-groups"));
    assert_eq!(REFERENCE.mistaken(input, "rainbow-stays-visited"), prints("8"));
}

#[test]
fn gravity_brings_a_new_group_together() {
    // The 1s go, and the 2 at the top falls beside the other.
    let input = "3 2\n2 -1 -1\n1 -1 -1\n1 2 -1";
    assert_eq!(REFERENCE.answer(input), "8");
    assert_eq!(REFERENCE.peak(input, "fall-distance"), 2);
    assert_eq!(REFERENCE.mistaken(input, "top-row-does-not-fall"), prints("4"));
}

#[test]
fn a_game_that_would_hang_says_so() {
    assert_eq!(REFERENCE.mistaken("1 1\n-1", "endless-without-normal-blocks"), Outcome::Endless);
}

#[test]
fn a_frame_names_the_level_that_broke_a_tie() {
    let frames = REFERENCE.frames("2 2\n1 1\n2 2");
    assert_eq!(frames.len(), 1 + 2 * 4 + 1);
    assert!(
        frames[1].note.english().ends_with("on the larger anchor row, 2 to 1."),
        "{}",
        frames[1].note.english()
    );
    assert!(frames[9].note.english().ends_with("the answer is 8."));
}
