//! Everything that has been learnt about one program.

use std::cmp::Reverse;

use super::checkpoints::find_step_sites;
use super::tracker::Tracker;
use crate::builtin::watcher::locate::SuspectedDivergence;
use crate::builtin::watcher::record::{GameTrace, Time};
use crate::instrument::probes::{ProbeRole, ProbeSite, Probes};

/// Traces are referred to by index. The counterexample's is 0.
pub(crate) struct ProgramModel<'a> {
    pub probes: &'a Probes,
    pub trackers: &'a [Tracker<'a>],
    pub traces: &'a [GameTrace<'a>],
    /// The share of the ordinary games that the program gets wrong.
    pub failure_rate: f64,
    /// The sites that are reached about once a step or less, in the order of time.
    pub step_sites: Vec<usize>,
    /// The loop that plays the rounds: among the step sites, the one within which the tracked
    /// variables change most.
    pub game_loop: Option<&'a ProbeSite>,
    /// For each trace, where it seems to leave the right game.
    pub divergences: Vec<Option<SuspectedDivergence<'a>>>,
}

impl<'a> ProgramModel<'a> {
    pub fn new(
        probes: &'a Probes,
        trackers: &'a [Tracker<'a>],
        traces: &'a [GameTrace<'a>],
        failure_rate: f64,
    ) -> Self {
        let step_sites =
            find_step_sites(probes, traces).into_iter().map(|(site, _)| site).collect();
        let (game_loop, divergences) = (None, Vec::new());
        let mut model =
            Self { probes, trackers, traces, failure_rate, step_sites, game_loop, divergences };
        // A loop over tests contains the whole game, but runs only once, since each trace is of one
        // test.
        let iterates = |site: usize| traces.iter().any(|it| it.recording.visits[site].len() > 1);
        let is_loop =
            |&&site: &&usize| probes.sites[site].role == ProbeRole::Iteration && iterates(site);
        let loops = model.step_sites.iter().filter(is_loop);
        let game_loop = loops.min_by_key(|&&head| Reverse(model.changes_within(head)));
        model.game_loop = game_loop.map(|&head| &probes.sites[head]);
        model.divergences = (0..traces.len()).map(|it| model.find_divergence(it)).collect();
        model
    }

    pub fn tracker(&self, layer: &str) -> &'a Tracker<'a> {
        self.trackers
            .iter()
            .find(|it| it.layer == layer)
            .expect("every interpretation has its tracker")
    }

    /// Whether some game has several moments of this kind.
    pub fn repeats(&self, kind: &str) -> bool {
        self.traces.iter().any(|trace| trace.count(kind) > 1)
    }

    /// How often the tracked variables change inside this loop, in all traces. Reading the input
    /// does not count.
    fn changes_within(&self, head: usize) -> usize {
        let sites = &self.probes.sites;
        let end = sites
            .iter()
            .position(|it| it.role == ProbeRole::Compound && it.line == sites[head].line);
        let count = |(number, GameTrace { recording, .. }): (usize, &GameTrace<'_>)| {
            let firsts = self.trackers.iter().filter_map(|tracker| tracker.checks[number].first());
            let begun =
                firsts.filter(|it| it.state.moment == 0).map(|it| it.time).min().unwrap_or(0);
            let [from, until] =
                [recording.visits[head].first(), end.and_then(|it| recording.visits[it].last())]
                    .map(|time| time.copied().unwrap_or(Time::MAX));
            let checkpoints = self.trackers.iter().flat_map(|tracker| &tracker.checkpoints);
            let changes = checkpoints.flat_map(|it| recording.changes(it.interpretation.variable));
            changes.filter(|&it| it > begun && (from..until).contains(&it)).count()
        };
        self.traces.iter().enumerate().map(count).sum()
    }
}
