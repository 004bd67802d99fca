//! How much each statement is suspected on the evidence of one wrong game: more so the more directly
//! the wrong value depends on it, and the more rarely it runs in the right steps of the lessons.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::charge::Accusation;
use super::dependence::distances;
use super::knowledge::Knowledge;
use super::parting::{Departure, Parting};
use super::recording::{Recording, Time};
use crate::instrument::probes::ProbeRole;

/// What a statement passes on of its suspicion, to those that it depends on.
const PASSED_ON: f64 = 0.65;
/// What is left for one that seems to have no part in the wrong value, or that ran before the step.
const SLIGHT: f64 = 0.05;
/// The same for an earlier statement if the step never goes wrong in a first round, which is the
/// sign of something that is carried over.
const CARRIED_OVER: f64 = 0.5;

impl Knowledge<'_> {
    /// For each site. They add up to 1, unless none has run.
    pub fn suspicions(&self, accusation: &Accusation<'_>) -> Vec<f64> {
        let Accusation { lesson, ref charge, ref parting } = *accusation;
        let (since, until) = charge.span.clone().into_inner();
        let (recording, parting) = (&self.lessons[lesson].recording, parting.as_ref());
        let last_run = |site: usize| recording.last_visit(site, until);
        let cleared = self.cleared(lesson, until, parting);
        let is_cleared = |site, variable| {
            let is_charged = charge.variables.contains(&variable) && last_run(site) >= Some(since);
            !is_charged && cleared.get(&variable).is_some_and(|&time| last_run(site) <= Some(time))
        };
        let sites = &self.probes.sites;
        let distances = distances(sites, (&charge.variables, &charge.sites), &is_cleared);
        let proven = if parting.is_none() { self.makers_of_boards() } else { Vec::new() };
        let right_steps = parting.map(|it| self.right_steps(it)).unwrap_or_default();
        let earlier =
            if parting.is_none_or(|it| self.is_never_first(it)) { CARRIED_OVER } else { SLIGHT };

        let weight = |site: usize| {
            let Some(time) = last_run(site) else { return 0.0 };
            let bearing = distances[site].map_or(0.0, |it| PASSED_ON.powi(it));
            match sites[site].role {
                ProbeRole::Entry => 0.0,
                _ if time < since && proven.contains(&site) && distances[site] > Some(1) => {
                    bearing * SLIGHT * SLIGHT
                }
                _ if time < since => bearing * earlier,
                // The head of a loop has a second site, after the loop.
                ProbeRole::Iteration if !charge.sites.contains(&site) => SLIGHT * bearing,
                _ => bearing.max(SLIGHT) / share_with(&right_steps, site).sqrt(),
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
        parting: Option<&Parting<'_>>,
    ) -> BTreeMap<usize, Time> {
        let recording = &self.lessons[number].recording;
        // With no wrong board, what a board holds in the end is not the cause of anything.
        let is_beyond_doubt = parting.is_none_or(|it| it.departure == Departure::GoesOn);
        let mut cleared = BTreeMap::new();
        let agreements = self.tracks.iter().flat_map(|track| track.agreements(number));
        for check in agreements.filter(|check| check.time <= until) {
            let (variable, is_figure) = (check.lookout.view.variable, check.lookout.is_figure);
            // One field of a record says nothing of the others.
            let depth = recording.value_at(variable, check.time).map_or(0, |it| it.depth());
            if check.lookout.view.lens.sees_all(depth) {
                let time = cleared.entry(variable).or_default();
                *time = if is_beyond_doubt && !is_figure { until } else { check.time.max(*time) };
            }
        }
        cleared
    }

    /// The sites that the followed boards depend on, and that are right if those are.
    fn makers_of_boards(&self) -> Vec<usize> {
        let boards = self.tracks.iter().filter(|track| !track.is_figure && track.hits() > 0);
        let variables: Vec<usize> =
            boards.flat_map(|it| &it.lookouts).map(|it| it.view.variable).collect();
        let distances = distances(&self.probes.sites, (&variables, &[]), &|_, _| false);
        (0..distances.len()).filter(|&site| distances[site].is_some()).collect()
    }

    /// The stretches of the lessons in which a step of this kind came out right.
    fn right_steps(&self, parting: &Parting<'_>) -> Vec<(&Recording, RangeInclusive<Time>)> {
        let mut steps = Vec::new();
        for track in self.tracks.iter().filter(|track| track.layer == parting.view.layer) {
            for (number, lesson) in self.lessons.iter().enumerate() {
                let pairs = track.agreements(number).windows(2);
                let alike = pairs
                    .filter(|it| it[1].beat.kind == parting.beat.kind && it[0].time < it[1].time);
                steps.extend(alike.map(|it| (&lesson.recording, it[0].time + 1..=it[1].time)));
            }
        }
        steps
    }

    fn is_never_first(&self, parting: &Parting<'_>) -> bool {
        const TELLING: usize = 3;
        let partings = (0..self.lessons.len()).filter_map(|number| self.parting(number));
        let rounds: Vec<usize> =
            partings.filter(|it| it.beat.kind == parting.beat.kind).map(|it| it.beat.nth).collect();
        rounds.len() >= TELLING && !rounds.contains(&0)
    }
}

/// The share of `steps` in which `site` ran. With few of them, it is taken to run in all.
fn share_with(steps: &[(&Recording, RangeInclusive<Time>)], site: usize) -> f64 {
    let passing = steps.iter().filter(|(recording, span)| recording.passes(site, span));
    (passing.count() + 1) as f64 / (steps.len() + 1) as f64
}
