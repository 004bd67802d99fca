//! What is particular to this problem: its constraints, its loops and its worst cases.

use super::shark::RIGHT;
use super::*;
use crate::builtin::kit::dyn_problem::{checked, read};
use crate::engine::choices::Seeded;

#[test]
fn sharks_fit_the_sea_and_share_neither_a_cell_nor_a_size() {
    for (text, message) in [
        ("2 3 7\n", "line 1: M must be at most 6, the number of cells, but is 7"),
        ("2 3 1\n3 1 0 1 1\n", "line 2: the row r must be from 1 to 2, but is 3"),
        (
            "2 3 2\n1 3 0 1 5\n1 3 0 1 6\n",
            "line 3: each shark must start in a cell of its own, but row 1, column 3 has one already",
        ),
        (
            "2 3 2\n1 3 0 1 5\n2 3 0 1 5\n",
            "line 3: all sizes must differ, but an earlier shark has size 5",
        ),
    ] {
        assert_eq!(read::<FishingKing>(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_shark_bounces_forward_and_backward_in_time() {
    let shark = Shark { at: (0, 1), speed: 1, heading: RIGHT, size: 1 };
    let columns: Vec<_> = (-3..=6).map(|seconds| shark.after(seconds, (2, 4)).at.1).collect();
    assert_eq!(columns, [2, 1, 0, 1, 2, 3, 2, 1, 0, 1]);
}

#[test]
fn the_generator_reaches_the_largest_catch() {
    let mut cases = (0..3000).map(|index| FishingKing::generate(&mut Seeded::new(1, index), 100));
    let largest: u32 = (9901..=10_000).sum();
    assert!(cases.any(|case| solve::total_catch(&case.sea) == largest));
}

#[test]
fn the_worst_cases_are_valid_and_both_solvers_agree_on_them() {
    let worst_cases = FishingKing::worst_cases();
    let sharks: Vec<_> = worst_cases.iter().map(|worst| worst.sea.pieces.len()).collect();
    assert_eq!(sharks, [10_000, 10_000, 10_000, 100]);
    for worst in worst_cases {
        assert_eq!(worst.solve(), FishingKing::REFERENCE.answer(&checked(&worst).unwrap().text));
    }
}
