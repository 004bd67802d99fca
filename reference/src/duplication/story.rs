//! The hooks that 23290's rules call.

use super::{Count, Pose, Route, Sea, facts, frames, total};
use crate::grid::Pos;
use crate::ranking::Ranking;
use crate::{Interest, Trace};

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
    rounds: usize,
    /// The fish that the last filmed step left.
    fish: Count,
    /// The cells that smelled after the last filmed hunt.
    smelly: Vec<Pos>,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, sea: &Sea, rounds: usize) -> Self {
        trace.step(Interest::Notable, || frames::start(sea, rounds));
        trace.moment("start", || frames::layers(sea, 1));
        Self { trace, rounds, fish: total(&sea.fish), smelly: Vec::new() }
    }

    pub(super) fn swam(&mut self, sea: &Sea, moves: &[(Pose, Pose)]) {
        if self.trace.is_watching() {
            facts::swim(self.trace, sea, moves);
        }
        self.trace.step(Interest::Routine, || frames::swim(sea, moves));
        self.trace.moment("swim", || frames::layers(sea, 0));
    }

    pub(super) fn chose(&mut self, sea: &Sea, routes: &[Route], best: Option<&Route>) {
        let Some(best) = best.filter(|_| self.trace.is_watching()) else { return };
        facts::catch(self.trace, sea, best);
        // Where the shark goes and what smells it leaves can only show in a later round.
        if sea.round < self.rounds {
            facts::route(self.trace, sea, routes, best);
        }
    }

    pub(super) fn hunted(
        &mut self,
        sea: &Sea,
        ranking: &Ranking<Route>,
        routes: &[Route],
        best: Option<&Route>,
    ) {
        if !self.trace.is_filming() {
            return;
        }
        let caught = self.fish - total(&sea.fish);
        self.fish -= caught;
        self.smelly = sea.smells.positions().filter(|&at| sea.smells[at].is_some()).collect();
        let interest = if caught > 0 { Interest::Notable } else { Interest::Routine };
        self.trace.step(interest, || frames::hunt(sea, ranking, routes, best, caught));
        self.trace.moment("hunt", || frames::layers(sea, 0));
    }

    pub(super) fn copied(&mut self, sea: &Sea) {
        if !self.trace.is_filming() {
            return;
        }
        let copies = total(&sea.fish) - self.fish;
        self.fish += copies;
        self.trace.step(Interest::Routine, || frames::copies(sea, &self.smelly, copies));
        self.trace.moment("copy", || frames::layers(sea, 1));
    }

    pub(super) fn end(self, sea: &Sea) {
        if self.trace.is_watching() {
            facts::end(self.trace, sea);
        }
        self.trace.step(Interest::Notable, || frames::end(sea));
    }
}
