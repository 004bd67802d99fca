//! The events and quantities of 16236, and how to spot them.

use super::{EMPTY, Reach, SHARK, Sea, Visit, path};
use crate::Trace;
use crate::facts::facts;
use crate::grid::Pos;

facts! {
    events {
        SmallestBoard = "smallest-board": "The shark eats with N = 2.",
        LargestBoard = "largest-board": "The shark eats in the last row and column with N = 20.",
        NoFish = "no-fish": "There is no fish at all.",
        BoxedIn = "boxed-in": "The shark cannot take a single step, though a smaller fish exists.",
        DistanceDecides = "distance-decides": "The nearest fish wins over one in a higher row.",
        RowDecides = "row-decides": "Of two nearest fish, the higher wins, though the other is further left.",
        ColumnDecides = "column-decides": "Two nearest fish are in one row, and the left one wins.",
        ThreeTied = "three-fish-tie": "Three fish or more are nearest.",
        OrderMisleads = "search-order-misleads": "A search in the order up, left, right, down meets the wrong fish first.",
        SmallerPassed = "larger-meal-wins-tie": "The shark takes the larger of two nearest fish.",
        Detour = "detour": "Larger fish make the way to a meal longer.",
        ManhattanMisleads = "manhattan-misleads": "Another fish is nearer by Manhattan distance than the one eaten.",
        CrossesEqual = "crosses-equal-fish": "The shark swims through a fish of its own size.",
        CrossesStart = "crosses-start": "The shark swims back through the cell that it started on.",
        CrossesStartLarge = "crosses-start-above-9": "A shark larger than 9 swims through the cell that it started on.",
        EatsFormerWall = "eats-former-wall": "The shark eats a fish that was too large to pass at the start.",
        EatsSix = "eats-size-6": "The shark eats a fish of the largest size.",
        SizeNine = "ends-at-size-9": "The game ends with the shark at size 9.",
        OutgrowsNine = "outgrows-9": "The shark eats at a size above 9.",
        WalledOff = "walled-off-fish": "After a meal, the game ends with a smaller fish out of reach.",
        OneMealShort = "one-meal-short": "The game ends with an equal fish left and the shark one meal from growing.",
        AllEaten = "all-fish-eaten": "The shark grows, and eats every fish.",
        FullBoard = "full-board-eaten": "Every other cell holds a fish, and the shark eats them all.",
        SmallerLeft = "smaller-fish-left": "The game ends with a smaller fish left, after a meal or before any.",
    }
    quantities {
        Walk = "time": "The length of the whole walk, which is the answer.",
        Path = "path": "Steps to one meal.",
        DetourLength = "detour-length": "Steps to one meal beyond the Manhattan distance.",
        TieDistance = "tie-distance": "The distance of several fish that are all nearest.",
        Meals = "meals": "Fish eaten.",
        Size = "shark-size": "The shark's size.",
        Candidates = "candidates": "Fish that the shark can reach and eat at one time.",
        Tied = "tied-candidates": "Edible fish at the smallest distance.",
        Frontier = "frontier": "Cells at one distance from the shark.",
        Searched = "cells-before-meal": "Cells that are no farther than the nearest edible fish.",
        Visits = "visits": "Cells visited by all full searches together.",
    }
    ambiguities {
        SmallerLeft: "The statement does not say what happens when every smaller fish is out of reach; banrye ends the game, as accepted solutions do.",
    }
}

/// Where the shark started, and the cells that all searches so far have visited.
pub(super) struct SearchTotals {
    start: Pos,
    visits: usize,
}

impl SearchTotals {
    pub(super) fn starting_at(start: Pos) -> Self {
        Self { start, visits: 0 }
    }

    /// Before the shark sets out for `prey`.
    pub(super) fn meal(
        &mut self,
        trace: &mut Trace,
        sea: &Sea,
        reach: &Reach,
        all: &[Visit],
        prey: &Visit,
    ) {
        self.visits += reach.cells.len();
        choice(trace, sea, reach, all, prey);
        journey(trace, sea, &path(reach, prey.at), self.start);
    }
}

fn choice(trace: &mut Trace, sea: &Sea, reach: &Reach, all: &[Visit], prey: &Visit) {
    let straight = |fish: &Visit| fish.at.manhattan(sea.shark.at);
    trace.event(Event::DistanceDecides, all.iter().any(|it| it.at.row < prey.at.row));
    trace.event(Event::OrderMisleads, all[0].at != prey.at);
    trace.event(Event::ManhattanMisleads, all.iter().any(|it| straight(it) < straight(prey)));
    trace.reach(Quantity::Candidates, all.len());

    let tied = &all[..all.partition_point(|it| it.distance <= prey.distance)];
    for rival in tied.iter().filter(|it| it.at != prey.at) {
        trace.event(Event::RowDecides, rival.at.column < prey.at.column);
        trace.event(Event::ColumnDecides, rival.at.row == prey.at.row);
        trace.event(Event::SmallerPassed, sea.fish[rival.at] < sea.fish[prey.at]);
        trace.reach(Quantity::TieDistance, prey.distance);
    }
    trace.event(Event::ThreeTied, tied.len() >= 3);
    trace.reach(Quantity::Tied, tied.len());

    for ring in reach.cells.chunk_by(|a, b| a.distance == b.distance) {
        trace.reach(Quantity::Frontier, ring.len());
    }
    trace.reach(Quantity::Searched, reach.cells.partition_point(|it| it.distance <= prey.distance));
}

/// `path` leads from the prey back to the shark.
fn journey(trace: &mut Trace, sea: &Sea, path: &[Pos], start: Pos) {
    let [prey, between @ .., _shark] = path else { return };
    let (steps, size, n) = (path.len() - 1, sea.shark.size, sea.fish.rows());
    let detour = steps - prey.manhattan(sea.shark.at);
    trace.event(Event::SmallestBoard, n == 2);
    trace.event(Event::LargestBoard, *prey == Pos { row: 19, column: 19 });
    trace.event(Event::Detour, detour > 0);
    trace.event(Event::CrossesEqual, between.iter().any(|&at| sea.fish[at] == size));
    trace.event(Event::CrossesStart, between.contains(&start));
    trace.event(Event::CrossesStartLarge, size > SHARK && between.contains(&start));
    trace.event(Event::EatsFormerWall, sea.fish[*prey] > 2);
    trace.event(Event::EatsSix, sea.fish[*prey] == 6);
    trace.event(Event::OutgrowsNine, size > SHARK);
    trace.reach(Quantity::Path, steps);
    trace.reach(Quantity::DetourLength, detour);
}

pub(super) fn end(trace: &mut Trace, sea: &Sea, totals: &SearchTotals) {
    let Sea { ref fish, shark, clock, eaten: meals } = *sea;
    let is_empty = fish.cells().all(|&it| it == EMPTY);
    let has_smaller = fish.cells().any(|it| (1..shark.size).contains(it));
    let has_equal = fish.cells().any(|&it| it == shark.size);
    let is_stuck = fish.neighbours(shark.at).all(|at| fish[at] > shark.size);
    trace.event(Event::NoFish, is_empty && meals == 0);
    trace.event(Event::BoxedIn, has_smaller && is_stuck);
    trace.event(Event::SizeNine, shark.size == SHARK);
    trace.event(Event::WalledOff, has_smaller && meals > 0);
    trace.event(Event::SmallerLeft, has_smaller);
    trace.event(Event::OneMealShort, has_equal && shark.meals + 1 == shark.size);
    trace.event(Event::AllEaten, is_empty && shark.size > 2);
    trace.event(Event::FullBoard, meals + 1 == fish.rows().pow(2));
    trace.reach(Quantity::Walk, clock);
    trace.reach(Quantity::Meals, meals);
    trace.reach(Quantity::Size, shark.size);
    trace.reach(Quantity::Visits, totals.visits);
}
