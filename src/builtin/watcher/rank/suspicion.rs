//! Scores each statement on the evidence of one failing game. The score is higher the more directly
//! the wrong value depends on it, and the more rarely it runs in steps that come out right.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::slice::distances;
use super::symptom::Symptom;
use crate::builtin::watcher::learn::ProgramModel;
use crate::builtin::watcher::locate::{DivergenceKind, SuspectedDivergence};
use crate::builtin::watcher::record::{Recording, Time};
use crate::instrument::probes::ProbeRole;

/// The factor for each link in the chain of dependence.
const PER_LINK: f64 = 0.65;
/// The factor for a statement that is outside the slice, or that ran before the wrong step.
const SLIGHT: f64 = 0.05;
/// The factor for an earlier statement if the step never goes wrong in a first round, which
/// suggests state that is left over from the round before.
const CARRIED_OVER: f64 = 0.5;

impl ProgramModel<'_> {
    /// For each site. They add up to 1, unless none has run.
    pub fn suspicions(&self, symptom: &Symptom<'_>) -> Vec<f64> {
        let Symptom { trace, ref criterion, ref divergence } = *symptom;
        let (since, until) = criterion.span.clone().into_inner();
        let (recording, divergence) = (&self.traces[trace].recording, divergence.as_ref());
        let last_run = |site: usize| recording.last_visit(site, until);
        let cleared = self.cleared(trace, until, divergence);
        let is_cleared = |site, variable| {
            let is_wrong = criterion.variables.contains(&variable) && last_run(site) >= Some(since);
            !is_wrong && cleared.get(&variable).is_some_and(|&time| last_run(site) <= Some(time))
        };
        let sites = &self.probes.sites;
        let distances = distances(sites, (&criterion.variables, &criterion.sites), &is_cleared);
        let proven = if divergence.is_none() { self.board_slice() } else { Vec::new() };
        let right_steps = divergence.map(|it| self.right_steps(it)).unwrap_or_default();
        let earlier =
            if divergence.is_none_or(|it| self.is_never_first(it)) { CARRIED_OVER } else { SLIGHT };

        let weight = |site: usize| {
            let Some(time) = last_run(site) else { return 0.0 };
            let closeness = distances[site].map_or(0.0, |it| PER_LINK.powi(it));
            match sites[site].role {
                ProbeRole::Entry => 0.0,
                _ if time < since && proven.contains(&site) && distances[site] > Some(1) => {
                    closeness * SLIGHT * SLIGHT
                }
                _ if time < since => closeness * earlier,
                // The head of a loop has a second site, after the loop.
                ProbeRole::Iteration if !criterion.sites.contains(&site) => SLIGHT * closeness,
                _ => closeness.max(SLIGHT) / share_with(&right_steps, site).sqrt(),
            }
        };
        let weights: Vec<f64> = (0..sites.len()).map(weight).collect();
        let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        weights.into_iter().map(|it| it / total).collect()
    }

    /// The last time at which each variable was seen to be right, up to `until`.
    fn cleared(
        &self,
        number: usize,
        until: Time,
        divergence: Option<&SuspectedDivergence<'_>>,
    ) -> BTreeMap<usize, Time> {
        let recording = &self.traces[number].recording;
        // With no wrong board, what a board holds in the end is not the cause of anything.
        let boards_are_right = divergence.is_none_or(|it| it.kind == DivergenceKind::GoesOn);
        let mut cleared = BTreeMap::new();
        let agreements = self.trackers.iter().flat_map(|tracker| tracker.agreements(number));
        for check in agreements.filter(|check| check.time <= until) {
            let (variable, is_scalar) =
                (check.checkpoint.interpretation.variable, check.checkpoint.is_scalar);
            // One field of a record says nothing of the others.
            let depth = recording.value_at(variable, check.time).map_or(0, |it| it.depth());
            if check.checkpoint.interpretation.layout.sees_all(depth) {
                let time = cleared.entry(variable).or_default();
                *time = if boards_are_right && !is_scalar { until } else { check.time.max(*time) };
            }
        }
        cleared
    }

    /// The sites that the followed boards depend on, and that are right if those are.
    fn board_slice(&self) -> Vec<usize> {
        let boards = self
            .trackers
            .iter()
            .filter(|tracker| !tracker.is_scalar && tracker.distinctive_matches() > 0);
        let variables: Vec<usize> =
            boards.flat_map(|it| &it.checkpoints).map(|it| it.interpretation.variable).collect();
        let distances = distances(&self.probes.sites, (&variables, &[]), &|_, _| false);
        (0..distances.len()).filter(|&site| distances[site].is_some()).collect()
    }

    /// The spans of time, in all traces, in which a step of this kind came out right.
    fn right_steps(
        &self,
        divergence: &SuspectedDivergence<'_>,
    ) -> Vec<(&Recording, RangeInclusive<Time>)> {
        let mut steps = Vec::new();
        for tracker in
            self.trackers.iter().filter(|tracker| tracker.layer == divergence.interpretation.layer)
        {
            for (number, trace) in self.traces.iter().enumerate() {
                let pairs = tracker.agreements(number).windows(2);
                let alike = pairs.filter(|it| {
                    it[1].state.kind == divergence.state.kind && it[0].time < it[1].time
                });
                steps.extend(alike.map(|it| (&trace.recording, it[0].time + 1..=it[1].time)));
            }
        }
        steps
    }

    fn is_never_first(&self, divergence: &SuspectedDivergence<'_>) -> bool {
        const MIN_DIVERGENCES: usize = 3;
        let divergences = self.divergences.iter().flatten();
        let rounds: Vec<usize> = divergences
            .filter(|it| it.state.kind == divergence.state.kind)
            .map(|it| it.state.nth)
            .collect();
        rounds.len() >= MIN_DIVERGENCES && !rounds.contains(&0)
    }
}

/// The share of `steps` in which `site` ran, smoothed toward 1 when there are few.
fn share_with(steps: &[(&Recording, RangeInclusive<Time>)], site: usize) -> f64 {
    let passing = steps.iter().filter(|(recording, span)| recording.passes(site, span));
    (passing.count() + 1) as f64 / (steps.len() + 1) as f64
}
