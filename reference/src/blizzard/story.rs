//! The hooks that 21611's rules call.

use super::facts::{self, Pending};
use super::{Game, Run, Spell, frames};
use crate::{Interest, Trace};

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
    /// The spell in progress, counted from 1.
    spell: usize,
    pending: Pending,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, game: &Game, spells: usize) -> Self {
        trace.step(Interest::Notable, || frames::start(game, spells));
        trace.moment("start", || frames::layers(game, &[]));
        Self { trace, spell: 0, pending: Pending::default() }
    }

    pub(super) fn aimed(&mut self, game: &Game, spell: Spell, hit: &[usize]) {
        self.spell += 1;
        if self.trace.is_watching() {
            facts::aim(self.trace, &mut self.pending, game, spell, hit);
        }
        self.trace.step(Interest::Routine, || frames::aim(self.spell, game, spell, hit));
        self.trace.moment("destroy", || frames::layers(game, hit));
        self.trace.moment("close", || frames::closed(game, hit));
    }

    pub(super) fn exploding(&mut self, game: &Game, runs: &[Run], pass: usize) {
        if self.trace.is_watching() {
            facts::explosion(self.trace, &mut self.pending, game, runs, (self.spell, pass));
        }
        self.trace.step(Interest::Notable, || frames::explosion(self.spell, pass, game, runs));
    }

    pub(super) fn settled(&mut self, game: &Game) {
        self.trace.step(Interest::Routine, || frames::settled(self.spell, game));
        self.trace.moment("explode", || frames::layers(game, &[]));
    }

    pub(super) fn rewrote(&mut self, game: &Game, written: usize) {
        if self.trace.is_watching() {
            facts::rewrite(self.trace, &mut self.pending, game, written);
        }
        self.trace.step(Interest::Routine, || frames::rewrite(self.spell, game, written));
        self.trace.moment("rewrite", || frames::layers(game, &[]));
    }

    pub(super) fn end(self, game: &Game) {
        self.trace.step(Interest::Notable, || frames::end(game));
    }
}
