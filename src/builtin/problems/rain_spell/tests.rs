//! What is particular to this problem: its commands, its wrapping and its most water.

use super::*;
use crate::builtin::kit::dyn_problem::{read, write};
use crate::engine::choices::Seeded;

#[test]
fn a_command_needs_one_of_eight_directions_and_a_distance() {
    for (command, message) in [
        ("9 1", "line 4: d must be from 1 to 8, but is 9"),
        ("8 0", "line 4: s must be from 1 to 50, but is 0"),
    ] {
        let error = read::<RainSpell>(&format!("2 1\n0 0\n0 0\n{command}\n")).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn clouds_wrap_around_the_board_but_diagonals_do_not() {
    let on_dry_land = |drift| RainSpell { water: Grid::filled(3, 3, 0), drifts: vec![drift] };
    // Whole laps keep the block together, and one step left splits it between the two edges.
    assert_eq!([on_dry_land([1, 48]).solve(), on_dry_land([1, 49]).solve()], ["8", "4"]);
}

#[test]
fn the_generator_floods_a_board_to_twice_its_depth_and_the_solver_keeps_count() {
    let cases = (0..300).map(|index| RainSpell::generate(&mut Seeded::new(1, index), 12));
    let total = |case: &RainSpell| solve::total_water(&case.water, &case.drifts);
    let wettest = cases.max_by_key(total).unwrap();
    assert!(total(&wettest) > 2 * 12 * 12 * WATER.max as u32);
    assert_eq!(wettest.solve(), RainSpell::REFERENCE.answer(&write(&wettest).text));
}
