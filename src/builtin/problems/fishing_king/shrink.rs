//! Ways to a smaller sea with fewer, slower and smaller sharks.

use super::shark::{Shark, UP};
use super::{FishingKing as Case, MIN_SIDE};
use crate::builtin::kit::moves::lower;
use crate::builtin::kit::pieces::Board;
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<Case>] = &[
    |case| cases(case.sea.remove_pieces(0)),
    simplify_all,
    |case| cases(case.sea.delete_rows_or_columns(MIN_SIDE)),
    cut_and_retime,
    |case| cases(case.sea.replace_piece(|shark| slower(shark, case.sea.shape()))),
    start_later,
    |case| cases(case.sea.pull_pieces()),
    |case| {
        let turned =
            |shark: Shark| (UP..shark.heading).map(move |heading| Shark { heading, ..shark });
        cases(case.sea.replace_piece(turned))
    },
    |case| {
        let smaller = |shark: Shark| lower(shark.size, 1).map(move |size| Shark { size, ..shark });
        cases(case.sea.replace_piece(smaller))
    },
];

fn cases<'a>(seas: impl Iterator<Item = Board<Shark>> + 'a) -> Moves<'a, Case> {
    Box::new(seas.map(|sea| Case { sea }))
}

/// Stops all sharks; or, leaving their fates as they are, drops their whole laps, numbers their
/// sizes from 1, or lists them in reading order.
fn simplify_all(Case { sea }: &Case) -> Moves<'_, Case> {
    let still = sea.map(|shark| Shark { speed: 0, ..shark });
    let lapless =
        sea.map(|shark| Shark { speed: shark.speed % shark.period(sea.shape()), ..shark });
    let mut sizes: Vec<i32> = sea.pieces.iter().map(|shark| shark.size).collect();
    sizes.sort_unstable();
    let rank = |shark: Shark| sizes.partition_point(|&size| size <= shark.size) as i32;
    let ranked = sea.map(|shark| Shark { size: rank(shark), ..shark });
    let mut sorted = sea.clone();
    sorted.pieces.sort_unstable_by_key(|shark| shark.at);
    cases([still, lapless, ranked, sorted].into_iter())
}

/// A shorter lane changes where a shark lands, which another speed can make up for.
fn cut_and_retime(Case { sea }: &Case) -> Moves<'_, Case> {
    const FEW: usize = 4;
    let cuts = sea.delete_rows_or_columns(MIN_SIDE).take_while(|_| sea.pieces.len() <= FEW);
    let whole = cuts.filter(|cut| cut.pieces.len() == sea.pieces.len()).take(2 * FEW);
    cases(whole.flat_map(|cut| {
        let retimed = |shark: Shark| {
            let speeds = 0..=(2 * shark.period(cut.shape())).min(12);
            speeds.map(move |speed| Shark { speed, ..shark })
        };
        cut.replace_piece(retimed).collect::<Vec<_>>()
    }))
}

/// A lap fewer, which lands it in the same cells, or any lower speed.
fn slower(shark: Shark, shape: (usize, usize)) -> impl Iterator<Item = Shark> {
    let period = shark.period(shape);
    let same_cells = lower(shark.speed / period, 0).map(move |n| shark.speed % period + n * period);
    same_cells.chain(lower(shark.speed, 0)).map(move |speed| Shark { speed, ..shark })
}

/// Starts one shark where it would be later, swimming on or still.
fn start_later(Case { sea }: &Case) -> Moves<'_, Case> {
    cases(sea.replace_piece(move |shark| {
        let later = (1..sea.width.min(8) as i32).map(move |t| shark.after(t, sea.shape()));
        later.flat_map(|later| [Shark { speed: 0, ..later }, later])
    }))
}
