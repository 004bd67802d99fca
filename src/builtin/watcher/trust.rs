//! Decides whether a difference means anything.
//!
//! A right program may keep stale cells or do two steps in one, and a variable may resemble a layer
//! by chance. So a lookout is believed only as far as the lessons bear it out.

use std::cmp::Reverse;

use banrye_reference::state::Slot;

use super::lesson::Lesson;
use super::lookouts::Lookout;
use super::recording::Time;
use super::track::Track;

/// Fewer right games than this say nothing about how right games go.
const FEW: usize = 3;
/// A variable that has followed so many steps is that layer, and no chance likeness of it.
const PROVEN: usize = 20;
/// Among thousands of views, some agree on fewer steps than this by chance.
pub(super) const BEYOND_CHANCE: usize = 8;
/// A program that is wrong this often may well have gone wrong in the games that it passes too.
pub(super) const OFTEN: f64 = 0.25;

/// The tracks that are worth following, boards first. `failing` is the share of the ordinary games
/// that the program gets wrong.
pub(super) fn tracks<'a>(
    lookouts: &[Lookout],
    lessons: &'a [Lesson<'a>],
    failing: f64,
) -> Vec<Track<'a>> {
    let is_solid = |lookout: &&Lookout| !is_chance(lookout, lessons);
    let lookouts = with_borrowed(lookouts.iter().filter(is_solid).copied().collect(), lessons);
    let layers = lookouts.chunk_by(|a, b| a.view.layer == b.view.layer);
    let mut tracks: Vec<Track<'a>> = layers.map(|it| Track::new(it.to_vec(), lessons)).collect();
    for track in &mut tracks {
        while let Some(kind) = misplaced(track, lessons) {
            track.dismiss(kind);
        }
    }
    // Nothing can be wrong yet at the start of a right game, but the way that it is read.
    let misreads = |track: &Track<'_>| {
        let tell =
            Tell::of(lessons, |it| track.difference(it).is_some_and(|it| it.beat.moment == 0));
        tell.of_right.0 > 0 && !tell.goes_with_failure()
    };
    tracks.retain(|track| !track.lookouts.is_empty() && !misreads(track));

    let main = main_layer(&tracks, lessons);
    let has_start =
        |track: &Track<'_>| !track.is_figure && track.lookout(lessons[0].moments[0].kind).is_some();
    let records: Vec<Tell> = tracks
        .iter()
        .map(|it| Tell::of(lessons, |lesson| it.difference(lesson).is_some()))
        .collect();
    let verdicts: Vec<bool> = (tracks.iter().zip(&records))
        .map(|(track, record)| {
            let is_main = main == Some(track.layer);
            let is_proven = track.hits() >= PROVEN && record.marks_wrong_games();
            let is_likely = is_main || has_start(track) || !record.is_nearly_always();
            record.is_clean()
                || record.goes_with_failure()
                || ((is_proven || (failing >= OFTEN && is_likely))
                    && !is_outlived(track, is_main, &tracks, lessons))
        })
        .collect();
    let judged = tracks.into_iter().zip(verdicts).zip(records);
    let kept = judged.filter(|((_, may_accuse), record)| *may_accuse || record.is_mostly_right());
    let mut tracks: Vec<_> =
        kept.map(|((track, may_accuse), _)| Track { may_accuse, ..track }).collect();
    tracks.sort_by_cached_key(|track| {
        (track.is_figure, main != Some(track.layer), Reverse(track.hits()))
    });
    tracks
}

/// For each lesson, whether the program had the right answer in hand, whatever it then printed.
pub(super) fn right_answers(lookouts: &[Lookout], lessons: &[Lesson<'_>]) -> Option<Vec<bool>> {
    let holds_answer = |lookout: &Lookout, lesson: &Lesson<'_>| {
        let Some(beat) = lesson.beats(lookout.view.layer).last() else { return false };
        lesson.is_answer(beat.layer)
            && lookout.view.look(lesson, beat, Time::MAX).is_some_and(|it| it == beat.layer.slots)
    };
    let figures = lookouts.iter().filter(|lookout| lookout.is_figure);
    let mut records =
        figures.map(|it| lessons.iter().map(|lesson| holds_answer(it, lesson)).collect());
    records.find(|record: &Vec<bool>| {
        10 * record.iter().filter(|it| **it).count() >= 9 * lessons.len()
    })
}

/// In how many of the right games and of the wrong ones something happens.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tell {
    of_right: (usize, usize),
    of_wrong: (usize, usize),
}

impl Tell {
    pub fn of(lessons: &[Lesson<'_>], happens: impl Fn(usize) -> bool) -> Self {
        let count = |is_sound: bool| {
            let such = (0..lessons.len()).filter(|&it| lessons[it].is_sound == is_sound);
            (such.clone().filter(|&it| happens(it)).count(), such.count())
        };
        Self { of_right: count(true), of_wrong: count(false) }
    }

    pub fn is_clean(self) -> bool {
        self.of_right.0 == 0 && self.has_right_games()
    }

    pub fn has_right_games(self) -> bool {
        self.of_right.1 >= FEW
    }

    fn is_nearly_always(self) -> bool {
        self.has_right_games() && share(self.of_right) > 0.7
    }

    fn is_mostly_right(self) -> bool {
        self.has_right_games() && share(self.of_right) < 0.5
    }

    fn marks_wrong_games(self) -> bool {
        self.of_wrong.0 >= FEW && share(self.of_wrong) >= 0.6
    }

    pub fn goes_with_failure(self) -> bool {
        let gap = share(self.of_wrong) - share(self.of_right);
        self.has_right_games() && self.marks_wrong_games() && gap >= 0.35
    }
}

fn share((part, all): (usize, usize)) -> f64 {
    part as f64 / all.max(1) as f64
}

/// A view that agrees a few times, and differs nearly everywhere else.
fn is_chance(lookout: &Lookout, lessons: &[Lesson<'_>]) -> bool {
    let track = Track::new(vec![*lookout], lessons);
    let tell = Tell::of(lessons, |lesson| track.difference(lesson).is_some());
    let differences = tell.of_right.0 + tell.of_wrong.0;
    lookout.hits < BEYOND_CHANCE
        && if tell.has_right_games() {
            share(tell.of_right) > 0.5
        } else {
            differences > 2 * lookout.hits
        }
}

/// A variable that holds several layers, such as a fish's number and its direction, has them all
/// at one site. So a layer that is hardly ever right after some step can borrow a lookout.
fn with_borrowed(mut lookouts: Vec<Lookout>, lessons: &[Lesson<'_>]) -> Vec<Lookout> {
    // Only a layer that says which cells are empty proves that the variable has the right pieces.
    let has_gaps = |lookout: &Lookout| {
        let mut beats = lessons.iter().flat_map(|lesson| lesson.beats(lookout.view.layer));
        beats.any(|beat| beat.layer.slots.contains(&Slot::Empty))
    };
    let own = lookouts.clone();
    for (known, lender) in own.iter().flat_map(|known| own.iter().map(move |it| (known, it))) {
        let place = |it: &Lookout| (it.view.variable, it.view.lens.part, it.view.lens.placing);
        let is_missing =
            !lookouts.iter().any(|it| (it.view.layer, it.kind) == (known.view.layer, lender.kind));
        if is_missing
            && !known.is_figure
            && place(known) == place(lender)
            && has_gaps(lender)
            && !has_gaps(known)
        {
            lookouts.push(Lookout { view: known.view, hits: 0, agreements: 0, ..*lender });
        }
    }
    lookouts.sort_by_key(|lookout| lookout.view.layer);
    lookouts
}

/// A kind whose lookout stands in the middle of a step: the layer is usually right again at once.
fn misplaced(track: &Track<'_>, lessons: &[Lesson<'_>]) -> Option<&'static str> {
    let is_misplaced = |lookout: &&Lookout| {
        let alarm =
            |lesson: usize| track.difference(lesson).filter(|it| it.beat.kind == lookout.kind);
        let recovers = |&lesson: &usize| {
            let mut later = track.checks[lesson].iter().skip(track.agreements(lesson).len() + 1);
            later.find(|it| it.beat.is_telling).is_some_and(|it| it.agrees)
        };
        let alarms = (0..lessons.len()).filter(|&it| alarm(it).is_some());
        let tell = Tell::of(lessons, |lesson| track.difference(lesson).is_some());
        2 * alarms.clone().filter(recovers).count() > alarms.count()
            && !tell.is_clean()
            && !tell.goes_with_failure()
    };
    track.lookouts.iter().filter(is_misplaced).min_by_key(|it| it.hits).map(|it| it.kind)
}

/// Whether the game usually goes on rightly after this track differs. The main board has to be
/// outlived to the end, since the other layers may take a while to feel it.
fn is_outlived(
    track: &Track<'_>,
    is_main: bool,
    tracks: &[Track<'_>],
    lessons: &[Lesson<'_>],
) -> bool {
    let outlives = |lesson: usize, moment: usize| {
        tracks.iter().filter(|other| other.layer != track.layer && !other.is_figure).any(|other| {
            let later =
                other.agreements(lesson).iter().filter(|it| it.is_hit() && it.beat.moment > moment);
            if is_main {
                other.difference(lesson).is_none() && later.count() >= 4
            } else {
                later.count() >= 2
            }
        })
    };
    let differences =
        (0..lessons.len()).filter_map(|it| Some((it, track.difference(it)?.beat.moment)));
    let is_chancy = track.is_figure && track.hits() < 2 * differences.clone().count();
    // In a wrong game, the fault itself soon spoils the other layers.
    let (of_right, of_wrong): (Vec<_>, Vec<_>) = differences.partition(|it| lessons[it.0].is_sound);
    let telling = if of_right.len() >= FEW { of_right } else { [of_right, of_wrong].concat() };
    let outlived = telling.iter().filter(|&&(lesson, moment)| outlives(lesson, moment)).count();
    is_chancy || 2 * outlived > telling.len()
}

/// The first of the game's boards that the program is seen to follow, or else the first of all.
fn main_layer(tracks: &[Track<'_>], lessons: &[Lesson<'_>]) -> Option<&'static str> {
    let mut names = lessons[0].moments[0].layers.iter().map(|layer| layer.name);
    let is_followed = |name: &&str| {
        tracks.iter().any(|it| {
            it.layer == *name
                && !it.is_figure
                && it.hits() > 0
                && it.lookout(lessons[0].moments[0].kind).is_some()
        })
    };
    names.clone().find(is_followed).or(names.next())
}
