//! A second look at the counterexample, for the variables that the report is going to name.
//!
//! A recording notes a variable only where the source seems to change it. So it goes out of date
//! behind an alias, after a recursive call and in a busy loop. A close-up is a run of another copy,
//! which reads the variable by its name at the very place that is reported.

use banrye_reference::state::{Shape, Slot};

use super::FOR_LESSONS;
use super::encoding::Encoding;
use super::lesson::{Beat, Lesson};
use super::lookouts::View;
use super::recording::{Recording, Time};
use super::settings::Allowance;
use crate::engine::subject::{Ending, Limits};
use crate::instrument::probes::{INSTRUMENTATION, ProbeRole, Probes, Watchpoints};
use crate::instrument::syntax::Syntax;
use crate::runner::Solution;

/// No site is ever too busy. The room is twice that of the first look, since it reads more often.
const IN_FULL: Allowance = Allowance { room: 48 << 20, busy: i32::MAX as usize };

pub(super) struct CloseUp<'a> {
    probes: Probes,
    recording: Recording,
    lesson: &'a Lesson<'a>,
    /// For how long it takes the same path as the lesson's recording.
    length: Time,
}

/// A view, and the number that its variable has in an empty cell.
#[derive(Clone, Copy)]
pub(super) struct Decoder {
    pub view: View,
    pub blank: Option<i64>,
}

/// What a variable surely held at `time`, in the terms of `beat`.
#[derive(Clone)]
pub(super) struct Glimpse<'a> {
    pub beat: &'a Beat<'a>,
    pub view: View,
    pub time: Time,
    pub slots: Vec<Slot>,
}

impl Glimpse<'_> {
    pub fn is_right(&self) -> bool {
        self.slots == self.beat.layer.slots
    }
}

impl<'a> CloseUp<'a> {
    /// Nothing if the copy does not build, or does not behave as the program did.
    pub fn take(
        (solution, syntax): (&Solution, &Syntax<'_>),
        pins: &Watchpoints,
        lesson: &'a Lesson<'a>,
        limits: Limits,
    ) -> Option<Self> {
        let probes = Probes::watching(syntax, pins);
        let copy = solution.edited(probes.text.clone(), Some(INSTRUMENTATION), true).ok()?;
        let usual = (&lesson.game.case, &lesson.game.run);
        // An endless run would fill any room, and the user has waited for it once already.
        let is_endless = matches!(usual.1.ending, Ending::TimeLimit { .. });
        let allowance =
            if is_endless { Allowance { room: FOR_LESSONS.room, ..IN_FULL } } else { IN_FULL };
        let recording = Recording::make((&copy, &probes), usual, limits, allowance).ok()??;
        let steps = recording.path.iter().zip(&lesson.recording.path);
        let length = steps.take_while(|(own, other)| own == other).count();
        Some(Self { probes, recording, lesson, length })
    }

    /// The last time of a run that was followed to its end.
    pub fn end(&self) -> Option<Time> {
        let is_whole = self.recording.is_whole && self.length == self.recording.path.len();
        self.length.checked_sub(1).filter(|_| is_whole)
    }

    /// At `time`, or as shortly before as the variable has a name.
    pub fn read<'b>(
        &self,
        decoder: Decoder,
        beat: &'b Beat<'b>,
        time: Time,
    ) -> Option<Glimpse<'b>> {
        let Decoder { view, blank } = decoder;
        let sees = |&it: &Time| self.probes.sites[self.recording.path[it]].dumps(view.variable);
        let time = (0..=time).rev().take_while(|_| time < self.length).find(sees)?;
        let value = self.recording.exact_value_at(view.variable, time)?;
        let range = self.lesson.strands[view.layer].pieces;
        let is_figure = beat.layer.shape == Shape::Figure;
        let rights = beat.layer.slots.iter().copied().chain(std::iter::repeat(Slot::Empty));
        // A lookout takes any strange number for "empty". Here it is shown for what it is.
        let exact = |((total, pieces), right): ((i64, i64), Slot)| match (
            view.encoding.decode((total, pieces), right, range),
            view.encoding,
        ) {
            (Slot::Empty, _) if pieces == 0 => (!is_figure).then_some(Slot::Empty),
            (Slot::Empty, _) if blank == Some(total) => Some(Slot::Empty),
            (Slot::Empty, Encoding::Shift { by, .. }) => {
                Some(Slot::Number(total.wrapping_add(by * pieces)))
            }
            (Slot::Empty, Encoding::Table(_)) => None,
            (slot, _) => Some(slot),
        };
        let heaps = view.lens.read(&value, beat.layer).into_iter();
        let slots = heaps.zip(rights).map(exact).collect::<Option<_>>()?;
        Some(Glimpse { beat, view, time, slots }).filter(|it| it.is_right() || !value.may_be_cut())
    }

    /// Whether a variable that is pinned everywhere shows `beat` at any of these times.
    pub fn ever_shows(&self, decoder: Decoder, beat: &Beat<'_>, since: Time, until: Time) -> bool {
        let changes = self.recording.changes(decoder.view.variable);
        let mut times = changes.filter(|it| (since..=until).contains(it));
        times.any(|time| self.read(decoder, beat, time).is_some_and(|it| it.is_right()))
    }

    /// The site that last changed a wrong value of a variable that is pinned everywhere. Nothing
    /// unless the source shows the write too, since a condition before it may have made the change.
    pub fn writer(&self, decoder: Decoder, wrong: &Glimpse<'_>, since: Time) -> Option<usize> {
        let (right, variable) = (&wrong.beat.layer.slots, decoder.view.variable);
        let slots = 0..wrong.slots.len().max(right.len());
        let differing: Vec<usize> =
            slots.filter(|&it| wrong.slots.get(it) != right.get(it)).collect();
        let cells = |time: Time| {
            let slots = self.read(decoder, wrong.beat, time)?.slots;
            Some(differing.iter().map(|&it| slots.get(it).copied()).collect::<Vec<_>>())
        };
        let changes = self.recording.changes(variable);
        let time = changes
            .filter(|it| (since.max(1)..=wrong.time).contains(it))
            .rfind(|&it| cells(it - 1) != cells(it))?;
        let number = self.recording.path[time];
        let site = &self.probes.sites[number];
        let writes = site.effects.writes.contains(&variable)
            || (site.effects.passed.contains(&variable) && self.probes.own_call(site).is_none());
        (site.role == ProbeRole::Statement && writes).then_some(number)
    }
}
