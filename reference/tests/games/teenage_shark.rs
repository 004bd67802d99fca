//! Games of 19236 that are small enough to work out on paper.

use banrye_reference::frame::Mark;
use banrye_reference::teenage_shark::REFERENCE;

use crate::{ByName, prints};

/// Fish 16 at (0, 0) faces up, off the grid.
const STUCK: &str = "16 1 1 1 2 1 3 1\n4 1 5 1 6 1 7 1\n8 1 9 1 10 1 11 1\n12 1 13 1 14 1 15 1";

/// The shark faces right, and fish 2 to 7 stand in pairs that face each other.
const PAIRS: &str = "1 7 2 5 4 5 6 5\n16 5 3 1 5 1 7 1\n8 5 10 5 12 5 14 5\n9 1 11 1 13 1 15 1";

#[test]
fn the_first_fish_counts_even_if_the_shark_never_jumps() {
    assert_eq!(REFERENCE.answer(STUCK), "16");
    assert!(REFERENCE.shows(STUCK, "no-jump"));
    assert_eq!(REFERENCE.peak(STUCK, "search-nodes"), 1);
    assert_eq!(REFERENCE.mistaken(STUCK, "first-fish-not-counted"), prints("0"));
}

#[test]
fn a_blocked_fish_turns_counter_clockwise_past_the_edge_and_the_shark() {
    let frames = REFERENCE.frames(STUCK);
    assert_eq!(frames.len(), 2 + 15 + 1);
    assert_eq!(
        frames[2].note.english(),
        "Fish 1 at (0, 1) faces up, at the edge, and turns to go down-left. It swaps with fish 4 at (1, 0)."
    );
}

#[test]
fn a_displaced_fish_still_takes_its_turn_from_its_new_cell() {
    let frames = REFERENCE.frames(PAIRS);
    assert_eq!(
        frames[2].note.english(),
        "Fish 2 at (0, 1) goes down. It swaps with fish 3 at (1, 1)."
    );
    assert_eq!(
        frames[3].note.english(),
        "Fish 3 at (0, 1) faces up, at the edge, and turns to go down-left. It swaps with fish 16 at (1, 0)."
    );
}

#[test]
fn the_first_jump_is_the_best_of_all_three() {
    let frames = REFERENCE.frames(PAIRS);
    let marks = frames[17].board.rows[0].iter().map(|cell| cell.mark);
    assert_eq!(marks.filter(|&mark| mark == Mark::Rival).count(), 2);
    let promise = format!("leads to {} at best", REFERENCE.answer(PAIRS));
    assert!(frames[17].note.english().contains(&promise), "{}", frames[17].note.english());
}
