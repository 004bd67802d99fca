//! Finds the first point at which a program's game leaves the right one.

use std::ops::RangeInclusive;

use super::knowledge::Knowledge;
use super::lesson::{Beat, Lesson};
use super::lookouts::View;
use super::recording::Time;
use super::syllabus::STEPS;
use super::track::{Check, Track};
use super::trust::OFTEN;

/// A step that has no lookout is held to be wrong only if it is missed in this many lessons.
const ALWAYS_MISSED: usize = 4;

#[derive(Clone)]
pub(super) struct Parting<'a> {
    pub departure: Departure,
    pub view: View,
    pub is_figure: bool,
    /// The beat that is wrong or missing. If the program goes on, it is the game's last.
    pub beat: &'a Beat<'a>,
    /// When the program's board was seen.
    pub time: Time,
    /// From just after the layer was last right, until it is wrong.
    pub span: RangeInclusive<Time>,
}

/// How a program leaves the right game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Departure {
    Differs,
    /// It ends while the right game has another step.
    Stops,
    /// It makes another step after the right game has ended.
    GoesOn,
}

impl<'a> Knowledge<'a> {
    pub fn parting(&self, number: usize) -> Option<Parting<'a>> {
        let lesson = Some(&self.lessons[number]).filter(|it| !it.is_sound)?;
        let accusers = || self.tracks.iter().filter(|track| track.may_accuse);
        let differences = accusers().filter_map(|it| {
            self.step_never_made(it, number).or_else(|| self.difference(it, number))
        });
        let stops = accusers().filter_map(|track| self.early_stop(track, number));
        let order = |it: &Parting<'_>| order(lesson, it);
        let first = differences.min_by_key(order);
        let stop = stops
            .min_by_key(order)
            .filter(|stop| first.as_ref().is_none_or(|it| order(stop).0 < order(it).0));
        // A game longer than any lesson may end at a limit, which a right program may play past.
        let is_like_lessons = lesson.rounds() <= STEPS;
        let extra = self.extra_step(number).filter(|extra| {
            is_like_lessons && first.as_ref().is_none_or(|it| extra.time < it.time)
        });
        let late = || accusers().find_map(|it| self.late_change(it, number));
        stop.or(extra).or(first).or_else(|| late().filter(|_| is_like_lessons))
    }

    /// The counterexample's parting, and then each track's own first difference, in order.
    pub fn partings(&self) -> Vec<Parting<'a>> {
        let Some(first) = self.parting(0) else { return Vec::new() };
        let accusers = self.tracks.iter().filter(|track| track.may_accuse);
        let mut partings: Vec<_> = accusers.filter_map(|it| self.difference(it, 0)).collect();
        partings.sort_by_key(|it| order(&self.lessons[0], it));
        partings.insert(0, first);
        partings
    }

    fn difference(&self, track: &Track<'a>, number: usize) -> Option<Parting<'a>> {
        let recording = &self.lessons[number].recording;
        let Check { beat, lookout, time, .. } = *track.difference(number)?;
        // One variable may hold a row at some steps and a stack at others.
        let is_alike = |other: &&Track<'_>| {
            other.layer == track.layer
                || (!other.is_figure
                    && other.lookouts.iter().any(|it| {
                        it.view.variable == lookout.view.variable
                            && it.view.lens.placing != lookout.view.lens.placing
                    }))
        };
        let agreements = self.tracks.iter().filter(is_alike).flat_map(|it| it.agreements(number));
        let earlier = agreements.filter(|it| it.beat.moment < beat.moment);
        let since = earlier.map(|it| it.time + 1).filter(|&it| it <= time).max();
        // A part of the step that changed nothing in the lessons may still belong to it.
        let latest = recording.visits[lookout.last_site].get(beat.nth + lookout.lag).copied();
        let change = recording.changes(lookout.view.variable).rfind(|&it| Some(it) <= latest);
        let time = change.map_or(time, |it| it.max(time));
        let (view, is_figure, span) = (lookout.view, track.is_figure, since.unwrap_or(0)..=time);
        Some(Parting { departure: Departure::Differs, view, is_figure, beat, time, span })
    }

    /// No lookout is learnt for a step that is nearly always wrong. It shows as the point beyond
    /// which the board is hardly ever right again.
    fn step_never_made(&self, track: &Track<'a>, number: usize) -> Option<Parting<'a>> {
        let lesson = &self.lessons[number];
        let (last, beat) = track
            .unseen_step(number, lesson)
            .filter(|_| !track.is_figure && lesson.recording.is_whole)?;
        // Nothing for a lesson that has no such step.
        let gets_past = |number: usize| {
            let mut beats = self.lessons[number].beats(track.layer).iter();
            let first = beats.find(|it| it.kind == beat.kind && it.is_change)?;
            let counts =
                |it: &&Track<'_>| it.layer == track.layer || (track.hits() == 0 && !it.is_figure);
            Some(self.tracks.iter().filter(counts).any(|other| {
                let mut later =
                    other.checks[number].iter().filter(|it| it.beat.moment >= first.moment);
                later.find(|it| it.beat.is_telling).is_some_and(|it| it.agrees)
            }))
        };
        let (past, stuck): (Vec<bool>, Vec<bool>) =
            (0..self.lessons.len()).filter_map(gets_past).partition(|&it| it);
        // A board that is only ever right at the start may be a mere copy of the input.
        let needed = if track.hits() == 0 { 2.0 * OFTEN } else { OFTEN };
        if self.failing < needed
            || gets_past(number)?
            || stuck.len() < ALWAYS_MISSED.max(3 * past.len())
        {
            return None;
        }

        let (view, recording) = (last.lookout.view, &lesson.recording);
        let driver = self.driver?;
        let is_in_driver = |&time: &Time| {
            let site = recording.path[time];
            self.calm.contains(&site) && driver.holds(&self.probes.sites[site])
        };
        let has_changed = |&time: &Time| {
            view.look(lesson, last.beat, time).is_some_and(|it| it != last.beat.layer.slots)
        };
        // A step that belongs to the round of the last agreement cannot come in the next.
        let is_next_round =
            |&time: &Time| std::ptr::eq(&self.probes.sites[recording.path[time]], driver);
        let is_same_round =
            last.beat.moment > 0 && last.beat.nth == beat.nth && last.lookout.lag == 0;
        let mut times = (last.time + 1..recording.path.len()).filter(is_in_driver);
        let time = times.find(|it| has_changed(it) || (is_same_round && is_next_round(it)))?;
        // If the round has no further step, any later change in it is still part of this one.
        let is_last_of_round = !lesson
            .beats(track.layer)
            .iter()
            .any(|it| it.moment > beat.moment && it.nth == beat.nth && it.is_change);
        let end = (time..recording.path.len()).find(is_next_round).unwrap_or(Time::MAX);
        if is_last_of_round && recording.changes(view.variable).any(|it| time < it && it <= end) {
            return None;
        }
        let (departure, span) = (Departure::Differs, last.time + 1..=time);
        (view.look(lesson, beat, time)? != beat.layer.slots).then_some(Parting {
            departure,
            view,
            is_figure: false,
            beat,
            time,
            span,
        })
    }
}

/// A wrong choice shows in a figure first, but the board tells more.
fn order(lesson: &Lesson<'_>, parting: &Parting<'_>) -> (usize, bool, Time) {
    (lesson.moments[parting.beat.moment].step, parting.is_figure, parting.time)
}
