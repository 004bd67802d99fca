//! 20061, Monominodomino 2: each block drops into two boards, where full lines go and score.

mod facts;
mod frames;
mod mistakes;

use self::facts::{Event, Quantity};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 20061.
pub static REFERENCE: Reference = reference!();

/// Green's six rows, or blue's six columns. The first two are pale.
type Lines = Vec<[bool; 4]>;
/// The line and the place in it of each tile of a block.
type Tiles = Vec<(usize, usize)>;

const DEPTH: usize = 6;
const FULL: [bool; 4] = [true; 4];
const BARE: [bool; 4] = [false; 4];

struct Boards {
    /// Green, then blue.
    both: [Lines; 2],
    score: usize,
}

/// The steps that a mistake may replace.
struct Rules {
    /// How many lines a block slides.
    slide: fn(&Lines, &Tiles) -> usize,
    clear: fn(&mut Lines) -> usize,
    overflow: fn(&Lines) -> usize,
    overflows_first: bool,
}

const RULES: Rules = Rules {
    slide: |lines, tiles| (1..).take_while(|&by| fits(lines, tiles, by)).count(),
    clear,
    overflow: |lines| lines[..2].iter().filter(|&&line| line != BARE).count(),
    overflows_first: false,
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut numbers = Numbers::of(input);
    let blocks: usize = numbers.read();
    let mut boards = Boards { both: [vec![BARE; DEPTH], vec![BARE; DEPTH]], score: 0 };
    trace.report(&boards, || frames::start(blocks));
    for block in 1..=blocks {
        let [t, x, y] = numbers.several();
        let (down, right) = (usize::from(t == 3), usize::from(t == 2));
        let tiles = [vec![(0, y), (down, y + right)], vec![(0, x), (right, x + down)]];
        let landed = [0, 1].map(|on| drop(rules, &mut boards.both[on], &tiles[on]));
        trace.report(&boards, || frames::dropped(block, [t, x, y], &landed));

        let pale_before = boards.both.each_ref().map(rules.overflow);
        let cleared = boards.both.each_mut().map(rules.clear);
        boards.score += cleared[0] + cleared[1];
        trace.event(Event::TwoLines, cleared.contains(&2));
        trace.report(&boards, || frames::cleared(block, cleared));

        let pale_after = boards.both.each_ref().map(rules.overflow);
        let pale = if rules.overflows_first { pale_before } else { pale_after };
        for (lines, pale) in boards.both.iter_mut().zip(pale) {
            lines.truncate(DEPTH - pale);
            refill(lines);
        }
        trace.event(Event::Rescued, pale_after != pale_before);
        // Solutions often have separate code for each board, so a slip may be on only one.
        trace.event(Event::GreenRescued, pale_after[0] != pale_before[0]);
        trace.event(Event::BlueRescued, pale_after[1] != pale_before[1]);
        trace.event(Event::TwoPale, pale.contains(&2));
        trace.report(&boards, || frames::overflowed(block, pale));
    }
    trace.event(Event::MostBlocks, blocks == 10_000);
    trace.reach(Quantity::Score, boards.score);
    trace.reach(Quantity::Tiles, boards.tiles());
    trace.report(&boards, || frames::end(&boards));
    format!("{}\n{}", boards.score, boards.tiles())
}

fn fits(lines: &Lines, tiles: &Tiles, by: usize) -> bool {
    tiles.iter().all(|&(line, at)| lines.get(line + by).is_some_and(|line| !line[at]))
}

/// Returns where the tiles land.
fn drop(rules: &Rules, lines: &mut Lines, tiles: &Tiles) -> Tiles {
    let by = (rules.slide)(lines, tiles);
    let landed: Tiles = tiles.iter().map(|&(line, at)| (line + by, at)).collect();
    landed.iter().for_each(|&(line, at)| lines[line][at] = true);
    landed
}

/// Returns how many lines were full.
fn clear(lines: &mut Lines) -> usize {
    lines.retain(|&line| line != FULL);
    refill(lines)
}

/// Moves the lines that are left to the far end, and returns how many had gone.
fn refill(lines: &mut Lines) -> usize {
    let gone = DEPTH - lines.len();
    lines.splice(..0, vec![BARE; gone]);
    gone
}

impl Boards {
    fn tiles(&self) -> usize {
        self.both.iter().flatten().flatten().filter(|&&is_tile| is_tile).count()
    }
}
