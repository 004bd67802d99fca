//! What is particular to this problem: its constraints, its early stop and its worst cases.

use super::*;
use crate::builtin::kit::dyn_problem::{checked, read};
use crate::engine::choices::Seeded;

#[test]
fn fireballs_fit_the_board_and_start_apart() {
    for (text, message) in [
        ("4 17 1\n", "line 1: M must be at most 16, the number of cells, but is 17"),
        ("4 1 1\n1 1 5 0 0\n", "line 2: the speed s must be from 1 to 1000, but is 0"),
        (
            "4 2 1\n2 3 5 1 0\n2 3 5 1 1\n",
            "line 3: each fireball must start in a cell of its own, but row 2, column 3 has one already",
        ),
    ] {
        assert_eq!(read::<Fireballs>(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn the_solver_waits_a_whole_period_for_the_next_meeting() {
    let case: Fireballs = read("5 2 1000\n1 1 10 1 2\n1 3 10 1 6\n").unwrap();
    let meetings: Vec<_> = solve::meetings(&case.board, case.rounds).collect();
    assert_eq!(meetings, [(1, 16), (6, 12), (11, 8), (16, 4), (21, 0)]);
}

#[test]
fn the_generator_reaches_a_meeting_in_the_last_round_there_can_be() {
    let mut cases = (0..100).map(|index| Fireballs::generate(&mut Seeded::new(1, index), 49));
    let last_meeting = |case: Fireballs| solve::meetings(&case.board, case.rounds).last();
    assert!(cases.any(|case| last_meeting(case).is_some_and(|(round, _)| round == MAX_ROUNDS)));
}

#[test]
fn the_worst_cases_are_full_and_valid_and_both_solvers_agree_on_them() {
    for worst in Fireballs::worst_cases() {
        assert_eq!(worst.board.pieces.len(), 2500);
        assert_eq!(worst.solve(), Fireballs::REFERENCE.answer(&checked(&worst).unwrap().text));
    }
}
