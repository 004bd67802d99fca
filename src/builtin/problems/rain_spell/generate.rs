//! Weather of many styles. Where clouds land shows in the total only next to dry cells and edges,
//! so much of the land is nearly dry.

use super::{DIRECTIONS, Drift, MAX_DISTANCE, MAX_DRIFTS, RainSpell, WATER};
use crate::Choices;
use crate::builtin::kit::cell_amounts::{edit_script, script_len};
use crate::builtin::kit::grid::Grid;
use crate::builtin::kit::patterns::Swarm;

type Family = fn(&mut dyn Choices, usize) -> RainSpell;

/// Each family with its share of the cases.
const FAMILIES: [(i32, Family); 4] = [(14, mixed), (14, shallows), (3, drought), (1, flood)];

pub(super) fn generate(choices: &mut dyn Choices, side: usize) -> RainSpell {
    let (_, family) = FAMILIES[choices.weighted(&FAMILIES.map(|(share, _)| share))];
    family(choices, side)
}

pub(super) fn mutate(case: &mut RainSpell, choices: &mut dyn Choices) {
    if choices.chance(50) {
        let drift = [choices.int(DIRECTIONS), distance(choices, case.water.height)];
        edit_script(choices, &mut case.drifts, MAX_DRIFTS, drift);
    } else {
        WATER.mutate(choices, &mut case.water);
    }
}

pub(super) fn uniform(choices: &mut dyn Choices, side: usize) -> RainSpell {
    let count = choices.count(1..=MAX_DRIFTS);
    let water = Grid::from_fn(side, side, |_| choices.int(WATER.range()));
    let drift = |_| [choices.int(DIRECTIONS), choices.int(1..=MAX_DISTANCE)];
    RainSpell { water, drifts: (0..count).map(drift).collect() }
}

/// Less than a lap, whole laps give or take a step, or anything up to the limit.
fn distance(choices: &mut dyn Choices, side: usize) -> i32 {
    let side = side as i32;
    match choices.weighted(&[2, 1, 3]) {
        0 => choices.int(1..=side),
        1 => (side * choices.int(1..=MAX_DISTANCE / side) + choices.int(-1..=1)).min(MAX_DISTANCE),
        _ => choices.boundary_biased(1..=MAX_DISTANCE),
    }
}

/// Commands in some of the directions, now and then all of one distance.
fn drifts(choices: &mut dyn Choices, side: usize) -> Vec<Drift> {
    let directions = Swarm::new(choices, DIRECTIONS);
    let steady = choices.chance(15).then(|| distance(choices, side));
    (0..script_len(choices, MAX_DRIFTS))
        .map(|_| [directions.draw(choices), steady.unwrap_or_else(|| distance(choices, side))])
        .collect()
}

fn mixed(choices: &mut dyn Choices, side: usize) -> RainSpell {
    RainSpell { water: WATER.board(choices, side), drifts: drifts(choices, side) }
}

/// Every cell is at or near a threshold: dry, too low for a cloud, or just enough for one or two.
fn shallows(choices: &mut dyn Choices, side: usize) -> RainSpell {
    let swarm = Swarm::new(choices, [0, 0, 1, 2, 3, 4]);
    let water =
        if choices.chance(25) { swarm.pattern(choices, side) } else { swarm.noise(choices, side) };
    RainSpell { water, drifts: drifts(choices, side) }
}

/// Next to no water, so that commands pass without a cloud and the first rain has to start it all.
fn drought(choices: &mut dyn Choices, side: usize) -> RainSpell {
    let mut water = Swarm::new(choices, [0, 1]).noise(choices, side);
    WATER.swarm(choices).sprinkle(choices, &mut water);
    RainSpell { water, drifts: drifts(choices, side) }
}

/// The most water, in all and in one cell. On a full board the rain falls on a 2×2 block and on all
/// but that block in turn. If each drift is undone by the next, the first block is always wet.
fn flood(choices: &mut dyn Choices, side: usize) -> RainSpell {
    let count = if choices.chance(50) { choices.count(2..=MAX_DRIFTS) } else { MAX_DRIFTS };
    let up_and_right = 4;
    let mut drifts = vec![[up_and_right, choices.count(1..=side / 2) as i32]];
    while drifts.len() < count {
        let [direction, distance] = [choices.int(DIRECTIONS), choices.count(2..=side) as i32];
        drifts.extend([[direction, distance], [(direction + 3) % 8 + 1, distance]]);
    }
    drifts.truncate(count);
    RainSpell { water: Grid::filled(side, side, WATER.max), drifts }
}
