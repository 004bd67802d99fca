//! What is particular to this problem: its constraints, its one shark and its extremes.

use super::*;
use crate::builtin::kit::dyn_problem::{read, write};
use crate::engine::choices::Seeded;

#[test]
fn a_sea_needs_exactly_one_shark_and_no_fish_above_six() {
    for (text, message) in [
        ("2\n0 1\n1 0\n", "line 3: there must be exactly one shark (9), but there is none"),
        (
            "2\n0 9\n\n9 0\n",
            "line 4: there must be exactly one shark (9), but row 1, column 2 has one already",
        ),
        (
            "2\n7 9\n0 0\n",
            "line 2: a cell must be 0 (empty), 1 to 6 (a fish) or 9 (the shark), but is 7",
        ),
    ] {
        assert_eq!(read::<BabyShark>(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn the_portable_solver_and_the_fastest_agree_with_the_reference_at_every_size() {
    for index in 0..190 {
        let case = BabyShark::generate(&mut Seeded::new(2, index), index as usize % 19 + 2);
        let text = write(&case).text;
        let answer = BabyShark::REFERENCE.answer(&text);
        assert_eq!(case.solve(), answer, "{text}");
        assert_eq!(bitboard::run_portably(case.size(), &case).to_string(), answer, "{text}");
    }
}

#[test]
fn the_generator_reaches_a_walk_three_times_as_long_as_the_board_has_cells() {
    let mut cases = (0..2000).map(|index| BabyShark::generate(&mut Seeded::new(1, index), 20));
    assert!(cases.any(|case| bitboard::run(20, &case) > 1200));
}

#[test]
fn cropping_the_shark_away_moves_it_to_the_nearest_cell() {
    let case: BabyShark = read("3\n9 0 0\n0 3 1\n0 2 4\n").unwrap();
    let cropped = shrink::PASSES[0](&case).last().unwrap();
    assert_eq!(write(&cropped).text, "2\n9 1\n2 4\n");
}
