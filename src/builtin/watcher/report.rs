//! What the watcher found, as plain data.

use std::collections::BTreeSet;

use banrye_reference::state::Shape;

use super::learn::ProgramModel;
use super::locate::DivergenceKind;
use super::snapshot::{ReferenceGame, WatchSnapshot};
use super::verify::{Observation, VerifiedFacts};
use crate::diagnose::Place;
use crate::instrument::syntax::Syntax;

/// How many snapshots are kept before the last one.
const EARLIER_SNAPSHOTS: usize = 200;

pub(crate) struct WatchReport {
    pub outcome: WatchOutcome,
    /// Where each layer that was followed was last seen to be right. Boards come first.
    pub last_right: Vec<WatchSnapshot>,
    /// The layers that may be wrong unseen, and from which step, unless the game is a search.
    pub unchecked: Vec<(&'static str, Option<usize>)>,
    /// One layer of both games, step by step. It is the one that diverges, if any does.
    pub snapshots: Vec<WatchSnapshot>,
    /// The lines that ran in the step that seems to go wrong first.
    pub wrong_step: BTreeSet<usize>,
}

pub(crate) enum WatchOutcome {
    /// The games diverge at this index of the snapshots.
    Diverges {
        index: usize,
        kind: DivergenceKind,
        writer: Option<Place>,
    },
    /// A board is right to the end of the game, or this variable ends as the right `answer`.
    Agrees {
        answer: Option<String>,
    },
    /// Something was right for a while, and nothing was surely wrong.
    Inconclusive,
    Unwatched(UnwatchedReason),
}

/// Why the watcher has nothing to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnwatchedReason {
    DoesNotBuild,
    BehavesDifferently,
    /// No variable surely followed the game in this many cases.
    NoBoard(usize),
}

impl WatchReport {
    /// The line that last changed the value that is shown to differ.
    pub(crate) fn writer(&self) -> Option<&Place> {
        match &self.outcome {
            WatchOutcome::Diverges { writer, .. } => writer.as_ref(),
            _ => None,
        }
    }

    pub(super) fn unwatched(why: UnwatchedReason) -> Self {
        let (last_right, unchecked, snapshots, wrong_step) = Default::default();
        Self { outcome: WatchOutcome::Unwatched(why), last_right, unchecked, snapshots, wrong_step }
    }

    /// A game that `seems_to_diverge` is never said to agree, even if that
    /// could not be confirmed.
    pub(super) fn of(
        syntax: &Syntax<'_>,
        model: &ProgramModel<'_>,
        VerifiedFacts { agreements, confirmed, answer, unchecked }: &VerifiedFacts<'_>,
        seems_to_diverge: bool,
        game: ReferenceGame<'_>,
    ) -> Self {
        let ProgramModel { probes, traces, .. } = *model;
        if agreements.is_empty() && confirmed.is_none() {
            return Self::unwatched(UnwatchedReason::NoBoard(traces.len()));
        }
        let stays_right = |seen: &&Vec<Observation<'_>>| {
            let Observation { state, interpretation, .. } = &seen[seen.len() - 1];
            let mut later =
                traces[0].states(interpretation.layer).iter().filter(|it| it.moment > state.moment);
            state.layer.shape != Shape::Scalar && !later.any(|it| it.is_change)
        };
        let agrees = !seems_to_diverge && traces[0].recording.is_complete;
        let shown = match confirmed {
            Some(it) => agreements
                .iter()
                .find(|seen| seen[0].interpretation.layer == it.observation.interpretation.layer),
            None => agreements.iter().find(stays_right).filter(|_| agrees),
        };
        let snapshots =
            shown.into_iter().flatten().chain(confirmed.iter().map(|it| &it.observation));
        let snapshots: Vec<&Observation<'_>> = snapshots.collect();
        let snapshots = model.snapshots(
            syntax,
            game,
            &snapshots[snapshots.len().saturating_sub(EARLIER_SNAPSHOTS + 1)..],
        );
        let outcome = match confirmed {
            Some(it) => WatchOutcome::Diverges {
                index: snapshots.len() - 1,
                kind: it.kind,
                writer: it.writer.map(|site| syntax.place(probes.sites[site].line)),
            },
            None if agrees && (shown.is_some() || answer.is_some()) => {
                WatchOutcome::Agrees { answer: answer.map(|it| probes.variables[it].name.clone()) }
            }
            None => WatchOutcome::Inconclusive,
        };
        let lasts: Vec<&Observation<'_>> = agreements.iter().filter_map(|it| it.last()).collect();
        let step = |moment: usize| (!game.is_backtracking).then(|| traces[0].moments[moment].step);
        Self {
            outcome,
            last_right: model.snapshots(syntax, game, &lasts),
            unchecked: unchecked.iter().map(|it| (it.layer.name, step(it.moment))).collect(),
            snapshots,
            wrong_step: BTreeSet::new(),
        }
    }
}
