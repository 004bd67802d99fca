//! 20058, Wizard Shark and the Firestorm: squares of ice turn, and exposed ice melts.

mod facts;
mod frames;
mod mistakes;

use crate::direction::Direction;
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 20058.
pub static REFERENCE: Reference = reference!();

/// Signed, because a mistake melts what is not there.
type Ice = Grid<i32>;

/// A cell that loses 1.
struct Melt {
    at: Pos,
    icy_neighbours: usize,
}

/// The steps that a mistake may replace.
struct Rules {
    /// Where the ice at a position inside a square of side `width` goes.
    turn: fn(Pos, width: usize) -> Pos,
    neighbour: fn(&Ice, Pos, Direction) -> Option<Pos>,
    icy_neighbours: fn(&Rules, &Ice, Pos) -> usize,
    can_melt: fn(amount: i32) -> bool,
    melts: fn(&Rules, &Ice, level: usize) -> Vec<Melt>,
    measure: fn(&Ice, chunk: &[Pos]) -> usize,
}

const RULES: Rules = Rules {
    turn: |at, width| Pos { row: at.column, column: width - 1 - at.row },
    neighbour: Ice::step,
    icy_neighbours: |rules, ice, at| icy_neighbours(rules, ice, at).count(),
    can_melt: |amount| amount > 0,
    melts,
    measure: |_, chunk| chunk.len(),
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let (mut ice, levels) = read(input);
    let mut thaws = 0;
    trace.report(&ice, || frames::start(&ice, levels.len()));
    for (spell, &level) in (1..).zip(&levels) {
        let turned = turn(rules, &ice, 1 << level);
        trace
            .collect_facts(|trace| facts::turn(trace, &ice, &turned, level, spell == levels.len()));
        ice = turned;
        trace.report(&ice, || frames::turn(rules, spell, level, &ice));
        let melts = (rules.melts)(rules, &ice, level);
        for melt in &melts {
            ice[melt.at] -= 1;
        }
        trace.collect_facts(|trace| facts::melt(trace, &mut thaws, &ice, &melts, spell, level));
        trace.report(&ice, || frames::melt(spell, &ice, &melts));
    }
    let chunks = chunks(rules, &ice);
    let largest = chunks.iter().max_by_key(|chunk| (rules.measure)(&ice, chunk));
    let largest = largest.map_or(&[][..], Vec::as_slice);
    let size = (rules.measure)(&ice, largest);
    trace.collect_facts(|trace| facts::end(trace, &ice, &chunks, size, thaws));
    trace.report(&ice, || frames::end(&ice, chunks.len(), largest, size));
    format!("{}\n{size}", total(&ice))
}

fn read(input: &str) -> (Ice, Vec<usize>) {
    let mut numbers = Numbers::of(input);
    let [n, spells] = numbers.several();
    let ice = Grid::new(1 << n, 1 << n, |_| numbers.read());
    (ice, (0..spells).map(|_| numbers.read()).collect())
}

/// Turns each square of side `width` where it stands.
fn turn(rules: &Rules, ice: &Ice, width: usize) -> Ice {
    let mut turned = ice.clone();
    for at in ice.positions() {
        let inside = Pos { row: at.row % width, column: at.column % width };
        let (top, left) = (at.row - inside.row, at.column - inside.column);
        let to = (rules.turn)(inside, width);
        turned[Pos { row: top + to.row, column: left + to.column }] = ice[at];
    }
    turned
}

/// Every cell is judged before any of them melts, at every level.
fn melts(rules: &Rules, ice: &Ice, _level: usize) -> Vec<Melt> {
    ice.positions().filter_map(|at| judge(rules, ice, at)).collect()
}

fn judge(rules: &Rules, ice: &Ice, at: Pos) -> Option<Melt> {
    let icy_neighbours =
        (rules.can_melt)(ice[at]).then(|| (rules.icy_neighbours)(rules, ice, at))?;
    (icy_neighbours < 3).then_some(Melt { at, icy_neighbours })
}

fn icy_neighbours(rules: &Rules, ice: &Ice, at: Pos) -> impl Iterator<Item = Pos> {
    let neighbour = move |side| (rules.neighbour)(ice, at, side);
    Direction::SIDES.into_iter().filter_map(neighbour).filter(|&next| ice[next] > 0)
}

/// The connected sets of cells with ice.
fn chunks(rules: &Rules, ice: &Ice) -> Vec<Vec<Pos>> {
    let mut seen = ice.like(|_| false);
    let mut is_new = |at| !std::mem::replace(&mut seen[at], true);
    let mut chunks = Vec::new();
    for start in ice.positions() {
        if ice[start] > 0 && is_new(start) {
            let (mut chunk, mut done) = (vec![start], 0);
            while let Some(&at) = chunk.get(done) {
                done += 1;
                chunk.extend(icy_neighbours(rules, ice, at).filter(|&next| is_new(next)));
            }
            chunks.push(chunk);
        }
    }
    chunks
}

fn total(ice: &Ice) -> i32 {
    ice.cells().sum()
}
