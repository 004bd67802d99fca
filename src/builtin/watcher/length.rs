//! Whether a program plays too few steps or too many, with every board right.

use super::knowledge::Knowledge;
use super::lesson::Lesson;
use super::lookouts::Lookout;
use super::parting::{Departure, Parting};
use super::recording::Time;
use super::track::Track;
use super::trust::Tell;

impl<'a> Knowledge<'a> {
    /// The program ends before a change to this layer, as it does not in right games.
    pub fn early_stop(&self, track: &Track<'a>, number: usize) -> Option<Parting<'a>> {
        let unmade = |number: usize| {
            let lesson = &self.lessons[number];
            let (beats, checks) = (lesson.beats(track.layer), track.agreements(number));
            let mut later = beats
                .iter()
                .filter(|it| checks.last().is_none_or(|last| it.moment > last.beat.moment));
            let beat = later.find(|it| {
                it.is_change
                    && it.moment > 0
                    && self.repeats(it.kind)
                    && track.lookout(it.kind).is_some()
            })?;
            let &Lookout { view, site, lag, .. } = track.lookout(beat.kind)?;
            let never_came = lesson.recording.visits[site].len() <= beat.nth + lag;
            let is_unmade =
                never_came && !track.ends_right(lesson) && track.difference(number).is_none();
            (lesson.recording.is_whole && is_unmade).then_some((beat, view))
        };
        let (beat, view) = unmade(number)?;
        let end = self.lessons[number].recording.path.len() - 1;
        let since = self.last_right(number, end).min(end);
        let parting = Parting {
            departure: Departure::Stops,
            view,
            is_figure: track.is_figure,
            beat,
            time: end,
            span: since..=end,
        };
        (self.is_a_sign(&|it| unmade(it).is_some())
            && (!track.is_figure || self.is_a_sign(&|it| track.difference(it).is_some())))
        .then_some(parting)
    }

    /// The program makes more steps of a kind than the game has, as it does not in right games.
    pub fn extra_step(&self, number: usize) -> Option<Parting<'a>> {
        let counts = |it: &&Lookout| it.lag == 0 && self.repeats(it.kind);
        let (track, lookout) = self.tracks.iter().find_map(|it| {
            Some((it, it.lookouts.iter().filter(counts).max_by_key(|it| it.hits)?))
        })?;
        // A program may come by once more, to find that there is nothing to do.
        let goes_over =
            |it: &&Lesson<'_>| it.recording.visits[lookout.site].len() > it.count(lookout.kind);
        let right_games = || self.lessons.iter().filter(|it| it.is_sound && it.recording.is_whole);
        let surplus =
            usize::from(2 * right_games().filter(goes_over).count() > right_games().count());
        let extra = |number: usize| {
            let lesson = &self.lessons[number];
            lesson.recording.visits[lookout.site]
                .get(lesson.count(lookout.kind) + surplus)
                .copied()
                .filter(|_| track.difference(number).is_none())
        };
        let (time, lesson) = (extra(number)?, &self.lessons[number]);
        let since = self.last_right(number, time);
        let until = lesson
            .recording
            .changes(lookout.view.variable)
            .find(|&it| it >= since)
            .map_or(time, |it| it.min(time));
        let beat = lesson.beats(track.layer).last()?;
        let parting = Parting {
            departure: Departure::GoesOn,
            view: lookout.view,
            is_figure: track.is_figure,
            beat,
            time,
            span: since..=until,
        };
        self.is_a_sign(&|it| extra(it).is_some()).then_some(parting)
    }

    /// The variable has its last right value and then changes again, as it does not in right games.
    pub fn late_change(&self, track: &Track<'a>, number: usize) -> Option<Parting<'a>> {
        let change = |number: usize| {
            let (lesson, last) = (&self.lessons[number], track.checks[number].last().copied());
            let beat = lesson.beats(track.layer).last()?;
            let is_complete = last.map_or(0, |it| it.beat.moment) == beat.moment;
            let is_right = is_complete && track.difference(number).is_none();
            let view = track.lookouts.iter().max_by_key(|it| it.hits)?.view;
            let is_wrong = |&time: &Time| {
                view.look(lesson, beat, time).is_some_and(|it| it != beat.layer.slots)
            };
            let since = self.last_right(number, Time::MAX);
            let time =
                lesson.recording.changes(view.variable).filter(|&it| it >= since).find(is_wrong)?;
            let parting = Parting {
                departure: Departure::GoesOn,
                view,
                is_figure: track.is_figure,
                beat,
                time,
                span: since..=time,
            };
            (is_right && !track.ends_right(lesson)).then_some(parting)
        };
        // Scratch boards and counters may be left in any state.
        let lesson = &self.lessons[number];
        let holds_answer =
            lesson.beats(track.layer).last().is_some_and(|it| lesson.is_answer(it.layer));
        let is_kept = holds_answer || (!track.is_figure && track.layer == self.tracks[0].layer);
        let follows_steps = is_kept && track.lookouts.iter().any(|it| self.repeats(it.kind));
        change(number).filter(|_| {
            follows_steps && Tell::of(self.lessons, |it| change(it).is_some()).is_clean()
        })
    }

    fn is_a_sign(&self, happens: &dyn Fn(usize) -> bool) -> bool {
        let tell = Tell::of(self.lessons, happens);
        tell.is_clean() || tell.goes_with_failure()
    }

    /// Just after the last agreement before `time` about the game, rather than about its result.
    fn last_right(&self, number: usize, time: Time) -> Time {
        let agreements = self.tracks.iter().flat_map(|track| track.agreements(number));
        let of_game = agreements.filter(|it| it.beat.moment == 0 || self.repeats(it.beat.kind));
        of_game.map(|it| it.time + 1).filter(|&it| it <= time).max().unwrap_or(0)
    }
}
