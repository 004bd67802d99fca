//! Known wrong variants of 23290.

use super::*;
use crate::mistake::mistakes;

mistakes! {
    "A fish turns counter-clockwise, from direction d to d-1, until the cell ahead is open. If none is, it stays as it was." {
        "turns-clockwise": "Adds 1 to the direction, which turns it clockwise."
            { turn: |heading, times| heading.turned(8 - times) }
        "stuck-fish-keeps-turn": "Leaves a fish with no open way facing the last one that it tried."
            { swim: swim_or_keep_turn }
    }
    "The shark and smells block only the cell that a fish would enter, never the one that it leaves." {
        "fish-ignore-shark": "Lets a fish enter the shark's cell."
            { is_blocked: |sea, at| sea.smells[at].is_some() }
        "blocked-cell-holds-fish": "Does not move a fish that is on a smell or in the shark's cell."
            { swim: |rules, sea, from| if (rules.is_blocked)(sea, from.at) { from } else { swim(rules, sea, from) } }
    }
    "The shark takes the route that eats the most fish, even if that is 0. Among equals, it takes the first in the order up, left, down, right." {
        "order-up-down-left-right": "Orders the steps up, down, left, right."
            { shark_order: Direction::SIDES }
        "order-of-fish-numbers": "Orders the steps as the fish's directions are numbered: left, up, right, down."
            { shark_order: [Left, Up, Right, Down] }
        "last-route-wins": "Takes the last of the best routes."
            { ranking: Ranking::by(&[CATCH]).then_last() }
        "rests-without-catch": "Leaves the shark in place when no route eats a fish."
            { allows: |_, route| route.catch > 0 }
    }
    "The shark may enter a cell again, but eats its fish only once. It eats in its starting cell only by coming back to it." {
        "cell-counted-twice": "Counts the fish of a cell each time that the route enters it."
            { swept: |_, cells| cells.to_vec() }
        "no-cell-twice": "Forbids a route that enters a cell twice."
            { allows: |_, route| route.cells[0] != route.cells[2] }
        "never-turns-back": "Marks the starting cell as visited too, and so forbids every step back."
            { allows: |sea, route| route.cells[0] != route.cells[2] && route.cells[1] != sea.shark }
        "starting-cell-caught": "Also eats the fish in the cell where the shark starts."
            { swept: |sea, [a, b, c]| distinct(&[sea.shark, a, b, c]) }
    }
    "A cell where the shark eats gets a fresh smell, which blocks fish for the next two rounds." {
        "empty-cells-smell": "Leaves a smell in every cell of the route."
            { leaves_smell: |_, _| true }
        "smell-not-renewed": "Leaves a smell only in a cell that has none."
            { leaves_smell: |sea, at| fish_at(sea, at) > 0 && sea.smells[at].is_none() }
        "old-smell-wipes-new": "Clears every cell that got a smell two rounds ago, even if it has a newer one."
            { fade: fade_by_marks }
        "smell-lasts-one-round": "Lets a smell fade a round early." { fade: |sea| fade(sea, 1) }
        "smell-lasts-three-rounds": "Lets a smell fade a round late." { fade: |sea| fade(sea, 3) }
    }
    "Every fish from the start of the round is copied into its old cell, whatever is there now." {
        "no-copies-in-blocked-cells": "Drops the copies that fall on a smell or on the shark."
            { copy: copy_into_open_cells }
    }
}

fn swim_or_keep_turn(rules: &Rules, sea: &Sea, from: Pose) -> Pose {
    let to = swim(rules, sea, from);
    if to == from { Pose { heading: from.heading.turned(7), ..from } } else { to }
}

fn fade_by_marks(sea: &mut Sea) {
    for &(at, _) in sea.marks.iter().filter(|(_, made)| made + 2 == sea.round) {
        sea.smells[at] = None;
    }
}

fn copy_into_open_cells(sea: &mut Sea, snapshot: &Fish) {
    let open = snapshot.like(|at| if (RULES.is_blocked)(sea, at) { [0; 8] } else { snapshot[at] });
    copy(sea, &open);
}
