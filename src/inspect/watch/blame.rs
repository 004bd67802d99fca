//! Ranks the parts of a program by how likely each is to hold the fault.
//!
//! Each statement that ran is under suspicion: more so the more directly the wrong value depends on
//! it, and the more rarely it runs in the right steps of the lessons. A part has the sum of its
//! statements, since a slip is as likely in one as in another.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::charge::Charge;
use super::dependence::distances;
use super::knowledge::Knowledge;
use super::parting::{Departure, Parting};
use super::probes::{Role, Site};
use super::recording::{Recording, Time};
use crate::inspect::syntax::Syntax;
use crate::inspect::{MAX_SUSPECTS, Reason, Suspect};

/// A longer function is several things in a row, and its blocks are suspected one by one.
const ONE_JOB_LINES: usize = 60;
/// What a statement passes on of its suspicion, to those that it depends on.
const PASSED_ON: f64 = 0.65;
/// What is left for one that seems to have no part in the wrong value, or that ran before the step.
const SLIGHT: f64 = 0.05;
/// The same for an earlier statement if the step never goes wrong in a first round, which is the
/// sign of something that is carried over.
const CARRIED_OVER: f64 = 0.5;
/// The part that wrote the wrong value counts this many times.
const WRITER: f64 = 3.0;

#[derive(Default)]
struct Suspicion {
    weight: f64,
    /// The weight of the statement to point at, and its line.
    pointer: (f64, usize),
    has_writer: bool,
    has_run_in_span: bool,
}

impl Knowledge<'_> {
    /// Functions and blocks, from the likeliest down.
    pub fn suspects(
        &self,
        syntax: &Syntax<'_>,
        charge: &Charge,
        parting: Option<&Parting<'_>>,
    ) -> Vec<Suspect> {
        let (since, until) = charge.span.clone().into_inner();
        let recording = &self.lessons[0].recording;
        let last_run =
            |site: usize| recording.visits[site].iter().rfind(|&&it| it <= until).copied();
        let cleared = self.cleared(until, parting);
        let is_cleared = |site, variable| {
            let is_charged = charge.variables.contains(&variable) && last_run(site) >= Some(since);
            !is_charged && cleared.get(&variable).is_some_and(|&time| last_run(site) <= Some(time))
        };
        let distances =
            distances(&self.probes.sites, (&charge.variables, &charge.sites), &is_cleared);
        let proven = if parting.is_none() { self.makers_of_boards() } else { Vec::new() };
        let right_steps = parting.map(|it| self.right_steps(it)).unwrap_or_default();
        let earlier =
            if parting.is_none_or(|it| self.is_never_first(it)) { CARRIED_OVER } else { SLIGHT };

        let mut parts: BTreeMap<(usize, usize), Suspicion> = BTreeMap::new();
        for (number, site) in self.probes.sites.iter().enumerate() {
            let Some(time) = last_run(number).filter(|_| site.role != Role::Entry) else {
                continue;
            };
            let bearing = distances[number].map_or(0.0, |it| PASSED_ON.powi(it));
            let weight = match site.role {
                _ if time < since && proven.contains(&number) && distances[number] > Some(1) => {
                    bearing * SLIGHT * SLIGHT
                }
                _ if time < since => bearing * earlier,
                // The head of a loop has a second site, after the loop.
                Role::Turn if !charge.sites.contains(&number) => SLIGHT * bearing,
                _ => bearing.max(SLIGHT) / share_with(&right_steps, number).sqrt(),
            };
            let is_writer = charge.writer == Some(number);
            let claim = if is_writer { f64::MAX } else { weight * (1 + site.depth) as f64 };
            let part = parts.entry(part_of(syntax, site).into_inner()).or_default();
            part.weight += weight;
            part.has_writer |= is_writer;
            part.has_run_in_span |= time >= since;
            if claim > part.pointer.0 {
                part.pointer = (claim, site.line);
            }
        }
        // After a step that nobody saw, the last to write may only have passed the fault on.
        let writer =
            if parting.is_some_and(|it| self.follows_unseen_step(it)) { 1.0 } else { WRITER };
        let weight = |part: &Suspicion| part.weight * if part.has_writer { writer } else { 1.0 };
        let mut parts: Vec<Suspicion> = parts.into_values().filter(|it| it.weight > 0.0).collect();
        parts.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        let suspect = |part: &Suspicion| Suspect {
            place: syntax.place(part.pointer.1),
            reason: reason(part, parting),
        };
        parts.iter().take(MAX_SUSPECTS).map(suspect).collect()
    }

    /// The last time at which each variable was seen to be right, up to `until`.
    fn cleared(&self, until: Time, parting: Option<&Parting<'_>>) -> BTreeMap<usize, Time> {
        let recording = &self.lessons[0].recording;
        // With no wrong board, what a board holds in the end is not the cause of anything.
        let is_beyond_doubt = parting.is_none_or(|it| it.departure == Departure::GoesOn);
        let mut cleared = BTreeMap::new();
        let agreements = self.tracks.iter().flat_map(|track| track.agreements(0));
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
        let tracks = self.tracks.iter().filter(|track| track.layer == parting.view.layer);
        let mut steps = Vec::new();
        for (track, (number, lesson)) in
            tracks.flat_map(|it| self.lessons.iter().enumerate().map(move |lesson| (it, lesson)))
        {
            let pairs = track.agreements(number).windows(2);
            let alike =
                pairs.filter(|it| it[1].beat.kind == parting.beat.kind && it[0].time < it[1].time);
            steps.extend(alike.map(|it| (&lesson.recording, it[0].time + 1..=it[1].time)));
        }
        steps
    }

    fn follows_unseen_step(&self, parting: &Parting<'_>) -> bool {
        let mut unseen = self
            .tracks
            .iter()
            .filter(|it| it.layer == parting.view.layer)
            .filter_map(|it| it.unseen_step(0, &self.lessons[0]));
        unseen.any(|(_, beat)| beat.moment <= parting.beat.moment)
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
    let has_run = |(recording, span): &&(&Recording, RangeInclusive<Time>)| {
        let visits = &recording.visits[site];
        visits
            .get(visits.partition_point(|it| it < span.start()))
            .is_some_and(|it| it <= span.end())
    };
    (steps.iter().filter(has_run).count() + 1) as f64 / (steps.len() + 1) as f64
}

fn part_of(syntax: &Syntax<'_>, site: &Site) -> RangeInclusive<usize> {
    let is_one_job = |lines: &RangeInclusive<usize>| {
        lines.clone().count() <= ONE_JOB_LINES && site.function_name.as_deref() != Some("main")
    };
    site.function.clone().filter(is_one_job).unwrap_or_else(|| syntax.place(site.line).lines)
}

fn reason(part: &Suspicion, parting: Option<&Parting<'_>>) -> Reason {
    match parting.map(|it| it.departure) {
        None => Reason::MakesAnswer,
        Some(Departure::Stops | Departure::GoesOn) => Reason::EndsGame,
        Some(Departure::Differs) if part.has_writer => Reason::WritesWrongValue,
        Some(Departure::Differs) if part.has_run_in_span => Reason::MakesStep,
        Some(Departure::Differs) => Reason::PreparesStep,
    }
}
