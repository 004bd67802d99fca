//! Games of 17143 that are small enough to work out on paper.

use banrye_reference::fishing_king::REFERENCE;

use crate::{ByName, prints};

#[test]
fn a_shark_that_faces_out_turns_at_no_cost() {
    // It goes from column 3 to column 2, where the angler arrives next.
    let input = "2 3 1\n2 3 1 3 7";
    assert_eq!(REFERENCE.answer(input), "7");
    assert!(REFERENCE.shows(input, "starts-facing-out"));
    assert_eq!(REFERENCE.mistaken(input, "turning-costs-a-step"), prints("0"));
}

#[test]
fn the_largest_shark_survives_and_does_not_grow() {
    let input = "2 2 2\n1 2 0 1 5\n2 2 1 1 3";
    assert_eq!(REFERENCE.answer(input), "5");
    assert_eq!(REFERENCE.mistaken(input, "eater-grows"), prints("8"));
    let note = &REFERENCE.frames(input)[2].note.english();
    assert!(note.ends_with("Sizes 5 and 3 meet at (1, 2), which leaves size 5."), "{note}");
}
