//! Cases for 19237.

use super::shark::{CANONICAL, DOWN, LEFT, List, RIGHT, Shark, UP, colour, step};
use super::solve::finish;
use super::text::hemmed_in;
use super::{AdultShark, LAST_SECOND, MAX_K};
use crate::Choices;
use crate::kit::grid::{Grid, Position, positions};

pub(super) fn uniform(choices: &mut dyn Choices, side: usize) -> AdultShark {
    let count = choices.count(2..=side * side);
    let k = choices.int(1..=MAX_K as i32) as u32;
    let mut cells: Vec<_> = positions(side, side).collect();
    let sharks = (0..count).map(|_| {
        let at = cells.remove(choices.index(cells.len()));
        any_shark(choices, at)
    });
    AdultShark { side, k, sharks: sharks.collect() }
}

pub(super) fn case(choices: &mut dyn Choices, side: usize) -> AdultShark {
    let k = choices.edgy(1..=MAX_K as i32) as u32;
    let mut cells: Vec<_> = positions(side, side).collect();
    choices.shuffle(&mut cells);
    if choices.chance(10) {
        let mut grid = Grid::filled(side, side, 0);
        cells.retain(|&at| {
            grid[at] = 1;
            let fits =
                !grid.neighbours(at).chain([at]).any(|c| grid[c] != 0 && hemmed_in(&grid, c));
            grid[at] = fits.into();
            fits
        });
        return AdultShark {
            side,
            k,
            sharks: cells.iter().map(|&at| any_shark(choices, at)).collect(),
        };
    }
    let shade = choices.index(2);
    cells.retain(|&at| colour(at) == shade);
    cells.truncate(choices.edgy(2..=cells.len() as i32) as usize);
    let sharks = cells.iter().map(|&at| any_shark(choices, at)).collect();
    let mut case = AdultShark { side, k, sharks };
    for _ in 0..12 {
        if finish(&case, LAST_SECOND).is_some() {
            break;
        }
        let mut funnel = [choices.pick(&[UP, DOWN]), choices.pick(&[LEFT, RIGHT]), 0, 0];
        (funnel[2], funnel[3]) = (funnel[0] ^ 1, funnel[1] ^ 1);
        for shark in &mut case.sharks {
            *shark = any_shark(choices, shark.at);
            shark.lists.iter_mut().filter(|_| choices.chance(60)).for_each(|list| *list = funnel);
        }
        case.k = (case.k * 2 / 3).max(1);
    }
    case
}

pub(super) fn mutate(case: &mut AdultShark, choices: &mut dyn Choices) {
    let one = choices.index(case.sharks.len());
    match choices.index(4) {
        0 => case.sharks[one].lists[choices.index(4)] = any_list(choices),
        1 => case.sharks[one].heading = choices.pick(&CANONICAL),
        2 => case.k = case.k.saturating_add_signed(choices.int(-3..=3)).clamp(1, MAX_K),
        _ => {
            let mut hop = |at| step(at, choices.pick(&CANONICAL), case.side).unwrap_or(at);
            let halfway = hop(case.sharks[one].at);
            let to = hop(halfway);
            if case.sharks.iter().all(|shark| shark.at != to) {
                case.sharks[one].at = to;
            }
        }
    }
}

fn any_shark(choices: &mut dyn Choices, at: Position) -> Shark {
    Shark { at, heading: choices.pick(&CANONICAL), lists: [(); 4].map(|()| any_list(choices)) }
}

fn any_list(choices: &mut dyn Choices) -> List {
    let mut list = CANONICAL;
    choices.shuffle(&mut list);
    list
}
