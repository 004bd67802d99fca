//! A board is one word, with a hex digit for each row and the bottom row lowest. A block does not
//! slide: the highest tile in its columns says where it lands.

use crate::builtin::kit::items::Items;

/// The first column of every row.
const COLUMN: u32 = 0x11_1111;
/// Each type of block in that column, on green and on blue.
const SHAPES: [[u32; 2]; 3] = [[0x1, 0x1], [0x3, 0x11], [0x11, 0x3]];

pub(super) fn solve(input: &mut Items<'_>) -> String {
    let (mut green, mut blue, mut score) = (0, 0, 0);
    for _ in 0..input.number() {
        let [kind, x, y] = input.numbers();
        let [on_green, on_blue] = SHAPES[kind - 1];
        score += play(&mut green, on_green << y) + play(&mut blue, on_blue << x);
    }
    format!("{score}\n{}", green.count_ones() + blue.count_ones())
}

/// Plays a block, given as it would lie on the floor, and returns the number of rows it fills.
fn play(board: &mut u32, block: u32) -> u32 {
    let columns = (block & 0xf) * COLUMN;
    *board |= block << (4 * height(*board & columns));
    let mut full = *board & *board >> 1 & *board >> 2 & *board >> 3 & COLUMN;
    let mut cleared = 0;
    while full != 0 {
        // The highest goes first, so that the other stays where it was found.
        let row = 1 << full.ilog2();
        *board = *board & (row - 1) | *board >> 4 & !(row - 1);
        full ^= row;
        cleared += 1;
    }
    // No row under a tile is empty, so the height tells how many pale rows are in use.
    *board >>= 4 * height(*board).saturating_sub(4);
    cleared
}

/// The number of rows up to the highest of these tiles.
fn height(tiles: u32) -> u32 {
    (u32::BITS - tiles.leading_zeros()).div_ceil(4)
}
