//! The optimized solver, bit-sliced: a word holds one bit of the water in every cell of a row, so a
//! command is a few dozen logical operations for each row, whatever the number of clouds.

use super::{Drift, MAX_SIDE};
use crate::builtin::kit::grid::Grid;

/// A cell gains at most 5 a command, so it never holds more than 600.
const PLANES: usize = 10;

/// A set of cells: bit `c` of word `r` stands for the cell `(r, c)`.
type Rows = [u64; MAX_SIDE];

/// Each direction's step in rows and columns.
const STEPS: [(i32, i32); 8] =
    [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)];

pub(super) fn total_water(water: &Grid, drifts: &[Drift]) -> u32 {
    let mut land = Land::new(water);
    for &drift in drifts {
        land.drift(drift);
        land.rain();
    }
    let count = |plane: &Rows| plane[..land.side].iter().map(|row| row.count_ones()).sum::<u32>();
    land.planes.iter().enumerate().map(|(bit, plane)| count(plane) << bit).sum()
}

struct Land {
    side: usize,
    /// The water, lowest bit first.
    planes: [Rows; PLANES],
    clouds: Rows,
    wet: Rows,
}

impl Land {
    fn new(water: &Grid) -> Self {
        let (side, empty) = (water.height, [0; MAX_SIDE]);
        let mut land = Self { side, planes: [empty; PLANES], clouds: empty, wet: empty };
        land.clouds[side - 2..side].fill(0b11);
        for (r, row) in water.rows().enumerate() {
            for (group, cells) in row.chunks(8).enumerate() {
                let bytes = cells.iter().rfold(0, |bytes, &amount| bytes << 8 | amount as u64);
                for (bit, plane) in land.planes[..7].iter_mut().enumerate() {
                    plane[r] |= lowest_bits(bytes >> bit) << (8 * group);
                }
            }
        }
        land
    }

    /// On a board that wraps, a drift rotates the list of rows and the bits of each.
    fn drift(&mut self, [direction, distance]: Drift) {
        let side = self.side;
        let wrap = |step: i32| (step * distance).rem_euclid(side as i32) as usize;
        let (down, right) = STEPS[direction as usize - 1];
        let (down, right) = (wrap(down), wrap(right));
        let (staying, wrapping) = self.clouds[..side].split_at(side - down);
        self.wet[..down].copy_from_slice(wrapping);
        self.wet[down..side].copy_from_slice(staying);
        for row in &mut self.wet[..side] {
            *row = (*row << right | *row >> (side - right)) & ((1 << side) - 1);
        }
    }

    /// Rain, copying and new clouds in one addition. Wet cells only gain and the others only lose,
    /// and copying makes no dry cell damp, so all three can be read off the water as it was.
    fn rain(&mut self) {
        let side = self.side.min(MAX_SIDE);
        // With a dry row above and below.
        let mut damp = [0; MAX_SIDE + 2];
        for r in 0..side {
            let two_or_more = self.planes[1..].iter().fold(0, |any, plane| any | plane[r]);
            damp[r + 1] = two_or_more | self.planes[0][r] | self.wet[r];
            self.clouds[r] = two_or_more & !self.wet[r];
        }
        for r in 0..side {
            let (above, below) = (damp[r], damp[r + 2]);
            let (partial, twos) = add_bits(above << 1, above >> 1, below << 1);
            // The rain itself is the fifth term.
            let (ones, more_twos) = add_bits(partial, below >> 1, u64::MAX);
            let gain = [ones, twos ^ more_twos, twos & more_twos];
            let mut carry = 0;
            for (bit, plane) in self.planes.iter_mut().enumerate() {
                // Adding ones in all bits but the lowest takes away 2.
                let loss = if bit > 0 { self.clouds[r] } else { 0 };
                let change = gain.get(bit).map_or(0, |gain| gain & self.wet[r]) | loss;
                (plane[r], carry) = add_bits(plane[r], change, carry);
            }
        }
    }
}

/// The sum and the carry of three bits, in each of 64 places.
fn add_bits(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// The lowest bit of each byte, gathered. The product moves that of byte `i` to bit `56 + i`, and
/// no two of its terms meet, so nothing carries.
fn lowest_bits(bytes: u64) -> u64 {
    (bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}
