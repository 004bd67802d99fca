//! Whether the lessons prove what a variable means, and where a step ends.
//!
//! A guess is good enough for ranking lines. A sentence of the report needs *precedents*: steps like
//! the one in question, at which the same variable was right when it was read in the same way.

use std::collections::{BTreeMap, HashSet};

use banrye_reference::state::Slot;

use super::encoding::Encoding;
use super::knowledge::Knowledge;
use super::lens::{Measure, Placing};
use super::lesson::{Beat, Lesson};
use super::lookouts::View;
use super::parting::{Departure, Parting};
use super::track::{Check, Track};
use super::trust::{BEYOND_CHANCE, Tell};

/// The different values that count as proof. It is as many as a lookout is learnt from.
const PRECEDENTS: usize = 3;
/// The third round of a game stands for all later ones, which few lessons have.
const LATE_ROUND: usize = 2;

impl<'a> Knowledge<'a> {
    /// Whether `view` shows the layer of `track`, and no mere likeness of it.
    pub fn is_proven(&self, track: &Track<'a>, view: View) -> bool {
        let has = |is_like: &dyn Fn(&Check<'_>) -> bool| {
            self.agreements(track, view).any(|(_, check)| is_like(check))
        };
        // In the first round alone, a time of expiry looks just like a time that is left.
        let outlasts_a_round = has(&|it| it.beat.moment == 0 && !track.is_figure)
            || has(&|it| it.is_hit() && (it.beat.nth > 0 || self.is_last(it.beat)));
        // Where no cell has to be empty, a board of one number fits wherever the pieces are.
        let hits = self.agreements(track, view).filter(|it| it.1.beat.moment > 0);
        let slots: HashSet<&Slot> = hits.flat_map(|it| &it.1.beat.layer.slots).collect();
        let numbers = slots.iter().filter(|it| matches!(it, Slot::Number(_))).count();
        let is_varied = slots.contains(&Slot::Empty) || numbers >= PRECEDENTS;
        outlasts_a_round
            && is_varied
            && self.has_precedents(track, view, |_, it| it.beat.moment > 0)
            && (!track.is_figure || self.is_proven_figure(track, view))
    }

    /// Any small number follows a figure for a while, and any loop's counter looks like the time.
    fn is_proven_figure(&self, track: &Track<'a>, view: View) -> bool {
        let counts = |number: usize, check: &Check<'_>| {
            check.beat.moment > 0 && track.difference(number).is_none()
        };
        let hits = self.agreements(track, view).filter(|&(n, it)| it.is_hit() && counts(n, it));
        // A program may come by once more, to find that there is nothing to do, or leave early.
        let is_off_beat = |number: usize| {
            let lesson = &self.lessons[number];
            let mut lookouts = track.lookouts.iter().filter(|it| it.view == view);
            lookouts.any(|it| {
                let visits = lesson.recording.visits[it.site].len();
                self.repeats(it.kind)
                    && lesson.recording.is_whole
                    && visits.abs_diff(lesson.count(it.kind) + it.lag) > 1
            })
        };
        // A count of the rounds that is one too low has not counted this one, and may never.
        let is_behind = view.encoding != Encoding::SAME
            && self
                .agreements(track, view)
                .filter(|it| it.1.beat.moment > 0)
                .all(|(_, it)| it.beat.layer.slots == [Slot::Number(it.beat.nth as i64 + 1)]);
        // A field of a record has no name by which to show it.
        let is_plain_number = |(number, check): (usize, &Check<'_>)| {
            let value = self.lessons[number].recording.value_at(view.variable, check.time);
            value.is_some_and(|it| it.depth() == 0)
        };
        Tell::of(self.lessons, |it| track.difference(it).is_some() || is_off_beat(it)).is_clean()
            && !is_behind
            && hits.count() >= BEYOND_CHANCE
            && self.has_precedents(track, view, counts)
            && self.agreements(track, view).all(is_plain_number)
    }

    /// Whether the lessons bear out a parting on the counterexample.
    pub fn bears_out(&self, parting: &Parting<'a>, is_search: bool) -> bool {
        let Parting { departure, view, beat, .. } = *parting;
        let track = self.track(view.layer);
        let record = Tell::of(self.lessons, |it| track.difference(it).is_some());
        if !self.is_proven(track, view) {
            return false;
        }
        match departure {
            Departure::Differs if track.lookout(beat.kind).is_none() => {
                !is_search
                    && !self.may_keep_dead_pieces(parting)
                    && self.is_hemmed_in(track, view, beat)
            }
            Departure::Differs => {
                let may_keep_dead = self.may_keep_dead_pieces(parting);
                let is_like = |number: usize, it: &Check<'_>| {
                    it.beat.kind == beat.kind
                        && it.beat.nth >= beat.nth.min(LATE_ROUND)
                        && (!may_keep_dead || loses_pieces(&self.lessons[number], it.beat))
                };
                // A wrong board stays wrong. One that is merely out of date does not.
                let mut later = track.checks[0].iter().filter(|it| it.beat.moment > beat.moment);
                let recovers = later.find(|it| it.beat.is_telling).is_some_and(|it| it.agrees);
                self.has_precedents(track, view, is_like)
                    && (record.is_clean() || !recovers)
                    && (!is_search || self.is_on_known_branch(track, beat))
            }
            // A counter may be raised before its step or after it.
            Departure::Stops => !is_search && !track.is_figure,
            Departure::GoesOn => {
                !is_search && (!track.is_figure || view.encoding == Encoding::SAME)
            }
        }
    }

    /// The number that `view` usually has in an empty cell.
    pub fn blank(&self, track: &Track<'a>, view: View) -> Option<i64> {
        let mut counts: BTreeMap<i64, usize> = BTreeMap::new();
        for (number, check) in self.agreements(track, view) {
            let value = self.lessons[number].recording.value_at(view.variable, check.time)?;
            let cells = view.lens.read(&value, check.beat.layer).into_iter();
            for ((total, pieces), slot) in cells.zip(&check.beat.layer.slots) {
                *counts.entry(total).or_default() +=
                    usize::from(pieces > 0 && *slot == Slot::Empty);
            }
        }
        counts.into_iter().filter(|it| it.1 > 0).max_by_key(|it| it.1).map(|it| it.0)
    }

    fn has_precedents(
        &self,
        track: &Track<'a>,
        view: View,
        is_like: impl Fn(usize, &Check<'_>) -> bool,
    ) -> bool {
        let alike = self.agreements(track, view).filter(|&(n, it)| it.is_hit() && is_like(n, it));
        alike.map(|(_, it)| it.beat.identity).collect::<HashSet<_>>().len() >= PRECEDENTS
    }

    /// Each with the number of its lesson.
    fn agreements<'t>(
        &self,
        track: &'t Track<'a>,
        view: View,
    ) -> impl Iterator<Item = (usize, &'t Check<'a>)> {
        let of_lesson = move |number| track.agreements(number).iter().map(move |it| (number, it));
        (0..self.lessons.len()).flat_map(of_lesson).filter(move |it| it.1.lookout.view == view)
    }

    /// Whether it is of a step that comes once, after the start.
    fn is_last(&self, beat: &Beat<'_>) -> bool {
        beat.moment > 0 && !self.repeats(beat.kind)
    }

    /// Whether the difference may be only a piece that is gone, and that a flag says so of.
    fn may_keep_dead_pieces(&self, &Parting { view, beat, time, .. }: &Parting<'_>) -> bool {
        let lesson = &self.lessons[0];
        let adds_up = !matches!(
            (view.lens.placing, view.lens.measure),
            (Placing::Indices { .. }, Measure::Field(_))
        );
        let has_more = |slots: Vec<Slot>| filled(&slots) > filled(&beat.layer.slots);
        loses_pieces(lesson, beat)
            && (adds_up || view.look(lesson, beat, time).is_none_or(has_more))
    }

    /// A step that is never right has no lookout. It is surely the wrong one only if `view` is
    /// right just before it, and has a lookout just after it: two steps may be made in one.
    fn is_hemmed_in(&self, track: &Track<'a>, view: View, beat: &Beat<'_>) -> bool {
        let before = self.lessons[0].beats(track.layer).iter().rfind(|it| it.moment < beat.moment);
        let last = track.agreements(0).iter().rfind(|it| it.beat.moment < beat.moment);
        let mut pairs = self.lessons.iter().flat_map(|it| it.beats(track.layer).windows(2));
        let next =
            pairs.find(|it| it[0].kind == beat.kind).and_then(|it| track.lookout(it[1].kind));
        last.is_some_and(|it| {
            it.lookout.view == view && before.is_some_and(|before| before.moment == it.beat.moment)
        }) && next.is_some_and(|it| it.view == view)
    }

    /// Counting visits does not tell which branch a search is on. Each round opens with a choice,
    /// and only the board that it leaves shows that the program has made the same one.
    fn is_on_known_branch(&self, track: &Track<'a>, beat: &Beat<'_>) -> bool {
        let mut kinds = self.lessons[0].moments.iter().map(|it| it.kind);
        let choice = kinds.find(|it| self.repeats(it));
        let follows_choice = track.agreements(0).last().is_some_and(|it| {
            it.beat.moment + 1 == beat.moment && Some(it.beat.kind) == choice && it.is_hit()
        });
        self.repeats(beat.kind) && (beat.nth == 0 || (follows_choice && !track.is_figure))
    }
}

/// Whether its layer fills fewer cells than it did a beat before.
fn loses_pieces(lesson: &Lesson<'_>, beat: &Beat<'_>) -> bool {
    let before = lesson.beats(beat.layer.name).iter().rfind(|it| it.moment < beat.moment);
    before.is_some_and(|it| filled(&beat.layer.slots) < filled(&it.layer.slots))
}

fn filled(slots: &[Slot]) -> usize {
    slots.iter().filter(|it| matches!(it, Slot::Number(_))).count()
}
