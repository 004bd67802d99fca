//! A set of cells of a square board, one bit each, so that one operation moves or tests them all.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use super::grid::{Grid, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    pub(crate) fn clockwise(self) -> Self {
        [Self::Right, Self::Bottom, Self::Left, Self::Top][self as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        self.clockwise().clockwise()
    }
}

/// Rows are dealt out to the words in turn, `STRIDE` bits each, so a step up or down renames the
/// words and shifts only one. A row has a spare bit, so a step sideways never enters another row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bitboard<const WORDS: usize, const STRIDE: usize>([u64; WORDS]);

impl<const WORDS: usize, const STRIDE: usize> Bitboard<WORDS, STRIDE> {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);
    const ROW: u64 = (1 << STRIDE) - 1;
    const SLOTS: usize = 64 / STRIDE;

    #[inline(always)]
    pub(crate) fn cell((r, c): Position) -> Self {
        Self(from_fn(|i| u64::from(i == r % WORDS) << (r / WORDS * STRIDE + c)))
    }

    /// Sorts the cells of `grid` into `K` sets.
    #[inline(always)]
    pub(crate) fn sort<const K: usize>(grid: &Grid, set_of: impl Fn(i32) -> usize) -> [Self; K] {
        let mut sets = [Self::EMPTY; K];
        for (r, row) in grid.rows().enumerate() {
            let mut bit = 1 << (r / WORDS * STRIDE);
            for &value in row {
                sets[set_of(value)].0[r % WORDS] |= bit;
                bit <<= 1;
            }
        }
        sets
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.merged() == 0
    }

    #[inline(always)]
    pub(crate) fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Every cell moved one step. What leaves the board is left for the caller to mask off.
    #[inline(always)]
    pub(crate) fn step(self, toward: Side) -> Self {
        let words = self.0;
        Self(from_fn(|i| match toward {
            Side::Left => words[i] >> 1,
            Side::Right => words[i] << 1,
            Side::Top if i == WORDS - 1 => words[0] >> STRIDE,
            Side::Top => words[i + 1],
            Side::Bottom if i == 0 => words[WORDS - 1] << STRIDE,
            Side::Bottom => words[i - 1],
        }))
    }

    /// The cells one step away from any of these.
    #[inline(always)]
    pub(crate) fn around(self) -> Self {
        self.step(Side::Top)
            | self.step(Side::Bottom)
            | self.step(Side::Left)
            | self.step(Side::Right)
    }

    /// The cells nearest to one side, of a set that is not empty.
    #[inline(always)]
    pub(crate) fn outermost(self, side: Side) -> Self {
        let lowest = matches!(side, Side::Top | Side::Left);
        let end = |bits: u64| if lowest { bits.trailing_zeros() } else { bits.ilog2() } as usize;
        let slots = (0..Self::SLOTS).map(|slot| slot * STRIDE);
        if matches!(side, Side::Left | Side::Right) {
            let merged = self.merged();
            let column = end(slots.clone().fold(0, |all, at| all | merged >> at) & Self::ROW);
            return self & Self([slots.fold(0, |all, at| all | 1 << at) << column; WORDS]);
        }
        let slot = Self::ROW << (end(self.merged()) / STRIDE * STRIDE);
        let word = end((0..WORDS).fold(0, |all, i| all | u64::from(self.0[i] & slot != 0) << i));
        Self(from_fn(|i| if i == word { self.0[i] & slot } else { 0 }))
    }

    /// The first cell in reading order, for a reader who has `top` at the top.
    #[inline(always)]
    pub(crate) fn first(self, top: Side) -> Self {
        self.outermost(top).outermost(top.opposite().clockwise())
    }

    /// Whichever cell is quickest to find.
    #[inline(always)]
    pub(crate) fn any(self) -> Self {
        let mut bit = self.merged() & self.merged().wrapping_neg();
        Self(self.0.map(|word| {
            let found = word & bit;
            bit ^= found;
            found
        }))
    }

    #[inline(always)]
    fn merged(self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }
}

macro_rules! set_operation {
    ($trait:ident, $method:ident, $words:expr) => {
        impl<const WORDS: usize, const STRIDE: usize> $trait for Bitboard<WORDS, STRIDE> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| $words(self.0[i], other.0[i])))
            }
        }
    };
}

set_operation!(BitAnd, bitand, |a: u64, b: u64| a & b);
set_operation!(BitOr, bitor, |a: u64, b: u64| a | b);
set_operation!(Sub, sub, |a: u64, b: u64| a & !b);
