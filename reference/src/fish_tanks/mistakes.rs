//! Known wrong variants of 23291.

use super::*;
use crate::Outcome;
use crate::mistake::{give_up, mistakes};

mistakes! {
    "Accepted solutions test the spread (most fish minus fewest) before the first tidy too, and then print 0; the statement is vague on this." {
        "tidies-before-testing": "Tidies once before it first tests the spread, and so never prints 0."
            { goes_on: |room| room.tidies == 0 || (RULES.goes_on)(room) }
    }
    "The spread is tested between whole tidies, never inside one." {
        "tests-after-feeding": "Tests the spread right after the feed, and does not count that tidy."
            { goes_on: |room| spread(&fed(&room.row)) > room.tolerance }
    }
    "Every tank that ties for the fewest fish gains one, once in each tidy." {
        "feeds-only-the-first": "Feeds only the leftmost of the emptiest tanks."
            { hungry: |row| hungry(row)[..1].to_vec() }
        "feeds-twice": "Feeds the emptiest tanks again before the folds."
            { fold_twice: |rules, row| (RULES.fold_twice)(rules, &fed(row)) }
    }
    "Rolling goes on while the tanks left on the floor are at least as many as the block is high." {
        "exact-fit-not-rolled": "Stops rolling when the block would cover the single tanks exactly."
            { fits: |height, singles| singles > height }
    }
    "Every two tanks that share a side are levelled once, all from the counts before the step. Single tanks take part, and empty positions do not." {
        "levels-in-place": "Moves each pair's fish at once, row by row from the top."
            { level: level_in_place }
        "pairs-levelled-twice": "Levels each pair from both its sides, which moves twice the fish."
            { flow: |surplus| 2 * (RULES.flow)(surplus), goes_on: goes_on_or_hangs }
        "empty-positions-take-fish": "Takes a position above a single tank for a tank with 0 fish, and loses what flows there."
            { pairs: |stack| sides(stack).collect(), goes_on: goes_on_or_hangs }
        "single-tanks-not-levelled": "Levels only the block, and leaves out the single tanks beside it."
            { pairs: |stack| pairs(stack).into_iter().filter(|&(_, second)| !stack.is_single(second)).collect() }
    }
    "The fuller tank gives a fifth of the absolute difference, rounded down." {
        "negative-difference-floored": "Divides the signed difference to the tank on the right or below with Python's //, which rounds a negative one away from 0."
            { flow: |surplus| surplus.div_euclid(5), goes_on: goes_on_or_hangs }
    }
    "The two folds follow each other directly, and each turns the left half by 180°, which swaps its layers too." {
        "second-fold-keeps-layers": "Mirrors the two lifted layers, but keeps the lower one below."
            { fold_twice: |_, row| fold_keeping_layers(fold(stack::singles(row))) }
        "levels-between-folds": "Levels the tanks after the first fold too."
            { fold_twice: fold_level_fold }
    }
}

/// Wrong levelling can widen the spread. A game that has gone on several times as long as any right
/// one, or whose counts have run away, is taken to be endless.
fn goes_on_or_hangs(room: &Room) -> bool {
    if room.tidies > 1000 || spread(&room.row) > i32::MAX.into() {
        give_up(Outcome::Endless);
    }
    (RULES.goes_on)(room)
}

fn fed(row: &[Fish]) -> Vec<Fish> {
    let fewest = row.iter().min();
    row.iter().map(|fish| fish + Fish::from(Some(fish) == fewest)).collect()
}

fn level_in_place(rules: &Rules, stack: &mut Stack) -> Vec<Transfer> {
    let pairs = pairs(stack);
    let level_pair = |pair| {
        let transfer = transfer(rules, stack, pair);
        stack.pour(&transfer);
        transfer
    };
    pairs.into_iter().map(level_pair).collect()
}

fn fold_keeping_layers(mut columns: Columns) -> Columns {
    let half = columns.len() / 2;
    for column in &mut columns[..half] {
        column.reverse();
    }
    fold(columns)
}

fn fold_level_fold(rules: &Rules, row: &[Fish]) -> Columns {
    let mut stack = Stack::of(&fold(stack::singles(row)));
    level(rules, &mut stack);
    fold(stack.to_columns())
}
