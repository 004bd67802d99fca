//! What is particular to this problem: its constraints and the range of its answers.

use std::collections::BTreeSet;

use super::*;
use crate::engine::choices::Seeded;
use crate::kit::model::read;

#[test]
fn a_sea_needs_a_shark_and_an_empty_cell() {
    for (text, missing) in [("2 2\n0 0\n0 0\n", "shark (1)"), ("2 2\n1 1\n1 1\n", "empty cell (0)")]
    {
        let message = format!("line 3: there must be at least one {missing}, but there is none");
        assert_eq!(read::<BabyShark2>(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn the_generator_reaches_every_possible_answer() {
    let cases = (0..3000).map(|index| BabyShark2::generate(&mut Seeded::new(1, index), MAX_SIDE));
    let answers: BTreeSet<u32> = cases.map(|case| solve::largest_safety(&case.sea)).collect();
    assert_eq!(answers, (1..=49).collect());
}
