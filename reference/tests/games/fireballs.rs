//! Games of 20056 that are small enough to work out on paper.

use banrye_reference::fireballs::REFERENCE;

use crate::{ByName, prints};

#[test]
fn fireballs_meet_across_an_edge_and_lose_a_fifth() {
    let input = "4 2 1\n1 1 11 1 0\n3 1 9 1 4";
    assert_eq!(REFERENCE.answer(input), "16");
    assert!(REFERENCE.shows(input, "wraps-at-top"));
    assert_eq!(REFERENCE.mistaken(input, "mass-divided-by-4"), prints("20"));
    assert_eq!(REFERENCE.frames(input)[2].board.rows[3][0].text, "4+");
}

#[test]
fn pieces_whose_speed_is_the_side_merge_again() {
    // Speeds 3 and 5 give 4 pieces of mass 10 and speed 4, and these give 4 of mass 8.
    let input = "4 2 2\n1 1 25 3 2\n1 3 25 5 2";
    assert_eq!(REFERENCE.answer(input), "32");
    assert!(REFERENCE.shows(input, "pieces-stay-together"));
    assert_eq!(REFERENCE.mistaken(input, "unmoved-pieces-stay-apart"), prints("40"));
}

#[test]
fn pieces_can_still_merge_in_the_last_round_of_the_longest_game() {
    // They meet in round 20, and on an odd board their pieces meet again every 49 rounds.
    assert!(REFERENCE.shows("49 2 1000\n1 1 1000 1 2\n1 41 1000 1 6", "merge-in-round-1000"));
}
