//! What the watcher found, as plain data.

use banrye_reference::Reference;

use super::charge::Accusation;
use super::film::Still;
use super::knowledge::Knowledge;
use super::lesson::Lesson;
use super::parting::Departure;
use super::track::Track;
use crate::engine::case::Case;
use crate::inspect::syntax::Syntax;
use crate::inspect::{Place, Suspect};

pub(crate) struct Sighting {
    pub upshot: Upshot,
    /// The variables that were followed, each with the layer that it holds. Boards come first.
    pub followed: Vec<(String, &'static str)>,
    /// One layer of both games, in order. It is the one that parts, if any does.
    pub film: Vec<Still>,
    pub suspects: Vec<Suspect>,
}

pub(crate) enum Upshot {
    /// The games part at this index of the film.
    Parts {
        still: usize,
        departure: Departure,
        writer: Option<Place>,
    },
    /// All that was followed is right to the end of the game. `has_answer` if the answer is too.
    Agrees {
        has_answer: bool,
    },
    Blind(Blindness),
}

/// Why the watcher has nothing to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blindness {
    DoesNotBuild,
    BehavesDifferently,
    /// No variable followed the game in this many cases.
    NoBoard(usize),
    /// Running figures were right to the end, but no board was seen, so any step may be at fault.
    OnlyFigures,
    /// All was right for this many steps, beyond which nothing could be compared.
    LostAfter(usize),
}

impl Sighting {
    pub(super) fn blind(why: Blindness) -> Self {
        Self {
            upshot: Upshot::Blind(why),
            followed: Vec::new(),
            film: Vec::new(),
            suspects: Vec::new(),
        }
    }

    /// With no suspects yet.
    pub(super) fn of(
        syntax: &Syntax<'_>,
        knowledge: &Knowledge<'_>,
        Accusation { parting, charge, .. }: &Accusation<'_>,
        game: (&Reference, &Case),
    ) -> Self {
        let Knowledge { probes, tracks, lessons, .. } = *knowledge;
        let lesson = &lessons[0];
        let is_faithful =
            |it: &&Track<'_>| it.hits() > 0 && (it.may_accuse || it.difference(0).is_none());
        let mut faithful: Vec<&Track<'_>> = tracks.iter().filter(is_faithful).collect();
        let has_agreed = parting.is_none()
            && lesson.recording.is_whole
            && faithful.iter().any(|it| is_right_throughout(it, lesson));
        faithful.retain(|it| !has_agreed || is_right_throughout(it, lesson));
        let parted = tracks
            .iter()
            .find(|track| parting.as_ref().is_some_and(|it| it.view.layer == track.layer));
        let Some(shown) = parted.or(faithful.first().copied()) else {
            return Self::blind(Blindness::NoBoard(lessons.len()));
        };
        let best =
            faithful.iter().filter_map(|track| track.lookouts.iter().max_by_key(|it| it.hits));
        let followed = best
            .map(|it| (probes.variables[it.view.variable].name.clone(), it.view.layer))
            .collect();
        let (film, still) = knowledge.film(syntax, game, shown, parting.as_ref());

        let upshot = match parting.as_ref().map(|it| it.departure) {
            Some(departure) => {
                let writer = charge.writer.filter(|_| departure == Departure::Differs);
                let writer = writer.map(|site| syntax.place(probes.sites[site].line));
                Upshot::Parts { still, departure, writer }
            }
            None if has_agreed && !lesson.is_sound && faithful.iter().all(|it| it.is_figure) => {
                return Self { followed, ..Self::blind(Blindness::OnlyFigures) };
            }
            None if has_agreed => Upshot::Agrees { has_answer: lesson.is_sound },
            None => {
                let last = shown.agreements(0).last();
                let step = last.map_or(0, |it| lesson.moments[it.beat.moment].step);
                return Self { followed, ..Self::blind(Blindness::LostAfter(step)) };
            }
        };
        Self { upshot, followed, film, suspects: Vec::new() }
    }
}

/// Whether the track was right all through the counterexample, up to its last change.
fn is_right_throughout(track: &Track<'_>, lesson: &Lesson<'_>) -> bool {
    let last = lesson.beats(track.layer).iter().rfind(|beat| beat.is_change);
    let was_seen =
        last.is_some_and(|last| track.checks[0].iter().any(|it| it.beat.moment >= last.moment));
    track.difference(0).is_none() && (was_seen || track.ends_right(lesson))
}
