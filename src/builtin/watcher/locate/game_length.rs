//! Finds out whether a program plays too few steps or too many, although every board is right.

use super::divergence::{DivergenceKind, SuspectedDivergence};
use crate::builtin::watcher::learn::{Checkpoint, Incidence, ProgramModel, Tracker};
use crate::builtin::watcher::record::{GameTrace, Time};

impl<'a> ProgramModel<'a> {
    /// The program ends before a change to this layer, which it does not do in right games.
    pub fn early_stop(
        &self,
        tracker: &Tracker<'a>,
        number: usize,
    ) -> Option<SuspectedDivergence<'a>> {
        let missing_step = |number: usize| {
            let trace = &self.traces[number];
            let (states, checks) = (trace.states(tracker.layer), tracker.agreements(number));
            let mut later = states
                .iter()
                .filter(|it| checks.last().is_none_or(|last| it.moment > last.state.moment));
            let state = later.find(|it| {
                it.is_change
                    && it.moment > 0
                    && self.repeats(it.kind)
                    && tracker.checkpoint(it.kind).is_some()
            })?;
            let &Checkpoint { interpretation, site, lag, .. } = tracker.checkpoint(state.kind)?;
            let is_never_reached = trace.recording.visits[site].len() <= state.nth + lag;
            let is_missing = is_never_reached
                && !tracker.ends_right(trace)
                && tracker.difference(number).is_none();
            (trace.recording.is_complete && is_missing).then_some((state, interpretation))
        };
        let (state, interpretation) = missing_step(number)?;
        let end = self.traces[number].recording.path.len() - 1;
        let since = self.last_right(number, end).min(end);
        let divergence = SuspectedDivergence {
            kind: DivergenceKind::Stops,
            interpretation,
            is_scalar: tracker.is_scalar,
            state,
            time: end,
            span: since..=end,
        };
        (self.indicates_fault(&|it| missing_step(it).is_some())
            && (!tracker.is_scalar || self.indicates_fault(&|it| tracker.difference(it).is_some())))
        .then_some(divergence)
    }

    /// The program makes more steps of a kind than the game has, which it does not do in right
    /// games.
    pub fn extra_step(&self, number: usize) -> Option<SuspectedDivergence<'a>> {
        let counts = |it: &&Checkpoint| it.lag == 0 && self.repeats(it.kind);
        let (tracker, checkpoint) = self.trackers.iter().find_map(|it| {
            Some((
                it,
                it.checkpoints.iter().filter(counts).max_by_key(|it| it.distinctive_matches)?,
            ))
        })?;
        // A right program may pass the site once more, to find that there is nothing to do.
        let goes_over = |it: &&GameTrace<'_>| {
            it.recording.visits[checkpoint.site].len() > it.count(checkpoint.kind)
        };
        let right_games =
            || self.traces.iter().filter(|it| it.is_played_right && it.recording.is_complete);
        let surplus =
            usize::from(2 * right_games().filter(goes_over).count() > right_games().count());
        let extra = |number: usize| {
            let trace = &self.traces[number];
            trace.recording.visits[checkpoint.site]
                .get(trace.count(checkpoint.kind) + surplus)
                .copied()
                .filter(|_| tracker.difference(number).is_none())
        };
        let (time, trace) = (extra(number)?, &self.traces[number]);
        let since = self.last_right(number, time);
        let until = trace
            .recording
            .changes(checkpoint.interpretation.variable)
            .find(|&it| it >= since)
            .map_or(time, |it| it.min(time));
        let state = trace.states(tracker.layer).last()?;
        let divergence = SuspectedDivergence {
            kind: DivergenceKind::GoesOn,
            interpretation: checkpoint.interpretation,
            is_scalar: tracker.is_scalar,
            state,
            time,
            span: since..=until,
        };
        self.indicates_fault(&|it| extra(it).is_some()).then_some(divergence)
    }

    /// The variable reaches its last right value and then changes again, which it does not do in
    /// right games.
    pub fn late_change(
        &self,
        tracker: &Tracker<'a>,
        number: usize,
    ) -> Option<SuspectedDivergence<'a>> {
        let change = |number: usize| {
            let (trace, last) = (&self.traces[number], tracker.checks[number].last().copied());
            let state = trace.states(tracker.layer).last()?;
            let is_complete = last.map_or(0, |it| it.state.moment) == state.moment;
            let is_right = is_complete && tracker.difference(number).is_none();
            let interpretation =
                tracker.checkpoints.iter().max_by_key(|it| it.distinctive_matches)?.interpretation;
            let is_wrong = |&time: &Time| {
                interpretation.read(trace, state, time).is_some_and(|it| it != state.layer.slots)
            };
            let since = self.last_right(number, Time::MAX);
            let time = trace
                .recording
                .changes(interpretation.variable)
                .filter(|&it| it >= since)
                .find(is_wrong)?;
            let divergence = SuspectedDivergence {
                kind: DivergenceKind::GoesOn,
                interpretation,
                is_scalar: tracker.is_scalar,
                state,
                time,
                span: since..=time,
            };
            (is_right && !tracker.ends_right(trace)).then_some(divergence)
        };
        // Scratch boards and counters may be left in any state.
        let trace = &self.traces[number];
        let holds_answer =
            trace.states(tracker.layer).last().is_some_and(|it| trace.is_answer(it.layer));
        let is_kept =
            holds_answer || (!tracker.is_scalar && tracker.layer == self.trackers[0].layer);
        let follows_steps = is_kept && tracker.checkpoints.iter().any(|it| self.repeats(it.kind));
        change(number).filter(|_| {
            follows_steps
                && Incidence::of(self.traces, |it| change(it).is_some())
                    .is_absent_from_right_games()
        })
    }

    fn indicates_fault(&self, happens: &dyn Fn(usize) -> bool) -> bool {
        let incidence = Incidence::of(self.traces, happens);
        incidence.is_absent_from_right_games() || incidence.correlates_with_failure()
    }

    /// The time just after the last agreement before `time`. Agreements on the final result do not
    /// count.
    fn last_right(&self, number: usize, time: Time) -> Time {
        let agreements = self.trackers.iter().flat_map(|tracker| tracker.agreements(number));
        let of_game = agreements.filter(|it| it.state.moment == 0 || self.repeats(it.state.kind));
        of_game.map(|it| it.time + 1).filter(|&it| it <= time).max().unwrap_or(0)
    }
}
