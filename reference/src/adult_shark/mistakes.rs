//! Known wrong variants of 19237.

use std::cmp::Reverse;

use super::*;
use crate::mistake::mistakes;

mistakes! {
    "Accepted solutions print the second in which shark 1 is left alone if that is 1000 or less, and -1 otherwise; the statement is loose at this boundary." {
        "stops-at-999": "Prints -1 for a game that finishes in second 1000." { last_second: 999 }
        "plays-second-1001": "Prints 1001 for a game that finishes in second 1001." { last_second: 1001 }
    }
    "The starting directions are listed by shark number." {
        "headings-by-position": "Hands out the starting directions in the order in which the sharks stand on the grid."
            { read: read_headings_by_position }
    }
    "Before the first second, every shark leaves its scent on its starting cell." {
        "no-starting-scent": "Lays the first scents only after the first move." { mark_start: |_| {} }
    }
    "All sharks choose their cells before any of them moves, so two can choose the same free cell." {
        "scent-laid-while-others-choose": "Lays each shark's scent as soon as it moves, so later sharks avoid that cell, none ever meet and the answer is always -1. (Any other bug that always prints -1 looks the same.)"
            { swim: swim_and_mark_in_turn }
    }
    "A scent laid at time t counts for the choices of seconds t+1 to t+k: it fades after the move and before new scents are laid." {
        "fades-before-choice": "Fades the scents before the sharks choose, so each is gone a second early."
            { swim: fade_and_swim, fade: |_| {} }
        "fades-after-marking": "Fades the scents after laying the new ones, so all but the first are gone a second early."
            { fade: |_| {}, mark: mark_and_fade }
        "scent-lasts-a-second-longer": "Keeps each scent for k+1 seconds." { fade: fade_below_zero }
        "scent-never-fades": "Keeps every scent for ever." { fade: |_| {} }
    }
    "A shark that returns to its own scent renews it, and it then lasts a full k seconds." {
        "own-scent-not-renewed": "Lays a scent only on a cell that has none." { mark: mark_free_cells }
        "old-expiry-wipes-scent": "Clears a cell k seconds after each visit, even if the shark has been back since."
            { fade: fade_and_wipe }
        "old-expiry-wipes-new-scent": "Clears a cell k seconds after each visit, even if the shark has been back since or is on it now."
            { mark: mark_and_wipe }
    }
    "A shark takes the first direction of its list that leads to no scent. Only if there is none does it take the first, in the same list, that leads to its own scent." {
        "one-pass-over-preferences": "Takes the first direction that is free or has its own scent, even if a free one comes later."
            { choose: first_free_or_own }
        "own-scent-in-fixed-order": "Looks for its own scent in the order up, down, left, right, not in the order of its list."
            { choose: |scents, shark| free_or_own_among(scents, shark, Direction::SIDES) }
        "last-own-scent-wins": "With no free neighbour, takes the last direction of its list that has its own scent."
            { choose: |scents, shark| free_or_own_among(scents, shark, shark.preferences().into_iter().rev()) }
        "goes-back-the-way-it-came": "Turns straight back when no neighbour is free."
            { choose: |scents, shark| first_preference(scents, shark, None).or(Some(shark.heading.turned(4))) }
        "falls-back-to-any-scent": "With no free neighbour, takes a scented cell without checking whose scent it is."
            { choose: free_or_anywhere }
        "stays-when-surrounded": "Stays in place when no neighbour is free."
            { choose: |scents, shark| first_preference(scents, shark, None) }
    }
    "After every move, onto its own scent too, a shark faces the way that it moved." {
        "heading-kept-on-own-scent": "Does not turn a shark that moves onto its own scent." { face: face_if_free }
        "heading-never-changes": "Uses the list for a shark's starting direction all game." { face: |_, _, _| {} }
    }
    "Of all the sharks in one cell, only the one with the smallest number stays." {
        "largest-number-stays": "Keeps the shark with the largest number."
            { expel: |sea| expel_by(sea, |shark| Reverse(shark.number)) }
        "last-arrival-stays": "Lets each shark overwrite the cell that it enters, so the last in a row-by-row scan stays."
            { expel: |sea| expel_by(sea, |shark| Reverse(shark.path[shark.path.len() - 2])) }
        "one-expelled-per-cell": "Expels only the largest number when three or four sharks meet."
            { expel: expel_one_per_cell }
    }
    "An expelled shark leaves no scent in the cell where it lost. Its older scents stay, and fade as usual." {
        "expelled-shark-leaves-scent": "Lets an expelled shark's scent overwrite the winner's."
            { mark: mark_with_losers }
        "expelled-scents-vanish": "Erases all of a shark's scents when it is expelled."
            { fade: fade_and_erase_losers }
        "expelled-scents-never-fade": "Fades only the scents of sharks that are still on the grid."
            { fade: fade_survivors }
    }
}

fn read_headings_by_position(input: &str) -> Sea {
    let mut sea = read(input);
    let headings: Vec<Direction> = sea.sharks.iter().map(|shark| shark.heading).collect();
    let mut in_grid_order: Vec<&mut Shark> = sea.sharks.iter_mut().collect();
    in_grid_order.sort_by_key(|shark| shark.at());
    in_grid_order.into_iter().zip(headings).for_each(|(shark, heading)| shark.heading = heading);
    sea
}

fn swim_and_mark_in_turn(rules: &Rules, sea: &mut Sea) {
    for shark in &mut sea.sharks {
        swim_one(rules, &sea.scents, shark);
        sea.scents[shark.at()] = Some(Scent { owner: shark.number, left: sea.k });
    }
}

fn fade_and_swim(rules: &Rules, sea: &mut Sea) {
    fade(sea);
    swim(rules, sea);
}

fn mark_and_fade(sea: &mut Sea) {
    mark(sea);
    fade(sea);
}

fn fade_below_zero(sea: &mut Sea) {
    for cell in sea.scents.cells_mut() {
        *cell = cell.and_then(|it| Some(Scent { left: it.left.checked_sub(1)?, ..it }));
    }
}

fn mark_free_cells(sea: &mut Sea) {
    for shark in &sea.sharks {
        sea.scents[shark.at()].get_or_insert(Scent { owner: shark.number, left: sea.k });
    }
}

/// Clears every cell that was marked k seconds ago.
fn wipe(sea: &mut Sea) {
    let Some(then) = sea.second.checked_sub(sea.k) else { return };
    for &at in sea.sharks.iter().chain(&sea.expelled).filter_map(|shark| shark.path.get(then)) {
        sea.scents[at] = None;
    }
}

fn fade_and_wipe(sea: &mut Sea) {
    fade(sea);
    wipe(sea);
}

fn mark_and_wipe(sea: &mut Sea) {
    mark(sea);
    wipe(sea);
}

fn first_free_or_own(scents: &Scents, shark: &Shark) -> Option<Direction> {
    let smells = |way, owner| shark.smells(scents, way, owner);
    shark
        .preferences()
        .into_iter()
        .find(|&way| smells(way, None) || smells(way, Some(shark.number)))
}

fn free_or_own_among(
    scents: &Scents,
    shark: &Shark,
    order: impl IntoIterator<Item = Direction>,
) -> Option<Direction> {
    let is_own = |&way: &Direction| shark.smells(scents, way, Some(shark.number));
    first_preference(scents, shark, None).or_else(|| order.into_iter().find(is_own))
}

fn free_or_anywhere(scents: &Scents, shark: &Shark) -> Option<Direction> {
    let is_on_grid = |&way: &Direction| scents.step(shark.at(), way).is_some();
    first_preference(scents, shark, None)
        .or_else(|| shark.preferences().into_iter().find(is_on_grid))
}

fn face_if_free(scents: &Scents, shark: &mut Shark, way: Direction) {
    if shark.smells(scents, way, None) {
        shark.heading = way;
    }
}

/// Gives each cell to the shark with the smallest `key`.
fn expel_by<K: Ord>(sea: &mut Sea, key: fn(&Shark) -> K) {
    sea.sharks.sort_by_key(key);
    expel(sea);
    sea.sharks.sort_by_key(|shark| shark.number);
}

fn expel_one_per_cell(sea: &mut Sea) {
    let mut numbers = sea.scents.like(|_| Vec::new());
    sea.sharks.iter().for_each(|shark| numbers[shark.at()].push(shark.number));
    let is_last =
        |it: &mut Shark| matches!(numbers[it.at()][..], [_, .., last] if last == it.number);
    sea.expelled.extend(sea.sharks.extract_if(.., is_last));
}

fn mark_with_losers(sea: &mut Sea) {
    mark(sea);
    for loser in sea.expelled.iter().filter(|shark| shark.path.len() > sea.second) {
        sea.scents[loser.at()] = Some(Scent { owner: loser.number, left: sea.k });
    }
}

fn is_orphan(cell: &Option<Scent>, sharks: &[Shark]) -> bool {
    cell.is_some_and(|it| sharks.binary_search_by_key(&it.owner, |shark| shark.number).is_err())
}

fn fade_and_erase_losers(sea: &mut Sea) {
    fade(sea);
    sea.scents.cells_mut().filter(|it| is_orphan(it, &sea.sharks)).for_each(|it| *it = None);
}

fn fade_survivors(sea: &mut Sea) {
    sea.scents.cells_mut().filter(|it| !is_orphan(it, &sea.sharks)).for_each(fade_cell);
}
