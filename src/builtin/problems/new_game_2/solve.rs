//! A pile is one integer, with a hex digit for each piece and the top piece lowest. A game that
//! comes back to an earlier position never ends, which Brent's cycle detection sees early.

use crate::builtin::kit::items::Items;

/// The largest board with a frame of blue cells round it.
const SIDE: usize = 14;
/// Right, left, up and down: opposite headings differ in the lowest bit.
const STEPS: [i8; 4] = [1, -1, -(SIDE as i8), SIDE as i8];
const RED: u8 = 1;
const BLUE: u8 = 2;

pub(super) fn solve(input: &mut Items<'_>) -> String {
    let [side, count] = input.numbers();
    let mut colours = [BLUE; SIDE * SIDE];
    for row in colours.chunks_mut(SIDE).skip(1).take(side) {
        row[1..=side].fill_with(|| input.number() as u8);
    }
    // Pieces count from 1, so that the digit 0 is no piece.
    let (mut cells, mut headings, mut piles) = ([0u8; 16], [0u8; 16], [0u16; SIDE * SIDE]);
    for piece in 1..=count {
        let [r, c, heading] = input.numbers();
        (cells[piece], headings[piece]) = ((r * SIDE + c) as u8, heading as u8 - 1);
        piles[r * SIDE + c] = piece as u16;
    }
    let mut earlier = (cells, headings, piles);
    for turn in 1..=1000u32 {
        for piece in 1..=count {
            let (cell, heading) = (cells[piece], &mut headings[piece]);
            let ahead = |h: u8| usize::from(cell.wrapping_add_signed(STEPS[usize::from(h)]));
            *heading ^= u8::from(colours[ahead(*heading)] == BLUE);
            let (from, to) = (usize::from(cell), ahead(*heading));
            if colours[to] == BLUE {
                continue;
            }
            // Lifting the group off piece by piece turns it upside down.
            let (pile, mut reversed, mut bits) = (usize::from(piles[from]), 0, 0);
            while reversed & 0xf != piece {
                let top = pile >> bits & 0xf;
                cells[top] = to as u8;
                (reversed, bits) = (reversed << 4 | top, bits + 4);
            }
            let group = if colours[to] == RED { reversed } else { pile & ((1 << bits) - 1) };
            let landed = usize::from(piles[to]) << bits | group;
            if landed > 0xfff {
                return turn.to_string();
            }
            (piles[from], piles[to]) = ((pile >> bits) as u16, landed as u16);
        }
        if cells == earlier.0 && headings == earlier.1 && piles == earlier.2 {
            break;
        } else if turn.is_power_of_two() {
            earlier = (cells, headings, piles);
        }
    }
    "-1".to_owned()
}
