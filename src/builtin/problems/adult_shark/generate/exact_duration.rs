//! Games that finish at one chosen second, above all those around the last that counts.
//!
//! With long scents, sharks soon shut themselves in and wait for a scent to fade. Such a game
//! finishes a few seconds after a multiple of k, so a change of k moves its end by a known amount.

use super::{any_count, same_parity};
use crate::Choices;
use crate::builtin::problems::adult_shark::solve::finish;
use crate::builtin::problems::adult_shark::{AdultShark, LAST_SECOND, MAX_K};

/// How many games are drawn for one target, and how often each may have its k changed.
const DRAWS: usize = 60;
const ADJUSTMENTS: usize = 4;

pub(super) fn draw(choices: &mut dyn Choices, side: usize) -> Option<AdultShark> {
    // Two sharks on the smallest board meet within seconds or never.
    if side == 2 {
        return None;
    }
    let (count, target) = (any_count(choices, side), any_target(choices));
    finishing_at(choices, side, count, target)
}

/// A game of at most `count` sharks that finishes at second `target`, if a few draws find one.
pub(crate) fn finishing_at(
    choices: &mut dyn Choices,
    side: usize,
    mut count: usize,
    target: u32,
) -> Option<AdultShark> {
    (0..DRAWS).find_map(|_| {
        let waits = choices.pick(&[1, 1, 1, 2, 3, 5]);
        let k = (target / waits).saturating_sub(choices.int(1..=12) as u32).clamp(1, MAX_K);
        let case = same_parity::draw(choices, side, count, k);
        // Few sharks are the likeliest to succeed.
        count = (count * 3 / 4).max(count.min(3));
        retime(case, target)
    })
}

fn any_target(choices: &mut dyn Choices) -> u32 {
    match choices.weighted(&[13, 2, 5]) {
        0 => LAST_SECOND - 1 + choices.weighted(&[3, 3, 3, 1]) as u32,
        // Where a narrow or mistyped counter ends.
        1 => choices.pick(&[100, 128, 256, 400, 500, 512]) + choices.pick(&[0, 1, 2]) - 1,
        _ => choices.int(1..=LAST_SECOND as i32 + 30) as u32,
    }
}

/// Adjusts k until the game finishes at `target`.
pub(crate) fn retime(mut case: AdultShark, target: u32) -> Option<AdultShark> {
    for _ in 0..ADJUSTMENTS {
        let second = finish(&case, 4 * target)?;
        if second == target {
            return Some(case);
        }
        // None, in a game that finishes before any scent fades: there k makes no difference.
        let waits = ((second - 1) / case.k) as i32;
        let change = (target as i32 - second as i32).checked_div(waits).filter(|&by| by != 0)?;
        case.k = case.k.saturating_add_signed(change).clamp(1, MAX_K);
    }
    None
}
