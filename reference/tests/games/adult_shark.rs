//! Games of 19237 that are small enough to work out on paper.

use banrye_reference::adult_shark::REFERENCE;

use crate::{ByName, prints};

/// A game in which every shark starts facing up, and has one list whichever way it faces.
fn game(k: usize, grid: &str, lists: &[&str]) -> String {
    let (n, m) = (grid.lines().count(), lists.len());
    let lists: String = lists.iter().map(|list| format!("{list}\n").repeat(4)).collect();
    format!("{n} {m} {k}\n{grid}\n{}\n{lists}", "1 ".repeat(m))
}

#[test]
fn two_sharks_may_choose_the_same_free_cell() {
    let input = game(1, "1 0\n0 2", &["4 1 2 3", "1 2 3 4"]);
    assert_eq!(REFERENCE.answer(&input), "1");
    assert_eq!(REFERENCE.mistaken(&input, "scent-laid-while-others-choose"), prints("-1"));
}

#[test]
fn three_sharks_in_one_cell_leave_one() {
    let input = game(2, "0 3 0\n1 0 2\n0 0 0", &["4 1 2 3", "3 1 2 4", "2 1 3 4"]);
    assert_eq!(REFERENCE.answer(&input), "1");
    assert!(REFERENCE.shows(&input, "three-sharks-meet"));
    let note = &REFERENCE.frames(&input)[1].note.english();
    assert!(note.ends_with("shark 1 expels sharks 2 and 3 by its smaller number."), "{note}");
}

#[test]
fn a_scent_with_one_second_left_still_blocks() {
    // Both go clockwise, and each then finds the other's first scent ahead.
    let input = game(2, "1 0\n0 2", &["4 1 2 3", "3 1 2 4"]);
    assert_eq!(REFERENCE.answer(&input), "-1");
    assert_eq!(REFERENCE.frames(&input)[2].note.english().matches("onto its own scent").count(), 2);
}

#[test]
fn a_game_that_does_not_finish_shows_only_that() {
    let input = game(5, "1 2\n0 0", &["1 2 3 4", "1 2 3 4"]);
    let (answer, facts) = REFERENCE.observe(&input);
    assert_eq!((answer.as_str(), facts.events.count_ones()), ("-1", 1));
    assert!(REFERENCE.shows(&input, "mixed-colours"));
    assert_eq!(REFERENCE.frames(&input).len(), 1 + 1000 + 1);
}

#[test]
fn second_1000_counts_and_second_1001_does_not() {
    // Found by a search: the sharks pace until their first scents fade, and meet soon after.
    let lists = "2 3 4 1\n1 4 2 3\n2 1 4 3\n3 4 2 1\n2 4 1 3\n2 4 3 1\n2 1 4 3\n2 4 1 3";
    let [in_time, late] = [993, 994].map(|k| format!("3 2 {k}\n1 0 0\n0 2 0\n0 0 0\n1 1\n{lists}"));
    assert_eq!([REFERENCE.answer(&in_time), REFERENCE.answer(&late)], ["1000", "-1"]);
    assert!(REFERENCE.shows(&in_time, "finish-at-1000"));
    assert!(REFERENCE.shows(&late, "finish-at-1001"));
    assert_eq!(REFERENCE.mistaken(&in_time, "stops-at-999"), prints("-1"));
    assert_eq!(REFERENCE.mistaken(&late, "plays-second-1001"), prints("1001"));
}
