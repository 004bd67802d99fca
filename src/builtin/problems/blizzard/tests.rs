//! What is particular to this problem: its packed spiral, its waves of explosions and its rewrite.

use super::*;
use crate::builtin::kit::dyn_problem::read;
use crate::engine::choices::Seeded;

fn marbles(digits: &str) -> Vec<u8> {
    digits.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect()
}

#[test]
fn marbles_must_be_packed_without_a_run_of_four_and_spells_stay_on_the_board() {
    for (text, message) in [
        (
            "3 1\n0 0 0\n1 0 0\n0 2 0\n1 1\n",
            "line 4: marbles must leave no gap along the spiral, \
             but the one in row 3, column 2 comes after an empty cell",
        ),
        (
            "3 1\n0 0 0\n1 0 2\n2 2 2\n1 1\n",
            "line 3: at most 3 equal marbles may follow each other along the spiral, \
             but the one in row 2, column 3 is the fourth",
        ),
        ("3 1\n0 0 0\n0 0 0\n0 0 0\n1 2\n", "line 5: s must be from 1 to 1, but is 2"),
    ] {
        assert_eq!(read::<Blizzard>(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_spell_hits_a_straight_line_from_the_centre() {
    let path: Vec<_> = spiral::path(5).collect();
    let hit = |direction| targets([direction, 2]).map(|place| path[place]).collect::<Vec<_>>();
    let lines = [[(1, 2), (0, 2)], [(3, 2), (4, 2)], [(2, 1), (2, 0)], [(2, 3), (2, 4)]];
    assert_eq!([1, 2, 3, 4].map(hit), lines);
}

#[test]
fn the_long_runs_of_one_wave_explode_together() {
    // The spell hits the marbles in brackets and the 3s explode. Then the 2s and the 1s go at once,
    // so the first 1 never joins the others.
    let marbles = marbles("1 22 3 [1] 333 222 111 333 [2] 3 1");
    let chain = solve::Chain::after(&Blizzard { side: 5, marbles, spells: vec![[4, 2]] }, 1);
    assert_eq!((chain.score, chain.marbles), (8 * 3 + 5 * 2 + 4, vec![1, 1]));
}

#[test]
fn the_rewrite_puts_the_length_first_and_drops_what_does_not_fit() {
    let case = Blizzard { side: 3, marbles: marbles("1 33 2 111 2"), spells: vec![[3, 1]] };
    assert_eq!(solve::Chain::after(&case, 1).marbles, marbles("23 12 31 12"));
    let case = Blizzard { marbles: marbles("1 2 3 1 2 33 2"), ..case };
    assert_eq!(solve::Chain::after(&case, 1).marbles, marbles("12 13 11 12"));
}

#[test]
fn the_generator_reaches_a_spell_that_clears_the_largest_board() {
    let cases = (0..300).map(|index| Blizzard::generate(&mut Seeded::new(1, index), MAX_SIDE));
    let mut full = cases.filter(|case| case.marbles.len() == capacity(MAX_SIDE));
    assert!(full.any(|case| solve::Chain::after(&case, 1).marbles.len() < 8));
}
