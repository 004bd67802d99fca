//! Searches without a queue: a wave spreads from the taxi a whole row in one word, over only the
//! rows it touches. The first bit where it meets a goal is the one that wins the tie.

use crate::builtin::kit::items::Items;

/// The largest grid with a frame of walls round it.
const SIDE: usize = 22;

/// A set of cells, with a word for each row and a bit for each column.
type Cells = [u32; SIDE];

pub(super) fn solve(input: &mut Items<'_>) -> String {
    fuel_left(input).map_or_else(|| "-1".to_owned(), |fuel| fuel.to_string())
}

fn fuel_left(input: &mut Items<'_>) -> Option<usize> {
    let [side, passengers, mut fuel] = input.numbers();
    let (mut free, mut waiting) = ([0; SIDE], [0; SIDE]);
    free[1..=side].fill_with(|| (1..=side).map(|c| u32::from(input.number() == 0) << c).sum());
    let mut taxi = input.numbers();
    let mut destinations = [[[0u8; 2]; SIDE]; SIDE];
    for _ in 0..passengers {
        let [r, c] = input.numbers();
        waiting[r] |= 1 << c;
        destinations[r][c] = input.numbers().map(|coordinate| coordinate as u8);
    }
    for _ in 0..passengers {
        let (fetch, [r, c]) = nearest(free, taxi, |row| waiting[row])?;
        waiting[r] ^= 1 << c;
        taxi = destinations[r][c].map(usize::from);
        let (carry, _) = nearest(free, [r, c], |row| u32::from(row == taxi[0]) << taxi[1])?;
        fuel = fuel.checked_sub(fetch + carry)? + 2 * carry;
    }
    Some(fuel)
}

/// The distance to the nearest goal and its cell, given the goals of each row.
fn nearest(
    mut unseen: Cells,
    [r, c]: [usize; 2],
    goals: impl Fn(usize) -> u32,
) -> Option<(usize, [usize; 2])> {
    let mut wave = [0u32; SIDE];
    wave[r] = 1 << c;
    unseen[r] ^= wave[r];
    if wave[r] & goals(r) != 0 {
        return Some((0, [r, c]));
    }
    let (mut touched, mut distance) = (1u32 << r, 0);
    while touched != 0 {
        let (top, bottom) = (touched.trailing_zeros() as usize, touched.ilog2() as usize);
        let mut above = 0;
        (touched, distance) = (0, distance + 1);
        for r in (top - 1).max(1)..(bottom + 2).min(SIDE - 1) {
            let reached = (above | wave[r] << 1 | wave[r] >> 1 | wave[r + 1]) & unseen[r];
            if reached & goals(r) != 0 {
                return Some((distance, [r, (reached & goals(r)).trailing_zeros() as usize]));
            }
            above = std::mem::replace(&mut wave[r], reached);
            unseen[r] ^= reached;
            touched |= u32::from(reached != 0) << r;
        }
    }
    None
}
