//! One layer, followed through every lesson by its lookouts.

use super::lesson::{Beat, Lesson};
use super::lookouts::Lookout;
use super::recording::Time;

pub(super) struct Track<'a> {
    pub layer: &'static str,
    pub is_figure: bool,
    pub lookouts: Vec<Lookout>,
    /// For each lesson, in the order of the game and as far as the program got.
    pub checks: Vec<Vec<Check<'a>>>,
    /// Whether a difference here may be held against the program. If not, only agreement counts.
    pub may_accuse: bool,
}

/// What a lookout saw at one beat.
#[derive(Clone, Copy)]
pub(super) struct Check<'a> {
    pub beat: &'a Beat<'a>,
    pub lookout: Lookout,
    pub time: Time,
    pub agrees: bool,
}

impl Check<'_> {
    pub fn is_hit(&self) -> bool {
        self.agrees && self.beat.is_telling
    }
}

impl<'a> Track<'a> {
    /// `lookouts` are for one layer, and there is at least one.
    pub fn new(lookouts: Vec<Lookout>, lessons: &'a [Lesson<'a>]) -> Self {
        let (layer, is_figure) = (lookouts[0].view.layer, lookouts[0].is_figure);
        let follow = |lesson: &'a Lesson<'a>| {
            let check = |beat: &'a Beat<'a>| {
                let lookout = *lookouts.iter().find(|it| it.kind == beat.kind)?;
                let time = lesson.recording.calm_visit(lookout.site, beat.nth + lookout.lag)?;
                let agrees = lookout.view.look(lesson, beat, time)? == beat.layer.slots;
                let is_cut = || {
                    lesson
                        .recording
                        .value_at(lookout.view.variable, time)
                        .is_some_and(|it| it.may_be_cut())
                };
                Some((agrees || !is_cut()).then_some(Check { beat, lookout, time, agrees }))
            };
            lesson.beats(layer).iter().filter_map(check).map_while(|check| check).collect()
        };
        let checks = lessons.iter().map(follow).collect();
        Self { layer, is_figure, lookouts, checks, may_accuse: false }
    }

    pub fn lookout(&self, kind: &str) -> Option<&Lookout> {
        self.lookouts.iter().find(|lookout| lookout.kind == kind)
    }

    pub fn dismiss(&mut self, kind: &str) {
        self.lookouts.retain(|lookout| lookout.kind != kind);
        self.checks.iter_mut().for_each(|it| it.retain(|check| check.beat.kind != kind));
    }

    /// The checks of a lesson before its first difference.
    pub fn agreements(&self, lesson: usize) -> &[Check<'a>] {
        let checks = &self.checks[lesson];
        &checks[..checks.iter().take_while(|check| check.agrees).count()]
    }

    pub fn difference(&self, lesson: usize) -> Option<&Check<'a>> {
        self.checks[lesson].iter().find(|check| !check.agrees)
    }

    /// How often it was seen to follow a step, which the start is not.
    pub fn hits(&self) -> usize {
        let agreements = (0..self.checks.len()).flat_map(|lesson| self.agreements(lesson));
        agreements.filter(|check| check.is_hit() && check.beat.moment > 0).count()
    }

    /// Whether a variable still holds the layer's last beat when the program ends.
    pub fn ends_right(&self, lesson: &Lesson<'_>) -> bool {
        let Some(last) = lesson.beats(self.layer).last() else { return false };
        let holds_it = |it: &Lookout| {
            it.view.look(lesson, last, Time::MAX).is_some_and(|it| it == last.layer.slots)
        };
        self.lookouts.iter().any(holds_it)
    }

    /// The first change after the last agreement of a lesson, if there is no lookout for it.
    pub fn unseen_step(
        &self,
        number: usize,
        lesson: &'a Lesson<'a>,
    ) -> Option<(Check<'a>, &'a Beat<'a>)> {
        let agreements = self.agreements(number);
        let last = *agreements.iter().rfind(|it| it.beat.is_change).or(agreements.first())?;
        let mut later = lesson.beats(self.layer).iter().filter(|it| it.moment > last.beat.moment);
        let next = later.find(|beat| beat.is_change)?;
        self.lookout(next.kind).is_none().then_some((last, next))
    }
}
