//! A depth-first search over a small state that is copied, never undone.
//!
//! - **Ghosts.** An eaten fish stays on the board but takes no turns. Entering an empty cell is
//!   then a swap like any other, and the board is always a permutation.
//! - **One look-up per move.** Where a fish turns to depends only on its cell, its heading and the
//!   shark's cell, so all turns are worked out at compile time.
//! - **Dead ends.** A shark that faces the edge has no jump, wherever the fish go, so they stay
//!   put.

use super::{CELLS, HEADINGS, SIDE, TeenageShark};

/// What the search found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tree {
    /// The answer.
    pub score: u32,
    /// The most meals in one game.
    pub depth: u32,
    /// The meals of all games together, a shared start counting once.
    pub nodes: u32,
}

pub(super) fn explore(board: &TeenageShark) -> Tree {
    let mut sea =
        Sea { fish_at: board.numbers, cell_of: [0; CELLS], heading_of: [0; CELLS], alive: !0 };
    for (cell, (&fish, &heading)) in (0..).zip(board.numbers.iter().zip(&board.headings)) {
        sea.cell_of[slot(fish)] = cell;
        sea.heading_of[slot(fish)] = heading;
    }
    sea.eat(0)
}

#[derive(Clone, Copy)]
struct Sea {
    fish_at: [u8; CELLS],
    cell_of: [u8; CELLS],
    heading_of: [u8; CELLS],
    /// One bit per fish.
    alive: u16,
}

impl Sea {
    /// All games in which the shark's next meal is in the cell `shark`.
    fn eat(&self, shark: u8) -> Tree {
        let meal = self.fish_at[slot(shark)];
        let heading = self.heading_of[slot(meal)];
        let mut rest = Tree::default();
        let mut reach = ahead(shark, heading);
        if reach.is_some() {
            let mut next = Self { alive: self.alive & !(1 << meal), ..*self };
            next.move_fish(shark);
            while let Some(cell) = reach {
                if next.alive >> next.fish_at[slot(cell)] & 1 == 1 {
                    let branch = next.eat(cell);
                    rest.score = rest.score.max(branch.score);
                    rest.depth = rest.depth.max(branch.depth);
                    rest.nodes += branch.nodes;
                }
                reach = ahead(cell, heading);
            }
        }
        let points = u32::from(meal) + 1;
        Tree { score: rest.score + points, depth: rest.depth + 1, nodes: rest.nodes + 1 }
    }

    fn move_fish(&mut self, shark: u8) {
        let moves = &MOVES[slot(shark)];
        let mut waiting = self.alive;
        while waiting != 0 {
            let fish = waiting.trailing_zeros() as u8;
            waiting &= waiting - 1;
            let from = self.cell_of[slot(fish)];
            let (to, heading) =
                moves[slot(from)][usize::from(self.heading_of[slot(fish)] % HEADINGS)];
            let other = self.fish_at[slot(to)];
            self.heading_of[slot(fish)] = heading;
            (self.fish_at[slot(to)], self.cell_of[slot(fish)]) = (fish, to);
            (self.fish_at[slot(from)], self.cell_of[slot(other)]) = (other, from);
        }
    }
}

/// A fish or a cell as an index that needs no bounds check.
fn slot(value: u8) -> usize {
    usize::from(value) % CELLS
}

/// The next cell in a direction, if it is on the board.
pub(super) const fn ahead(cell: u8, heading: u8) -> Option<u8> {
    const ROW_STEP: [i8; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
    const COLUMN_STEP: [i8; 8] = [0, -1, -1, -1, 0, 1, 1, 1];
    let side = SIDE as u8;
    let row = (cell / side).wrapping_add_signed(ROW_STEP[(heading % HEADINGS) as usize]);
    let column = (cell % side).wrapping_add_signed(COLUMN_STEP[(heading % HEADINGS) as usize]);
    if row < side && column < side { Some(row * side + column) } else { None }
}

/// A fish's next cell and heading, by the shark's cell, its own cell and its heading.
static MOVES: [[[(u8, u8); HEADINGS as usize]; CELLS]; CELLS] = {
    const TURNS: usize = HEADINGS as usize;
    let mut moves = [[[(0, 0); TURNS]; CELLS]; CELLS];
    let mut i = 0;
    while i < CELLS * CELLS * TURNS {
        let (shark, cell, heading) = (i / TURNS / CELLS, i / TURNS % CELLS, i % TURNS);
        moves[shark][cell][heading] = first_open(shark as u8, cell as u8, heading as u8);
        i += 1;
    }
    moves
};

/// Ends because even a corner has more neighbours than the shark can block.
const fn first_open(shark: u8, cell: u8, heading: u8) -> (u8, u8) {
    match ahead(cell, heading) {
        Some(next) if next != shark => (next, heading),
        _ => first_open(shark, cell, (heading + 1) % HEADINGS),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shark_that_faces_the_edge_eats_once() {
        assert_eq!(explore(&TeenageShark::canonical()), Tree { score: 1, depth: 1, nodes: 1 });
    }

    #[test]
    fn a_fish_turns_past_the_edge_and_the_shark() {
        // From the top row, up and up-left are off the board, and the shark is to the left.
        assert_eq!(MOVES[0][1][0], (4, 3));
    }
}
