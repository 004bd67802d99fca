//! The hooks that 20058's rules call.

use super::{Ice, Melt, Rules, facts, frames};
use crate::grid::Pos;
use crate::{Interest, Trace};

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
    spells: usize,
    /// The spell in progress, counted from 1.
    spell: usize,
    level: usize,
    /// The spells that melted something.
    thaws: usize,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, ice: &Ice, spells: usize) -> Self {
        trace.step(Interest::Notable, || frames::start(ice, spells));
        trace.moment("start", || frames::layers(ice));
        Self { trace, spells, spell: 0, level: 0, thaws: 0 }
    }

    pub(super) fn turned(&mut self, rules: &Rules, before: &Ice, after: &Ice, level: usize) {
        self.spell += 1;
        self.level = level;
        if self.trace.is_watching() {
            facts::turn(self.trace, before, after, level, self.spell == self.spells);
        }
        self.trace.step(Interest::Routine, || frames::turn(rules, self.spell, level, after));
        self.trace.moment("turn", || frames::layers(after));
    }

    pub(super) fn melted(&mut self, ice: &Ice, melts: &[Melt]) {
        self.thaws += usize::from(!melts.is_empty());
        if self.trace.is_watching() {
            facts::melt(self.trace, ice, melts, self.spell, self.level);
        }
        let runs_out = melts.iter().any(|it| ice[it.at] == 0);
        let interest = if runs_out { Interest::Notable } else { Interest::Routine };
        self.trace.step(interest, || frames::melt(self.spell, ice, melts));
        self.trace.moment("melt", || frames::layers(ice));
    }

    pub(super) fn end(self, ice: &Ice, chunks: &[Vec<Pos>], largest: &[Pos], size: usize) {
        if self.trace.is_watching() {
            facts::end(self.trace, ice, chunks, size, self.thaws);
        }
        self.trace.step(Interest::Notable, || frames::end(ice, chunks.len(), largest, size));
        self.trace.moment("end", || frames::answers(ice, size));
    }
}
