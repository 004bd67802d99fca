//! The hooks that 21609's rules call.

use super::frames::{self, Progress};
use super::{Blocks, Group, facts};
use crate::ranking::Ranking;
use crate::{Interest, Trace};

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
    progress: Progress,
    /// The board as the last hook saw it, if anybody listens.
    previous: Option<Blocks>,
    /// What gravity did since the last choice. Only a further round can show it.
    falls: facts::Falls,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, blocks: &Blocks) -> Self {
        trace.step(Interest::Notable, || frames::start(blocks));
        trace.moment("start", || frames::layers(Progress::default(), blocks));
        Self { trace, progress: Progress::default(), previous: None, falls: Default::default() }
    }

    pub(super) fn chose(
        &mut self,
        blocks: &Blocks,
        ranking: &Ranking<Group>,
        groups: &[Group],
        best: &Group,
        score: usize,
    ) {
        self.progress = Progress { round: self.progress.round + 1, score };
        if self.trace.is_watching() {
            facts::choice(self.trace, blocks, groups, best);
            std::mem::take(&mut self.falls).report(self.trace);
        }
        let draw = || frames::choice(self.progress, blocks, ranking, groups, best);
        self.trace.step(Interest::Notable, draw);
        self.trace.moment("choice", || frames::group(blocks, best));
    }

    pub(super) fn removed(&mut self, blocks: &Blocks) {
        self.remember(blocks);
        self.moment("removal", blocks);
    }

    pub(super) fn fell(&mut self, blocks: &Blocks) {
        self.settled(blocks, false);
        self.moment("gravity", blocks);
    }

    pub(super) fn turned(&mut self, blocks: &Blocks) {
        let Some(before) = self.remember(blocks) else { return };
        self.trace.step(Interest::Routine, || frames::turn(self.progress, &before, blocks));
        self.moment("turn", blocks);
    }

    pub(super) fn fell_again(&mut self, blocks: &Blocks) {
        self.settled(blocks, true);
        self.moment("gravity again", blocks);
    }

    pub(super) fn end(self, blocks: &Blocks) {
        if self.trace.is_watching() {
            facts::end(self.trace, blocks, self.progress.round, self.progress.score);
        }
        self.trace.step(Interest::Notable, || frames::end(self.progress, blocks));
    }

    fn moment(&mut self, kind: &'static str, blocks: &Blocks) {
        self.trace.moment(kind, || frames::layers(self.progress, blocks));
    }

    /// Keeps `blocks` for the next hook, and returns the board before it.
    fn remember(&mut self, blocks: &Blocks) -> Option<Blocks> {
        if self.trace.is_on() { self.previous.replace(blocks.clone()) } else { None }
    }

    fn settled(&mut self, after: &Blocks, turned: bool) {
        let Some(before) = self.remember(after) else { return };
        if self.trace.is_watching() {
            self.falls.add(&before, after, turned);
        }
        self.trace
            .step(Interest::Routine, || frames::gravity(self.progress, &before, after, turned));
    }
}
