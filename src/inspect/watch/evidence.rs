//! Whether the lessons prove what a variable means, and where a step ends.
//!
//! A guess is good enough for ranking lines. A sentence of the report needs *precedents*: steps like
//! the one in question, at which the same variable was right when it was read in the same way.

use std::collections::{BTreeMap, HashSet};

use banrye_reference::state::Slot;

use super::encoding::Encoding;
use super::knowledge::Knowledge;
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
        // Any small number follows a figure for a while, but not through whole games.
        let counts = |number: usize, check: &Check<'_>| {
            check.beat.moment > 0 && (!track.is_figure || track.difference(number).is_none())
        };
        let is_beyond_chance = || {
            let hits = self.agreements(track, view).filter(|&(n, it)| it.is_hit() && counts(n, it));
            let mut lessons = self.lessons.iter().enumerate();
            hits.count() >= BEYOND_CHANCE
                && lessons.all(|(n, it)| !it.is_sound || track.difference(n).is_none())
        };
        // A field of a record has no name by which to show it.
        let is_plain_number = || {
            self.agreements(track, view).all(|(number, it)| {
                let value = self.lessons[number].recording.value_at(view.variable, it.time);
                value.is_some_and(|it| it.depth() == 0)
            })
        };
        outlasts_a_round
            && self.has_precedents(track, view, counts)
            && (!track.is_figure || (is_beyond_chance() && is_plain_number()))
    }

    /// Whether the lessons bear out a parting on the counterexample.
    pub fn bears_out(&self, parting: &Parting<'a>, is_search: bool) -> bool {
        let Parting { departure, view, beat, .. } = *parting;
        let (track, lesson) = (self.track(view.layer), &self.lessons[0]);
        let record = Tell::of(self.lessons, |it| track.difference(it).is_some());
        if !self.is_proven(track, view) || (track.is_figure && !record.is_clean()) {
            return false;
        }
        match departure {
            Departure::Differs if track.lookout(beat.kind).is_none() => {
                !is_search && !loses_pieces(lesson, beat) && self.is_hemmed_in(track, view, beat)
            }
            Departure::Differs => {
                let is_like = |number: usize, it: &Check<'_>| {
                    it.beat.kind == beat.kind
                        && it.beat.nth >= beat.nth.min(LATE_ROUND)
                        // A list may keep its dead pieces.
                        && (loses_pieces(&self.lessons[number], it.beat)
                            || !loses_pieces(lesson, beat))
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
    let filled =
        |it: &Beat<'_>| it.layer.slots.iter().filter(|it| matches!(it, Slot::Number(_))).count();
    let before = lesson.beats(beat.layer.name).iter().rfind(|it| it.moment < beat.moment);
    before.is_some_and(|it| filled(beat) < filled(it))
}
