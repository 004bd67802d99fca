//! All that may be said of the counterexample. Nothing else reaches the report as a fact.
//!
//! A variable is named only if the lessons give [`evidence`](super::evidence) of what it means, and a
//! value only if a [`CloseUp`] has read it. What fails either test is told as unchecked.

use std::ops::RangeInclusive;

use banrye_reference::state::{Shape, Slot};

use super::closeup::{CloseUp, Decoder, Glimpse};
use super::encoding::Encoding;
use super::knowledge::Knowledge;
use super::lesson::Beat;
use super::lookouts::Lookout;
use super::parting::{Departure, Parting};
use super::recording::Time;
use super::track::Track;
use crate::instrument::probes::Watchpoints;

#[derive(Default)]
pub(super) struct Testimony<'a> {
    /// For each layer that was seen to be right, where that was. It ends before the discrepancy.
    pub agreements: Vec<Vec<Glimpse<'a>>>,
    pub discrepancy: Option<Discrepancy<'a>>,
    /// A variable that is the right answer when the program ends.
    pub answer: Option<usize>,
    /// The first beat of each layer that is not vouched for, before the step of the discrepancy.
    pub unchecked: Vec<&'a Beat<'a>>,
}

/// A parting that is beyond doubt.
pub(super) struct Discrepancy<'a> {
    pub departure: Departure,
    pub glimpse: Glimpse<'a>,
    /// From just after its layer was last seen to be right, if it ever was.
    pub span: Option<RangeInclusive<Time>>,
    /// The site that last changed a value that differs.
    pub writer: Option<usize>,
}

/// A track, with the decoders of its proven views.
struct Witness<'a> {
    track: &'a Track<'a>,
    decoders: Vec<Decoder>,
}

impl<'a> Testimony<'a> {
    pub fn hear(
        knowledge: &Knowledge<'a>,
        is_search: bool,
        take_close_up: impl FnOnce(&Watchpoints) -> Option<CloseUp<'a>>,
    ) -> Self {
        let witnesses: Vec<Witness<'a>> =
            knowledge.tracks.iter().filter_map(|it| Witness::of(knowledge, it)).collect();
        let parting =
            knowledge.partings().into_iter().find(|it| knowledge.bears_out(it, is_search));
        let decoders = witnesses.iter().flat_map(|it| &it.decoders);
        let pins = Watchpoints {
            variables: decoders.map(|it| it.view.variable).collect(),
            sites: knowledge.calm.clone(),
            everywhere: parting.as_ref().map(|it| it.view.variable),
        };
        let Some(close_up) = (!witnesses.is_empty()).then(|| take_close_up(&pins)).flatten() else {
            return Self::default();
        };

        let discrepancy = parting.and_then(|parting| {
            let witness = witnesses.iter().find(|it| it.track.layer == parting.view.layer)?;
            witness.confirm(knowledge, &close_up, &parting)
        });
        let lesson = &knowledge.lessons[0];
        let start = lesson.moments[0].kind;
        let agreements = |witness: &Witness<'a>| {
            let (mut right, is_unbroken) = witness.agreements(&close_up, discrepancy.as_ref());
            // A counter that is raised twice in a step passes through the right number too.
            let is_raised_more = |it: &Lookout| {
                lesson.recording.visits[it.site].len() > lesson.count(it.kind) + it.lag
            };
            let track = witness.track;
            if track.is_figure
                && discrepancy.is_none()
                && track.lookouts.iter().filter(|it| it.kind != start).any(is_raised_more)
            {
                right.clear();
            }
            if is_unbroken && discrepancy.is_none() {
                let is_new = |it: &Glimpse<'_>| {
                    right.last().is_none_or(|last| last.beat.moment < it.beat.moment)
                };
                right.extend(witness.right_end(knowledge, &close_up).filter(is_new));
            }
            Some(right).filter(|it| !it.is_empty())
        };
        let agreements: Vec<Vec<Glimpse<'a>>> = witnesses.iter().filter_map(agreements).collect();
        let ends = witnesses.iter().filter_map(|it| it.right_end(knowledge, &close_up));
        let answer = ends
            .filter(|it| it.view.encoding == Encoding::SAME)
            .find(|it| lesson.is_answer(it.beat.layer));

        let step = |beat: &Beat<'_>| lesson.moments[beat.moment].step;
        let limit = discrepancy.as_ref().map_or(usize::MAX, |it| {
            step(it.glimpse.beat) + usize::from(it.departure == Departure::GoesOn)
        });
        let unchecked = lesson.strands.iter().filter_map(|(&layer, strand)| {
            let mut lasts = agreements.iter().filter_map(|it| it.last());
            let known = lasts.find(|it| it.view.layer == layer).map(|it| it.beat);
            let is_unknown = |beat: &Beat<'_>| {
                known.map_or(beat.moment > 0, |it| {
                    beat.moment > it.moment && (beat.is_change || step(beat) > step(it))
                }) && has_a_say(beat)
            };
            strand.beats.iter().find(|it| is_unknown(it) && step(it) < limit)
        });
        let mut unchecked: Vec<&Beat<'_>> = unchecked.collect();
        unchecked.sort_by_key(|it| (it.moment, it.layer.shape == Shape::Figure));
        Self { agreements, discrepancy, answer: answer.map(|it| it.view.variable), unchecked }
    }
}

impl<'a> Witness<'a> {
    fn of(knowledge: &Knowledge<'a>, track: &'a Track<'a>) -> Option<Self> {
        let mut decoders: Vec<Decoder> = Vec::new();
        for view in track.lookouts.iter().map(|it| it.view) {
            if decoders.iter().all(|it| it.view != view) && knowledge.is_proven(track, view) {
                decoders.push(Decoder { view, blank: knowledge.blank(track, view) });
            }
        }
        (!decoders.is_empty()).then_some(Self { track, decoders })
    }

    /// A board may be left behind by the function that made it, but a number is only a leftover.
    fn read(
        &self,
        close_up: &CloseUp<'_>,
        decoder: Decoder,
        beat: &'a Beat<'a>,
        time: Time,
    ) -> Option<Glimpse<'a>> {
        close_up.read(decoder, beat, time).filter(|it| it.time == time || !self.track.is_figure)
    }

    /// Where it is right before the `discrepancy`, and whether it is nowhere wrong until then.
    fn agreements(
        &self,
        close_up: &CloseUp<'_>,
        discrepancy: Option<&Discrepancy<'_>>,
    ) -> (Vec<Glimpse<'a>>, bool) {
        let limit = discrepancy.map_or(usize::MAX, |it| {
            it.glimpse.beat.moment + usize::from(it.departure == Departure::GoesOn)
        });
        let checks = self.track.checks[0].iter().take_while(|it| it.beat.moment < limit);
        let checks = checks.filter(|it| has_a_say(it.beat));
        let mut glimpses = checks.filter_map(|check| {
            let decoder = self.decoders.iter().find(|it| it.view == check.lookout.view)?;
            self.read(close_up, *decoder, check.beat, check.time)
        });
        let mut right = Vec::new();
        let is_unbroken = glimpses.all(|it| it.is_right().then(|| right.push(it)).is_some());
        (right, is_unbroken)
    }

    /// The last beat of its layer, if a variable holds that when the program ends.
    fn right_end(&self, knowledge: &Knowledge<'a>, close_up: &CloseUp<'_>) -> Option<Glimpse<'a>> {
        let (last, end) = (knowledge.lessons[0].beats(self.track.layer).last()?, close_up.end()?);
        let glimpses = self.decoders.iter().filter_map(|it| close_up.read(*it, last, end));
        glimpses.filter(|_| has_a_say(last)).find(Glimpse::is_right)
    }

    /// Nothing unless the close-up shows the same, and shows it to be no matter of timing.
    fn confirm(
        &self,
        knowledge: &Knowledge<'a>,
        close_up: &CloseUp<'_>,
        &Parting { departure, view, beat, time, .. }: &Parting<'a>,
    ) -> Option<Discrepancy<'a>> {
        let lesson = &knowledge.lessons[0];
        let decoder = *self.decoders.iter().find(|it| it.view == view)?;
        let glimpse = self.read(close_up, decoder, beat, time).filter(|it| !it.is_right())?;
        let mut discrepancy = Discrepancy { departure, glimpse, span: None, writer: None };
        let (right, is_unbroken) = self.agreements(close_up, Some(&discrepancy));
        let (glimpse, last) = (&discrepancy.glimpse, right.last());
        let since = last.map_or(0, |it| it.time + 1);
        let beats = lesson.beats(view.layer);
        let shows = |other| close_up.read(decoder, other, time).is_some_and(|it| it.is_right());
        let is_sure = match departure {
            // A program that passes the lookout once more, or once less, is behind or ahead.
            Departure::Differs => {
                let next = self
                    .track
                    .lookout(beat.kind)
                    .and_then(|it| lesson.recording.visits[it.site].get(beat.nth + it.lag + 1));
                let later = beats.iter().filter(|it| it.moment > beat.moment);
                let mut within_a_round = later.take_while(|it| it.nth <= beat.nth + 1);
                self.track.is_figure
                    || !(close_up.ever_shows(
                        decoder,
                        beat,
                        since,
                        next.copied().unwrap_or(Time::MAX),
                    ) || within_a_round.any(|it| it.is_telling && shows(it)))
            }
            Departure::Stops => {
                close_up.end().is_some()
                    && beats.iter().rfind(|it| it.moment < beat.moment).is_some_and(shows)
                    && !close_up.ever_shows(decoder, beat, since, Time::MAX)
            }
            Departure::GoesOn => last.is_some_and(|it| {
                it.beat.moment == beat.moment && it.view == view && since <= glimpse.time
            }),
        };
        if departure == Departure::Differs {
            discrepancy.span = last.map(|_| since..=glimpse.time);
            discrepancy.writer = close_up.writer(decoder, glimpse, since);
        }
        (is_unbroken && is_sure).then_some(discrepancy)
    }
}

/// Anything agrees with the directions of pieces of which there are none.
fn has_a_say(beat: &Beat<'_>) -> bool {
    beat.layer.slots.is_empty() || beat.layer.slots.iter().any(|&it| it != Slot::Any)
}
