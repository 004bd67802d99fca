//! Rows of many styles. The answer is one small number, so it shows a fault best where the spread
//! lingers near K: most rows are narrow and have a short game, and some are as wide as can be.

use super::{FISH, FishTanks, MAX_TOLERANCE};
use crate::Choices;
use crate::builtin::kit::patterns::Swarm;

/// Builds a row of some length, with counts from 0 to a spread.
type Family = fn(&mut dyn Choices, usize, i32) -> Vec<i32>;

/// Each family with its share of the cases.
const FAMILIES: [(i32, Family); 5] = [(8, noise), (3, ties), (2, outliers), (3, blocks), (1, ramp)];

const MAX_SPREAD: i32 = FISH.max - FISH.min;

pub(super) fn generate(choices: &mut dyn Choices, tanks: usize) -> FishTanks {
    let tolerance = if choices.chance(30) { 0 } else { choices.int(0..=MAX_TOLERANCE) };
    let spread = match choices.weighted(&[7, 3, 2, 2, 3]) {
        0 => tolerance + choices.int(3..=40),
        1 => choices.int(40..=400),
        2 => (tolerance + choices.int(-1..=2)).max(0),
        3 => choices.int(400..=MAX_SPREAD),
        _ => MAX_SPREAD,
    };
    // Only differences matter to the rules, but not to a program's first guess at the minimum.
    let fewest = choices.boundary_biased(FISH.min..=FISH.max - spread);
    let (_, family) = FAMILIES[choices.weighted(&FAMILIES.map(|(share, _)| share))];
    let fish = family(choices, tanks, spread).into_iter().map(|count| fewest + count);
    FishTanks::new(tolerance, fish.collect())
}

pub(super) fn mutate(case: &mut FishTanks, choices: &mut dyn Choices) {
    let tank = choices.index(case.fish.width);
    match choices.weighted(&[10, 5, 1, 1]) {
        0 => FISH.mutate(choices, &mut case.fish),
        1 => {
            let count = &mut case.fish.cells[tank];
            *count = (*count + choices.int(-12..=12)).clamp(FISH.min, FISH.max);
        }
        2 => case.fish.cells.rotate_left(tank),
        _ => case.tolerance = choices.int(0..=MAX_TOLERANCE),
    }
}

pub(super) fn uniform(choices: &mut dyn Choices, tanks: usize) -> FishTanks {
    let tolerance = choices.int(0..=MAX_TOLERANCE);
    FishTanks::new(tolerance, (0..tanks).map(|_| choices.int(FISH.range())).collect())
}

fn noise(choices: &mut dyn Choices, tanks: usize, spread: i32) -> Vec<i32> {
    (0..tanks).map(|_| choices.int(0..=spread)).collect()
}

/// A few counts over and over: many tanks are fed at once, and many pairs differ by about 5 or 10.
fn ties(choices: &mut dyn Choices, tanks: usize, spread: i32) -> Vec<i32> {
    let counts = [0, spread, 1, 4, 5, 9, 10].map(|count| count.min(spread));
    let swarm = Swarm::new(choices, counts);
    (0..tanks).map(|_| swarm.draw(choices)).collect()
}

/// A level row but for a tank or two, often at an end: the most fed, and the largest flows.
fn outliers(choices: &mut dyn Choices, tanks: usize, spread: i32) -> Vec<i32> {
    let usual = choices.pick(&[0, spread]);
    let mut fish = vec![usual; tanks];
    for _ in 0..choices.count(1..=2) {
        fish[choices.boundary_biased(0..=tanks as i32 - 1) as usize] = spread - usual;
    }
    fish
}

/// Full and empty stretches in turn. Long ones mix slowest, which gives the most tidies; short
/// ones make the most fish move.
fn blocks(choices: &mut dyn Choices, tanks: usize, spread: i32) -> Vec<i32> {
    let length = if choices.chance(70) { choices.count(1..=tanks - 1) } else { 1 };
    let offset = choices.index(2 * length);
    (0..tanks).map(|tank| spread * ((tank + offset) / length % 2) as i32).collect()
}

/// Even steps up or down, which may each be too small to move a fish.
fn ramp(choices: &mut dyn Choices, tanks: usize, spread: i32) -> Vec<i32> {
    let (last, falling) = (tanks as i32 - 1, choices.chance(50));
    (0..=last).map(|tank| spread * if falling { last - tank } else { tank } / last).collect()
}
