//! Games of 21611 that are small enough to work out on paper.

use banrye_reference::blizzard::REFERENCE;

use crate::{ByName, prints};

#[test]
fn a_destroyed_marble_joins_two_runs_and_scores_nothing() {
    // The spiral reads 2 2 3 2 2, and the spell hits the 3.
    let input = "3 1\n0 0 0\n2 0 2\n2 3 2\n2 1";
    assert_eq!(REFERENCE.answer(input), "8");
    assert_eq!(REFERENCE.mistaken(input, "destroyed-marbles-score"), prints("11"));
    assert_eq!(REFERENCE.mistaken(input, "last-run-never-explodes"), prints("0"));
}

#[test]
fn an_explosion_leads_to_another() {
    // The spiral reads 1 2 2 2 3 2 1 1, then 1 in cell 9, and the spell hits the 3.
    let input = "5 1\n0 0 0 0 0\n1 1 1 2 0\n0 1 0 3 0\n0 2 2 2 0\n0 0 0 0 0\n4 1";
    assert_eq!(REFERENCE.answer(input), "12");
    assert_eq!(REFERENCE.peak(input, "passes"), 2);
    assert_eq!(REFERENCE.mistaken(input, "explodes-only-once"), prints("8"));
}

#[test]
fn an_overflow_counts_only_if_the_score_can_show_it() {
    let input = "3 1\n2 1 2\n1 0 1\n2 1 2\n3 1";
    assert_eq!(REFERENCE.peak(input, "marbles-written"), 14);
    assert!(!REFERENCE.shows(input, "rewrite-overflows"));
}

#[test]
fn touching_runs_explode_together() {
    // Two runs of 3s explode first, and leave 1 2 2 2 2 1 1 1 1 1 1.
    let input = "5 1\n0 0 1 1 1\n2 3 3 3 3\n2 1 0 1 2\n2 2 3 3 3\n1 1 1 3 3\n4 2";
    assert_eq!(REFERENCE.answer(input), "41");
    assert!(REFERENCE.shows(input, "order-of-runs-matters"));
    assert_eq!(REFERENCE.mistaken(input, "one-run-at-a-time"), prints("39"));
}
