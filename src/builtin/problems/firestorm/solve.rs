//! The optimized solver. The amounts never move: only one bit for each cell does, which says
//! whether it has ice. A row of those is one word, so it turns and counts its neighbours at once,
//! and [`Turns`] leads from each melting cell back to its amount.

use super::MAX_SIDE;
use super::turns::Turns;
use crate::builtin::kit::grid::Grid;

/// Bit `c` of word `r + 1` stands for the cell `(r, c)`. The words around the board stay empty.
type Rows = [u64; MAX_SIDE + 2];

pub(super) struct Glacier {
    side: usize,
    /// By the place where each cell started.
    amounts: [[u8; MAX_SIDE]; MAX_SIDE],
    turns: Turns,
    icy: Rows,
}

impl Glacier {
    pub(super) fn after(ice: &Grid, levels: &[i32]) -> Self {
        let mut glacier = Self {
            side: ice.height,
            amounts: [[0; MAX_SIDE]; MAX_SIDE],
            turns: Turns::default(),
            icy: [0; MAX_SIDE + 2],
        };
        for (r, row) in ice.rows().enumerate() {
            for (c, &amount) in row.iter().enumerate() {
                glacier.amounts[r][c] = amount as u8;
                glacier.icy[r + 1] |= u64::from(amount > 0) << c;
            }
        }
        for &level in levels {
            glacier.turn(level);
            glacier.melt();
        }
        glacier
    }

    /// A square turns when its quarters change places clockwise, and theirs do, down to the cells.
    fn turn(&mut self, level: i32) {
        self.turns = self.turns.then(level);
        for half in (0..level).map(|bit| 1 << bit) {
            // The left half of every square: `half` ones, `half` zeros, and so on.
            let left = u64::MAX / ((1 << half) + 1);
            for squares in self.icy[1..=self.side].chunks_exact_mut(2 * half) {
                let (upper, lower) = squares.split_at_mut(half);
                for (top, bottom) in upper.iter_mut().zip(lower) {
                    let new_top = (*bottom & left) | (*top & left) << half;
                    *bottom = (*bottom & !left) >> half | (*top & !left);
                    *top = new_top;
                }
            }
        }
    }

    fn melt(&mut self) {
        let mut above = 0;
        for r in 0..self.side {
            let (row, below) = (self.icy[r + 1], self.icy[r + 2]);
            let (left, right) = (row << 1, row >> 1);
            // Three of four neighbours are both of one pair and either of the other.
            let sheltered = (above & below & (left | right)) | (left & right & (above | below));
            let (mut melting, mut gone) = (row & !sheltered, 0);
            while melting != 0 {
                let c = melting.trailing_zeros() as usize;
                let (home_row, home_column) = self.turns.origin((r, c));
                let amount = &mut self.amounts[home_row][home_column];
                *amount -= 1;
                gone |= u64::from(*amount == 0) << c;
                melting &= melting - 1;
            }
            self.icy[r + 1] = row & !gone;
            above = row;
        }
    }

    /// The board as it now lies.
    pub(super) fn board(&self) -> Grid {
        Grid::from_fn(self.side, self.side, |at| {
            let (r, c) = self.turns.origin(at);
            self.amounts[r][c].into()
        })
    }

    pub(super) fn total(&self) -> u32 {
        let rows = self.amounts[..self.side].iter().flat_map(|row| &row[..self.side]);
        rows.map(|&amount| u32::from(amount)).sum()
    }

    pub(super) fn largest_chunk(&self) -> u32 {
        let (mut rest, mut largest) = (self.icy, 0);
        for r in 1..=self.side {
            while let row @ 1.. = rest[r] {
                largest = largest.max(take_chunks(&mut rest, r, 1 << row.trailing_zeros()));
            }
        }
        largest
    }
}

/// Removes all that is connected to `seeds` in word `r`, a whole run at a time, and counts it.
fn take_chunks(rest: &mut Rows, r: usize, seeds: u64) -> u32 {
    let mut size = 0;
    while let touched @ 1.. = rest[r] & seeds {
        let seed = touched.trailing_zeros();
        let start = seed + 1 - (rest[r] << (63 - seed)).leading_ones();
        // Adding its lowest bit carries through a run, which clears it.
        let run = rest[r] & !rest[r].wrapping_add(1 << start);
        rest[r] ^= run;
        size += run.count_ones() + take_chunks(rest, r - 1, run) + take_chunks(rest, r + 1, run);
    }
    size
}
