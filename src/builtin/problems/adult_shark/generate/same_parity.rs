//! Sharks on one checkerboard colour. All their neighbours are empty, and any two can meet.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::cmp::Reverse;

use super::preferences::Style;
use crate::Choices;
use crate::builtin::kit::grid::{Position, positions};
use crate::builtin::problems::adult_shark::AdultShark;
use crate::builtin::problems::adult_shark::shark::{DOWN, LEFT, RIGHT, Shark, UP, colour};

/// `count` sharks, which one colour must have room for.
pub(super) fn draw(choices: &mut dyn Choices, side: usize, count: usize, k: u32) -> AdultShark {
    let layout =
        choices.pick(&[Layout::Scattered, Layout::Scattered, Layout::Huddle, Layout::Star]);
    let centre = any_centre(choices, side);
    let mut cells = place(choices, side, count, layout, centre);
    // The farthest sharks tend to last longest, and so to decide the answer.
    match choices.weighted(&[4, 1, 1]) {
        0 => {}
        1 => cells.sort_by_key(|&at| distance(at, centre)),
        _ => cells.sort_by_key(|&at| Reverse(distance(at, centre))),
    }
    let style = Style::draw(choices);
    let mut sharks: Vec<_> = cells.into_iter().map(|at| style.shark(choices, at)).collect();
    if layout == Layout::Star {
        sharks.iter_mut().for_each(|shark| aim(shark, centre));
    }
    AdultShark { side, k, sharks }
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Scattered,
    /// Close to the centre.
    Huddle,
    /// In line with the centre and swimming at it, so that up to four arrive at once.
    Star,
}

fn any_centre(choices: &mut dyn Choices, side: usize) -> Position {
    if choices.chance(25) {
        (choices.pick(&[0, side - 1]), choices.pick(&[0, side - 1]))
    } else {
        (choices.index(side), choices.index(side))
    }
}

fn place(
    choices: &mut dyn Choices,
    side: usize,
    count: usize,
    layout: Layout,
    centre: Position,
) -> Vec<Position> {
    // On an odd board, the corners' colour has one more cell.
    let shade = if count > side * side / 2 { 0 } else { choices.index(2) };
    let mut cells = Vec::with_capacity(side * side);
    cells.extend(positions(side, side).filter(|&at| colour(at) == shade));
    match layout {
        Layout::Scattered => {}
        Layout::Huddle => {
            cells.sort_by_key(|&at| distance(at, centre));
            cells.truncate(count + count / 2 + 1);
        }
        Layout::Star => {
            let arm = choices.count(1..=side / 2);
            cells.sort_by_key(|&at| {
                (toward(at, centre).is_none(), distance(at, centre) < arm, distance(at, centre))
            });
            cells.truncate(count);
        }
    }
    sample(choices, &mut cells, count);
    cells
}

/// Keeps any `count` of the cells, in any order.
pub(super) fn sample(choices: &mut dyn Choices, cells: &mut Vec<Position>, count: usize) {
    for kept in 0..count {
        let other = choices.count(kept..=cells.len() - 1);
        cells.swap(kept, other);
    }
    cells.truncate(count);
}

/// Makes a shark that is in line with `centre` swim straight at it.
fn aim(shark: &mut Shark, centre: Position) {
    if let Some(heading) = toward(shark.at, centre) {
        shark.heading = heading;
        shark.lists[usize::from(heading)].sort_by_key(|&direction| direction != heading);
    }
}

fn toward(from: Position, to: Position) -> Option<u8> {
    match (to.0.cmp(&from.0), to.1.cmp(&from.1)) {
        (Less, Equal) => Some(UP),
        (Greater, Equal) => Some(DOWN),
        (Equal, Less) => Some(LEFT),
        (Equal, Greater) => Some(RIGHT),
        _ => None,
    }
}

fn distance(a: Position, b: Position) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}
