//! The portable bitboard: a few 64-bit words.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use super::{Bitboard, Side};
use crate::builtin::kit::grid::{Grid, Position};

/// Rows go to `N` words in turn, `STRIDE` bits each, so a step up or down renames the words and
/// shifts only one. A row has a spare bit, so a step sideways never enters another row.
#[derive(Clone, Copy)]
pub(super) struct PortableBitboard<const N: usize, const STRIDE: usize>(pub [u64; N]);

impl<const N: usize, const STRIDE: usize> PortableBitboard<N, STRIDE> {
    const ROW: u64 = (1 << STRIDE) - 1;

    #[inline(always)]
    fn merged(self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }
}

impl<const N: usize, const STRIDE: usize> Bitboard for PortableBitboard<N, STRIDE> {
    #[inline(always)]
    fn empty() -> Self {
        Self([0; N])
    }

    #[inline(always)]
    fn cell((r, c): Position) -> Self {
        Self(from_fn(|i| u64::from(i == r % N) << (r / N * STRIDE + c)))
    }

    #[inline(always)]
    fn sort<const K: usize>(grid: &Grid, set_of: impl Fn(i32) -> usize) -> [Self; K] {
        let mut sets = [Self::empty(); K];
        for (r, row) in grid.rows().enumerate() {
            let mut bit = 1 << (r / N * STRIDE);
            for &value in row {
                sets[set_of(value)].0[r % N] |= bit;
                bit <<= 1;
            }
        }
        sets
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.merged() == 0
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn step(self, toward: Side) -> Self {
        let words = self.0;
        Self(from_fn(|i| match toward {
            Side::Left => words[i] >> 1,
            Side::Right => words[i] << 1,
            Side::Top if i == N - 1 => words[0] >> STRIDE,
            Side::Top => words[i + 1],
            Side::Bottom if i == 0 => words[N - 1] << STRIDE,
            Side::Bottom => words[i - 1],
        }))
    }

    #[inline(always)]
    fn any(self) -> Self {
        let mut wanted = self.merged() & self.merged().wrapping_neg();
        Self(from_fn(|i| {
            let found = self.0[i] & wanted;
            wanted ^= found;
            found
        }))
    }

    #[inline(always)]
    fn outermost(self, side: Side) -> Self {
        let lowest = matches!(side, Side::Top | Side::Left);
        let end = |bits: u64| if lowest { bits.trailing_zeros() } else { bits.ilog2() } as usize;
        let merged = self.merged();
        if matches!(side, Side::Left | Side::Right) {
            let starts = (0..64 / STRIDE).map(|slot| slot * STRIDE);
            let column = end(starts.clone().fold(0, |all, at| all | merged >> at) & Self::ROW);
            return self & Self([starts.fold(0, |all, at| all | 1 << at) << column; N]);
        }
        // The place within a word gives `N` rows in a run, and the word gives one of those.
        let slot = Self::ROW << (end(merged) / STRIDE * STRIDE);
        let word = end((0..N).fold(0, |all, i| all | u64::from(self.0[i] & slot != 0) << i));
        Self(from_fn(|i| if i == word { self.0[i] & slot } else { 0 }))
    }
}

macro_rules! word_by_word {
    ($trait:ident::$method:ident, |$a:ident, $b:ident| $result:expr) => {
        impl<const N: usize, const STRIDE: usize> $trait for PortableBitboard<N, STRIDE> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| {
                    let ($a, $b) = (self.0[i], other.0[i]);
                    $result
                }))
            }
        }
    };
}

word_by_word!(BitAnd::bitand, |a, b| a & b);
word_by_word!(BitOr::bitor, |a, b| a | b);
word_by_word!(Sub::sub, |a, b| a & !b);
