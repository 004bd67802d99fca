//! All that the lessons have taught about one program.

use std::cmp::Reverse;

use super::lesson::Lesson;
use super::lookouts::calm_sites;
use super::recording::Time;
use super::track::Track;
use crate::instrument::probes::{ProbeRole, ProbeSite, Probes};

/// Lessons go by their index, and the counterexample is the first.
pub(super) struct Knowledge<'a> {
    pub probes: &'a Probes,
    pub tracks: &'a [Track<'a>],
    pub lessons: &'a [Lesson<'a>],
    /// The share of the ordinary games that the program gets wrong.
    pub failing: f64,
    /// The sites that are reached about once a step or less, in the order of time.
    pub calm: Vec<usize>,
    /// The loop that drives the game: the calm one within which the tracked variables change most.
    pub driver: Option<&'a ProbeSite>,
}

impl<'a> Knowledge<'a> {
    pub fn new(
        probes: &'a Probes,
        tracks: &'a [Track<'a>],
        lessons: &'a [Lesson<'a>],
        failing: f64,
    ) -> Self {
        let calm = calm_sites(probes, lessons).into_iter().map(|(site, _)| site).collect();
        let known = Self { probes, tracks, lessons, failing, calm, driver: None };
        let loops =
            known.calm.iter().filter(|&&site| probes.sites[site].role == ProbeRole::Iteration);
        let driver = loops.min_by_key(|&&turn| Reverse(known.changes_within(turn)));
        Self { driver: driver.map(|&turn| &probes.sites[turn]), ..known }
    }

    pub fn track(&self, layer: &str) -> &'a Track<'a> {
        self.tracks.iter().find(|it| it.layer == layer).expect("every view has its track")
    }

    /// Whether some game has several moments of this kind.
    pub fn repeats(&self, kind: &str) -> bool {
        self.lessons.iter().any(|lesson| lesson.count(kind) > 1)
    }

    /// In all lessons, and not counting the reading of the input.
    fn changes_within(&self, turn: usize) -> usize {
        let sites = &self.probes.sites;
        let end = sites
            .iter()
            .position(|it| it.role == ProbeRole::Compound && it.line == sites[turn].line);
        let count = |(number, Lesson { recording, .. }): (usize, &Lesson<'_>)| {
            let firsts = self.tracks.iter().filter_map(|track| track.checks[number].first());
            let begun =
                firsts.filter(|it| it.beat.moment == 0).map(|it| it.time).min().unwrap_or(0);
            let [from, until] =
                [recording.visits[turn].first(), end.and_then(|it| recording.visits[it].last())]
                    .map(|time| time.copied().unwrap_or(Time::MAX));
            let lookouts = self.tracks.iter().flat_map(|track| &track.lookouts);
            let changes = lookouts.flat_map(|it| recording.changes(it.view.variable));
            changes.filter(|&it| it > begun && (from..until).contains(&it)).count()
        };
        self.lessons.iter().enumerate().map(count).sum()
    }
}
