//! The hooks that 20057's rules call.

use super::{Desert, Gust, Spot, Tornado, facts, frames};
use crate::direction::Direction;
use crate::{Interest, Trace};

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
    tornado: Tornado,
    steps: usize,
    /// The steps that found sand.
    gusts: usize,
    /// The loss after the previous step.
    lost: usize,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, desert: &Desert) -> Self {
        let tornado = Tornado { at: Spot::centre(desert.sand.rows()), heading: Direction::Left };
        trace.step(Interest::Notable, || frames::start(desert, tornado));
        trace.moment("start", || frames::layers(desert));
        Self { trace, tornado, steps: 0, gusts: 0, lost: 0 }
    }

    pub(super) fn blew(&mut self, desert: &Desert, tornado: Tornado, gust: &Gust) {
        let lost = desert.lost - self.lost;
        (self.tornado, self.lost) = (tornado, desert.lost);
        self.steps += 1;
        if self.trace.is_watching() && gust.sand > 0 {
            self.gusts += 1;
            facts::gust(self.trace, desert, tornado, gust, lost);
        }
        let interest = if lost > 0 { Interest::Notable } else { Interest::Routine };
        self.trace.step(interest, || frames::step(self.steps, desert, tornado, gust, lost));
        self.trace.moment("move", || frames::layers(desert));
    }

    pub(super) fn end(self, desert: &Desert) {
        if self.trace.is_watching() {
            facts::end(self.trace, desert, self.gusts);
        }
        self.trace.step(Interest::Notable, || frames::end(desert, self.tornado));
    }
}
