//! The hooks that 20056's rules call.

use super::frames::{self, Split};
use super::{Fireball, Sky, facts};
use crate::{Interest, Trace};

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
    courses: facts::Courses,
    /// This round's splits, if they are filmed.
    splits: Vec<Split>,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, sky: &Sky) -> Self {
        trace.event(facts::Event::NoFireball, sky.fireballs.is_empty());
        trace.step(Interest::Notable, || frames::start(sky));
        trace.moment("start", || frames::layers(sky));
        Self { trace, courses: facts::Courses::default(), splits: Vec::new() }
    }

    pub(super) fn flew(&mut self, sky: &Sky) {
        self.trace.reach(facts::Quantity::Fireballs, sky.fireballs.len());
        self.trace.step(Interest::Routine, || frames::flight(sky));
        self.trace.moment("flight", || frames::layers(sky));
    }

    pub(super) fn split(&mut self, sky: &Sky, crowd: &[Fireball], pieces: &[Fireball]) {
        if self.trace.is_watching() {
            facts::arrival(self.trace, sky, crowd);
            self.courses.split(self.trace, sky, crowd, pieces);
        }
        if self.trace.is_filming() {
            self.splits.push(Split { crowd: crowd.to_vec(), piece: pieces.first().copied() });
        }
    }

    pub(super) fn merged(&mut self, sky: &Sky) {
        if !self.splits.is_empty() {
            self.trace.step(Interest::Notable, || frames::splits(sky, &self.splits));
            self.splits.clear();
        }
        self.trace.moment("split", || frames::layers(sky));
    }

    pub(super) fn end(self, sky: &Sky) {
        if self.trace.is_watching() {
            facts::end(self.trace, sky, &self.courses);
        }
        self.trace.step(Interest::Notable, || frames::end(sky));
    }
}
