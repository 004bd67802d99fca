//! Cases made of amounts (sand, ice, water, fish) and of a script of commands that works on them:
//! how to draw them, vary them and lower them.

use std::ops::RangeInclusive;

use super::grid::Grid;
use super::moves::{halvings, lower, replace_items};
use super::patterns::{Swarm, anywhere, mutate_grid};
use crate::Choices;

/// What a cell may hold.
pub(crate) struct Amounts {
    pub min: i32,
    pub max: i32,
    /// Amounts at which a rule has a different outcome.
    pub thresholds: &'static [i32],
}

impl Amounts {
    pub(crate) const fn range(&self) -> RangeInclusive<i32> {
        self.min..=self.max
    }

    /// One amount, often at or just below a threshold, or at an end of the range.
    pub(crate) fn draw(&self, choices: &mut dyn Choices) -> i32 {
        if choices.chance(50) {
            return choices.boundary_biased(self.range());
        }
        (choices.pick(self.thresholds) - choices.pick(&[0, 0, 1])).clamp(self.min, self.max)
    }

    /// The least amount and a few others, so that many cells are alike.
    pub(crate) fn swarm(&self, choices: &mut dyn Choices) -> Swarm {
        let others: Vec<i32> = (0..choices.count(1..=5)).map(|_| self.draw(choices)).collect();
        Swarm::new(choices, others.into_iter().chain([self.min]))
    }

    /// A square board in one of several styles, from nearly empty to full.
    pub(crate) fn board(&self, choices: &mut dyn Choices, side: usize) -> Grid {
        let swarm = self.swarm(choices);
        let mut board = match choices.weighted(&[6, 3, 2, 1]) {
            0 => self.scatter(choices, side),
            1 => swarm.noise(choices, side),
            2 => swarm.pattern(choices, side),
            _ => Grid::filled(side, side, self.max),
        };
        swarm.sprinkle(choices, &mut board);
        board
    }

    /// Amounts drawn evenly from a part of the range, with holes.
    fn scatter(&self, choices: &mut dyn Choices, side: usize) -> Grid {
        let high = if choices.chance(50) { self.draw(choices) } else { self.max };
        let low =
            if choices.chance(25) { choices.boundary_biased(self.min..=high) } else { self.min };
        let holes = choices.pick(&[0, 0, 0, 10, 25, 50, 85]);
        Grid::from_fn(side, side, |_| {
            if choices.chance(holes) { self.min } else { choices.int(low..=high) }
        })
    }

    /// A hill climber's step: a little more or less in one cell or in all, or a [`mutate_grid`].
    pub(crate) fn mutate(&self, choices: &mut dyn Choices, grid: &mut Grid) {
        let step = choices.pick(&[1, -1]) * choices.pick(&[1, 1, 2, 5, self.max / 10]);
        let moved = |amount: i32| (amount + step).clamp(self.min, self.max);
        match choices.weighted(&[8, 5, 1]) {
            0 => {
                let values = [self.draw(choices), self.draw(choices), self.min, self.max];
                mutate_grid(choices, grid, &values);
            }
            1 => {
                let at = anywhere(choices, grid);
                grid[at] = moved(grid[at]);
            }
            _ => *grid = grid.map(moved),
        }
    }

    /// The grid with all amounts capped, then divided, then lessened alike. Cells often matter only
    /// by how they compare, and then no single one can be lowered.
    pub(crate) fn lower_together<'a>(&self, grid: &'a Grid) -> impl Iterator<Item = Grid> + 'a {
        let min = self.min;
        let top = grid.cells.iter().fold(min, |top, &amount| top.max(amount));
        let capped = lower(top, min + 1).map(|cap| grid.map(|amount| amount.min(cap)));
        let divided = [10, 2].map(|by| grid.map(|amount| min + (amount - min + by - 1) / by));
        let lessened = halvings((top - min) as usize)
            .map(move |by| grid.map(|amount| (amount - by as i32).max(min)));
        capped.chain(divided).chain(lessened).filter(move |lowered| lowered != grid)
    }
}

/// How many cells are not empty.
pub(crate) fn occupied(grid: &Grid) -> u64 {
    grid.cells.iter().filter(|&&amount| amount != 0).count() as u64
}

/// How many commands a script has: mostly few, since each costs a pass over the board in a slow
/// language, but now and then `max`.
pub(crate) fn script_len(choices: &mut dyn Choices, max: usize) -> usize {
    match choices.weighted(&[40, 40, 16, 1, 3]) {
        0 => choices.count(1..=3),
        1 => choices.count(2..=8),
        2 => choices.count(6..=25),
        3 => choices.count(25..=max),
        _ => max,
    }
}

/// A hill climber's step on a script of 1 to `max` commands, which may put `fresh` into it.
pub(crate) fn edit_script<T: Copy>(
    choices: &mut dyn Choices,
    script: &mut Vec<T>,
    max: usize,
    fresh: T,
) {
    let (here, there) = (choices.index(script.len()), choices.index(script.len()));
    match choices.weighted(&[5, 2, 2, 2, 1, 1]) {
        0 => script[here] = fresh,
        1 => script.insert(here, fresh),
        2 => script.push(fresh),
        3 if script.len() > 1 => _ = script.remove(here),
        4 => script.swap(here, there),
        _ => script.extend_from_within(here.min(there)..=here.max(there)),
    }
    script.truncate(max);
}

/// The script with one number of one command lowered, to 1 at the least.
pub(crate) fn lower_commands(script: &[[i32; 2]]) -> impl Iterator<Item = Vec<[i32; 2]>> {
    replace_items(script, |&[direction, distance]| {
        let nearer = lower(distance, 1).map(move |distance| [direction, distance]);
        nearer.chain((1..direction).map(move |direction| [direction, distance]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::choices::Seeded;

    const DICE: Amounts = Amounts { min: 1, max: 6, thresholds: &[1, 4] };

    #[test]
    fn boards_stay_in_range_however_they_are_mutated_or_lowered() {
        for index in 0..300 {
            let choices: &mut dyn Choices = &mut Seeded::new(1, index);
            let mut board = DICE.board(choices, index as usize % 9 + 1);
            DICE.mutate(choices, &mut board);
            for board in DICE.lower_together(&board).chain([board.clone()]) {
                assert!(board.cells.iter().all(|amount| DICE.range().contains(amount)));
            }
        }
    }

    #[test]
    fn an_edited_script_reaches_its_limit_and_never_passes_it_or_runs_empty() {
        let choices: &mut dyn Choices = &mut Seeded::new(1, 0);
        let mut script = vec![0];
        let lengths = (0..300).map(|fresh| {
            edit_script(choices, &mut script, 3, fresh);
            script.len()
        });
        assert_eq!(lengths.collect::<std::collections::BTreeSet<_>>(), [1, 2, 3].into());
    }
}
