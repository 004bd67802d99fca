//! Cities of 19238, with passengers who are scattered or who tie, and often just enough fuel.

use super::StartTaxi;
use crate::builtin::kit::grid::positions;
use crate::builtin::kit::mazes::{OPEN, WALL, maze};
use crate::builtin::kit::pieces::written;
use crate::builtin::kit::prelude::*;

const MOST_FUEL: i32 = 500_000;
/// How many cells are tried as the start of a tie. On a small board only a few will do.
const STARTS: usize = 12;
/// The taxi T is as near to A as to B, by ways so bent that many searches find B first. Of random
/// boards of such a size, fewer than one in a thousand has a tie like these.
const DETOURS: [&[&str]; 2] = [&["..T.", ".#..", "..#.", "A.B."], &["...#.", "A#T#B", ".#..."]];

/// What one step adds to the row and to the column.
pub(super) type Way = (isize, isize);
pub(super) const WAYS: [Way; 4] = [(-1, 0), LEFT, RIGHT, (1, 0)];
const LEFT: Way = (0, -1);
const RIGHT: Way = (0, 1);

struct Passengers {
    taxi: Position,
    origins: Vec<Position>,
    /// The cells that may be destinations. There are two at least.
    ends: Vec<Position>,
}

pub(super) fn city(choices: &mut dyn Choices, side: usize) -> String {
    let wants_tie = choices.chance(45);
    // Scattered walls give the most ties that mislead a search. A maze has few ties at all.
    let density = choices.pick::<i32>(if wants_tie { &[10, 20, 30] } else { &[0, 0, 10, 20, 40] });
    let mut streets = match !wants_tie && choices.chance(25) {
        true => maze(choices, side),
        false => Grid::from_fn(side, side, |_| if choices.chance(density) { WALL } else { OPEN }),
    };
    if streets.cells.iter().filter(|&&cell| cell == OPEN).count() < 2 {
        streets.cells[..2].fill(OPEN);
    }
    let detour = (wants_tie && choices.chance(30)).then(|| detour(choices, &mut streets)).flatten();
    let free = Vec::from_iter(streets.positions().filter(|&at| streets[at] == OPEN));
    let tied = detour.or_else(|| wants_tie.then(|| tied(choices, &streets, &free))?);
    let Passengers { taxi, origins, ends } = tied.unwrap_or_else(|| scattered(choices, free));
    let fares = lines(origins.iter().map(|&origin| {
        let others = Vec::from_iter(ends.iter().copied().filter(|&at| at != origin));
        [origin, choices.pick(&others)].map(written).concat()
    }));
    let walls = streets.map(|cell| i32::from(cell == WALL));
    let rest = lines(walls.rows()) + &lines([written(taxi)]) + &fares;
    let with_fuel = |fuel: i32| lines([[side as i32, origins.len() as i32, fuel]]) + &rest;
    if choices.chance(30) {
        return with_fuel(choices.boundary_biased(1..=MOST_FUEL));
    }
    // With just enough fuel or 1 less, every step counts. No trip takes as much as 1000.
    let enough = least_where(1..=1000, |fuel| StartTaxi::answer(&with_fuel(fuel)) >= 0);
    with_fuel((enough - choices.pick(&[0, 0, 1])).max(1))
}

fn scattered(choices: &mut dyn Choices, free: Vec<Position>) -> Passengers {
    let count = choices.boundary_biased(1..=free.len() as i32) as usize;
    let origins = distinct(choices, count, free.len()).into_iter().map(|at| free[at]).collect();
    Passengers { taxi: choices.pick(&free), origins, ends: free }
}

/// A first tie whose loser is found before its winner by a breadth-first search in some order of
/// directions. Within a row that takes walls in just the right places, which chance seldom gives.
/// Every ride is possible, since a -1 would hide the choice.
fn tied(choices: &mut dyn Choices, streets: &Grid, free: &[Position]) -> Option<Passengers> {
    let (mut ways, within_row) = (WAYS, choices.chance(70));
    choices.shuffle(&mut ways);
    // A search that tries right before left is wrong on the plainest tie.
    let sideways = ways.iter_mut().filter(|way| way.0 == 0);
    sideways.zip([LEFT, RIGHT]).for_each(|(way, side)| *way = side);
    (0..STARTS).find_map(|_| {
        let taxi = choices.pick(free);
        let visits = search(streets, taxi, ways);
        let mut ties = Vec::new();
        for (rank, &(loser, distance)) in visits.iter().enumerate() {
            let later = visits[rank..].iter().take_while(|it| it.1 == distance).map(|it| it.0);
            let winners = later.filter(|&at| at < loser && (at.0 == loser.0) == within_row);
            ties.extend(winners.map(|winner| (distance, [winner, loser])));
        }
        let (distance, pair) = (!ties.is_empty()).then(|| choices.pick(&ties))?;
        // Others wait just as near, or also farther away.
        let (reach, percent) = choices.pick(&[(0, 0), (0, 0), (0, 50), (0, 100), (400, 20)]);
        let others = visits.iter().filter(|it| (distance..=distance + reach).contains(&it.1));
        let others = others.map(|it| it.0).filter(|at| !pair.contains(at));
        let mut origins = Vec::from_iter(others.filter(|_| choices.chance(percent)).chain(pair));
        choices.shuffle(&mut origins);
        Some(Passengers { taxi, origins, ends: visits.iter().map(|it| it.0).collect() })
    })
}

/// One of [`DETOURS`], if it fits, anywhere in the `streets` and either way up.
fn detour(choices: &mut dyn Choices, streets: &mut Grid) -> Option<Passengers> {
    let mut rows = choices.pick(&DETOURS).to_vec();
    let top = choices.count(0..=streets.height.checked_sub(rows.len())?);
    let left = choices.count(0..=streets.width.checked_sub(rows[0].len())?);
    if choices.chance(50) {
        rows.reverse();
    }
    let (mut taxi, mut origins) = ((top, left), Vec::new());
    for (r, c) in positions(rows.len(), rows[0].len()) {
        let (at, mark) = ((top + r, left + c), rows[r].as_bytes()[c]);
        streets[at] = if mark == b'#' { WALL } else { OPEN };
        match mark {
            b'T' => taxi = at,
            b'A' | b'B' => origins.push(at),
            _ => {}
        }
    }
    choices.shuffle(&mut origins);
    let ends = search(streets, taxi, WAYS).iter().map(|it| it.0).collect();
    Some(Passengers { taxi, origins, ends })
}

/// The cells that `start` leads to, with their distances, as a breadth-first search finds them.
pub(super) fn search(streets: &Grid, start: Position, ways: [Way; 4]) -> Vec<(Position, usize)> {
    let (mut unseen, mut visits) = (streets.clone().with(start, WALL), vec![(start, 0)]);
    let mut done = 0;
    while let Some(&((r, c), distance)) = visits.get(done) {
        for (down, right) in ways {
            let next = (r.wrapping_add_signed(down), c.wrapping_add_signed(right));
            if next.0 < streets.height && next.1 < streets.width && unseen[next] == OPEN {
                unseen[next] = WALL;
                visits.push((next, distance + 1));
            }
        }
        done += 1;
    }
    visits
}
