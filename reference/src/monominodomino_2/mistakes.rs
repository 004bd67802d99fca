//! Known wrong variants of 20061.

use super::*;

crate::mistake::mistakes! {
    "A block stops at the first tile in its way." {
        "lands-under-overhang": "Looks for a free place from the far end, and so passes through tiles."
            { slide: |lines, tiles| (0..DEPTH).rfind(|&by| fits(lines, tiles, by)).unwrap_or(0) }
    }
    "Every full line goes and scores, before the pale lines are looked at. The lines behind it move up as they are." {
        "second-full-line-missed": "Does not test a line again after the shift, so it leaves the second of two full lines."
            { clear: clear_in_one_sweep }
        "pale-lines-counted-first": "Looks at the pale lines before the full ones go, and so drops a line for a tile that the clear pulls out."
            { overflows_first: true }
        "tiles-fall-into-holes": "Lets each tile fall as far as it can after a clear." { clear: clear_and_settle }
    }
    "One line is dropped for each pale line that holds a tile." {
        "counts-pale-tiles": "Drops one line for each tile in the pale lines."
            { overflow: |lines| lines[..2].iter().flatten().filter(|&&is_tile| is_tile).count() }
        "drops-one-line-at-most": "Drops one line when both pale lines hold a tile."
            { overflow: |lines| usize::from(lines[1] != BARE) }
    }
}

fn clear_in_one_sweep(lines: &mut Lines) -> usize {
    let mut take =
        |&line: &usize| lines[line] == FULL && lines.remove(line) == FULL && refill(lines) > 0;
    (0..DEPTH).rev().filter(&mut take).count()
}

fn clear_and_settle(lines: &mut Lines) -> usize {
    let cleared = clear(lines);
    for at in (0..4).filter(|_| cleared > 0) {
        let tiles = lines.iter().filter(|line| line[at]).count();
        (0..DEPTH).for_each(|line| lines[line][at] = line + tiles >= DEPTH);
    }
    if cleared > 0 { cleared + clear(lines) } else { 0 }
}
