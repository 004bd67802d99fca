//! Known wrong variants of 17086.

use super::*;
use crate::direction::Direction::*;
use crate::mistake::mistakes;

mistakes! {
    "A step goes to any of the 8 cells around, and a diagonal step costs 1 like any other." {
        "no-diagonals": "Steps in 4 directions only, which gives the Manhattan distance."
            { ways: &Direction::SIDES }
        "two-diagonals-only": "Steps up-left and down-right, but never along the other diagonal."
            { ways: &[Up, Down, Left, Right, UpLeft, DownRight] }
    }
    "The board has N rows and M columns, and the two may differ." {
        "rows-and-columns-swapped": "Reads the cells as M rows of N."
            { shape: |n, m| (m, n) }
        "columns-bounded-by-n": "Checks columns against N, so the search never enters the right part of a wide board."
            { step: |sea, from, way| step_within(sea, from, way, sea.safety.rows()) }
        "rows-bounded-by-m": "Checks rows against M, so the search never enters the lower part of a tall board."
            { step: |sea, from, way| step_within(sea, from, way, sea.safety.columns()) }
    }
    "Safety counts the steps to the nearest of all the sharks: 0 on a shark, and 1 next to one." {
        "sharks-start-at-1": "Starts the sharks at distance 1 and never takes that 1 off."
            { first_ring: |sea| Ring { safety: 1, ..sharks(sea) } }
        "one-step-short": "Takes 1 off a distance that started at 0, which counts only the cells in between."
            { answer: |safest| safest.safety.saturating_sub(1).to_string() }
        "first-shark-only": "Measures every distance from the first shark."
            { first_ring: first_shark }
    }
    "The answer is the largest safety itself." {
        "prints-the-cell": "Prints the row and column of the first safest cell."
            { answer: first_cell }
    }
}

fn step_within(sea: &Sea, from: Pos, way: Direction, side: usize) -> Option<Pos> {
    sea.safety.step(from, way).filter(|to| to.row < side && to.column < side)
}

fn first_shark(sea: &Sea) -> Ring {
    let mut ring = sharks(sea);
    ring.cells.truncate(1);
    ring
}

fn first_cell(safest: &Ring) -> String {
    let at = safest.first();
    format!("{} {}", at.row + 1, at.column + 1)
}
