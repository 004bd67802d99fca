//! Corridors one cell wide, for the longest paths and the deepest recursion that a board allows.

use std::collections::VecDeque;

use super::grid::{Grid, Position};
use super::patterns::{anywhere, turn};
use crate::Choices;

pub(crate) const WALL: i32 = 0;
pub(crate) const OPEN: i32 = 1;

/// A square of walls and open cells, all of the latter connected.
pub(crate) fn maze(choices: &mut dyn Choices, side: usize) -> Grid {
    let maze = match choices.weighted(&[1, 1, 2, 1]) {
        0 => serpentine(side),
        1 => spiral(side),
        2 => staircases(side, choices.index(6)),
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

/// Diagonal walls with doors at alternate ends. They take a third of the board, not half, so this
/// path is close to the longest there is.
fn staircases(side: usize, offset: usize) -> Grid {
    Grid::from_fn(side, side, |(r, c)| {
        let door = match (r + c + offset) % 6 {
            0 => r == 0 || c == side - 1,
            3 => c == 0 || r == side - 1,
            _ => true,
        };
        i32::from(door)
    })
}

/// A tree of corridors, dug depth first.
fn labyrinth(choices: &mut dyn Choices, side: usize) -> Grid {
    let mut maze = Grid::filled(side, side, WALL);
    let mut trail = vec![anywhere(choices, &maze)];
    while let Some(&here) = trail.last() {
        maze[here] = OPEN;
        let touches_once = |&cell: &Position| maze[cell] == WALL && open_sides(&maze, cell) == 1;
        let ways: Vec<Position> = maze.neighbours(here).filter(touches_once).collect();
        if ways.is_empty() {
            trail.pop();
        } else {
            trail.push(choices.pick(&ways));
        }
    }
    maze
}

/// Opens a wall and cuts the loop that this makes, so that one corridor forks into long branches.
pub(crate) fn fork(choices: &mut dyn Choices, maze: &mut Grid) {
    let door = anywhere(choices, maze);
    let sides: Vec<Position> = maze.neighbours(door).filter(|&at| maze[at] == OPEN).collect();
    let (WALL, [one, .., other]) = (maze[door], &sides[..]) else { return };
    let (from_one, from_other) = (distances(maze, &[*one]), distances(maze, &[*other]));
    let plain = |&at: &Position| open_sides(maze, at) == 2 && !sides.contains(&at);
    let on_loop = |&at: &Position| from_one[at] + from_other[at] == from_one[*other];
    let cuts: Vec<Position> = maze.positions().filter(on_loop).filter(plain).collect();
    if !cuts.is_empty() {
        maze[door] = OPEN;
        maze[choices.pick(&cuts)] = WALL;
    }
}

/// How many of a cell's neighbours are open.
pub(crate) fn open_sides(maze: &Grid, cell: Position) -> usize {
    maze.neighbours(cell).filter(|&next| maze[next] == OPEN).count()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::choices::Seeded;

    #[test]
    fn every_open_cell_can_be_reached_forked_or_not() {
        for index in 0..400 {
            let choices: &mut dyn Choices = &mut Seeded::new(1, index);
            let mut maze = maze(choices, index as usize % 20 + 1);
            (0..choices.index(8)).for_each(|_| fork(choices, &mut maze));
            let start = maze.positions().find(|&at| maze[at] == OPEN).unwrap();
            assert_eq!(distances(&maze, &[start]).map(|steps| i32::from(steps >= 0)), maze);
        }
    }
}
