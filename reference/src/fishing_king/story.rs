//! The hooks that 17143's rules call.

use super::facts::{self, Lives};
use super::{Sea, Shark, frames};
use crate::{Interest, Trace};

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
    lives: Lives,
    /// How many sharks set out on the last swim.
    swimmers: usize,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, sea: &Sea) -> Self {
        trace.step(Interest::Notable, || frames::start(sea));
        trace.moment("start", || frames::layers(sea));
        let lives = if trace.is_watching() { facts::start(trace, sea) } else { Lives::default() };
        Self { trace, lives, swimmers: 0 }
    }

    pub(super) fn caught(&mut self, sea: &Sea, column: &[Shark], caught: &[Shark]) {
        if self.trace.is_watching() {
            caught.iter().for_each(|prize| self.lives.catch(self.trace, sea, column, prize));
        }
        let interest = if caught.is_empty() { Interest::Routine } else { Interest::Notable };
        self.trace.step(interest, || frames::catch(sea, column, caught));
        self.trace.moment("catch", || frames::layers(sea));
    }

    pub(super) fn set_out(&mut self, sea: &Sea) {
        self.swimmers = sea.sharks.len();
        if self.trace.is_watching() {
            self.lives.swim(sea);
        }
    }

    pub(super) fn ate(&mut self, sea: &Sea, arrivals: &[Shark]) {
        if self.trace.is_watching() {
            self.lives.meet(arrivals);
        }
        let has_loss = sea.sharks.len() < self.swimmers;
        let interest = if has_loss { Interest::Notable } else { Interest::Routine };
        self.trace.step(interest, || frames::swim(sea, self.swimmers, arrivals));
        self.trace.moment("swim", || frames::layers(sea));
    }

    pub(super) fn end(self, sea: &Sea) {
        self.trace.step(Interest::Notable, || frames::end(sea));
    }
}
