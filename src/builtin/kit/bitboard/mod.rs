//! Sets of cells of a square board, one bit each, so that one operation moves or tests them all.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use std::ops::{BitAnd, BitOr, Sub};

use super::grid::{Grid, Position};
use portable::PortableBitboard;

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

/// A set of cells, with `&`, `|` and `-` for intersection, union and difference.
pub(crate) trait Bitboard:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Sub<Output = Self>
{
    fn empty() -> Self;

    fn cell(position: Position) -> Self;

    /// Sorts the cells of `grid` into `K` sets by their values.
    fn sort<const K: usize>(grid: &Grid, set_of: impl Fn(i32) -> usize) -> [Self; K];

    fn is_empty(self) -> bool;

    fn count(self) -> u32;

    /// Every cell moved one step. What leaves the board is for the caller to mask off.
    fn step(self, toward: Side) -> Self;

    /// Whichever cell is quickest to find.
    fn any(self) -> Self;

    /// The cells nearest to one side. The set must not be empty.
    fn outermost(self, side: Side) -> Self;

    /// The first cell in reading order, on the board turned so that `top` is at the top.
    #[inline(always)]
    fn first(self, top: Side) -> Self {
        self.outermost(top).outermost(top.opposite().clockwise())
    }

    /// The cells that are one step from any of these.
    #[inline(always)]
    fn around(self) -> Self {
        let vertical = self.step(Side::Top) | self.step(Side::Bottom);
        vertical | self.step(Side::Left) | self.step(Side::Right)
    }
}

/// A computation that is generic over the bitboard, so that [`run`] can choose one.
///
/// Mark `run` and all that it calls `#[inline(always)]`, and keep bitboards out of closures: only
/// inlined code is compiled for the instructions that are chosen at run time.
pub(crate) trait Job {
    fn run<B: Bitboard>(&self) -> u32;
}

/// Does `job` with the fastest bitboard that holds a board of this side, at most 20.
pub(crate) fn run(side: usize, job: &impl Job) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(result) = avx2::run(side, job) {
        return result;
    }
    run_portably(side, job)
}

#[inline(always)]
pub(crate) fn run_portably(side: usize, job: &impl Job) -> u32 {
    match side {
        ..=7 => job.run::<PortableBitboard<1, 8>>(),
        8..=10 => job.run::<PortableBitboard<2, 12>>(),
        _ => job.run::<PortableBitboard<7, 21>>(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Choices;
    use crate::engine::choices::Seeded;

    const SIDES: [Side; 4] = [Side::Top, Side::Right, Side::Bottom, Side::Left];

    /// Checks each operation on the cells that hold a 1, and counts those.
    impl Job for Grid {
        fn run<B: Bitboard>(&self) -> u32 {
            let [rest, set] = B::sort(self, |value| value as usize);
            let list = |set: B| -> Vec<Position> {
                self.positions().filter(|&at| !(set & B::cell(at)).is_empty()).collect()
            };
            let cells: Vec<Position> = self.positions().filter(|&at| self[at] == 1).collect();
            assert_eq!(list(set), cells);
            assert_eq!(((set.any() & set).count(), set.any().count()), (1, 1));
            for (side, (down, right)) in SIDES.into_iter().zip([(-1, 0), (0, 1), (1, 0), (0, -1)]) {
                let moved = cells.iter().filter_map(|&(r, c)| {
                    let to = (r.checked_add_signed(down)?, c.checked_add_signed(right)?);
                    (to.0.max(to.1) < self.height).then_some(to)
                });
                assert_eq!(list(set.step(side) & (set | rest)), moved.collect::<Vec<_>>());
                let first = cells.iter().max_by_key(|&&(r, c)| {
                    let (r, c) = (r as isize, c as isize);
                    (r * down + c * right, c * down - r * right)
                });
                assert_eq!(list(set.first(side)), [*first.unwrap()]);
            }
            set.count()
        }
    }

    #[test]
    fn every_bitboard_agrees_with_a_list_of_cells() {
        for index in 0..200 {
            let choices: &mut dyn Choices = &mut Seeded::new(1, index);
            let (side, density) = (index as usize % 20 + 1, choices.pick(&[1, 10, 90]));
            let mut grid = Grid::from_fn(side, side, |_| i32::from(choices.chance(density)));
            grid.cells[choices.index(side * side)] = 1;
            let count = grid.cells.iter().sum::<i32>() as u32;
            assert_eq!((run(side, &grid), run_portably(side, &grid)), (count, count));
        }
    }
}
