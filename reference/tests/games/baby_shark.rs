//! Games of 16236 that are small enough to work out on paper.

use banrye_reference::Outcome;
use banrye_reference::baby_shark::REFERENCE;

use crate::{ByName, prints};

#[test]
fn an_equal_fish_is_crossed_but_not_eaten() {
    let input = "2\n9 2\n3 1";
    assert_eq!(REFERENCE.answer(input), "2");
    assert!(REFERENCE.shows(input, "crosses-equal-fish"));
    assert_eq!(REFERENCE.mistaken(input, "equal-fish-blocks"), prints("0"));
}

#[test]
fn the_shark_swims_around_larger_fish() {
    let input = "3\n9 3 1\n0 3 0\n0 0 0";
    assert_eq!(REFERENCE.answer(input), "6");
    assert_eq!(REFERENCE.peak(input, "detour-length"), 4);
    assert_eq!(REFERENCE.mistaken(input, "manhattan-distance"), prints("2"));
}

#[test]
fn the_nearest_fish_is_the_one_with_the_shortest_way() {
    let input = "3\n9 3 1\n0 3 0\n0 1 0";
    assert_eq!(REFERENCE.answer(input), "6");
    assert_eq!(REFERENCE.mistaken(input, "chooses-by-manhattan-distance"), prints("9"));
}

#[test]
fn the_starting_cell_can_be_crossed_again() {
    let input = "2\n9 1\n1 6";
    assert_eq!(REFERENCE.answer(input), "3");
    assert_eq!(REFERENCE.mistaken(input, "nine-is-a-wall"), prints("1"));
}

#[test]
fn a_walled_off_fish_ends_the_game() {
    let input = "2\n9 3\n3 1";
    assert_eq!(REFERENCE.answer(input), "0");
    assert_eq!(REFERENCE.mistaken(input, "waits-for-walled-off-fish"), Outcome::Endless);
    for input in [input, "3\n9 0 3\n0 3 1\n0 0 3", "3\n9 1 3\n0 3 1\n0 0 3"] {
        assert!(REFERENCE.vague_points(input)[0].english().contains("out of reach"));
    }
    assert!(REFERENCE.vague_points("2\n9 3\n1 3").is_empty());
}

#[test]
fn the_frames_tell_of_ties_and_growth() {
    let frames = REFERENCE.frames("2\n9 1\n1 2");
    assert!(
        frames[1].note.english().contains("on the smaller row, 1 to 2."),
        "{}",
        frames[1].note.english()
    );
    assert!(frames[2].note.english().ends_with("grows to size 3."), "{}", frames[2].note.english());
    assert_eq!(frames[4].note.english(), "No fish is left. So the game ends, and the answer is 4.");
}
