//! Games of 20058 that are small enough to work out on paper.

use banrye_reference::firestorm::REFERENCE;

use crate::{ByName, prints};

#[test]
fn level_0_melts_just_the_corners_of_a_full_board() {
    let input = format!("2 1\n{}\n0", "1 ".repeat(16));
    assert_eq!(REFERENCE.answer(&input), "12\n12");
    assert!(REFERENCE.shows(&input, "melting-neighbour-counts"));
    assert_eq!(REFERENCE.mistaken(&input, "level-0-skipped"), prints("16\n16"));
}

#[test]
fn a_clockwise_turn_joins_two_cells_across_squares() {
    let input = "2 1\n5 0 0 0\n0 0 5 0\n0 0 0 0\n0 0 0 0\n1";
    assert_eq!(REFERENCE.answer(input), "8\n2");
    assert_eq!(REFERENCE.mistaken(input, "turns-counter-clockwise"), prints("8\n1"));
}

#[test]
fn two_zeros_show_nothing_of_the_game() {
    let input = format!("2 1\n1 {}\n0", "0 ".repeat(15));
    assert_eq!(REFERENCE.answer(&input), "0\n0");
    assert!(REFERENCE.shows(&input, "all-ice-melts") && !REFERENCE.shows(&input, "level-0-melts"));
}

#[test]
fn a_lone_cell_is_called_vague_only_where_it_is_the_largest_chunk() {
    let board = |second_row| format!("2 1\n0 0 0 5\n{second_row}\n0 0 0 0\n0 0 0 0\n0");
    assert!(REFERENCE.vague_points(&board("5 0 0 0"))[0].english().contains("lone cell"));
    assert!(REFERENCE.vague_points(&board("5 5 0 0")).is_empty());
}
