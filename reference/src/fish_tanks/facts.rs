//! The events and quantities of 23291, and how to spot them.

use super::{Fish, Room, Stack, Stacking, Transfer, spread};
use crate::Trace;
use crate::facts::facts;

facts! {
    events {
        FewestTanks = "fewest-tanks": "Fish move with N = 4.",
        MostTanks = "most-tanks": "Fish move with N = 100.",
        WidestSpread = "widest-spread": "One tank starts with 1 fish and another with 10000.",
        NoTolerance = "k-is-0": "K is 0, so tidying has to make all tanks equal.",
        MostTolerance = "k-is-10": "Tidying is needed with K = 10.",
        AlreadyTidy = "already-tidy": "The spread starts at K or less, so the answer is 0.",
        StartsAtK = "starts-at-k": "The spread starts at exactly K.",
        EndsAtK = "ends-at-k": "A tidy leaves a spread of exactly K, with K above 0.",
        JustAboveK = "one-above-k": "A tidy leaves a spread of K + 1.",
        FeedSuffices = "feed-reaches-k": "The feed alone brings the spread down to K.",
        TiedHunger = "tie-for-fewest": "Two tanks or more are fed together.",
        ExactFit = "block-fits-exactly": "Fish move in a block that has rolled over every single tank, with N above 4.",
        JustShort = "block-one-too-high": "The roll stops because the floor is one tank too short.",
        BlockAndSingle = "block-levels-with-single": "Fish move between the block and a single tank.",
        TwoSingles = "singles-level": "Fish move between two single tanks.",
        GivesAndTakes = "tank-gives-and-takes": "A tank both gives and takes fish in one levelling.",
    }
    quantities {
        Tidies = "tidies": "The number of tidies, which is the answer.",
        Total = "fish": "Fish in all tanks at the end.",
        Fed = "tanks-fed": "Tanks fed together.",
        Poured = "transfer": "Fish that pass between two tanks at once.",
        Moved = "fish-moved": "Fish that move in one levelling.",
        Height = "height": "The height of the rolled block.",
    }
    ambiguities {
        AlreadyTidy: "The statement does not say what to print when the spread starts at K or less; banrye prints 0, as accepted solutions do.",
    }
}

pub(super) fn start(trace: &mut Trace, room: &Room) {
    trace.event(Event::WidestSpread, spread(&room.row) == 9999);
    trace.event(Event::StartsAtK, spread(&room.row) == room.tolerance);
}

pub(super) fn feed(trace: &mut Trace, room: &Room, tanks: usize) {
    trace.event(Event::FeedSuffices, spread(&room.row) <= room.tolerance);
    trace.event(Event::TiedHunger, tanks > 1);
    trace.reach(Quantity::Fed, tanks);
}

pub(super) fn level(trace: &mut Trace, stack: &Stack, transfers: &[Transfer], by: Stacking) {
    let moves = || transfers.iter().filter(|it| it.fish > 0);
    if moves().next().is_none() {
        return;
    }
    let mut gives = stack.like(|_| false);
    for &Transfer { from, to, fish } in moves() {
        gives[from] = true;
        trace.event(Event::BlockAndSingle, stack.is_single(from) != stack.is_single(to));
        trace.event(Event::TwoSingles, stack.is_single(from) && stack.is_single(to));
        trace.reach(Quantity::Poured, fish);
    }
    let tanks = stack.cells().flatten().count();
    trace.event(Event::FewestTanks, tanks == 4);
    trace.event(Event::MostTanks, tanks == 100);
    trace.event(Event::GivesAndTakes, moves().any(|it| gives[it.to]));
    trace.reach(Quantity::Moved, moves().map(|it| it.fish).sum::<Fish>());
    if by == Stacking::Roll {
        trace.event(Event::ExactFit, tanks > 4 && stack.leftover() == 0);
        trace.event(Event::JustShort, stack.leftover() + 1 == stack.rows());
        trace.reach(Quantity::Height, stack.rows());
    }
}

pub(super) fn tidy(trace: &mut Trace, room: &Room) {
    let (spread, k) = (spread(&room.row), room.tolerance);
    trace.event(Event::NoTolerance, k == 0);
    trace.event(Event::MostTolerance, k == 10);
    trace.event(Event::EndsAtK, k > 0 && spread == k);
    trace.event(Event::JustAboveK, spread == k + 1);
}

pub(super) fn end(trace: &mut Trace, room: &Room) {
    trace.event(Event::AlreadyTidy, room.tidies == 0);
    trace.reach(Quantity::Tidies, room.tidies);
    trace.reach(Quantity::Total, room.row.iter().sum::<Fish>());
}
