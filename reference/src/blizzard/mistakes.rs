//! Known wrong variants of 21611.

use banrye_message::say;

use super::*;
use crate::Outcome;
use crate::mistake::{give_up, mistakes};

mistakes! {
    "Only marbles that explode score. Those that a spell destroys, or that no longer fit on the spiral, do not." {
        "destroyed-marbles-score": "Scores the marbles that the spell destroys."
            { destroyed_score: |marble| marble }
        "dropped-marbles-score": "Scores the marbles that do not fit after the runs become pairs."
            { cut: |game| game.score += game.marbles.drain(game.capacity().min(game.marbles.len())..).sum::<usize>() }
    }
    "A spell empties all its cells before any marble slides." {
        "packs-after-each-hit": "Deletes the hit marbles from a list one by one, nearest first, so the later ones have shifted."
            { hit: |line| line.into_iter().enumerate().map(|(gone, place)| place + gone).collect() }
    }
    "All runs of 4 or more explode together, then the marbles slide, and this repeats until no such run is left." {
        "one-run-at-a-time": "Closes each gap at once, as a stack does, so a long run can gain marbles before it explodes."
            { exploding: |marbles, _| long_runs(marbles).into_iter().take(1).collect() }
        "explodes-only-once": "Does not look for the runs that form after an explosion."
            { exploding: |marbles, pass| if pass == 1 { long_runs(marbles) } else { Vec::new() } }
    }
    "The outermost run explodes and is rewritten like any other, though no different marble follows it." {
        "last-run-never-explodes": "Explodes a run only on meeting a different marble, and so misses the last run."
            { exploding: long_runs_but_the_last }
        "last-run-not-rewritten": "Writes a run's pair only on meeting a different marble, and so loses the last run."
            { rewrite: |game| pairs(runs(&game.marbles).split_last().map_or(&[], |(_, others)| others)) }
    }
    "Empty cells are no run, so a board without marbles stays empty." {
        "empty-cells-are-a-run": "Rewrites the empty cells too, which adds a marble for their number."
            { rewrite: rewrite_with_empty_cells }
    }
    "A run becomes two marbles: first its length, then its value." {
        "value-before-length": "Writes a run's value first and its length second."
            { rewrite: |game| runs(&game.marbles).iter().flat_map(|run| [run.value, run.places.len()]).collect() }
    }
    "The rewrite can make nearly twice as many marbles as there are cells. Those beyond cell N² - 1 are gone for good." {
        "overflow-kept": "Keeps the marbles that do not fit, so they slide in and explode later."
            { cut: keep_all }
        "rewrite-overruns-buffer": "Writes the new marbles into an array of N² cells without checking its end."
            { cut: crash_on_overflow }
    }
}

fn long_runs_but_the_last(marbles: &[usize], _pass: usize) -> Vec<Run> {
    long_runs(marbles).into_iter().filter(|run| run.places.end < marbles.len()).collect()
}

/// The pair of the empty cells ends in 0, which is no marble.
fn rewrite_with_empty_cells(game: &Game) -> Vec<usize> {
    let mut marbles = (RULES.rewrite)(game);
    marbles.push(game.capacity() - game.marbles.len());
    marbles
}

/// The list grows exponentially. Far beyond the largest board, take that as running out of time.
fn keep_all(game: &mut Game) {
    if game.marbles.len() > 100_000 {
        give_up(Outcome::Endless);
    }
}

fn crash_on_overflow(game: &mut Game) {
    if game.marbles.len() > game.capacity() {
        give_up(Outcome::Crash(say!("an index past the end of the array")));
    }
}
