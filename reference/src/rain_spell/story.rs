//! The hooks that 21610's rules call.

use super::{Command, Field, facts, frames, total};
use crate::frame::Frame;
use crate::grid::Pos;
use crate::{Interest, Trace};

pub(super) struct Story<'a> {
    trace: &'a mut Trace,
    /// The command in progress, counted from 1.
    number: usize,
    /// The clouds that have rained so far.
    showers: usize,
    /// The water in all after the previous step of a film.
    water: i64,
}

impl<'a> Story<'a> {
    pub(super) fn begin(trace: &'a mut Trace, field: &Field, commands: usize) -> Self {
        let mut story = Self { trace, number: 0, showers: 0, water: 0 };
        story.step(field, true, |_| frames::start(field, commands));
        story.trace.moment("start", || frames::layers(field, &field.clouds));
        story
    }

    pub(super) fn rained(
        &mut self,
        field: &Field,
        command: Command,
        origins: &[Pos],
        landed: &[Pos],
    ) {
        self.number += 1;
        self.showers += landed.len();
        let number = self.number;
        if self.trace.is_watching() {
            facts::drift(self.trace, field.water.rows(), command, origins);
            facts::rain(self.trace, field, landed, number);
        }
        let draw = |before| frames::rain(number, field, command, origins, landed, before);
        self.step(field, landed.is_empty(), draw);
        self.trace.moment("rain", || frames::layers(field, landed));
    }

    pub(super) fn copied(&mut self, field: &Field, landed: &[Pos]) {
        let number = self.number;
        self.step(field, false, |before| frames::copy(number, field, landed, before));
        self.trace.moment("copy", || frames::layers(field, landed));
    }

    pub(super) fn formed(&mut self, field: &Field, origins: &[Pos], landed: &[Pos]) {
        if self.trace.is_watching() {
            facts::clouds(self.trace, field, origins, landed);
        }
        let number = self.number;
        self.step(field, field.clouds.len() != landed.len(), |_| frames::clouds(number, field));
        self.trace.moment("clouds", || frames::layers(field, &field.clouds));
    }

    pub(super) fn end(mut self, field: &Field) {
        if self.trace.is_watching() {
            facts::end(self.trace, field, self.showers);
        }
        self.step(field, true, |_| frames::end(field));
    }

    /// `draw` is given the water in all before this step.
    fn step(&mut self, field: &Field, is_notable: bool, draw: impl FnOnce(i64) -> Frame) {
        if self.trace.is_filming() {
            let before = std::mem::replace(&mut self.water, total(&field.water));
            let interest = if is_notable { Interest::Notable } else { Interest::Routine };
            self.trace.step(interest, || draw(before));
        }
    }
}
