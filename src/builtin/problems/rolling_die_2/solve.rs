//! The die is three faces as seen along its heading, so a roll is the same in every direction.
//! A region is measured once, when the die first enters it.

use crate::builtin::kit::items::Items;

/// The largest map with a frame of zeros round it.
const SIDE: usize = 22;
/// East, south, west and north.
const STEPS: [isize; 4] = [1, SIDE as isize, -1, -(SIDE as isize)];

pub(super) fn solve(input: &mut Items<'_>) -> String {
    let [rows, columns, moves] = input.numbers();
    let mut map = [0u8; SIDE * SIDE];
    for row in map.chunks_mut(SIDE).skip(1).take(rows) {
        row[1..=columns].fill_with(|| input.number() as u8);
    }
    let (mut scores, mut total) = ([0u16; SIDE * SIDE], 0);
    let (mut cell, mut heading) = (SIDE + 1, 0);
    // Opposite faces add up to 7, which gives the other three.
    let (mut bottom, mut ahead, mut right) = (6, 3, 5);
    for _ in 0..moves {
        if map[cell.wrapping_add_signed(STEPS[heading])] == 0 {
            (heading, ahead, right) = (heading ^ 2, 7 - ahead, 7 - right);
        }
        cell = cell.wrapping_add_signed(STEPS[heading]);
        (bottom, ahead) = (ahead, 7 - bottom);
        if scores[cell] == 0 {
            score_region(&map, &mut scores, cell);
        }
        total += u32::from(scores[cell]);
        if bottom > map[cell] {
            (heading, ahead, right) = ((heading + 1) % 4, right, 7 - ahead);
        } else if bottom < map[cell] {
            (heading, ahead, right) = ((heading + 3) % 4, 7 - right, ahead);
        }
    }
    total.to_string()
}

/// Gives every cell in the region of `start` its score.
fn score_region(map: &[u8], scores: &mut [u16], start: usize) {
    let (mut region, mut size, mut done) = ([0; SIDE * SIDE], 1, 0);
    // Until the size is known, any score but 0 marks a cell as found.
    (scores[start], region[0]) = (1, start as u16);
    while done < size {
        for next in STEPS.map(|step| usize::from(region[done]).wrapping_add_signed(step)) {
            if map[next] == map[start] && scores[next] == 0 {
                (scores[next], region[size]) = (1, next as u16);
                size += 1;
            }
        }
        done += 1;
    }
    for &cell in &region[..size] {
        scores[usize::from(cell)] = size as u16 * u16::from(map[start]);
    }
}
