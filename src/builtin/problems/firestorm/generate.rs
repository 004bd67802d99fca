//! Glaciers of many styles. Turning shows in the answer only through holes, so most have some, and
//! enough ice to outlast their storms.

use std::cmp::Ordering;

use super::turns::Turns;
use super::{Firestorm, ICE, MAX_SIDE, MAX_STORMS, top_level};
use crate::Choices;
use crate::builtin::kit::cell_amounts::{edit_script, script_len};
use crate::builtin::kit::grid::Grid;
use crate::builtin::kit::mazes::maze;
use crate::builtin::kit::patterns::{Swarm, anywhere, turn};
use crate::engine::choices::Seeded;

/// Builds a board from its side and the levels of its storms.
type Family = fn(&mut dyn Choices, usize, &[i32]) -> Grid;

/// Each family with its share of the cases.
const FAMILIES: [(i32, Family); 6] = [
    (5, |choices, side, _| ICE.board(choices, side)),
    (6, thinning),
    (1, barely_lasting),
    (2, snake),
    (2, islands),
    (2, rivals),
];

pub(super) fn generate(choices: &mut dyn Choices, side: usize) -> Firestorm {
    let swarm = Swarm::new(choices, 0..=top_level(side));
    // The longest script costs as much as hundreds of short ones, so half of them are cut to where
    // the thickest ice has just had time to melt.
    let longest = choices.pick(&[ICE.max as usize + 1, MAX_STORMS]);
    let levels: Vec<i32> = (0..script_len(choices, longest)).map(|_| swarm.draw(choices)).collect();
    let (_, family) = FAMILIES[choices.weighted(&FAMILIES.map(|(share, _)| share))];
    let outlasts_thin_ice = levels.len() > 2 * ICE.max as usize;
    let ice = if outlasts_thin_ice { thick(choices, side) } else { family(choices, side, &levels) };
    Firestorm { ice, levels }
}

pub(super) fn mutate(case: &mut Firestorm, choices: &mut dyn Choices) {
    if choices.chance(30) {
        let level = choices.int(0..=top_level(case.ice.height));
        edit_script(choices, &mut case.levels, MAX_STORMS, level);
    } else {
        ICE.mutate(choices, &mut case.ice);
    }
}

pub(super) fn uniform(choices: &mut dyn Choices, side: usize) -> Firestorm {
    let storms = choices.count(1..=MAX_STORMS);
    let ice = Grid::from_fn(side, side, |_| choices.int(ICE.range()));
    Firestorm { ice, levels: (0..storms).map(|_| choices.int(0..=top_level(side))).collect() }
}

/// The most ice that can be left, and the longest game on the largest board.
pub(super) fn worst_cases() -> Vec<Firestorm> {
    let choices: &mut dyn Choices = &mut Seeded::new(0, 0);
    let top = top_level(MAX_SIDE);
    let full = Firestorm { ice: Grid::filled(MAX_SIDE, MAX_SIDE, ICE.max), levels: vec![top] };
    let ice = Grid::from_fn(MAX_SIDE, MAX_SIDE, |_| {
        if choices.chance(3) { 0 } else { choices.int(ICE.max / 2..=ICE.max) }
    });
    vec![full, Firestorm { ice, levels: (0..MAX_STORMS).map(|_| choices.int(0..=top)).collect() }]
}

/// Ice that may last through the longest script.
fn thick(choices: &mut dyn Choices, side: usize) -> Grid {
    let least = choices.pick(&[ICE.max, 90, 50]);
    let mut ice = Grid::from_fn(side, side, |_| choices.int(least..=ICE.max));
    ICE.swarm(choices).sprinkle(choices, &mut ice);
    ice
}

/// The least ice that is sure to outlast the storms, if there is such an amount.
fn lasting(levels: &[i32]) -> i32 {
    (levels.len() as i32 + 1).min(ICE.max)
}

/// Amounts near the number of storms, so that cells run out all through the game.
fn thinning(choices: &mut dyn Choices, side: usize, levels: &[i32]) -> Grid {
    let most = (lasting(levels) + choices.pick(&[0, 0, 1, 3])).min(ICE.max);
    let holes = choices.pick(&[0, 5, 15, 30]);
    Grid::from_fn(side, side, |_| if choices.chance(holes) { 0 } else { choices.int(1..=most) })
}

/// A few cells, or none, that last just to the end or just not: no chunk, or a chunk of one.
fn barely_lasting(choices: &mut dyn Choices, side: usize, levels: &[i32]) -> Grid {
    let mut ice = Grid::filled(side, side, choices.pick(&[0, 0, 1]));
    for _ in 0..choices.count(0..=4) {
        let at = anywhere(choices, &ice);
        ice[at] = lasting(levels) - choices.int(0..=1);
    }
    ice
}

/// The board that the storms turn into `shape`, with at least as much ice as that has, and enough
/// to last wherever it has any.
fn ending_as(choices: &mut dyn Choices, shape: &Grid, levels: &[i32]) -> Grid {
    let turns = levels.iter().fold(Turns::default(), |turns, &level| turns.then(level));
    let least = lasting(levels);
    let most = choices.boundary_biased(least..=ICE.max);
    let mut ice = shape.map(|_| 0);
    for at in shape.positions().filter(|&at| shape[at] != 0) {
        ice[turns.origin(at)] = choices.int(least..=most).max(shape[at]);
    }
    ice
}

/// One winding chunk at the end, for the depth of a search that spreads a step at a time.
fn snake(choices: &mut dyn Choices, side: usize, levels: &[i32]) -> Grid {
    let shape = maze(choices, side);
    ending_as(choices, &shape, levels)
}

/// Many chunks at the end, which touch at corners or across the board's edge.
fn islands(choices: &mut dyn Choices, side: usize, levels: &[i32]) -> Grid {
    let shape = if choices.chance(25) {
        let parity = choices.index(2);
        Grid::from_fn(side, side, |(r, c)| i32::from((r + c) % 2 == parity))
    } else {
        Swarm::new(choices, [1, 0, 1, 0]).pattern(choices, side)
    };
    ending_as(choices, &shape, levels)
}

/// Two chunks at the end, on either side of a straight or slanting gap. One has the thickest ice,
/// so the largest is often not the heaviest.
fn rivals(choices: &mut dyn Choices, side: usize, levels: &[i32]) -> Grid {
    let slope = choices.index(2);
    let gap = choices.count(1..=(slope + 1) * (side - 1) - 1);
    let halves = Grid::from_fn(side, side, |(r, c)| match (r + slope * c).cmp(&gap) {
        Ordering::Less => ICE.max,
        Ordering::Equal => 0,
        Ordering::Greater => 1,
    });
    let shape = turn(choices, &halves);
    ending_as(choices, &shape, levels)
}
