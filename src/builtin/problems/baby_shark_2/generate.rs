//! Seas in which one cell decides the answer. Evenly drawn ones nearly all answer 1 or 2.

use super::{EMPTY, SHARK};
use crate::Choices;
use crate::builtin::kit::grid::{Grid, Position};
use crate::builtin::kit::patterns::{Swarm, anywhere};

/// Puts sharks into an empty sea.
type Family = fn(&mut dyn Choices, &mut Grid);

/// Each family with its share of the cases.
const FAMILIES: [(i32, Family); 6] =
    [(5, few), (3, landmarks), (3, noise), (7, clearing), (2, lattice), (1, pattern)];

pub(super) fn sea(choices: &mut dyn Choices, height: usize, width: usize) -> Grid {
    let mut sea = Grid::filled(height, width, EMPTY);
    let (_, family) = FAMILIES[choices.weighted(&FAMILIES.map(|(share, _)| share))];
    family(choices, &mut sea);
    add_what_is_missing(choices, &mut sea);
    sea
}

/// A sea needs both a shark and an empty cell.
fn add_what_is_missing(choices: &mut dyn Choices, sea: &mut Grid) {
    for cell in [SHARK, EMPTY] {
        if !sea.cells.contains(&cell) {
            let at = anywhere(choices, sea);
            sea[at] = cell;
        }
    }
}

/// A corner, the middle of an edge or the centre.
fn landmark(choices: &mut dyn Choices, sea: &Grid) -> Position {
    let mut along = |len: usize| choices.pick(&[0, len - 1, 0, len - 1, len / 2]);
    (along(sea.height), along(sea.width))
}

/// So few sharks that each has a part in the answer.
fn few(choices: &mut dyn Choices, sea: &mut Grid) {
    for _ in 0..choices.boundary_biased(1..=sea.height.max(sea.width) as i32) {
        let at = anywhere(choices, sea);
        sea[at] = SHARK;
    }
}

/// The longest distances, and safest cells in the middle of the sea.
fn landmarks(choices: &mut dyn Choices, sea: &mut Grid) {
    for _ in 0..choices.pick(&[1, 1, 2, 3, 4, 12]) {
        let at = landmark(choices, sea);
        sea[at] = SHARK;
    }
}

/// Any density, up to a sea that is full.
fn noise(choices: &mut dyn Choices, sea: &mut Grid) {
    let density = choices.pick(&[10, 2, 5, 20, 50, 90, 100]);
    sea.cells.fill_with(|| i32::from(choices.chance(density)));
}

/// A crowd with one square or diamond of open water. It is centred on an edge or keeps clear of it,
/// so that in a dense crowd its centre alone is the safest cell.
fn clearing(choices: &mut dyn Choices, sea: &mut Grid) {
    if choices.chance(40) {
        noise(choices, sea)
    } else {
        sea.cells.fill(SHARK)
    }
    let (shorter, longer) = (sea.height.min(sea.width), sea.height.max(sea.width));
    let widest = choices.pick(&[(shorter - 1) / 2, (shorter - 1) / 2, shorter - 1, longer - 1]);
    let radius = choices.count(widest.clamp(1, 2)..=widest.max(1));
    let mut along = |len: usize| match 2 * radius < len && choices.chance(60) {
        true => choices.count(radius..=len - 1 - radius),
        false => choices.pick(&[0, len - 1]),
    };
    let centre = (along(sea.height), along(sea.width));
    let diamond = choices.chance(25);
    for at in sea.positions() {
        let (down, across) = (at.0.abs_diff(centre.0), at.1.abs_diff(centre.1));
        if (if diamond { down + across } else { down.max(across) }) < radius {
            sea[at] = EMPTY;
        }
    }
}

/// Evenly spaced sharks with a few missing, so that many searches meet and many cells tie.
fn lattice(choices: &mut dyn Choices, sea: &mut Grid) {
    let (down, across) = (choices.count(1..=sea.height), choices.count(1..=sea.width));
    let (offset, gaps) = ((choices.index(down), choices.index(across)), choices.pick(&[0, 10, 30]));
    for (r, c) in sea.positions() {
        sea[(r, c)] = i32::from((r % down, c % across) == offset && !choices.chance(gaps));
    }
}

fn pattern(choices: &mut dyn Choices, sea: &mut Grid) {
    let swarm = Swarm::new(choices, [EMPTY, EMPTY, SHARK]);
    *sea = swarm.pattern(choices, sea.height.max(sea.width)).window((0, 0), sea.height, sea.width);
}
