//! Sharks on both colours, up to the most that a board allows. The answer is nearly always -1, but
//! only these cases overflow an array or a type that is sized for fewer sharks.
//!
//! Every shark needs an empty neighbour, so the empty cells are a dominating set of the grid, and
//! the fullest board has the smallest such set.

use std::sync::OnceLock;

use super::preferences::{Style, any_shark};
use super::same_parity::sample;
use crate::Choices;
use crate::builtin::kit::grid::{Position, positions};
use crate::builtin::problems::adult_shark::{AdultShark, MAX_SIDE};
use crate::engine::choices::Seeded;

pub(super) fn draw(choices: &mut dyn Choices, side: usize, k: u32) -> AdultShark {
    let mut cells =
        if choices.chance(50) { fullest(side).to_vec() } else { any_full(choices, side) };
    let count = if choices.chance(50) { cells.len() } else { choices.count(2..=cells.len()) };
    sample(choices, &mut cells, count);
    let style = Style::draw(choices);
    AdultShark { side, k, sharks: cells.into_iter().map(|at| style.shark(choices, at)).collect() }
}

/// The largest board with as many sharks as it can hold.
pub(crate) fn most_sharks() -> AdultShark {
    let choices = &mut Seeded::new(0, 0);
    let sharks = fullest(MAX_SIDE).iter().map(|&at| any_shark(choices, at));
    AdultShark { side: MAX_SIDE, k: 2, sharks: sharks.collect() }
}

/// Adds sharks in any order until no more fit.
fn any_full(choices: &mut dyn Choices, side: usize) -> Vec<Position> {
    let mut gaps = Gaps::new(side, positions(side, side));
    let mut cells: Vec<_> = positions(side, side).collect();
    choices.shuffle(&mut cells);
    cells.retain(|&at| {
        let fits = gaps.toggled(at).hemmed_in().all(|row| row == 0);
        if fits {
            gaps = gaps.toggled(at);
        }
        fits
    });
    cells
}

/// The sharks' cells on the fullest board. At N = 13 alone, it is one shark short of the best.
fn fullest(side: usize) -> &'static [Position] {
    static FULLEST: [OnceLock<Vec<Position>>; MAX_SIDE + 1] = [const { OnceLock::new() }; _];
    FULLEST[side].get_or_init(|| {
        let boards = (0..5).map(|shift| Gaps::lattice(side, shift).with_tight_corners());
        let gaps = boards.min_by_key(Gaps::count).expect("there are five lattices");
        positions(side, side).filter(|&at| !gaps.has(at)).collect()
    })
}

/// The empty cells, one bit each. The first row and those after the board's are padding.
#[derive(Clone, Copy)]
struct Gaps {
    side: usize,
    rows: [u32; MAX_SIDE + 2],
}

impl Gaps {
    fn new(side: usize, cells: impl Iterator<Item = Position>) -> Self {
        let mut rows = [0; MAX_SIDE + 2];
        cells.for_each(|(row, column)| rows[row + 1] |= 1 << column);
        Self { side, rows }
    }

    /// Gaps a knight's move apart serve each cell of the plane exactly once. Those just off the
    /// board move onto its edge.
    fn lattice(side: usize, shift: usize) -> Self {
        let inside = |index: usize| index.clamp(1, side) - 1;
        let lattice = positions(side + 2, side + 2).filter(|(r, c)| (r + 2 * c) % 5 == shift);
        Self::new(side, lattice.map(|(row, column)| (inside(row), inside(column))))
    }

    /// The lattice wastes gaps at the corners, so each is searched for a way with fewer.
    fn with_tight_corners(mut self) -> Self {
        // A small board is searched whole.
        let reach = if self.side <= 7 { self.side } else { 6 };
        for (bottom, right) in positions(2, 2) {
            let (top, left) = (bottom * (self.side - reach), right * (self.side - reach));
            loop {
                let corner = positions(reach, reach).map(|(r, c)| (top + r, left + c));
                let filled = corner.filter(|&at| self.has(at)).fold(self, Self::toggled);
                match filled.repaired((self.count() - filled.count()).saturating_sub(1)) {
                    Some(fewer) => self = fewer,
                    None => break,
                }
            }
        }
        self
    }

    /// Gives every shark an empty neighbour with at most `spare` more gaps.
    fn repaired(self, spare: u32) -> Option<Self> {
        let Some((row, cells)) = self.hemmed_in().enumerate().find(|&(_, cells)| cells != 0) else {
            return Some(self);
        };
        // A gap serves at most five cells.
        if self.hemmed_in().map(u32::count_ones).sum::<u32>() > 5 * spare {
            return None;
        }
        // A gap above would serve only this cell, as the rows above are done.
        let column = cells.trailing_zeros() as usize;
        [(row + 1, column), (row, column + 1), (row, column), (row, column.wrapping_sub(1))]
            .into_iter()
            .filter(|&(row, column)| row < self.side && column < self.side)
            .find_map(|at| self.toggled(at).repaired(spare - 1))
    }

    /// For each row, the sharks that have no empty neighbour.
    fn hemmed_in(&self) -> impl Iterator<Item = u32> {
        let all = (1 << self.side) - 1;
        let rows = self.rows[..self.side + 2].array_windows();
        rows.map(move |[above, row, below]| all & !(above | row | row << 1 | row >> 1 | below))
    }

    fn has(&self, (row, column): Position) -> bool {
        self.rows[row + 1] >> column & 1 == 1
    }

    fn toggled(mut self, (row, column): Position) -> Self {
        self.rows[row + 1] ^= 1 << column;
        self
    }

    fn count(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin::kit::grid::Grid;
    use crate::builtin::problems::adult_shark::text::hemmed_in;

    #[test]
    fn the_fullest_boards_reach_the_known_domination_numbers_but_for_one() {
        let known = [2, 3, 4, 7, 10, 12, 16, 20, 24, 29, 35, 40, 47, 53, 60, 68, 76, 84, 92];
        for (side, gaps) in (2..=MAX_SIDE).zip(known) {
            let sharks = fullest(side);
            assert_eq!(sharks.len() + usize::from(side == 13), side * side - gaps, "N = {side}");
            let grid = Grid::from_fn(side, side, |at| sharks.contains(&at).into());
            assert!(!sharks.iter().any(|&at| hemmed_in(&grid, at)), "N = {side}");
        }
    }
}
