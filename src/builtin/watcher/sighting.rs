//! What the watcher found, as plain data.

use banrye_reference::Reference;
use banrye_reference::state::Shape;

use super::closeup::Glimpse;
use super::film::{Still, is_search};
use super::knowledge::Knowledge;
use super::parting::Departure;
use super::testimony::Testimony;
use crate::diagnose::{Place, Suspect};
use crate::engine::case::Case;
use crate::instrument::syntax::Syntax;

/// How many steps before its last a film keeps.
const BEFORE: usize = 200;

pub(crate) struct Sighting {
    pub upshot: Upshot,
    /// Where each layer that was followed was last seen to be right. Boards come first.
    pub last_right: Vec<Still>,
    /// The layers that may be wrong unseen, and from which step, unless the game is a search.
    pub unchecked: Vec<(&'static str, Option<usize>)>,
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
    /// A board is right to the end of the game, or this variable ends as the right `answer`.
    Agrees {
        answer: Option<String>,
    },
    /// Something was right for a while, and nothing was surely wrong.
    Unsure,
    Blind(Blindness),
}

/// Why the watcher has nothing to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blindness {
    DoesNotBuild,
    BehavesDifferently,
    /// No variable surely followed the game in this many cases.
    NoBoard(usize),
}

impl Sighting {
    pub(super) fn blind(why: Blindness) -> Self {
        let (last_right, unchecked, film, suspects) = Default::default();
        Self { upshot: Upshot::Blind(why), last_right, unchecked, film, suspects }
    }

    /// With no suspects yet. A game that `seems_to_part` is never said to agree.
    pub(super) fn of(
        syntax: &Syntax<'_>,
        knowledge: &Knowledge<'_>,
        Testimony { agreements, discrepancy, answer, unchecked }: &Testimony<'_>,
        seems_to_part: bool,
        game: (&Reference, &Case),
    ) -> Self {
        let Knowledge { probes, lessons, .. } = *knowledge;
        if agreements.is_empty() && discrepancy.is_none() {
            return Self::blind(Blindness::NoBoard(lessons.len()));
        }
        let stays_right = |seen: &&Vec<Glimpse<'_>>| {
            let Glimpse { beat, view, .. } = &seen[seen.len() - 1];
            let mut later =
                lessons[0].beats(view.layer).iter().filter(|it| it.moment > beat.moment);
            beat.layer.shape != Shape::Figure && !later.any(|it| it.is_change)
        };
        let agrees = !seems_to_part && lessons[0].recording.is_whole;
        let shown = match discrepancy {
            Some(it) => agreements.iter().find(|seen| seen[0].view.layer == it.glimpse.view.layer),
            None => agreements.iter().find(stays_right).filter(|_| agrees),
        };
        let film = shown.into_iter().flatten().chain(discrepancy.iter().map(|it| &it.glimpse));
        let film: Vec<&Glimpse<'_>> = film.collect();
        let film = knowledge.stills(syntax, game, &film[film.len().saturating_sub(BEFORE + 1)..]);
        let upshot = match discrepancy {
            Some(it) => Upshot::Parts {
                still: film.len() - 1,
                departure: it.departure,
                writer: it.writer.map(|site| syntax.place(probes.sites[site].line)),
            },
            None if agrees && (shown.is_some() || answer.is_some()) => {
                Upshot::Agrees { answer: answer.map(|it| probes.variables[it].name.clone()) }
            }
            None => Upshot::Unsure,
        };
        let lasts: Vec<&Glimpse<'_>> = agreements.iter().filter_map(|it| it.last()).collect();
        let is_numbered = !is_search(game);
        let step = |moment: usize| is_numbered.then(|| lessons[0].moments[moment].step);
        Self {
            upshot,
            last_right: knowledge.stills(syntax, game, &lasts),
            unchecked: unchecked.iter().map(|it| (it.layer.name, step(it.moment))).collect(),
            film,
            suspects: Vec::new(),
        }
    }
}
