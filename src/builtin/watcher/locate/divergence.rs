//! Finds the first state in which a program's variables differ from the right game.

use std::ops::RangeInclusive;

use crate::builtin::watcher::learn::{Check, Interpretation, OFTEN, ProgramModel, Tracker};
use crate::builtin::watcher::record::{ExpectedState, GameTrace, MAX_STEPS, Time};

/// A step that has no checkpoint is taken to be wrong only if this many traces never get past it.
const ALWAYS_MISSED: usize = 4;
/// They also have to be this many times as many as those that do.
const MISSED_PER_PASSED: usize = 3;

#[derive(Clone)]
pub(crate) struct SuspectedDivergence<'a> {
    pub kind: DivergenceKind,
    pub interpretation: Interpretation,
    pub is_scalar: bool,
    /// The state that is wrong or missing. If the program goes on, it is the game's last.
    pub state: &'a ExpectedState<'a>,
    /// When the program's board was seen.
    pub time: Time,
    /// From just after the layer was last right, until it is wrong.
    pub span: RangeInclusive<Time>,
}

/// How a program leaves the right game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DivergenceKind {
    Differs,
    /// It ends while the right game has another step.
    Stops,
    /// It makes another step after the right game has ended.
    GoesOn,
}

impl<'a> ProgramModel<'a> {
    pub fn find_divergence(&self, number: usize) -> Option<SuspectedDivergence<'a>> {
        let trace = Some(&self.traces[number]).filter(|it| !it.is_played_right)?;
        let trusted = || self.trackers.iter().filter(|tracker| tracker.is_trusted);
        let differences = trusted().filter_map(|it| {
            self.step_never_made(it, number).or_else(|| self.difference(it, number))
        });
        let stops = trusted().filter_map(|tracker| self.early_stop(tracker, number));
        let order = |it: &SuspectedDivergence<'_>| order(trace, it);
        let first = differences.min_by_key(order);
        let stop = stops
            .min_by_key(order)
            .filter(|stop| first.as_ref().is_none_or(|it| order(stop).0 < order(it).0));
        // A game longer than any in the training set may end at a limit, which a right program may
        // play past.
        let is_like_training_games = trace.rounds() <= MAX_STEPS;
        let extra = self.extra_step(number).filter(|extra| {
            is_like_training_games && first.as_ref().is_none_or(|it| extra.time < it.time)
        });
        let late = || trusted().find_map(|it| self.late_change(it, number));
        stop.or(extra).or(first).or_else(|| late().filter(|_| is_like_training_games))
    }

    /// The counterexample's divergence, and then each tracker's own first difference, in order.
    pub fn divergences_to_verify(&self) -> Vec<SuspectedDivergence<'a>> {
        let Some(first) = self.divergences[0].clone() else { return Vec::new() };
        let trusted = self.trackers.iter().filter(|tracker| tracker.is_trusted);
        let mut divergences: Vec<_> = trusted.filter_map(|it| self.difference(it, 0)).collect();
        divergences.sort_by_key(|it| order(&self.traces[0], it));
        divergences.insert(0, first);
        divergences
    }

    fn difference(&self, tracker: &Tracker<'a>, number: usize) -> Option<SuspectedDivergence<'a>> {
        let recording = &self.traces[number].recording;
        let Check { state, checkpoint, time, .. } = *tracker.difference(number)?;
        // One variable may hold a row at some steps and a stack at others.
        let is_alike = |other: &&Tracker<'_>| {
            other.layer == tracker.layer
                || (!other.is_scalar
                    && other.checkpoints.iter().any(|it| {
                        it.interpretation.variable == checkpoint.interpretation.variable
                            && it.interpretation.layout.indexing
                                != checkpoint.interpretation.layout.indexing
                    }))
        };
        let agreements = self.trackers.iter().filter(is_alike).flat_map(|it| it.agreements(number));
        let earlier = agreements.filter(|it| it.state.moment < state.moment);
        let since = earlier.map(|it| it.time + 1).filter(|&it| it <= time).max();
        // Code that changed nothing in the training games may still belong to the step.
        let latest =
            recording.visits[checkpoint.last_site].get(state.nth + checkpoint.lag).copied();
        let change =
            recording.changes(checkpoint.interpretation.variable).rfind(|&it| Some(it) <= latest);
        let time = change.map_or(time, |it| it.max(time));
        let (interpretation, is_scalar, span) =
            (checkpoint.interpretation, tracker.is_scalar, since.unwrap_or(0)..=time);
        Some(SuspectedDivergence {
            kind: DivergenceKind::Differs,
            interpretation,
            is_scalar,
            state,
            time,
            span,
        })
    }

    /// No checkpoint is learnt for a step that is nearly always wrong. It shows as the point beyond
    /// which the board is hardly ever right again.
    fn step_never_made(
        &self,
        tracker: &Tracker<'a>,
        number: usize,
    ) -> Option<SuspectedDivergence<'a>> {
        let trace = &self.traces[number];
        let (last, state) = tracker
            .first_unchecked_change(number, trace)
            .filter(|_| !tracker.is_scalar && trace.recording.is_complete)?;
        // Nothing for a trace that has no such step.
        let gets_past = |number: usize| {
            let mut states = self.traces[number].states(tracker.layer).iter();
            let first = states.find(|it| it.kind == state.kind && it.is_change)?;
            let counts = |it: &&Tracker<'_>| {
                it.layer == tracker.layer || (tracker.distinctive_matches() == 0 && !it.is_scalar)
            };
            Some(self.trackers.iter().filter(counts).any(|other| {
                let mut later =
                    other.checks[number].iter().filter(|it| it.state.moment >= first.moment);
                later.find(|it| it.state.is_distinctive).is_some_and(|it| it.agrees)
            }))
        };
        let (past, stuck): (Vec<bool>, Vec<bool>) =
            (0..self.traces.len()).filter_map(gets_past).partition(|&it| it);
        // A board that is only ever right at the start may be a mere copy of the input.
        let needed = if tracker.distinctive_matches() == 0 { 2.0 * OFTEN } else { OFTEN };
        if self.failure_rate < needed
            || gets_past(number)?
            || stuck.len() < ALWAYS_MISSED.max(MISSED_PER_PASSED * past.len())
        {
            return None;
        }

        let (interpretation, recording) = (last.checkpoint.interpretation, &trace.recording);
        let game_loop = self.game_loop?;
        let is_in_game_loop = |&time: &Time| {
            let site = recording.path[time];
            self.step_sites.contains(&site) && game_loop.holds(&self.probes.sites[site])
        };
        let has_changed = |&time: &Time| {
            interpretation
                .read(trace, last.state, time)
                .is_some_and(|it| it != last.state.layer.slots)
        };
        // A step that belongs to the round of the last agreement cannot come in the next.
        let is_next_round =
            |&time: &Time| std::ptr::eq(&self.probes.sites[recording.path[time]], game_loop);
        let is_same_round =
            last.state.moment > 0 && last.state.nth == state.nth && last.checkpoint.lag == 0;
        let mut times = (last.time + 1..recording.path.len()).filter(is_in_game_loop);
        let time = times.find(|it| has_changed(it) || (is_same_round && is_next_round(it)))?;
        // If the round has no further step, any later change in it is still part of this one.
        let is_last_of_round = !trace
            .states(tracker.layer)
            .iter()
            .any(|it| it.moment > state.moment && it.nth == state.nth && it.is_change);
        let end = (time..recording.path.len()).find(is_next_round).unwrap_or(Time::MAX);
        if is_last_of_round
            && recording.changes(interpretation.variable).any(|it| time < it && it <= end)
        {
            return None;
        }
        let (kind, span) = (DivergenceKind::Differs, last.time + 1..=time);
        (interpretation.read(trace, state, time)? != state.layer.slots).then_some(
            SuspectedDivergence { kind, interpretation, is_scalar: false, state, time, span },
        )
    }
}

/// Earliest first. Within a step boards come before scalars, since they show the user more.
fn order(trace: &GameTrace<'_>, divergence: &SuspectedDivergence<'_>) -> (usize, bool, Time) {
    (trace.moments[divergence.state.moment].step, divergence.is_scalar, divergence.time)
}
