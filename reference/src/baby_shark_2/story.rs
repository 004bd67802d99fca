//! The hooks that 17086's rules call.

use super::{Ring, Sea, facts, frames};
use crate::direction::Direction;
use crate::{Interest, Trace};

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, sea: &Sea, sharks: &Ring) -> Self {
        trace.reach(facts::Quantity::Sharks, sharks.cells.len());
        trace.step(Interest::Notable, || frames::start(sea, sharks));
        trace.moment("start", || frames::layers(sea));
        Self { trace }
    }

    pub(super) fn spread(&mut self, sea: &Sea, ring: &Ring, ways: &[Direction]) {
        self.trace.reach(facts::Quantity::Frontier, ring.cells.len());
        let interest = if ring.safety == 1 { Interest::Notable } else { Interest::Routine };
        self.trace.step(interest, || frames::ring(sea, ring, ways));
    }

    pub(super) fn end(self, sea: &Sea, safest: &Ring, answer: &str) {
        if self.trace.is_watching() {
            facts::end(self.trace, sea, safest);
        }
        self.trace.step(Interest::Notable, || frames::end(sea, safest, answer));
        if self.trace.is_recording() {
            frames::moments(self.trace, sea, safest);
        }
    }
}
