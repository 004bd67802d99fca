//! The events and quantities of 19236, and how to spot them.
//!
//! The answer shows only the best line of play, so a fish's move counts if that line eats the fish.

use super::hooks::{Round, Swim};
use crate::Trace;
use crate::facts::facts;
use crate::grid::{Grid, Pos};

facts! {
    events {
        NoJump = "no-jump": "The first fish faces off the grid, so the shark never jumps.",
        EndsAtEdge = "ends-at-edge": "After a jump, the best game ends with the shark facing the edge.",
        EndsAtGap = "ends-at-empty-cells": "The best game ends with only empty cells ahead of the shark.",
        ShortJump = "nearest-fish-wins": "A jump of 1 cell is better than a longer one.",
        MiddleJump = "middle-fish-wins": "A jump of 2 cells is the best of three.",
        LongJump = "jumps-three": "The best game has a jump of 3 cells.",
        OverGap = "jumps-over-gap": "The best game jumps over an empty cell.",
        OverTwoGaps = "jumps-over-two-gaps": "The best game jumps over two empty cells at once.",
        SmallerWins = "smaller-fish-wins": "The best jump is not to the largest fish ahead.",
        AfterDeepBranch = "later-branch-wins": "The best jump is tried after a branch that went on for further jumps.",
        EqualJumps = "jumps-tie": "Two jumps lead to the same best score.",
        ShorterWins = "shorter-line-wins": "Other jumps would eat more fish than the best ones.",
        Returns = "shark-returns": "The shark eats twice in one cell.",
        ReturnsHome = "shark-returns-to-start": "The shark eats at (0, 0) again.",
        EatsFirst = "jumps-to-fish-1": "The best game jumps to fish 1.",
        EatsLast = "jumps-to-fish-16": "The best game jumps to fish 16.",
        TurnsAtEdge = "fish-turns-at-edge": "A fish turns away from the edge.",
        TurnsAtShark = "fish-turns-at-shark": "A fish turns away from the shark.",
        TurnWraps = "turn-passes-8": "A fish turns from direction 8 on to direction 1.",
        MostTurns = "fish-turns-six-times": "A cornered fish turns six times, the most possible.",
        EntersEmpty = "fish-enters-empty-cell": "A fish moves into an empty cell.",
        EntersLeft = "fish-enters-left-cell": "A fish moves into the empty cell that the shark has just left.",
        DisplacedEarly = "displaced-before-its-turn": "Another fish swaps with a fish that has yet to move.",
        DisplacedLate = "displaced-after-its-turn": "Another fish swaps with a fish that has already moved.",
    }
    quantities {
        Score = "score": "The answer.",
        Meals = "meals": "Fish eaten in the best game.",
        Depth = "search-depth": "Fish eaten in the longest game.",
        Nodes = "search-nodes": "Meals in the whole search.",
        Leaves = "lines": "Different games that the shark's choices give.",
        Travel = "shark-travel": "Cells that the shark covers in the best game.",
        Turns = "fish-turns": "Turns of 45° that one fish makes before it is eaten in the best game.",
        Displacements = "displacements": "Times that others swap with one fish in one round.",
        Sacrifices = "smaller-fish-taken": "Jumps of the best game that pass up a larger fish.",
    }
}

/// The size of the search so far.
#[derive(Default)]
pub(super) struct Search {
    nodes: usize,
    leaves: usize,
    depth: usize,
}

impl Search {
    pub(super) fn count(&mut self, round: &Round, depth: usize) {
        self.nodes += 1;
        self.leaves += usize::from(round.jumps.is_empty());
        self.depth = self.depth.max(depth);
    }
}

pub(super) fn best_line(trace: &mut Trace, line: &[&Round], search: &Search) {
    let grid = Grid::new(4, 4, |_| ());
    for index in 1..line.len() {
        jump(trace, &line[..index], line[index]);
        life(trace, &grid, &line[..index], line[index].meal.fish.number);
    }
    let (last, jumps) = (line[line.len() - 1], || line.windows(2));
    let faces_edge = grid.step(last.meal.at, last.meal.fish.heading).is_none();
    trace.event(Event::NoJump, line.len() == 1 && faces_edge);
    trace.event(Event::EndsAtEdge, line.len() > 1 && faces_edge);
    trace.event(Event::EndsAtGap, !faces_edge);
    trace.event(Event::ShorterWins, search.depth > line.len());
    trace.reach(Quantity::Score, last.score);
    trace.reach(Quantity::Meals, line.len());
    trace.reach(Quantity::Depth, search.depth);
    trace.reach(Quantity::Nodes, search.nodes);
    trace.reach(Quantity::Leaves, search.leaves);
    trace.reach(Quantity::Travel, jumps().map(|it| length(it[0], it[1])).sum::<usize>());
    trace.reach(Quantity::Sacrifices, jumps().filter(|it| passes_larger(it[0], it[1])).count());
}

/// The jump from the last round of `past` to `next`.
fn jump(trace: &mut Trace, past: &[&Round], next: &Round) {
    let (round, to) = (past[past.len() - 1], next.meal.at);
    let Some(rank) = round.jumps.iter().position(|(meal, _)| meal.at == to) else { return };
    let (cells, best) = (length(round, next), round.jumps[rank].1);
    let is_unique = round.jumps.iter().filter(|&&(_, total)| total == best).count() == 1;
    let went_on = |&(meal, total): &(super::Meal, usize)| total > round.score + meal.fish.number;
    trace.event(Event::ShortJump, is_unique && cells == 1 && round.jumps.len() > 1);
    trace.event(Event::MiddleJump, is_unique && cells == 2 && round.jumps.len() == 3);
    trace.event(Event::LongJump, is_unique && cells == 3);
    trace.event(Event::OverGap, is_unique && cells > rank + 1);
    trace.event(Event::OverTwoGaps, cells > rank + 2);
    trace.event(Event::SmallerWins, is_unique && passes_larger(round, next));
    trace.event(Event::AfterDeepBranch, round.jumps[..rank].iter().any(went_on));
    trace.event(Event::EqualJumps, !is_unique);
    trace.event(Event::Returns, past.iter().any(|it| it.meal.at == to));
    trace.event(Event::ReturnsHome, to == super::CORNER);
    trace.event(Event::EatsFirst, next.meal.fish.number == 1);
    trace.event(Event::EatsLast, next.meal.fish.number == 16);
}

fn length(round: &Round, next: &Round) -> usize {
    let (from, to): (Pos, Pos) = (round.meal.at, next.meal.at);
    from.row.abs_diff(to.row).max(from.column.abs_diff(to.column))
}

fn passes_larger(round: &Round, next: &Round) -> bool {
    round.jumps.iter().any(|(meal, _)| meal.fish.number > next.meal.fish.number)
}

/// What happens to fish `number` in the `rounds` before it is eaten.
fn life(trace: &mut Trace, grid: &Grid<()>, rounds: &[&Round], number: usize) {
    let mut all_turns = 0;
    for (index, round) in rounds.iter().enumerate() {
        let is_pushed = |swim: &&Swim| swim.other.is_some_and(|it| it.number == number);
        let pushers = || round.swims.iter().filter(is_pushed).map(|swim| swim.fish.number);
        trace.event(Event::DisplacedEarly, pushers().any(|pusher| pusher < number));
        trace.event(Event::DisplacedLate, pushers().any(|pusher| pusher > number));
        trace.reach(Quantity::Displacements, pushers().count());

        let Some(swim) = round.swims.iter().find(|it| it.fish.number == number) else { continue };
        let turns = swim.fish.heading.turns_to(swim.heading);
        for refused in (0..turns).map(|n| grid.step(swim.from, swim.fish.heading.turned(n))) {
            trace.event(Event::TurnsAtEdge, refused.is_none());
            trace.event(Event::TurnsAtShark, refused.is_some());
        }
        let just_left = index.checked_sub(1).map(|before| rounds[before].meal.at);
        trace.event(Event::TurnWraps, (swim.heading as usize) < swim.fish.heading as usize);
        trace.event(Event::MostTurns, turns == 6);
        trace.event(Event::EntersEmpty, swim.other.is_none());
        trace.event(Event::EntersLeft, swim.other.is_none() && Some(swim.to) == just_left);
        all_turns += turns;
    }
    trace.reach(Quantity::Turns, all_turns);
}
