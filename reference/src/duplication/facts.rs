//! The events and quantities of 23290, and how to spot them.

use super::{Pose, Route, Sea, fish_at, total};
use crate::Trace;
use crate::facts::facts;

facts! {
    events {
        LongestGame = "100-rounds": "S is 100.",
        NearLimit = "near-a-million": "The answer is above 900,000.",
        SevenTurns = "seven-turns": "A fish finds its way only at the eighth try.",
        Stuck = "fish-stuck": "A fish has no open way.",
        SharkBlocks = "shark-blocks": "The shark, in a cell with no smell, turns a fish away.",
        OldSmellBlocks = "smell-blocks-in-second-round": "A smell turns a fish away in its last round.",
        LeavesBlocked = "leaves-blocked-cell": "A fish leaves a smell or the shark's cell.",
        FirstStep = "first-step-decides": "Before the last round, routes that eat equally many fish differ in their first step.",
        SecondStep = "second-step-decides": "Before the last round, routes that eat equally many fish first differ in their second step.",
        ThirdStep = "third-step-decides": "Before the last round, routes that eat equally many fish differ only in their third step.",
        NoCatch = "no-catch": "Before the last round, no route eats a fish.",
        EntersTwice = "enters-cell-twice": "The shark enters a cell with fish twice.",
        CatchesAtStart = "catches-in-starting-cell": "The shark comes back to its starting cell and eats there.",
        SparesStart = "spares-starting-cell": "The shark leaves fish behind in its starting cell.",
        EmptyCell = "crosses-empty-cell": "The shark crosses a cell with no fish and no smell, before the last round.",
        Renewed = "smell-renewed": "A smell is renewed, before the last round.",
    }
    quantities {
        Fish = "fish": "Fish at the end, which is the answer.",
        Rounds = "rounds": "Rounds played.",
        CellFish = "cell-fish": "Fish in one cell after a move.",
        AlikeFish = "alike-fish": "Fish that share both cell and direction after a move.",
        Catch = "catch": "Fish eaten on one route.",
        Poses = "poses": "Pairs of a cell and a direction that hold fish at one time.",
        Smells = "smells": "Cells that smell at one time.",
    }
}

pub(super) fn swim(trace: &mut Trace, sea: &Sea, moves: &[(Pose, Pose)]) {
    for &(from, to) in moves {
        let was_blocked = from.at == sea.shark || sea.smells[from.at].is_some();
        trace.event(Event::SevenTurns, from.heading.turns_to(to.heading) == 7);
        trace.event(Event::Stuck, from == to);
        trace.event(Event::LeavesBlocked, was_blocked && from != to);
        if let Some(ahead) = sea.fish.step(from.at, from.heading) {
            let age = sea.smells[ahead].map(|made| sea.round - made);
            trace.event(Event::SharkBlocks, ahead == sea.shark && age.is_none());
            trace.event(Event::OldSmellBlocks, ahead != sea.shark && age == Some(2));
        }
        trace.reach(Quantity::CellFish, fish_at(sea, to.at));
        trace.reach(Quantity::AlikeFish, sea.fish[to.at][to.heading as usize]);
    }
    trace.reach(Quantity::Poses, moves.len());
    trace.reach(Quantity::Smells, sea.smells.cells().flatten().count());
}

/// Before the shark takes the `best` route.
pub(super) fn hunt(trace: &mut Trace, sea: &Sea, routes: &[Route], best: &Route, is_last: bool) {
    let [first, second, third] = best.cells;
    let starts_on_fish = fish_at(sea, sea.shark) > 0;
    trace.event(Event::EntersTwice, first == third && fish_at(sea, first) > 0);
    trace.event(Event::CatchesAtStart, starts_on_fish && second == sea.shark);
    trace.event(Event::SparesStart, starts_on_fish && second != sea.shark);
    trace.reach(Quantity::Catch, best.catch);
    // Where the shark goes and what smells it leaves can only show in a later round.
    if !is_last {
        route(trace, sea, routes, best);
    }
}

fn route(trace: &mut Trace, sea: &Sea, routes: &[Route], best: &Route) {
    trace.event(Event::NoCatch, best.catch == 0);
    for at in best.cells {
        let (has_fish, smells) = (fish_at(sea, at) > 0, sea.smells[at].is_some());
        trace.event(Event::EmptyCell, !has_fish && !smells && at != best.cells[2]);
        trace.event(Event::Renewed, has_fish && smells);
    }
    for rival in routes.iter().filter(|it| it.catch == best.catch && it.catch > 0) {
        if let Some(step) = (0..3).find(|&step| rival.ways[step] != best.ways[step]) {
            trace.event([Event::FirstStep, Event::SecondStep, Event::ThirdStep][step], true);
        }
    }
}

pub(super) fn end(trace: &mut Trace, sea: &Sea) {
    trace.event(Event::LongestGame, sea.round == 100);
    trace.event(Event::NearLimit, total(&sea.fish) > 900_000);
    trace.reach(Quantity::Fish, total(&sea.fish));
    trace.reach(Quantity::Rounds, sea.round);
}
