//! Known wrong variants of 17143.

use banrye_message::say;

use super::*;
use crate::Outcome;
use crate::mistake::{give_up, mistakes};

mistakes! {
    "Direction 1 is up, 2 is down, 3 is right and 4 is left." {
        "left-and-right-swapped": "Takes 3 for left and 4 for right."
            { headings: [Up, Down, Left, Right] }
    }
    "In each column from 1 to C the angler first catches the topmost shark, if there is one, and then the sharks swim." {
        "swims-before-catch": "Moves the sharks before each catch, the first one included."
            { phases: [swim_and_eat, catch] }
        "catches-whole-column": "Does not stop at the first shark, and so empties the column."
            { hook: |column| column }
        "catches-deepest": "Catches the lowest shark of the column."
            { hook: |column| &column[column.len().saturating_sub(1)..] }
        "last-column-skipped": "Stops one column early."
            { seconds: |sea| sea.water.columns() - 1 }
        "needs-a-shark": "Takes for granted that there is a shark, and crashes when M is 0."
            { seconds: seconds_or_crash }
    }
    "A shark that would step off the board turns round at no cost, and keeps its new direction." {
        "turning-costs-a-step": "Spends a step on each turn at an edge."
            { step: step_or_turn, period: |sea, heading| 2 * lane(sea, heading) }
        "turns-only-on-arrival": "Turns only after stepping onto an edge, so a shark that starts there facing out leaves the board."
            { step: step_then_turn }
        "turn-not-saved": "Stores a shark's new cell with its old direction."
            { swim_all: swim_keeping_headings }
    }
    "A shark's motion repeats every 2(R-1) steps up and down, and every 2(C-1) steps left and right." {
        "period-too-long": "Reduces speeds modulo 2R or 2C."
            { period: |sea, heading| 2 * lane(sea, heading) }
        "period-halved": "Reduces speeds modulo R-1 or C-1."
            { period: |sea, heading| lane(sea, heading) - 1 }
        "periods-swapped": "Reduces vertical speeds modulo 2(C-1), and horizontal ones modulo 2(R-1)."
            { period: |sea, heading| 2 * (lane(sea, heading.turned(2)) - 1) }
    }
    "Sharks meet only after all have moved, and one with speed 0 stays in the game like any other." {
        "meets-unmoved-sharks": "Moves the sharks in input order on one board, where they meet those that have yet to move."
            { swim_all: swim_in_place }
        "still-sharks-vanish": "Skips a shark with speed 0, so it never gets onto the new board."
            { swim_all: swim_without_still_sharks }
    }
    "Of any number of sharks in a cell only the largest survives, with its own size, speed and direction." {
        "eater-grows": "Adds the sizes of the eaten sharks to the survivor's."
            { survivors: |crowd| vec![Shark { size: crowd.iter().map(|it| it.size).sum(), ..largest(crowd) }] }
        "only-smallest-eaten": "Removes one shark from a crowded cell, even if three or more met."
            { survivors: all_but_smallest }
        "last-arrival-survives": "Moves the sharks row by row, and lets each overwrite the one in its new cell."
            { survivors: |crowd| vec![crowd[crowd.len() - 1]] }
        "only-size-replaced": "Moves the sharks row by row, and gives the survivor the speed and direction of the first to arrive."
            { survivors: |crowd| vec![Shark { size: largest(crowd).size, ..crowd[0] }] }
    }
}

fn seconds_or_crash(sea: &Sea) -> usize {
    if sea.sharks.is_empty() {
        give_up(Outcome::Crash(say!("it looks for a shark in an empty list")));
    }
    sea.water.columns()
}

fn step_or_turn(sea: &Sea, shark: &mut Shark) {
    match sea.water.step(shark.at, shark.heading) {
        Some(next) => shark.at = next,
        None => shark.heading = shark.heading.turned(4),
    }
}

fn step_then_turn(sea: &Sea, shark: &mut Shark) {
    let Some(next) = sea.water.step(shark.at, shark.heading) else {
        give_up(Outcome::Crash(say!("a shark leaves the board")))
    };
    shark.at = next;
    if sea.water.step(next, shark.heading).is_none() {
        shark.heading = shark.heading.turned(4);
    }
}

fn swim_keeping_headings(rules: &Rules, sea: &Sea) -> Vec<Shark> {
    sea.sharks.iter().map(|&shark| Shark { at: swim(rules, sea, shark).at, ..shark }).collect()
}

fn swim_without_still_sharks(rules: &Rules, sea: &Sea) -> Vec<Shark> {
    sea.sharks.iter().filter(|it| it.speed > 0).map(|&shark| swim(rules, sea, shark)).collect()
}

fn swim_in_place(rules: &Rules, sea: &Sea) -> Vec<Shark> {
    let mut board = sea.water.like(|_| None);
    let mut queue = sea.sharks.clone();
    queue.sort_by_key(|shark| shark.index);
    queue.iter().for_each(|&shark| board[shark.at] = Some(shark));
    for waiting in queue {
        if let Some(shark) = board[waiting.at].take_if(|it| it.index == waiting.index) {
            let shark = swim(rules, sea, shark);
            board[shark.at] = Some(largest(&[shark, board[shark.at].unwrap_or(shark)]));
        }
    }
    board.cells().flatten().copied().collect()
}

fn all_but_smallest(crowd: &[Shark]) -> Vec<Shark> {
    let mut left = crowd.to_vec();
    left.sort_by_key(|shark| std::cmp::Reverse(shark.size));
    left.truncate(crowd.len().max(2) - 1);
    left
}
