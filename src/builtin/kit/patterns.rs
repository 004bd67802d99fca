//! Families of square grids that reach what evenly drawn cells never do.

use super::grid::{Grid, Position};
use crate::Choices;

/// Swarm testing: values with random weights. Each case leaves some out and lets others dominate,
/// which shows bugs that an even mix hides.
pub(crate) struct Swarm {
    values: Vec<i32>,
    weights: Vec<i32>,
}

impl Swarm {
    pub(crate) fn new(choices: &mut dyn Choices, values: impl IntoIterator<Item = i32>) -> Self {
        let values: Vec<i32> = values.into_iter().collect();
        let mut weights: Vec<i32> =
            values.iter().map(|_| choices.pick(&[4, 4, 4, 0, 0, 1, 2, 8, 24])).collect();
        weights[choices.index(values.len())] += 2;
        Self { values, weights }
    }

    pub(crate) fn draw(&self, choices: &mut dyn Choices) -> i32 {
        self.values[choices.weighted(&self.weights)]
    }

    pub(crate) fn noise(&self, choices: &mut dyn Choices, side: usize) -> Grid {
        Grid::from_fn(side, side, |_| self.draw(choices))
    }

    /// Stripes, checkerboards, tiles, rings, wallpaper or blobs.
    pub(crate) fn pattern(&self, choices: &mut dyn Choices, side: usize) -> Grid {
        let regions = match choices.index(5) {
            0 => stripes(choices, side),
            1 => tiles(choices, side),
            2 => rings(choices, side),
            3 => wallpaper(choices, side),
            _ => blobs(choices, side),
        };
        let period = if choices.chance(50) { side * side } else { choices.count(2..=6) };
        let palette: Vec<i32> = (0..period).map(|_| self.draw(choices)).collect();
        turn(choices, &regions.map(|region| palette[region as usize % period]))
    }

    /// Redraws a few cells, or half of the time none.
    pub(crate) fn sprinkle(&self, choices: &mut dyn Choices, grid: &mut Grid) {
        if choices.chance(50) {
            for _ in 0..choices.boundary_biased(1..=grid.height as i32) {
                let position = anywhere(choices, grid);
                grid[position] = self.draw(choices);
            }
        }
    }
}

/// Numbered bands at any slope; the diagonal ones make checkerboards.
fn stripes(choices: &mut dyn Choices, side: usize) -> Grid {
    let (slope, width) = (choices.count(0..=2), choices.pick(&[1, 1, 2, 3]));
    Grid::from_fn(side, side, |(r, c)| ((r + slope * c) / width) as i32)
}

/// Numbered rectangles of one shape, in line or staggered like bricks.
fn tiles(choices: &mut dyn Choices, side: usize) -> Grid {
    let (height, width) = (choices.count(1..=3), choices.count(2..=4));
    let stagger = choices.index(width);
    Grid::from_fn(side, side, |(r, c)| {
        (r / height * (side | 1) + (c + r / height * stagger) / width) as i32
    })
}

/// Numbered squares or diamonds around one cell.
fn rings(choices: &mut dyn Choices, side: usize) -> Grid {
    let centre = if choices.chance(50) {
        (choices.index(side), choices.index(side))
    } else {
        (side / 2, side / 2)
    };
    let diamonds = choices.chance(50);
    Grid::from_fn(side, side, |(r, c)| {
        let (down, across) = (r.abs_diff(centre.0), c.abs_diff(centre.1));
        (if diamonds { down + across } else { down.max(across) }) as i32
    })
}

/// One small block of numbers over and over, so that many places tie.
fn wallpaper(choices: &mut dyn Choices, side: usize) -> Grid {
    let (height, width) = (choices.count(1..=4), choices.count(2..=5));
    let stagger = choices.index(width);
    Grid::from_fn(side, side, |(r, c)| {
        (r % height * width + (c + r / height * stagger) % width) as i32
    })
}

/// Numbered patches of irregular shape.
fn blobs(choices: &mut dyn Choices, side: usize) -> Grid {
    let cohesion = choices.int(40..=95);
    let mut grid = Grid::filled(side, side, 0);
    for (fresh, (r, c)) in (0..).zip(grid.positions()) {
        let earlier = choices.pick(&[(r.saturating_sub(1), c), (r, c.saturating_sub(1))]);
        let joins = earlier != (r, c) && choices.chance(cohesion);
        grid[(r, c)] = if joins { grid[earlier] } else { fresh };
    }
    grid
}

/// The `index`th of the eight ways to turn and flip a square grid; way 0 leaves it as it is.
pub(crate) fn symmetry(grid: &Grid, index: usize) -> Grid {
    let flip = |at: usize, bit: usize| if index & bit == 0 { at } else { grid.height - 1 - at };
    Grid::from_fn(grid.height, grid.width, |(r, c)| {
        let (r, c) = (flip(r, 2), flip(c, 1));
        grid[if index & 4 == 0 { (r, c) } else { (c, r) }]
    })
}

/// A square grid turned or flipped in any way.
pub(crate) fn turn(choices: &mut dyn Choices, grid: &Grid) -> Grid {
    symmetry(grid, choices.index(8))
}

pub(crate) fn anywhere(choices: &mut dyn Choices, grid: &Grid) -> Position {
    (choices.index(grid.height), choices.index(grid.width))
}

/// A cell at most one row and one column away.
fn near(choices: &mut dyn Choices, grid: &Grid, (r, c): Position) -> Position {
    let mut nudge = |at: usize, len: usize| choices.count(at.max(1) - 1..=(at + 1).min(len - 1));
    (nudge(r, grid.height), nudge(c, grid.width))
}

/// A hill climber's step: redraws, swaps or copies a cell or two, or repaints a small patch.
pub(crate) fn mutate_grid(choices: &mut dyn Choices, grid: &mut Grid, values: &[i32]) {
    let here = anywhere(choices, grid);
    let (close, far) = (near(choices, grid, here), anywhere(choices, grid));
    match choices.weighted(&[6, 3, 2, 2, 2, 1]) {
        0 => grid[here] = choices.pick(values),
        1 => (grid[here], grid[close]) = (grid[close], grid[here]),
        2 => (grid[here], grid[far]) = (grid[far], grid[here]),
        3 => grid[here] = grid[close],
        4 => {
            // Values that are on the board already suit its style.
            for _ in 0..choices.count(2..=5) {
                let (to, from) = (near(choices, grid, here), anywhere(choices, grid));
                grid[to] = grid[from];
            }
        }
        _ => {
            let value = choices.pick(values);
            for r in here.0.min(close.0)..=here.0.max(close.0) {
                (here.1.min(close.1)..=here.1.max(close.1)).for_each(|c| grid[(r, c)] = value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::choices::Seeded;

    #[test]
    fn the_eight_symmetries_differ_and_the_first_changes_nothing() {
        let grid = Grid::from_fn(2, 2, |(r, c)| (2 * r + c) as i32);
        let all: HashSet<_> = (0..8).map(|way| symmetry(&grid, way).cells).collect();
        assert_eq!((all.len(), symmetry(&grid, 0)), (8, grid));
    }

    #[test]
    fn patterns_and_mutations_use_only_the_values_given() {
        for index in 0..400 {
            let choices: &mut dyn Choices = &mut Seeded::new(1, index);
            let swarm = Swarm::new(choices, [-1, 7]);
            let mut grid = swarm.pattern(choices, index as usize % 20 + 1);
            swarm.sprinkle(choices, &mut grid);
            mutate_grid(choices, &mut grid, &[-1, 7]);
            assert!(grid.cells.iter().all(|value| [-1, 7].contains(value)));
        }
    }
}
