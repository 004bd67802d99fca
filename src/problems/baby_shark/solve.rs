//! The optimized solver: a breadth-first search that moves its whole frontier at once.

use super::FIRST_SIZE;
use crate::kit::bitboard::{Bitboard, Side};
use crate::kit::grid::{Grid, Position};

pub(super) fn seconds(fish: &Grid, shark: Position) -> u32 {
    match fish.height {
        ..=7 => hunt::<1, 8>(fish, shark),
        8..=10 => hunt::<2, 12>(fish, shark),
        11..=15 => hunt::<4, 16>(fish, shark),
        _ => hunt::<7, 21>(fish, shark),
    }
}

fn hunt<const W: usize, const S: usize>(fish: &Grid, shark: Position) -> u32 {
    let by_size: [Bitboard<W, S>; 7] = Bitboard::sort(fish, |size| size as usize);
    let of_size = |size: usize| by_size.get(size).copied().unwrap_or(Bitboard::EMPTY);
    let (mut water, mut prey) = (by_size[0] | by_size[1], Bitboard::EMPTY);
    let (mut shark, mut clock) = (Bitboard::cell(shark), 0);
    let mut size = FIRST_SIZE as usize;
    loop {
        (water, prey) = (water | of_size(size), prey | of_size(size - 1));
        for _ in 0..size {
            let (mut reached, mut distance) = (shark, 0);
            while (reached & prey).is_empty() {
                let fresh = reached.around() & (water - reached);
                if fresh.is_empty() {
                    return clock;
                }
                (reached, distance) = (reached | fresh, distance + 1);
            }
            shark = (reached & prey).first(Side::Top);
            (prey, clock) = (prey - shark, clock + distance);
        }
        size += 1;
    }
}
