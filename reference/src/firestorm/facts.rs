//! The events and quantities of 20058, and how to spot them.

use super::{Ice, Melt, total};
use crate::Trace;
use crate::facts::facts;
use crate::grid::Pos;

facts! {
    events {
        SmallestBoard = "smallest-board": "Ice is left with N = 2.",
        WholeChunk = "chunk-of-4096": "One chunk covers the whole board with N = 6.",
        MostSpells = "spell-1000-melts": "Spell 1000 melts ice, and some is left.",
        NoIce = "no-ice": "There is no ice from the start.",
        AllMelted = "all-ice-melts": "There is ice, and all of it melts.",
        LevelZero = "level-0-melts": "A spell of level 0 melts ice.",
        WholeTurn = "whole-board-turns": "A spell of level N changes the board, and another spell follows.",
        LargeTurn = "large-squares-turn": "A spell of a level from 2 to N - 1 changes the board.",
        CornerMelts = "corner-melts": "A corner melts though both its neighbours have ice.",
        EdgeMelts = "edge-melts": "A cell on an edge melts with 2 icy neighbours.",
        InsideMelts = "inside-melts": "A cell away from the edges melts with 2 icy neighbours.",
        SavedByTiming = "melting-neighbour-counts": "A cell is safe only thanks to a neighbour that runs out in the same spell.",
        LoneCell = "largest-chunk-is-1": "Only lone cells are left.",
        LaterChunk = "later-chunk-wins": "The first chunk found, row by row, is not the largest.",
        HeavierChunk = "smaller-chunk-has-more-ice": "A smaller chunk holds more ice than the largest.",
    }
    quantities {
        Total = "ice-left": "Ice left, which is the first answer.",
        Chunk = "largest-chunk": "Cells in the largest chunk, which is the second answer.",
        Chunks = "chunks": "Chunks at the end.",
        Melts = "melts-in-one-spell": "Cells that melt in one spell.",
        Spells = "spells-that-melt": "Spells that melt ice.",
        Width = "square-side": "The side of the squares in a turn that changes the board.",
    }
    ambiguities {
        LoneCell: "The statement does not say whether a lone cell with ice is a chunk; banrye counts it as a chunk of 1, as accepted solutions do.",
    }
}

pub(super) fn turn(trace: &mut Trace, before: &Ice, after: &Ice, level: usize, is_last: bool) {
    if before != after {
        let width = 1 << level;
        trace.event(Event::WholeTurn, width == after.rows() && !is_last);
        trace.event(Event::LargeTurn, (4..after.rows()).contains(&width));
        trace.reach(Quantity::Width, width);
    }
}

/// `ice` is the board after the `melts`, which are in reading order. `thaws` counts the spells
/// that have melted something.
pub(super) fn melt(
    trace: &mut Trace,
    thaws: &mut usize,
    ice: &Ice,
    melts: &[Melt],
    spell: usize,
    level: usize,
) {
    *thaws += usize::from(!melts.is_empty());
    let has_melted = |at| melts.binary_search_by_key(&at, |it| it.at).is_ok();
    let is_exposed = |at| ice.neighbours(at).filter(|&next| ice[next] > 0).count() < 3;
    let was_saved = |at| ice[at] > 0 && is_exposed(at) && !has_melted(at);
    for &Melt { at, icy_neighbours } in melts {
        let event = match ice.neighbours(at).count() {
            2 => Event::CornerMelts,
            3 => Event::EdgeMelts,
            _ => Event::InsideMelts,
        };
        trace.event(event, icy_neighbours == 2);
        trace.event(Event::SavedByTiming, ice[at] == 0 && ice.neighbours(at).any(was_saved));
    }
    trace.event(Event::LevelZero, level == 0 && !melts.is_empty());
    trace.event(Event::MostSpells, spell == 1000 && !melts.is_empty());
    trace.reach(Quantity::Melts, melts.len());
}

pub(super) fn end(trace: &mut Trace, ice: &Ice, chunks: &[Vec<Pos>], size: usize, thaws: usize) {
    let Some(first) = chunks.first() else {
        // Two zeros hide how the ice went.
        trace.forget();
        trace.event(if thaws == 0 { Event::NoIce } else { Event::AllMelted }, true);
        return;
    };
    let heaviest =
        chunks.iter().max_by_key(|it| (it.iter().map(|&at| ice[at]).sum::<i32>(), it.len()));
    trace.event(Event::SmallestBoard, ice.rows() == 4);
    trace.event(Event::WholeChunk, size == 4096);
    trace.event(Event::LoneCell, size == 1);
    trace.event(Event::LaterChunk, first.len() < size);
    trace.event(Event::HeavierChunk, heaviest.is_some_and(|it| it.len() < size));
    trace.reach(Quantity::Total, total(ice));
    trace.reach(Quantity::Chunk, size);
    trace.reach(Quantity::Chunks, chunks.len());
    trace.reach(Quantity::Spells, thaws);
}
