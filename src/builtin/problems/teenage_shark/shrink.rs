//! Shrink passes for 19236. The board cannot get smaller, so they aim at a shorter game, and at
//! the fish in reading order, all facing up.

use super::{CELLS, HEADINGS, TeenageShark};
use crate::builtin::kit::grid::positions;
use crate::builtin::kit::moves::halvings;
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<TeenageShark>] =
    &[start_over, face_up, sort_numbers, turn_one_fish, swap_two_fish, swap_two_numbers];

/// The canonical board, with the shark setting out in each direction: most mistakes show on one.
fn start_over(_: &TeenageShark) -> Moves<'_, TeenageShark> {
    let facing = |heading| changed(&TeenageShark::canonical(), |board| board.headings[0] = heading);
    Box::new((0..HEADINGS).map(facing))
}

/// Turns a stretch of fish to face up.
fn face_up(board: &TeenageShark) -> Moves<'_, TeenageShark> {
    Box::new(stretches().map(|cells| changed(board, |board| board.headings[cells].fill(0))))
}

/// Gives the cells of a stretch their own numbers, by swaps with wherever those are.
fn sort_numbers(board: &TeenageShark) -> Moves<'_, TeenageShark> {
    Box::new(stretches().map(|cells| {
        changed(board, |board| {
            for home in cells {
                let found = board.numbers.iter().position(|&number| usize::from(number) == home);
                board.numbers.swap(home, found.expect("every fish is on the board"));
            }
        })
    }))
}

/// Tries every heading, not only lower ones: any of them may end the game sooner.
fn turn_one_fish(board: &TeenageShark) -> Moves<'_, TeenageShark> {
    let turns = positions(CELLS, HEADINGS.into());
    Box::new(turns.map(|(cell, heading)| changed(board, |b| b.headings[cell] = heading as u8)))
}

fn swap_two_fish(board: &TeenageShark) -> Moves<'_, TeenageShark> {
    Box::new(pairs().map(|(a, b)| changed(board, |board| board.swap_fish(a, b))))
}

fn swap_two_numbers(board: &TeenageShark) -> Moves<'_, TeenageShark> {
    Box::new(pairs().map(|(a, b)| changed(board, |board| board.numbers.swap(a, b))))
}

/// Runs of cells, longest first. The shark's cell comes last, as it matters most.
fn stretches() -> impl Iterator<Item = std::ops::Range<usize>> {
    halvings(CELLS)
        .flat_map(|len| (0..CELLS).step_by(len).rev().map(move |start| start..start + len))
}

fn pairs() -> impl Iterator<Item = (usize, usize)> {
    positions(CELLS, CELLS).filter(|(a, b)| a < b)
}

fn changed(board: &TeenageShark, change: impl FnOnce(&mut TeenageShark)) -> TeenageShark {
    let mut board = board.clone();
    change(&mut board);
    board
}
