//! 23291, Tidying the Fish Tanks: tanks are stacked and levelled until their counts are close.

mod facts;
mod frames;
mod mistakes;
mod stack;

use self::stack::{Columns, Stack};
use crate::direction::Direction::{Down, Right};
use crate::grid::Pos;
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 23291.
pub static REFERENCE: Reference = reference!();

/// Signed, because a mistake can take more fish than a tank holds.
type Fish = i64;

struct Room {
    /// The tanks on the floor, from the left.
    row: Vec<Fish>,
    /// K, the spread that is close enough.
    tolerance: Fish,
    tidies: usize,
}

/// The two ways in which a tidy stacks the tanks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stacking {
    Roll,
    Folds,
}

/// What passes between two tanks that share a side. It may be no fish at all.
struct Transfer {
    from: Pos,
    to: Pos,
    fish: Fish,
}

/// The steps that a mistake may replace.
struct Rules {
    goes_on: fn(&Room) -> bool,
    hungry: fn(row: &[Fish]) -> Vec<usize>,
    fits: fn(height: usize, singles: usize) -> bool,
    pairs: fn(&Stack) -> Vec<(Pos, Pos)>,
    /// The fish that go to a pair's second tank, when the first has `surplus` more.
    flow: fn(surplus: Fish) -> Fish,
    level: fn(&Rules, &mut Stack) -> Vec<Transfer>,
    fold_twice: fn(&Rules, row: &[Fish]) -> Columns,
}

const RULES: Rules = Rules {
    goes_on: |room| spread(&room.row) > room.tolerance,
    hungry,
    fits: |height, singles| singles >= height,
    pairs,
    flow: |surplus| surplus.signum() * (surplus.abs() / 5),
    level,
    fold_twice: |_, row| fold(fold(stack::singles(row))),
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut room = read(input);
    trace.collect_facts(|trace| facts::start(trace, &room));
    trace.report(&room, || frames::start(&room));
    while (rules.goes_on)(&room) {
        room.tidies += 1;
        let fed = (rules.hungry)(&room.row);
        for &tank in &fed {
            room.row[tank] += 1;
        }
        trace.collect_facts(|trace| facts::feed(trace, &room, fed.len()));
        trace.report(&room, || frames::feed(&room, &fed));

        let rolled = Stack::of(&roll(rules, &room.row));
        trace.report(&(&room, &rolled), || frames::roll(&room, &rolled));
        level_and_flatten(rules, &mut room, rolled, Stacking::Roll, trace);

        let folded = Stack::of(&(rules.fold_twice)(rules, &room.row));
        trace.report(&(&room, &folded), || frames::fold(&room, &folded));
        level_and_flatten(rules, &mut room, folded, Stacking::Folds, trace);
        trace.collect_facts(|trace| facts::tidy(trace, &room));
        trace.moment("tidy", || frames::tidies(&room));
    }
    trace.collect_facts(|trace| facts::end(trace, &room));
    trace.report(&room, || frames::end(&room));
    room.tidies.to_string()
}

fn read(input: &str) -> Room {
    let mut numbers = Numbers::of(input);
    let (n, tolerance): (usize, Fish) = (numbers.read(), numbers.read());
    Room { row: (0..n).map(|_| numbers.read()).collect(), tolerance, tidies: 0 }
}

fn spread(row: &[Fish]) -> Fish {
    row.iter().max().zip(row.iter().min()).map_or(0, |(most, fewest)| most - fewest)
}

/// Every tank with the fewest fish.
fn hungry(row: &[Fish]) -> Vec<usize> {
    let fewest = row.iter().min();
    (0..row.len()).filter(|&tank| Some(&row[tank]) == fewest).collect()
}

/// Turns the block at the left clockwise onto the single tanks, for as long as it fits.
fn roll(rules: &Rules, row: &[Fish]) -> Columns {
    let (mut block, mut singles) = (stack::singles(&row[..1]), &row[1..]);
    while (rules.fits)(block[0].len(), singles.len()) {
        let (floor, others) = singles.split_at(block[0].len());
        let column = |(layer, &tank): (usize, &Fish)| {
            [tank].into_iter().chain(block.iter().rev().map(|old| old[layer])).collect()
        };
        (block, singles) = (floor.iter().enumerate().map(column).collect(), others);
    }
    block.extend(stack::singles(singles));
    block
}

/// Turns the left half by 180° onto the right half.
fn fold(mut left: Columns) -> Columns {
    let mut right = left.split_off(left.len() / 2);
    for (column, lifted) in right.iter_mut().zip(left.iter().rev()) {
        column.extend(lifted.iter().rev());
    }
    right
}

fn level_and_flatten(
    rules: &Rules,
    room: &mut Room,
    mut stack: Stack,
    by: Stacking,
    trace: &mut Trace,
) {
    let transfers = (rules.level)(rules, &mut stack);
    trace.collect_facts(|trace| facts::level(trace, &stack, &transfers, by));
    trace.report(&(&*room, &stack), || frames::level(room, &stack, &transfers, by));
    room.row = stack.to_columns().concat();
    trace.report(room, || frames::flatten(room, &stack, by));
}

/// Works out every transfer before it makes any.
fn level(rules: &Rules, stack: &mut Stack) -> Vec<Transfer> {
    let pairs = (rules.pairs)(stack).into_iter();
    let transfers: Vec<Transfer> = pairs.map(|pair| transfer(rules, stack, pair)).collect();
    for transfer in &transfers {
        stack.pour(transfer);
    }
    transfers
}

/// Every two tanks that share a side, once.
fn pairs(stack: &Stack) -> Vec<(Pos, Pos)> {
    sides(stack).filter(|&(a, b)| stack[a].is_some() && stack[b].is_some()).collect()
}

/// Each position with the one to its right and the one below, in reading order.
fn sides(stack: &Stack) -> impl Iterator<Item = (Pos, Pos)> {
    let side = move |at, way| Some((at, stack.step(at, way)?));
    stack.positions().flat_map(move |at| [side(at, Right), side(at, Down)]).flatten()
}

fn transfer(rules: &Rules, stack: &Stack, (a, b): (Pos, Pos)) -> Transfer {
    let fish = (rules.flow)(stack.fish(a) - stack.fish(b));
    let (from, to) = if fish < 0 { (b, a) } else { (a, b) };
    Transfer { from, to, fish: fish.abs() }
}
