//! Games of 23290 that are small enough to work out on paper.

use banrye_reference::duplication::REFERENCE;

use crate::{ByName, prints};

#[test]
fn a_fish_turns_counter_clockwise_into_the_sharks_reach() {
    // Turned from up to left, it ends 3 steps from the shark. Turned right, it would be 5 away.
    let input = "1 1\n1 3 3\n3 1";
    assert_eq!(REFERENCE.answer(input), "1");
    assert_eq!(REFERENCE.mistaken(input, "turns-clockwise"), prints("2"));
}

#[test]
fn with_nothing_to_catch_the_shark_takes_the_first_route() {
    let input = "1 1\n4 3 5\n1 1";
    assert_eq!(REFERENCE.answer(input), "2");
    let note = &REFERENCE.frames(input)[2].note.english();
    assert!(note.starts_with("The shark goes down/up/down to (2, 1) and eats 0"), "{note}");
}
