//! The hooks that 23291's rules call.

use super::{Room, Stack, Transfer, facts, frames};
use crate::{Interest, Trace};

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
    /// Whether the latest stack came from the roll, and not from the folds.
    is_rolled: bool,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, room: &Room) -> Self {
        if trace.is_watching() {
            facts::start(trace, room);
        }
        trace.step(Interest::Notable, || frames::start(room));
        trace.moment("start", || frames::layers(room));
        Self { trace, is_rolled: false }
    }

    pub(super) fn fed(&mut self, room: &Room, fed: &[usize]) {
        if self.trace.is_watching() {
            facts::feed(self.trace, room, fed.len());
        }
        self.trace.step(interest(room, fed.len() > 1), || frames::feed(room, fed));
        self.trace.moment("feed", || frames::layers(room));
    }

    pub(super) fn rolled(&mut self, room: &Room, stack: &Stack) {
        self.is_rolled = true;
        self.trace.step(interest(room, false), || frames::roll(room, stack));
        self.trace.moment("roll", || frames::stacked(stack));
    }

    pub(super) fn folded(&mut self, room: &Room, stack: &Stack) {
        self.is_rolled = false;
        self.trace.step(interest(room, false), || frames::fold(room, stack));
        self.trace.moment("fold", || frames::stacked(stack));
    }

    pub(super) fn levelled(&mut self, room: &Room, stack: &Stack, transfers: &[Transfer]) {
        if self.trace.is_watching() {
            facts::level(self.trace, stack, transfers, self.is_rolled);
        }
        self.trace.step(interest(room, false), || frames::level(room, stack, transfers));
        let kind = if self.is_rolled { "level" } else { "level again" };
        self.trace.moment(kind, || frames::stacked(stack));
    }

    pub(super) fn flattened(&mut self, room: &Room, stack: &Stack) {
        self.trace.step(interest(room, !self.is_rolled), || frames::flatten(room, stack));
        let kind = if self.is_rolled { "flatten" } else { "flatten again" };
        self.trace.moment(kind, || frames::layers(room));
    }

    pub(super) fn tidied(&mut self, room: &Room) {
        if self.trace.is_watching() {
            facts::tidy(self.trace, room);
        }
        self.trace.moment("tidy", || frames::tidies(room));
    }

    pub(super) fn end(self, room: &Room) {
        if self.trace.is_watching() {
            facts::end(self.trace, room);
        }
        self.trace.step(Interest::Notable, || frames::end(room));
    }
}

/// The whole first tidy is notable, because it shows the shapes that all the others repeat.
fn interest(room: &Room, stands_out: bool) -> Interest {
    if stands_out || room.tidies == 1 { Interest::Notable } else { Interest::Routine }
}
