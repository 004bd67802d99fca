//! Known wrong variants of 20058.

use super::*;
use crate::mistake::mistakes;

mistakes! {
    "N is an exponent: the board's side is 2^N." {
        "bounds-check-uses-n": "Tests a neighbour's row and column against N instead of 2^N."
            { neighbour: neighbour_below_n }
    }
    "Each square turns 90° clockwise as a whole, and every cell in it moves accordingly." {
        "turns-counter-clockwise": "Turns each square counter-clockwise."
            { turn: |at, width| Pos { row: width - 1 - at.column, column: at.row } }
        "quadrants-change-places": "Moves the four quadrants of a square clockwise, without turning what is in them."
            { turn: move_quadrant }
    }
    "Ice melts after every spell, also at level 0, where nothing turns." {
        "level-0-skipped": "Skips a spell of level 0 altogether."
            { melts: |rules, ice, level| if level == 0 { Vec::new() } else { melts(rules, ice, level) } }
    }
    "All cells melt at once: one that runs out still counts as ice for its neighbours in that spell." {
        "melts-in-place": "Melts each cell as soon as it is judged, row by row."
            { melts: melts_in_place }
    }
    "Only a cell that has ice can melt, so no amount falls below 0." {
        "ice-goes-negative": "Melts empty cells too, and adds their negative amounts to the total."
            { can_melt: |_| true }
    }
    "A cell needs 3 icy neighbours on the board to be safe, so a corner always melts." {
        "outside-counts-as-ice": "Melts a cell only if 2 of its neighbours on the board are empty, as if ice surrounded the board."
            { icy_neighbours: |_, ice, at| 4 - ice.neighbours(at).filter(|&next| ice[next] == 0).count() }
    }
    "A chunk's size is its number of cells." {
        "chunk-measured-by-ice": "Adds up a chunk's ice instead of counting its cells."
            { measure: |ice, chunk| chunk.iter().map(|&at| ice[at] as usize).sum() }
    }
    "Accepted solutions count a lone cell with ice as a chunk of 1; the statement is vague on this." {
        "lone-cell-is-no-chunk": "Counts a cell only when a neighbour reaches it, so a lone cell has size 0."
            { measure: |_, chunk| if chunk.len() == 1 { 0 } else { chunk.len() } }
    }
}

fn neighbour_below_n(ice: &Ice, at: Pos, side: Direction) -> Option<Pos> {
    let n = ice.rows().ilog2() as usize;
    ice.step(at, side).filter(|next| next.row < n && next.column < n)
}

fn move_quadrant(Pos { row, column }: Pos, width: usize) -> Pos {
    let half = width / 2;
    match (row < half, column < half) {
        (true, true) => Pos { row, column: column + half },
        (true, false) => Pos { row: row + half, column },
        (false, false) => Pos { row, column: column - half },
        (false, true) => Pos { row: row - half, column },
    }
}

fn melts_in_place(rules: &Rules, ice: &Ice, _level: usize) -> Vec<Melt> {
    let mut melting = ice.clone();
    let melt = |at| judge(rules, &melting, at).inspect(|_| melting[at] -= 1);
    ice.positions().filter_map(melt).collect()
}
