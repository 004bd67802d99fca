//! What is particular to this problem: its length, its stacks and its first test of the spread.

use super::*;
use crate::builtin::kit::dyn_problem::read;

#[test]
fn the_row_must_fold_twice_and_no_tank_may_be_empty() {
    for (text, message) in [
        ("6 0\n1 1 1 1 1 1\n", "line 1: N must be a multiple of 4, but is 6"),
        ("4 0\n1 1 0 1\n", "line 2: a count of fish must be from 1 to 10000, but is 0"),
    ] {
        assert_eq!(read::<FishTanks>(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_row_that_is_even_enough_is_not_tidied() {
    let tidies = |tolerance| FishTanks::new(tolerance, vec![1, 4, 4, 4]).tidies();
    assert_eq!([3, 2, 0].map(tidies), [0, 1, 3]);
}

#[test]
fn rolling_goes_on_while_the_block_fits_exactly() {
    let height = |tanks| stacks::stacks(tanks)[0].height;
    assert_eq!([4, 8, 12, 96, 100].map(height), [2, 3, 4, 10, 10]);
    assert_eq!(stacks::stacks(4)[0].sources, [2, 1, 3, 0]);
}
