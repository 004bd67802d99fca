//! What is particular to this problem: its odd side, its empty centre and its last step.

use super::*;
use crate::builtin::kit::dyn_problem::read;

#[test]
fn the_side_must_be_odd_and_the_centre_empty() {
    for (text, message) in [
        ("4\n", "line 1: N must be odd, but is 4"),
        ("3\n0 0 0\n0 7 0\n0 0 0\n", "line 3: the centre must be 0, but is 7"),
        ("3\n0 0 1001\n", "line 2: an amount of sand must be from 0 to 1000, but is 1001"),
    ] {
        assert_eq!(read::<Tornado>(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn the_last_step_loses_all_but_the_three_shares_behind_and_below_it() {
    assert_eq!(read::<Tornado>("3\n100 0 0\n0 0 0\n0 0 0\n").unwrap().solve(), "90");
}

#[test]
fn shrinking_can_keep_all_four_corners() {
    let corners = |side: usize| {
        let on_edge = |at: usize| at.is_multiple_of(side - 1);
        Tornado::new(Grid::from_fn(side, side, |(r, c)| i32::from(on_edge(r) && on_edge(c))))
    };
    assert_eq!(shrink::PASSES[0](&corners(9)).next(), Some(corners(3)));
}
