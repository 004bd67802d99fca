//! What is particular to this problem: its constraints, its tie-breaks and its extremes.

use super::*;
use crate::builtin::kit::dyn_problem::{read, write};
use crate::engine::choices::Seeded;

fn largest_cases(count: u64) -> impl Iterator<Item = SharkMiddleSchool> {
    (0..count).map(|index| SharkMiddleSchool::generate(&mut Seeded::new(1, index), 20))
}

#[test]
fn a_block_beyond_the_number_of_colours_is_refused() {
    let error = read::<SharkMiddleSchool>("2 2\n1 2\n3 0\n").unwrap_err();
    assert_eq!(error.to_string(), "line 3: a block must be from -1 to 2, but is 3");
}

#[test]
fn rainbows_score_only_with_a_normal_block() {
    for (text, score) in [("2 1\n0 0\n0 0\n", "0"), ("2 1\n0 0\n0 1\n", "16"), ("1 1\n1\n", "0")] {
        assert_eq!(read::<SharkMiddleSchool>(text).unwrap().solve(), score);
    }
}

#[test]
fn the_portable_solver_and_the_fastest_agree_with_the_reference_at_every_size() {
    for index in 0..200 {
        let case = SharkMiddleSchool::generate(&mut Seeded::new(2, index), index as usize % 20 + 1);
        let text = write(&case).text;
        let answer = SharkMiddleSchool::REFERENCE.answer(&text);
        assert_eq!(case.solve(), answer, "{text}");
        assert_eq!(bitboard::run_portably(case.size(), &case).to_string(), answer, "{text}");
    }
}

#[test]
fn the_generator_reaches_the_highest_score() {
    assert!(largest_cases(200).any(|case| case.solve() == "160000"));
}

#[test]
fn a_shrink_pass_renumbers_the_colours_and_lowers_their_number() {
    let case: SharkMiddleSchool = read("2 5\n3 5\n5 0\n").unwrap();
    let mut candidates = shrink::PASSES.iter().flat_map(|pass| pass(&case));
    assert!(candidates.any(|candidate| write(&candidate).text == "2 2\n2 1\n1 0\n"));
}
