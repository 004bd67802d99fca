//! Compares one layer with the program's variables at each checkpoint of each trace.

use super::checkpoints::Checkpoint;
use crate::builtin::watcher::record::{ExpectedState, GameTrace, Time};

/// The checkpoints of one layer, and what was seen at them.
pub(crate) struct Tracker<'a> {
    pub layer: &'static str,
    pub is_scalar: bool,
    pub checkpoints: Vec<Checkpoint>,
    /// For each trace, in the order of the game and as far as the program got.
    pub checks: Vec<Vec<Check<'a>>>,
    /// Whether a difference counts as a fault of the program. If not, only agreements are used.
    pub is_trusted: bool,
}

/// One comparison of a variable with an expected state.
#[derive(Clone, Copy)]
pub(crate) struct Check<'a> {
    pub state: &'a ExpectedState<'a>,
    pub checkpoint: Checkpoint,
    pub time: Time,
    pub agrees: bool,
}

impl Check<'_> {
    /// Whether it agrees on a distinctive state, which is evidence and no coincidence.
    pub fn is_hit(&self) -> bool {
        self.agrees && self.state.is_distinctive
    }
}

impl<'a> Tracker<'a> {
    /// `checkpoints` are for one layer, and there is at least one.
    pub fn new(checkpoints: Vec<Checkpoint>, traces: &'a [GameTrace<'a>]) -> Self {
        let (layer, is_scalar) = (checkpoints[0].interpretation.layer, checkpoints[0].is_scalar);
        let follow = |trace: &'a GameTrace<'a>| {
            let check = |state: &'a ExpectedState<'a>| {
                let checkpoint = *checkpoints.iter().find(|it| it.kind == state.kind)?;
                let time =
                    trace.recording.logged_visit(checkpoint.site, state.nth + checkpoint.lag)?;
                let agrees =
                    checkpoint.interpretation.read(trace, state, time)? == state.layer.slots;
                let is_cut = || {
                    trace
                        .recording
                        .value_at(checkpoint.interpretation.variable, time)
                        .is_some_and(|it| it.may_be_cut())
                };
                Some((agrees || !is_cut()).then_some(Check { state, checkpoint, time, agrees }))
            };
            trace.states(layer).iter().filter_map(check).map_while(|check| check).collect()
        };
        let checks = traces.iter().map(follow).collect();
        Self { layer, is_scalar, checkpoints, checks, is_trusted: false }
    }

    pub fn checkpoint(&self, kind: &str) -> Option<&Checkpoint> {
        self.checkpoints.iter().find(|checkpoint| checkpoint.kind == kind)
    }

    pub fn remove_checkpoint(&mut self, kind: &str) {
        self.checkpoints.retain(|checkpoint| checkpoint.kind != kind);
        self.checks.iter_mut().for_each(|it| it.retain(|check| check.state.kind != kind));
    }

    /// The checks of a trace before its first difference.
    pub fn agreements(&self, trace: usize) -> &[Check<'a>] {
        let checks = &self.checks[trace];
        &checks[..checks.iter().take_while(|check| check.agrees).count()]
    }

    pub fn difference(&self, trace: usize) -> Option<&Check<'a>> {
        self.checks[trace].iter().find(|check| !check.agrees)
    }

    /// How many distinctive states it matched, not counting the start.
    pub fn distinctive_matches(&self) -> usize {
        let agreements = (0..self.checks.len()).flat_map(|trace| self.agreements(trace));
        agreements.filter(|check| check.is_hit() && check.state.moment > 0).count()
    }

    /// Whether a variable still holds the layer's last state when the program ends.
    pub fn ends_right(&self, trace: &GameTrace<'_>) -> bool {
        let Some(last) = trace.states(self.layer).last() else { return false };
        let holds_it = |it: &Checkpoint| {
            it.interpretation.read(trace, last, Time::MAX).is_some_and(|it| it == last.layer.slots)
        };
        self.checkpoints.iter().any(holds_it)
    }

    /// The last agreement of a trace and the first change after it, if that has no checkpoint.
    pub fn first_unchecked_change(
        &self,
        number: usize,
        trace: &'a GameTrace<'a>,
    ) -> Option<(Check<'a>, &'a ExpectedState<'a>)> {
        let agreements = self.agreements(number);
        let last = *agreements.iter().rfind(|it| it.state.is_change).or(agreements.first())?;
        let mut later = trace.states(self.layer).iter().filter(|it| it.moment > last.state.moment);
        let next = later.find(|state| state.is_change)?;
        self.checkpoint(next.kind).is_none().then_some((last, next))
    }
}
