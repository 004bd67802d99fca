//! A disc is ten words, one for each binary digit of its numbers, with a bit for each slot. So all
//! its slots turn, compare and count up or down at once.

use crate::builtin::kit::items::Items;
use std::array::from_fn;

/// Lowest digit first. An empty slot holds 0, and a number never leaves 1..=1000.
type Disc = [u64; 10];

pub(super) fn solve(input: &mut Items<'_>) -> String {
    let [count, slots, rounds] = input.numbers();
    let turned = |bits: u64, by: usize| (bits << by | bits >> (slots - by)) & ((1 << slots) - 1);
    // An empty disc outside the last spares it a case of its own.
    let mut discs = vec![Disc::default(); count + 1];
    let (mut sum, mut left) = (0, (count * slots) as u64);
    for disc in &mut discs[..count] {
        for slot in 0..slots {
            let number = input.number() as u64;
            *disc = from_fn(|d| disc[d] | (number >> d & 1) << slot);
            sum += number;
        }
    }
    for _ in 0..rounds {
        let [divisor, direction, distance] = input.numbers();
        let by = if direction == 0 { distance } else { slots - distance };
        for disc in discs[divisor - 1..].iter_mut().step_by(divisor) {
            *disc = disc.map(|bits| turned(bits, by));
        }
        let (left_before, mut inward) = (left, 0);
        for i in 0..count {
            let (disc, filled) = (discs[i], above(&discs[i], 0));
            let equal = |other: Disc| (0..10).fold(filled, |same, d| same & !(disc[d] ^ other[d]));
            let (along, outward) = (equal(disc.map(|bits| turned(bits, 1))), equal(discs[i + 1]));
            let erased = along | turned(along, slots - 1) | inward | outward;
            inward = outward;
            if erased != 0 {
                sum -= (0..10).map(|d| ones(disc[d] & erased) << d).sum::<u64>();
                left -= ones(erased);
                discs[i] = disc.map(|bits| bits & !erased);
            }
        }
        if left == 0 {
            break;
        } else if left == left_before {
            let (floor, ceiling) = (sum / left, sum.div_ceil(left));
            for disc in &mut discs[..count] {
                let mut borrow = above(disc, floor);
                let mut carry = above(disc, 0) & !above(disc, ceiling - 1);
                sum = sum + ones(carry) - ones(borrow);
                for bits in disc {
                    (*bits, carry, borrow) =
                        (*bits ^ carry ^ borrow, carry & *bits, borrow & !*bits);
                }
            }
        }
    }
    sum.to_string()
}

/// The slots whose numbers exceed `limit`. The highest digit that differs decides.
fn above(disc: &Disc, limit: u64) -> u64 {
    (0..10).fold(0, |more, d| if limit >> d & 1 == 1 { more & disc[d] } else { more | disc[d] })
}

fn ones(bits: u64) -> u64 {
    bits.count_ones().into()
}
