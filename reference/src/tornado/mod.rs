//! 20057, Wizard Shark and the Tornado: a tornado spirals outward and blows sand off the board.

mod facts;
mod frames;
mod mistakes;

use crate::direction::Direction;
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference, spiral};

/// The rules, mistakes and facts of 20057.
pub static REFERENCE: Reference = reference!();

/// Where each share lands: cells ahead, cells to the tornado's left, and the percentage.
const PATTERN: [(isize, isize, usize); 9] = [
    (0, -2, 2),
    (1, -1, 10),
    (0, -1, 7),
    (-1, -1, 1),
    (2, 0, 5),
    (1, 1, 10),
    (0, 1, 7),
    (-1, 1, 1),
    (0, 2, 2),
];

struct Desert {
    sand: Grid<usize>,
    visited: Grid<bool>,
    tornado: Tornado,
    lost: usize,
}

/// A position that may be off the board, counted from 0.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Spot {
    row: isize,
    column: isize,
}

/// The tornado after one step.
#[derive(Clone, Copy)]
struct Tornado {
    at: Spot,
    heading: Direction,
}

/// Sand in the air.
#[derive(Clone, Copy)]
struct Puff {
    to: Spot,
    amount: usize,
}

/// All the sand of one cell, divided.
struct Gust {
    sand: usize,
    shares: [Puff; 9],
    rest: Puff,
}

/// The steps that a mistake may replace.
struct Rules {
    path: fn(side: usize) -> Vec<Tornado>,
    /// `left` is what the earlier shares have left of `sand`.
    share: fn(sand: usize, left: usize, percent: usize) -> usize,
    rest: fn(&Desert, sand: usize, shares: &[Puff]) -> usize,
    land_share: fn(&mut Desert, Puff),
    land_rest: fn(&mut Desert, Puff),
}

const RULES: Rules = Rules {
    path: |side| walk(side, spiral::headings(side)),
    share: |sand, _left, percent| sand * percent / 100,
    rest: |_, sand, shares| sand - shares.iter().map(|it| it.amount).sum::<usize>(),
    land_share: land,
    land_rest: land,
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut desert = read(input);
    let mut gusts = facts::Gusts::default();
    trace.report(&desert, || frames::start(&desert));
    for (number, tornado) in (1..).zip((rules.path)(desert.sand.rows())) {
        desert.tornado = tornado;
        let sand = lift(&mut desert, tornado.at);
        let gust = divide(rules, &desert, tornado, sand);
        let lost = scatter(rules, &mut desert, &gust);
        trace.collect_facts(|trace| gusts.add(trace, &desert, &gust, lost));
        frames::report_move(trace, number, &desert, &gust, lost);
    }
    trace.collect_facts(|trace| facts::end(trace, &desert, gusts));
    trace.report(&desert, || frames::end(&desert));
    desert.lost.to_string()
}

fn read(input: &str) -> Desert {
    let mut numbers = Numbers::of(input);
    let n = numbers.read();
    let sand = Grid::new(n, n, |_| numbers.read());
    let visited = sand.like(|at| at == Pos { row: n / 2, column: n / 2 });
    let tornado = Tornado { at: Spot::centre(n), heading: Direction::Left };
    Desert { sand, visited, tornado, lost: 0 }
}

fn walk(side: usize, headings: impl Iterator<Item = Direction>) -> Vec<Tornado> {
    let mut at = Spot::centre(side);
    let step = |heading| {
        at = at.moved(heading, 1);
        Tornado { at, heading }
    };
    headings.map(step).collect()
}

/// The tornado takes all the sand of the cell that it enters.
fn lift(desert: &mut Desert, spot: Spot) -> usize {
    let at = desert.cell(spot).expect("the spiral stays on the board");
    desert.visited[at] = true;
    std::mem::take(&mut desert.sand[at])
}

fn divide(rules: &Rules, desert: &Desert, Tornado { at, heading }: Tornado, sand: usize) -> Gust {
    let mut left = sand;
    let shares = PATTERN.map(|(ahead, aside, percent)| {
        let amount = (rules.share)(sand, left, percent);
        left -= amount;
        Puff { to: at.moved(heading, ahead).moved(heading.turned(2), aside), amount }
    });
    let rest = Puff { to: at.moved(heading, 1), amount: (rules.rest)(desert, sand, &shares) };
    Gust { sand, shares, rest }
}

/// Lands all of `gust`, and returns the sand that this loses.
fn scatter(rules: &Rules, desert: &mut Desert, gust: &Gust) -> usize {
    let lost_before = desert.lost;
    gust.shares.iter().for_each(|&share| (rules.land_share)(desert, share));
    (rules.land_rest)(desert, gust.rest);
    desert.lost - lost_before
}

fn land(desert: &mut Desert, puff: Puff) {
    match desert.cell(puff.to) {
        Some(at) => desert.sand[at] += puff.amount,
        None => desert.lost += puff.amount,
    }
}

impl Desert {
    /// The cell at `spot`, unless that is off the board.
    fn cell(&self, spot: Spot) -> Option<Pos> {
        let (row, column) = (spot.row.try_into().ok()?, spot.column.try_into().ok()?);
        (row < self.sand.rows() && column < self.sand.columns()).then_some(Pos { row, column })
    }
}

impl Spot {
    fn centre(side: usize) -> Self {
        Self { row: side as isize / 2, column: side as isize / 2 }
    }

    fn moved(self, direction: Direction, cells: isize) -> Self {
        let (down, right) = direction.offset();
        let (down, right) = (cells * isize::from(down), cells * isize::from(right));
        Self { row: self.row + down, column: self.column + right }
    }
}

impl Gust {
    /// The shares and the rest, as far as they hold any sand.
    fn puffs(&self) -> impl Iterator<Item = &Puff> {
        self.shares.iter().chain([&self.rest]).filter(|it| it.amount > 0)
    }
}
