//! Games of 21610 that are small enough to work out on paper.

use banrye_message::say;
use banrye_reference::Outcome;
use banrye_reference::rain_spell::REFERENCE;

use crate::{ByName, prints};

#[test]
fn fresh_rain_counts_for_the_diagonal_neighbours() {
    let input = "2 1\n0 0\n0 0\n5 1";
    assert_eq!(REFERENCE.answer(input), "8");
    assert_eq!(REFERENCE.mistaken(input, "copies-while-raining"), prints("6"));
    assert_eq!(REFERENCE.mistaken(input, "diagonals-wrap"), prints("20"));
}

#[test]
fn clouds_form_again_in_a_command_that_had_none() {
    let input = "2 2\n0 0\n0 0\n1 5\n1 1";
    assert_eq!(REFERENCE.answer(input), "0");
    assert!(REFERENCE.shows(input, "clouds-return"));
    assert_eq!(REFERENCE.mistaken(input, "cloudless-command-skipped"), prints("8"));
    assert_eq!(
        REFERENCE.mistaken(input, "wraps-one-lap-only"),
        Outcome::Crash(say!("a negative index"))
    );
}
