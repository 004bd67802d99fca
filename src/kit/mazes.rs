//! Corridors one cell wide, for the longest paths and the deepest recursion that a board allows.

use std::collections::VecDeque;

use super::grid::{Grid, Position};
use super::patterns::{anywhere, turn};
use crate::Choices;

pub(crate) const WALL: i32 = 0;
pub(crate) const OPEN: i32 = 1;

/// A square of walls and open cells, all of the latter connected.
pub(crate) fn maze(choices: &mut dyn Choices, side: usize) -> Grid {
    let maze = match choices.index(3) {
        0 => serpentine(side),
        1 => spiral(side),
        _ => labyrinth(choices, side),
    };
    turn(choices, &maze)
}

/// Every other row, joined at alternate ends.
fn serpentine(side: usize) -> Grid {
    Grid::from_fn(side, side, |(r, c)| i32::from(r % 2 == 0 || c == [side - 1, 0][r / 2 % 2]))
}

fn spiral(side: usize) -> Grid {
    Grid::from_fn(side, side, |(r, c)| {
        let ring = r.min(c).min(side - 1 - r).min(side - 1 - c);
        // Each ring is cut, and the wall inside it opened, just below its top left corner.
        let door = r == c + 1 && c == ring && 2 * r < side;
        i32::from((ring % 2 == 0) != door)
    })
}

/// A tree of corridors, dug depth first.
fn labyrinth(choices: &mut dyn Choices, side: usize) -> Grid {
    let mut maze = Grid::filled(side, side, WALL);
    let mut trail = vec![anywhere(choices, &maze)];
    while let Some(&here) = trail.last() {
        maze[here] = OPEN;
        let touches_once = |&cell: &Position| {
            maze[cell] == WALL && maze.neighbours(cell).filter(|&n| maze[n] == OPEN).count() == 1
        };
        let ways: Vec<Position> = maze.neighbours(here).filter(touches_once).collect();
        if ways.is_empty() {
            trail.pop();
        } else {
            trail.push(choices.pick(&ways));
        }
    }
    maze
}

/// The walking distance to each cell from the nearest of `starts`, or -1 where there is no way.
pub(crate) fn distances(maze: &Grid, starts: &[Position]) -> Grid {
    let mut distances = maze.map(|_| -1);
    starts.iter().for_each(|&start| distances[start] = 0);
    let mut queue: VecDeque<Position> = starts.iter().copied().collect();
    while let Some(here) = queue.pop_front() {
        for next in maze.neighbours(here) {
            if maze[next] == OPEN && distances[next] < 0 {
                distances[next] = distances[here] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}
