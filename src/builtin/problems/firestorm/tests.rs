//! What is particular to this problem: its exponent, its turns and its two lines of answer.

use super::*;
use crate::builtin::kit::dyn_problem::read;
use crate::engine::choices::Seeded;

#[test]
fn the_side_is_a_power_of_two_and_no_level_is_above_it() {
    let board = "0 0 0 0\n".repeat(4);
    for (text, message) in [
        ("2 1\n0 0\n0 0\n1\n".to_owned(), "line 2: expected 4 numbers (row 1 of 4), but found 2"),
        (format!("2 2\n{board}2 3\n"), "line 6: a level must be from 0 to 2, but is 3"),
    ] {
        assert_eq!(read::<Firestorm>(&text).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_storm_turns_each_square_clockwise_and_melts_the_corners() {
    let ice = Grid::from_fn(4, 4, |(r, c)| (10 * (r + 1) + c) as i32);
    let expected = [19, 10, 22, 11, 21, 11, 23, 13, 40, 30, 42, 32, 40, 31, 43, 32];
    assert_eq!(solve::Glacier::after(&ice, &[1]).board().cells, expected);
}

#[test]
fn a_lone_cell_is_a_chunk_and_no_ice_is_none() {
    let lone = |ice| Firestorm { ice: Grid::filled(4, 4, 0).with((1, 2), ice), levels: vec![0] };
    assert_eq!([lone(3).solve(), lone(1).solve()], ["2\n1", "0\n0"]);
}

#[test]
fn the_generator_reaches_a_chunk_that_fills_the_largest_board() {
    let mut cases = (0..200).map(|index| Firestorm::generate(&mut Seeded::new(1, index), 64));
    assert!(cases.any(|case| case.solve().ends_with("\n4096")));
}
