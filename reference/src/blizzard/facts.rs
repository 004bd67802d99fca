//! The events and quantities of 21611, and how to spot them.
//!
//! Only explosions reach the answer, so what happens between them counts once another follows.

use super::{Game, Run, Spell};
use crate::Trace;
use crate::facts::facts;

facts! {
    events {
        SmallestBoard = "smallest-board": "Marbles explode with N = 3.",
        LargestBoard = "largest-board-full": "A spell is cast on a full board with N = 49, and marbles explode afterwards.",
        MostSpells = "spell-100-scores": "Marbles explode in spell 100.",
        NoMarbles = "no-marbles": "A spell is cast on a board without marbles.",
        FullRange = "hits-the-edge": "A spell destroys two marbles or more, one on the edge, and marbles explode afterwards.",
        HitsEmpty = "hits-empty-cell": "A spell's line holds an empty cell, and marbles explode afterwards.",
        HitsLast = "hits-last-marble": "A spell destroys the outermost marble, and marbles explode afterwards.",
        FirstRun = "first-run-explodes": "The run next to the shark explodes.",
        LastRun = "last-run-explodes": "The outermost run explodes.",
        LongRun = "run-of-6": "A run of 6 or more explodes.",
        Together = "runs-explode-together": "Two runs or more explode together.",
        Adjacent = "order-of-runs-matters": "Two runs that touch explode, and the marble before them has the value of the second.",
        Chain = "chain": "An explosion leads to another.",
        Cleared = "explosions-clear-board": "Explosions leave the board empty.",
        ExactFit = "rewrite-fits-exactly": "The runs become pairs that fill the board exactly, and marbles explode afterwards.",
        Overflow = "rewrite-overflows": "The runs become more pairs than fit, and marbles explode afterwards.",
    }
    quantities {
        Score = "score": "The score, which is the answer.",
        Exploded = "marbles-in-one-pass": "Marbles that explode together.",
        Runs = "runs-in-one-pass": "Runs that explode together.",
        RunLength = "run-length": "Marbles in one run that explodes.",
        Passes = "passes": "Explosions in a chain, in one spell.",
        Written = "marbles-written": "Marbles that one rewrite makes, before any are dropped.",
    }
}

/// The events that wait for an explosion.
#[derive(Default)]
pub(super) struct Pending(Vec<Event>);

impl Pending {
    fn event(&mut self, event: Event, happened: bool) {
        self.0.extend(happened.then_some(event));
    }
}

pub(super) fn aim(
    trace: &mut Trace,
    pending: &mut Pending,
    game: &Game,
    spell: Spell,
    hit: &[usize],
) {
    let (n, marbles) = (game.places.rows(), game.marbles.len());
    let hits_empty = hit.iter().any(|&place| place >= marbles);
    trace.event(Event::NoMarbles, marbles == 0);
    pending.event(Event::LargestBoard, n == 49 && marbles == game.capacity());
    pending.event(Event::FullRange, n > 3 && spell.range == n / 2 && !hits_empty);
    pending.event(Event::HitsEmpty, hits_empty);
    pending.event(Event::HitsLast, hit.iter().any(|&place| place + 1 == marbles));
}

/// The `runs` are still on the board.
pub(super) fn explosion(
    trace: &mut Trace,
    pending: &mut Pending,
    game: &Game,
    runs: &[Run],
    pass: usize,
) {
    for event in pending.0.drain(..) {
        trace.event(event, true);
    }
    for Run { places, .. } in runs {
        trace.event(Event::FirstRun, places.start == 0);
        trace.event(Event::LastRun, places.end == game.marbles.len());
        trace.event(Event::LongRun, places.len() >= 6);
        trace.reach(Quantity::RunLength, places.len());
    }
    for (first, second) in runs.iter().zip(&runs[1..]) {
        let would_join = game.marbles[..first.places.start].last() == Some(&second.value);
        trace.event(Event::Adjacent, would_join && first.places.end == second.places.start);
    }
    let exploded: usize = runs.iter().map(|run| run.places.len()).sum();
    trace.event(Event::SmallestBoard, game.places.rows() == 3);
    trace.event(Event::MostSpells, game.spell == 100);
    trace.event(Event::Together, runs.len() > 1);
    trace.event(Event::Chain, pass > 1);
    trace.event(Event::Cleared, exploded == game.marbles.len());
    trace.reach(Quantity::Score, game.score);
    trace.reach(Quantity::Exploded, exploded);
    trace.reach(Quantity::Runs, runs.len());
    trace.reach(Quantity::Passes, pass);
}

pub(super) fn rewrite(trace: &mut Trace, pending: &mut Pending, game: &Game, written: usize) {
    pending.event(Event::ExactFit, written == game.capacity());
    pending.event(Event::Overflow, written > game.capacity());
    trace.reach(Quantity::Written, written);
}
