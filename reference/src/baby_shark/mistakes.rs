//! Known wrong variants of 16236.

use super::*;
use crate::Outcome;
use crate::mistake::{give_up, mistakes};

mistakes! {
    "The 9 only says where the shark starts. That cell is empty, neither a wall nor a fish, however large the shark grows." {
        "nine-stays": "Leaves the 9 on the board, where it blocks the way and, once the shark is larger than 9, is eaten."
            { clear_start: |_| {} }
        "nine-is-a-wall": "Leaves the 9 on the board, where it blocks the way like a large fish."
            { clear_start: |_| {}, may_eat: |fish, shark| fish < shark && fish != SHARK }
        "nine-is-a-fish": "Lets the shark cross the 9 but never clears it, so a shark larger than 9 eats it."
            { clear_start: |_| {}, may_enter: |fish, shark| fish <= shark || fish == SHARK }
        "shark-eats-itself": "Moves the 9 along with the shark, so from size 10 on it takes itself for food and never stops."
            { candidates: candidates_and_itself }
    }
    "Of all the edible fish at the smallest distance, the shark takes the topmost, and of those the leftmost." {
        "first-found-wins": "Eats the first fish that a search in the order up, left, right, down meets."
            { ranking: Ranking::by(&[DISTANCE]) }
        "first-found-up-down-left-right": "Eats the first fish that a search in the order up, down, left, right meets."
            { ranking: Ranking::by(&[DISTANCE]), search_order: Direction::SIDES }
        "column-before-row": "Takes the leftmost of the nearest fish, and only then the topmost."
            { ranking: Ranking::by(&[DISTANCE, COLUMN, ROW]) }
        "lowest-fish-wins": "Takes the lowest of the nearest fish."
            { ranking: Ranking::by(&[DISTANCE, ROW.reversed(), COLUMN]) }
        "rightmost-fish-wins": "Takes the rightmost of the nearest fish in the topmost row."
            { ranking: Ranking::by(&[DISTANCE, ROW, COLUMN.reversed()]) }
    }
    "Distance is the number of steps on the shortest way around the fish that are larger than the shark." {
        "manhattan-distance": "Finds the reachable fish, but measures the distance to them as if nothing were in the way."
            { candidates: candidates_as_the_crow_flies }
        "chooses-by-manhattan-distance": "Chooses among the reachable fish as if nothing were in the way, but then swims the true way to it."
            { candidates: nearest_as_the_crow_flies, ranking: Ranking::by(&[ROW, COLUMN]) }
        "larger-fish-do-not-block": "Swims straight through larger fish, so every distance is the Manhattan distance."
            { may_enter: |_, _| true }
    }
    "The shark may swim through a fish of its own size, but may not eat it." {
        "equal-fish-blocks": "Treats a fish as large as the shark as a wall."
            { may_enter: |fish, shark| fish < shark }
        "equal-fish-eaten": "Eats a fish as large as the shark."
            { may_eat: |fish, shark| fish <= shark }
    }
    "The shark grows by 1, without limit, when it has eaten as many fish as its size since it last grew." {
        "grows-by-fish-size": "Adds up the sizes of the eaten fish instead of counting them."
            { grow: |shark, fish| grow_on_weight(shark, fish, |_| 0) }
        "grows-by-fish-size-with-carry": "Adds up the sizes of the eaten fish instead of counting them, and carries the excess over."
            { grow: |shark, fish| grow_on_weight(shark, fish, |excess| excess) }
        "meal-count-not-reset": "Does not restart the count of meals when the shark grows."
            { grow: grow_without_reset }
        "size-capped-at-6": "Stops the shark's growth at size 6, so it never eats a fish of size 6."
            { grow: grow_up_to_6 }
    }
    "Accepted solutions end the game when no smaller fish can be reached, even if some are left behind larger ones; the statement does not spell this out." {
        "waits-for-walled-off-fish": "Goes on while any smaller fish is on the board, so it never ends if one is out of reach."
            { candidates: candidates_or_hang }
    }
}

fn candidates_and_itself(rules: &Rules, sea: &Sea, reach: &Reach) -> Vec<Visit> {
    if sea.shark.size > SHARK {
        give_up(Outcome::Endless);
    }
    candidates(rules, sea, reach)
}

fn candidates_as_the_crow_flies(rules: &Rules, sea: &Sea, reach: &Reach) -> Vec<Visit> {
    let straight = |Visit { at, .. }| Visit { at, distance: at.manhattan(sea.shark.at) };
    candidates(rules, sea, reach).into_iter().map(straight).collect()
}

fn nearest_as_the_crow_flies(rules: &Rules, sea: &Sea, reach: &Reach) -> Vec<Visit> {
    let straight = |fish: &Visit| fish.at.manhattan(sea.shark.at);
    let mut found = candidates(rules, sea, reach);
    let least = found.iter().map(straight).min();
    found.retain(|fish| Some(straight(fish)) == least);
    found
}

fn candidates_or_hang(rules: &Rules, sea: &Sea, reach: &Reach) -> Vec<Visit> {
    let found = candidates(rules, sea, reach);
    if found.is_empty() && sea.fish.cells().any(|fish| (1..sea.shark.size).contains(fish)) {
        give_up(Outcome::Endless);
    }
    found
}

fn grow_on_weight(shark: &mut Shark, fish: usize, carry: fn(usize) -> usize) {
    shark.meals += fish;
    if shark.meals >= shark.size {
        shark.meals = carry(shark.meals - shark.size);
        shark.size += 1;
    }
}

fn grow_without_reset(shark: &mut Shark, _fish: usize) {
    shark.meals += 1;
    if shark.meals == shark.size {
        shark.size += 1;
    }
}

fn grow_up_to_6(shark: &mut Shark, fish: usize) {
    grow(shark, fish);
    shark.size = shark.size.min(6);
}
