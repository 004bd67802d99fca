//! The hooks that 21608's rules call.

use super::{Class, Seat, Student, facts, frames};
use crate::grid::{Grid, Pos};
use crate::ranking::Ranking;
use crate::state::Layer;
use crate::{Interest, Trace};

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, class: &Class) -> Self {
        trace.step(Interest::Notable, || frames::start(class));
        trace.moment("start", || frames::layers(class));
        Self { trace }
    }

    pub(super) fn sat(
        &mut self,
        class: &Class,
        student: Student,
        ranking: &Ranking<Seat>,
        seats: &[Seat],
        best: &Seat,
        place: Option<Pos>,
    ) {
        if self.trace.is_watching() {
            facts::choice(self.trace, class, student, seats, best);
        }
        let is_notable = best.liked >= 2 || best.liked + best.free == 0;
        let interest = if is_notable { Interest::Notable } else { Interest::Routine };
        self.trace.step(interest, || frames::choice(class, student, ranking, seats, best, place));
        self.trace.moment("seat", || frames::layers(class));
    }

    pub(super) fn end(self, class: &Class, scores: &Grid<usize>, total: usize) {
        if self.trace.is_watching() {
            facts::end(self.trace, class, scores, total);
        }
        self.trace.step(Interest::Notable, || frames::end(class, scores, total));
        self.trace.moment("end", || vec![Layer::figure("the total satisfaction", total)]);
    }
}
