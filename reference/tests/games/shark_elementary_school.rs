//! Games of 21608 that are small enough to work out on paper.

use banrye_reference::shark_elementary_school::REFERENCE;

use crate::{ByName, prints};

/// Student 1 takes the centre and 2 to 5 the sides. 6 to 9 like nobody who sits at a side, and
/// fill the corners in reading order. 1 scores 1000, 2 and 3 score 100, and 4 and 5 score 10.
const CROSS: &str = "3\n1 2 3 4 5\n2 1 6 7 8\n3 1 6 7 8\n4 1 6 7 8\n5 1 6 7 8\n\
    6 1 7 8 9\n7 1 6 8 9\n8 1 6 7 9\n9 1 6 7 8";

#[test]
fn satisfaction_is_measured_at_the_end() {
    assert_eq!(REFERENCE.answer(CROSS), "1220");
    assert_eq!(REFERENCE.mistaken(CROSS, "scored-on-sitting"), prints("4"));
    assert_eq!(REFERENCE.mistaken(CROSS, "no-friend-scores-1"), prints("1224"));
}

#[test]
fn a_seat_with_nothing_beside_it_is_still_taken() {
    assert!(REFERENCE.shows(CROSS, "bare-seats-tie"));
    let note = &REFERENCE.frames(CROSS)[6].note.english();
    assert!(note.contains("takes (1, 1) with 0 liked and 0 free neighbours"), "{note}");
}
