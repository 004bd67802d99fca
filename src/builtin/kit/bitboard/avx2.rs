//! A bitboard in three AVX2 registers, for boards that do not fit in a word or two.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, Sub};

use super::{Bitboard, Job, Side, run_portably};
use crate::builtin::kit::grid::{Grid, Position};

/// Does `job`, if the processor has the instructions.
pub(super) fn run(side: usize, job: &impl Job) -> Option<u32> {
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn with_features(side: usize, job: &impl Job) -> u32 {
        if side > 10 { job.run::<Lanes>() } else { run_portably(side, job) }
    }

    let able = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the processor has every feature that the function is compiled for.
    able.then(|| unsafe { with_features(side, job) })
}

macro_rules! vector {
    ($($code:tt)*) => {
        // SAFETY: `Lanes` is private, and only `run` names it, after checking for the instructions.
        unsafe { $($code)* }
    };
}

/// Row `r` is 32-bit lane `r / 3` of register `r % 3`, so a step up or down renames the registers
/// and shuffles only one. The last lane is never on the board.
#[derive(Clone, Copy)]
struct Lanes([__m256i; 3]);

impl Lanes {
    #[inline(always)]
    fn from_rows(rows: [[u32; 8]; 3]) -> Self {
        vector!(Self(std::mem::transmute::<[[u32; 8]; 3], [__m256i; 3]>(rows)))
    }

    #[inline(always)]
    fn merged(self) -> __m256i {
        let [a, b, c] = self.0;
        vector!(_mm256_or_si256(_mm256_or_si256(a, b), c))
    }

    /// Bit `r` is set if row `r` has a cell.
    #[inline(always)]
    fn rows(self) -> u32 {
        let mut rows = 0;
        for i in 0..3 {
            rows |= vector! {
                let filled = _mm256_cmpgt_epi32(self.0[i], _mm256_setzero_si256());
                _pdep_u32(_mm256_movemask_ps(_mm256_castsi256_ps(filled)) as u32, 0o11111111 << i)
            };
        }
        rows
    }

    /// Bit `c` is set if column `c` has a cell.
    #[inline(always)]
    fn columns(self) -> u32 {
        let all = self.merged();
        vector! {
            let four = _mm_or_si128(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
            let two = _mm_cvtsi128_si64(_mm_or_si128(four, _mm_unpackhi_epi64(four, four)));
            (two | two >> 32) as u32
        }
    }

    #[inline(always)]
    fn row(r: u32) -> Self {
        vector! {
            let numbers = _mm256_setr_epi32(0, 3, 6, 9, 12, 15, 18, 21);
            let lane = _mm256_sub_epi32(_mm256_set1_epi32(r as i32), numbers);
            Self([
                _mm256_cmpeq_epi32(lane, _mm256_set1_epi32(0)),
                _mm256_cmpeq_epi32(lane, _mm256_set1_epi32(1)),
                _mm256_cmpeq_epi32(lane, _mm256_set1_epi32(2)),
            ])
        }
    }

    #[inline(always)]
    fn column(c: u32) -> Self {
        Self([vector!(_mm256_set1_epi32(1 << c)); 3])
    }
}

/// Applies an intrinsic to each register.
macro_rules! each {
    (|$i:ident| $register:expr) => {
        vector!(Lanes([
            {
                let $i = 0;
                $register
            },
            {
                let $i = 1;
                $register
            },
            {
                let $i = 2;
                $register
            }
        ]))
    };
}

impl Bitboard for Lanes {
    #[inline(always)]
    fn empty() -> Self {
        Self::from_rows([[0; 8]; 3])
    }

    #[inline(always)]
    fn cell((r, c): Position) -> Self {
        Self::row(r as u32) & Self::column(c as u32)
    }

    #[inline(always)]
    fn sort<const K: usize>(grid: &Grid, set_of: impl Fn(i32) -> usize) -> [Self; K] {
        let mut sets = [[[0; 8]; 3]; K];
        for (r, row) in grid.rows().enumerate() {
            for (c, &value) in row.iter().enumerate() {
                sets[set_of(value)][r % 3][r / 3] |= 1 << c;
            }
        }
        sets.map(Self::from_rows)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        vector!(_mm256_testz_si256(self.merged(), self.merged()) == 1)
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let words = vector!(std::mem::transmute::<[__m256i; 3], [u64; 12]>(self.0));
        let mut count = 0;
        for word in words {
            count += word.count_ones();
        }
        count
    }

    #[inline(always)]
    fn step(self, toward: Side) -> Self {
        let [a, b, c] = self.0;
        match toward {
            Side::Left => each!(|i| _mm256_srli_epi32(self.0[i], 1)),
            Side::Right => each!(|i| _mm256_slli_epi32(self.0[i], 1)),
            Side::Top => vector! {
                Self([b, c, _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0))])
            },
            Side::Bottom => vector! {
                Self([_mm256_permutevar8x32_epi32(c, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6)), a, b])
            },
        }
    }

    #[inline(always)]
    fn any(self) -> Self {
        let row = self.outermost(Side::Top);
        row & each!(|i| _mm256_sub_epi32(_mm256_setzero_si256(), row.0[i]))
    }

    #[inline(always)]
    fn outermost(self, side: Side) -> Self {
        self & match side {
            Side::Top => Self::row(self.rows().trailing_zeros()),
            Side::Bottom => Self::row(self.rows().ilog2()),
            Side::Left => Self::column(self.columns().trailing_zeros()),
            Side::Right => Self::column(self.columns().ilog2()),
        }
    }
}

macro_rules! lane_by_lane {
    ($trait:ident::$method:ident, $intrinsic:ident) => {
        impl $trait for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each!(|i| $intrinsic(other.0[i], self.0[i]))
            }
        }
    };
}

lane_by_lane!(BitAnd::bitand, _mm256_and_si256);
lane_by_lane!(BitOr::bitor, _mm256_or_si256);
lane_by_lane!(Sub::sub, _mm256_andnot_si256);
