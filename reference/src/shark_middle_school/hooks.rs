//! The hooks that 21609's rules call. Facts and frames both compare a board with the one before.

use super::{Blocks, Game, Group, Rules, facts, frames};
use crate::Trace;
use crate::step::Step;

pub(super) struct Hooks<'a> {
    trace: &'a mut Trace,
    /// The board as the last hook saw it, if the trace is on.
    previous: Option<Blocks>,
    /// What gravity did since the last choice. Only a further round can show it.
    falls: facts::Falls,
}

impl<'a> Hooks<'a> {
    pub(super) fn begin(trace: &'a mut Trace, game: &Game) -> Self {
        trace.report(game, || frames::start(&game.blocks));
        Self { trace, previous: None, falls: Default::default() }
    }

    pub(super) fn chose(&mut self, rules: &Rules, game: &Game, groups: &[Group], best: &Group) {
        self.trace.collect_facts(|trace| facts::choice(trace, &game.blocks, groups, best));
        self.trace.collect_facts(|trace| std::mem::take(&mut self.falls).report(trace));
        self.trace.report(game, || frames::choice(game, &rules.ranking, groups, best));
    }

    pub(super) fn removed(&mut self, game: &Game) {
        self.remember(game);
        self.trace.report(game, || Step::unseen("removal"));
    }

    pub(super) fn fell(&mut self, game: &Game) {
        self.settled(game, false);
    }

    pub(super) fn turned(&mut self, game: &Game) {
        let Some(before) = self.remember(game) else { return };
        self.trace.report(game, || frames::turn(game.round, &before, &game.blocks));
    }

    pub(super) fn fell_again(&mut self, game: &Game) {
        self.settled(game, true);
    }

    pub(super) fn end(self, game: &Game) {
        self.trace.collect_facts(|trace| facts::end(trace, &game.blocks, game.round, game.score));
        self.trace.report(game, || frames::end(game));
    }

    /// Keeps the board for the next hook, and returns the one before it.
    fn remember(&mut self, game: &Game) -> Option<Blocks> {
        if self.trace.is_on() { self.previous.replace(game.blocks.clone()) } else { None }
    }

    fn settled(&mut self, game: &Game, turned: bool) {
        let Some(before) = self.remember(game) else { return };
        self.trace.collect_facts(|_| self.falls.add(&before, &game.blocks, turned));
        self.trace.report(game, || frames::gravity(game.round, &before, &game.blocks, turned));
    }
}
