//! The optimized solver: the marbles are a string of bytes, searched only where it has been cut.
//!
//! No spell starts with a run of four. The input has none, and any four marbles in a row of a
//! rewritten string include the values of two neighbouring runs, which differ. So whatever explodes
//! lies across a seam where a gap has just closed, and there are at most 24 of those.

use std::mem::swap;
use std::ops::Range;

use super::{Blizzard, EXPLOSIVE, Spell, capacity, targets};

#[derive(Clone)]
pub(super) struct Chain {
    pub marbles: Vec<u8>,
    pub score: usize,
    capacity: usize,
    /// The stretches to remove next, in order.
    gaps: Vec<Range<usize>>,
    /// The place of the first marble after each gap that was closed last.
    seams: Vec<usize>,
    /// Where the rewrite is built.
    spare: Vec<u8>,
}

impl Chain {
    /// The game after its first `spells` spells.
    pub(super) fn after(case: &Blizzard, spells: usize) -> Self {
        let capacity = capacity(case.side);
        let mut chain = Self {
            marbles: Vec::with_capacity(2 * capacity),
            score: 0,
            capacity,
            gaps: Vec::with_capacity(case.side),
            seams: Vec::with_capacity(case.side),
            spare: Vec::with_capacity(2 * capacity),
        };
        chain.marbles.extend(&case.marbles);
        case.spells[..spells].iter().for_each(|&spell| chain.cast(spell));
        chain
    }

    pub(super) fn cast(&mut self, spell: Spell) {
        let hits = targets(spell).take_while(|&place| place < self.marbles.len());
        self.gaps.extend(hits.map(|place| place..place + 1));
        while !self.gaps.is_empty() {
            self.close_gaps();
            self.explode_at_seams();
        }
        self.rewrite();
    }

    /// Moves each stretch between two gaps once.
    fn close_gaps(&mut self) {
        let mut kept = self.gaps[0].start;
        let stops = self.gaps[1..].iter().map(|gap| gap.start).chain([self.marbles.len()]);
        for (gap, stop) in self.gaps.iter().zip(stops) {
            self.seams.push(kept);
            self.marbles.copy_within(gap.end..stop, kept);
            kept += stop - gap.end;
        }
        self.marbles.truncate(kept);
        self.gaps.clear();
    }

    fn explode_at_seams(&mut self) {
        for seam in self.seams.drain(..) {
            let (before, after) = self.marbles.split_at(seam);
            let Some(&value) = after.first() else { break };
            let alike = |&&marble: &&u8| marble == value;
            let start = seam - before.iter().rev().take_while(alike).count();
            let run = start..seam + after.iter().take_while(alike).count();
            // One run may lie across several seams.
            if run.len() >= EXPLOSIVE && self.gaps.last() != Some(&run) {
                self.score += run.len() * usize::from(value);
                self.gaps.push(run);
            }
        }
    }

    /// Without a branch on the marbles, which no processor could predict: each one writes the pair
    /// for its run so far, and the next overwrites that unless it starts a new run.
    fn rewrite(&mut self) {
        self.spare.resize(self.capacity + 2, 0);
        let (pairs, _) = self.spare.as_chunks_mut::<2>();
        let (mut runs, mut length, mut previous) = (0, 0, 0);
        for &marble in &self.marbles {
            let goes_on = marble == previous;
            length = 1 + length * u8::from(goes_on);
            runs += usize::from(!goes_on);
            let Some(pair) = pairs.get_mut(runs - 1) else { break };
            (*pair, previous) = ([length, marble], marble);
        }
        self.spare.truncate(self.capacity.min(2 * runs));
        swap(&mut self.marbles, &mut self.spare);
    }
}
