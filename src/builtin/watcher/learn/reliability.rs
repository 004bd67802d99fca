//! Decides which checkpoints to keep, and whose differences count as faults.
//!
//! A right program may keep stale cells or do two steps in one, and a variable may resemble a layer
//! by chance. So a difference is trusted mainly if it is absent from the games that the program
//! gets right, or far more common in those that it gets wrong.

use std::cmp::Reverse;

use banrye_reference::state::Slot;

use super::checkpoints::Checkpoint;
use super::tracker::Tracker;
use crate::builtin::watcher::record::{GameTrace, Time};

// The thresholds in this file are rules of thumb. Whatever they let through is verified again
// before it is stated.
/// Fewer games than this are too small a sample.
const MIN_GAMES: usize = 3;
/// A variable that has matched this many steps holds that layer, and not by chance.
const PROVEN_MATCHES: usize = 20;
/// Among thousands of interpretations, some agree on fewer steps than this by chance.
pub(crate) const BEYOND_CHANCE: usize = 8;
/// A program that is wrong this often may well have gone wrong in the games that it passes too.
pub(crate) const OFTEN: f64 = 0.25;
/// Something is usual in the right games above the first share, and rare below the second.
const USUAL_IN_RIGHT: f64 = 0.7;
const RARE_IN_RIGHT: f64 = 0.5;
/// Something correlates with failure if it happens in this share of the wrong games, and if that is
/// `MIN_GAP` above its share of the right ones.
const USUAL_IN_WRONG: f64 = 0.6;
const MIN_GAP: f64 = 0.35;
/// A variable holds the answer if it ends as the right one in this percentage of the traces.
const HOLDS_ANSWER_PERCENT: usize = 90;
/// How many later states another board has to match for a difference to count as harmless. The
/// first is for a difference in the main board.
const HITS_AFTER_MAIN: usize = 4;
const HITS_AFTER_OTHER: usize = 2;

/// The trackers that are worth keeping, boards first. `failure_rate` is the share of the ordinary
/// games that the program gets wrong.
pub(crate) fn trackers<'a>(
    checkpoints: &[Checkpoint],
    traces: &'a [GameTrace<'a>],
    failure_rate: f64,
) -> Vec<Tracker<'a>> {
    let is_real = |checkpoint: &&Checkpoint| !is_chance(checkpoint, traces);
    let checkpoints = with_shared(checkpoints.iter().filter(is_real).copied().collect(), traces);
    let layers = checkpoints.chunk_by(|a, b| a.interpretation.layer == b.interpretation.layer);
    let mut trackers: Vec<Tracker<'a>> =
        layers.map(|it| Tracker::new(it.to_vec(), traces)).collect();
    for tracker in &mut trackers {
        while let Some(kind) = misplaced(tracker, traces) {
            tracker.remove_checkpoint(kind);
        }
    }
    // If the start of a right game differs, the variable is being read in the wrong way.
    let misreads = |tracker: &Tracker<'_>| {
        let incidence = Incidence::of(traces, |it| {
            tracker.difference(it).is_some_and(|it| it.state.moment == 0)
        });
        incidence.of_right.0 > 0 && !incidence.correlates_with_failure()
    };
    trackers.retain(|tracker| !tracker.checkpoints.is_empty() && !misreads(tracker));

    let main = main_layer(&trackers, traces);
    let has_start = |tracker: &Tracker<'_>| {
        !tracker.is_scalar && tracker.checkpoint(traces[0].moments[0].kind).is_some()
    };
    let incidences: Vec<Incidence> = trackers
        .iter()
        .map(|it| Incidence::of(traces, |trace| it.difference(trace).is_some()))
        .collect();
    let trusted: Vec<bool> = (trackers.iter().zip(&incidences))
        .map(|(tracker, differing)| {
            let is_main = main == Some(tracker.layer);
            let is_proven = tracker.distinctive_matches() >= PROVEN_MATCHES
                && differing.is_usual_in_wrong_games();
            let is_likely = is_main || has_start(tracker) || !differing.is_usual_in_right_games();
            differing.is_absent_from_right_games()
                || differing.correlates_with_failure()
                || ((is_proven || (failure_rate >= OFTEN && is_likely))
                    && !is_noise(tracker, is_main, &trackers, traces))
        })
        .collect();
    let judged = trackers.into_iter().zip(trusted).zip(incidences);
    let kept = judged
        .filter(|((_, is_trusted), differing)| *is_trusted || differing.is_rare_in_right_games());
    let mut trackers: Vec<_> =
        kept.map(|((tracker, is_trusted), _)| Tracker { is_trusted, ..tracker }).collect();
    trackers.sort_by_cached_key(|tracker| {
        (tracker.is_scalar, main != Some(tracker.layer), Reverse(tracker.distinctive_matches()))
    });
    trackers
}

/// For each trace, whether a variable ended as the right answer, whatever the program then printed.
/// Nothing unless one variable does so in nearly all of them.
pub(crate) fn right_answers(
    checkpoints: &[Checkpoint],
    traces: &[GameTrace<'_>],
) -> Option<Vec<bool>> {
    let holds_answer = |checkpoint: &Checkpoint, trace: &GameTrace<'_>| {
        let Some(state) = trace.states(checkpoint.interpretation.layer).last() else {
            return false;
        };
        trace.is_answer(state.layer)
            && checkpoint
                .interpretation
                .read(trace, state, Time::MAX)
                .is_some_and(|it| it == state.layer.slots)
    };
    let scalars = checkpoints.iter().filter(|checkpoint| checkpoint.is_scalar);
    let mut by_variable =
        scalars.map(|it| traces.iter().map(|trace| holds_answer(it, trace)).collect());
    by_variable.find(|holds: &Vec<bool>| {
        100 * holds.iter().filter(|it| **it).count() >= HOLDS_ANSWER_PERCENT * traces.len()
    })
}

/// How often something happens in the right games and in the wrong ones, each as a count and a
/// total.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Incidence {
    of_right: (usize, usize),
    of_wrong: (usize, usize),
}

impl Incidence {
    pub fn of(traces: &[GameTrace<'_>], happens: impl Fn(usize) -> bool) -> Self {
        let count = |is_played_right: bool| {
            let such =
                (0..traces.len()).filter(|&it| traces[it].is_played_right == is_played_right);
            (such.clone().filter(|&it| happens(it)).count(), such.count())
        };
        Self { of_right: count(true), of_wrong: count(false) }
    }

    pub fn is_absent_from_right_games(self) -> bool {
        self.of_right.0 == 0 && self.has_right_games()
    }

    pub fn has_right_games(self) -> bool {
        self.of_right.1 >= MIN_GAMES
    }

    fn is_usual_in_right_games(self) -> bool {
        self.has_right_games() && share(self.of_right) > USUAL_IN_RIGHT
    }

    fn is_rare_in_right_games(self) -> bool {
        self.has_right_games() && share(self.of_right) < RARE_IN_RIGHT
    }

    fn is_usual_in_wrong_games(self) -> bool {
        self.of_wrong.0 >= MIN_GAMES && share(self.of_wrong) >= USUAL_IN_WRONG
    }

    pub fn correlates_with_failure(self) -> bool {
        let gap = share(self.of_wrong) - share(self.of_right);
        self.has_right_games() && self.is_usual_in_wrong_games() && gap >= MIN_GAP
    }
}

fn share((part, all): (usize, usize)) -> f64 {
    part as f64 / all.max(1) as f64
}

/// An interpretation that agrees a few times, and differs nearly everywhere else.
fn is_chance(checkpoint: &Checkpoint, traces: &[GameTrace<'_>]) -> bool {
    let tracker = Tracker::new(vec![*checkpoint], traces);
    let incidence = Incidence::of(traces, |trace| tracker.difference(trace).is_some());
    let differences = incidence.of_right.0 + incidence.of_wrong.0;
    checkpoint.distinctive_matches < BEYOND_CHANCE
        && if incidence.has_right_games() {
            share(incidence.of_right) > RARE_IN_RIGHT
        } else {
            differences > 2 * checkpoint.distinctive_matches
        }
}

/// A variable that holds several layers, such as a fish's number and its direction, has them all at
/// one site. So a layer that is hardly ever right after some step can use the other layer's
/// checkpoint.
fn with_shared(mut checkpoints: Vec<Checkpoint>, traces: &[GameTrace<'_>]) -> Vec<Checkpoint> {
    // Only a layer that says which cells are empty proves that the variable has the right pieces.
    let has_empty_cells = |checkpoint: &Checkpoint| {
        let mut states =
            traces.iter().flat_map(|trace| trace.states(checkpoint.interpretation.layer));
        states.any(|state| state.layer.slots.contains(&Slot::Empty))
    };
    let own = checkpoints.clone();
    for (known, other) in own.iter().flat_map(|known| own.iter().map(move |it| (known, it))) {
        let place = |it: &Checkpoint| {
            (
                it.interpretation.variable,
                it.interpretation.layout.part,
                it.interpretation.layout.indexing,
            )
        };
        let is_missing = !checkpoints.iter().any(|it| {
            (it.interpretation.layer, it.kind) == (known.interpretation.layer, other.kind)
        });
        if is_missing
            && !known.is_scalar
            && place(known) == place(other)
            && has_empty_cells(other)
            && !has_empty_cells(known)
        {
            checkpoints.push(Checkpoint {
                interpretation: known.interpretation,
                distinctive_matches: 0,
                agreements: 0,
                ..*other
            });
        }
    }
    checkpoints.sort_by_key(|checkpoint| checkpoint.interpretation.layer);
    checkpoints
}

/// A kind of step whose checkpoint is in the middle of the step. The sign is that the layer is
/// usually right again at the next check.
fn misplaced(tracker: &Tracker<'_>, traces: &[GameTrace<'_>]) -> Option<&'static str> {
    let is_misplaced = |checkpoint: &&Checkpoint| {
        let differs_at_it =
            |trace: usize| tracker.difference(trace).filter(|it| it.state.kind == checkpoint.kind);
        let recovers = |&trace: &usize| {
            let mut later = tracker.checks[trace].iter().skip(tracker.agreements(trace).len() + 1);
            later.find(|it| it.state.is_distinctive).is_some_and(|it| it.agrees)
        };
        let differing = (0..traces.len()).filter(|&it| differs_at_it(it).is_some());
        let incidence = Incidence::of(traces, |trace| tracker.difference(trace).is_some());
        2 * differing.clone().filter(recovers).count() > differing.count()
            && !incidence.is_absent_from_right_games()
            && !incidence.correlates_with_failure()
    };
    tracker
        .checkpoints
        .iter()
        .filter(is_misplaced)
        .min_by_key(|it| it.distinctive_matches)
        .map(|it| it.kind)
}

/// Whether the other boards usually stay right after this tracker differs, in which case its
/// differences are noise. For the main board they have to stay right to the end, since a fault in
/// it may take a while to reach them.
fn is_noise(
    tracker: &Tracker<'_>,
    is_main: bool,
    trackers: &[Tracker<'_>],
    traces: &[GameTrace<'_>],
) -> bool {
    let others_stay_right = |trace: usize, moment: usize| {
        trackers.iter().filter(|other| other.layer != tracker.layer && !other.is_scalar).any(
            |other| {
                let later = other
                    .agreements(trace)
                    .iter()
                    .filter(|it| it.is_hit() && it.state.moment > moment);
                if is_main {
                    other.difference(trace).is_none() && later.count() >= HITS_AFTER_MAIN
                } else {
                    later.count() >= HITS_AFTER_OTHER
                }
            },
        )
    };
    let differences =
        (0..traces.len()).filter_map(|it| Some((it, tracker.difference(it)?.state.moment)));
    let may_be_chance =
        tracker.is_scalar && tracker.distinctive_matches() < 2 * differences.clone().count();
    // In a wrong game, the fault itself soon spoils the other layers.
    let (of_right, of_wrong): (Vec<_>, Vec<_>) =
        differences.partition(|it| traces[it.0].is_played_right);
    let sample = if of_right.len() >= MIN_GAMES { of_right } else { [of_right, of_wrong].concat() };
    let harmless =
        sample.iter().filter(|&&(trace, moment)| others_stay_right(trace, moment)).count();
    may_be_chance || 2 * harmless > sample.len()
}

/// The first of the game's boards that the program is seen to follow, or else the first of all.
fn main_layer(trackers: &[Tracker<'_>], traces: &[GameTrace<'_>]) -> Option<&'static str> {
    let mut names = traces[0].moments[0].layers.iter().map(|layer| layer.name);
    let is_followed = |name: &&str| {
        trackers.iter().any(|it| {
            it.layer == *name
                && !it.is_scalar
                && it.distinctive_matches() > 0
                && it.checkpoint(traces[0].moments[0].kind).is_some()
        })
    };
    names.clone().find(is_followed).or(names.next())
}
