//! Ways to a shorter game with fewer fish.

use super::{Duplication as Case, Fish, SIDE};
use crate::builtin::kit::grid::positions;
use crate::builtin::kit::moves::lower;
use crate::builtin::kit::pieces::{Board, Piece};
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<Case>] = &[
    |case| Box::new((1..case.rounds).map(|rounds| Case { rounds, ..case.clone() })),
    |case| with_tanks(case, case.tank.remove_pieces(1)),
    change_and_shorten,
    change_and_remove,
    change_one,
    |case| {
        let mut sorted = case.clone();
        sorted.tank.pieces.sort_unstable();
        Box::new([sorted].into_iter())
    },
];

/// With more fish than this, a change to one of them is too unlikely to be the one that helps.
const FEW: usize = 4;

fn with_tanks<'a>(
    case: &'a Case,
    tanks: impl Iterator<Item = Board<Fish>> + 'a,
) -> Moves<'a, Case> {
    Box::new(tanks.map(|tank| Case { tank, ..*case }))
}

/// The shark in any other cell, or one fish in any other cell or with any other heading.
fn change_one(case: &Case) -> Moves<'_, Case> {
    let sharks = positions(SIDE, SIDE).map(|shark| Case { shark, ..case.clone() });
    let tanks = case.tank.replace_piece(|fish| {
        let turned = (1..=8).map(move |heading| Fish { heading, ..fish });
        positions(SIDE, SIDE).map(move |at| fish.placed(at)).chain(turned)
    });
    Box::new(sharks.chain(with_tanks(case, tanks)).filter(move |changed| changed != case))
}

/// A fault that takes many rounds to show from one start often shows sooner from a start nearby.
fn change_and_shorten(case: &Case) -> Moves<'_, Case> {
    let shorter = lower(case.rounds as i32, 1).map(|rounds| rounds as usize);
    Box::new(shorter.flat_map(|rounds| change_one(case).map(move |near| Case { rounds, ..near })))
}

/// Likewise, what takes several fish may take one fewer when another starts elsewhere.
fn change_and_remove(case: &Case) -> Moves<'_, Case> {
    let fewer = with_tanks(case, case.tank.remove_pieces(1));
    let few = fewer.filter(|fewer| fewer.tank.pieces.len() <= FEW);
    Box::new(few.flat_map(|fewer| change_one(&fewer).collect::<Vec<_>>()))
}
