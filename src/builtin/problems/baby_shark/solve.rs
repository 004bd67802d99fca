//! The optimized solver: a breadth-first search on bitboards, which moves a whole frontier at once
//! and stops at the first one that holds prey.

use super::{BabyShark, FIRST_SIZE, LARGEST_FISH};
use crate::builtin::kit::bitboard::{Bitboard, Job, Side};

impl Job for BabyShark {
    /// The time of the last meal.
    #[inline(always)]
    fn run<B: Bitboard>(&self) -> u32 {
        let by_size: [B; LARGEST_FISH as usize + 1] = B::sort(&self.fish, |size| size as usize);
        let (mut water, mut prey) = (by_size[0] | by_size[1], B::empty());
        let (mut shark, mut clock) = (B::cell(self.shark), 0);
        let mut size = FIRST_SIZE as usize;
        loop {
            // An eaten fish was water already, so only growth changes where the shark may swim.
            if let Some(&equals) = by_size.get(size) {
                water = water | equals;
            }
            if let Some(&smaller) = by_size.get(size - 1) {
                prey = prey | smaller;
            }
            for _ in 0..size {
                let Some((nearest, distance)) = nearest(shark, water, prey) else { return clock };
                shark = nearest.first(Side::Top);
                prey = prey - shark;
                clock += distance;
            }
            size += 1;
        }
    }
}

/// All of the `prey` at the smallest distance from `shark`, and that distance.
#[inline(always)]
fn nearest<B: Bitboard>(shark: B, water: B, prey: B) -> Option<(B, u32)> {
    let (mut frontier, mut unseen, mut distance) = (shark, water - shark, 0);
    loop {
        frontier = frontier.around() & unseen;
        distance += 1;
        if !(frontier & prey).is_empty() {
            return Some((frontier & prey, distance));
        }
        if frontier.is_empty() {
            return None;
        }
        unseen = unseen - frontier;
    }
}
