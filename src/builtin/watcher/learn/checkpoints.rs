//! Learns which variable holds each layer, and where in the program each kind of step ends.
//!
//! If the tenth visit to a site shows the board of the tenth "gravity", and so for all visits, that
//! site is where gravity ends. Comparing there notices a wrong board at once, even if it happens to
//! equal an earlier or a later right one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use banrye_reference::state::Slot;

use super::candidates::VariableSamples;
use super::encoding::Encoding;
use super::layout::VariableLayout;
use crate::builtin::watcher::record::{ExpectedState, GameTrace, Time};
use crate::engine::workers::Workers;
use crate::instrument::probes::{ProbeRole, Probes};

/// A way to read a variable as a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interpretation {
    pub layer: &'static str,
    pub variable: usize,
    pub layout: VariableLayout,
    pub encoding: Encoding,
}

/// A site at which a variable holds a layer after each step of one kind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkpoint {
    pub interpretation: Interpretation,
    pub kind: &'static str,
    pub is_scalar: bool,
    /// The first site at which the variable is right, and the last at which it still is.
    pub site: usize,
    pub last_site: usize,
    /// 1 at the top of a loop, where each visit shows the result of the previous iteration.
    /// Otherwise 0.
    pub lag: usize,
    /// The weighted count of the states that it matched before the first difference of each trace,
    /// and how many different distinctive states were among them.
    pub agreements: usize,
    pub distinctive_matches: usize,
    /// Sorts sites by when they are first reached.
    pub order: Time,
}

impl Interpretation {
    /// What the variable holds at `time`, decoded for comparison with `state`.
    pub fn read(
        &self,
        trace: &GameTrace<'_>,
        state: &ExpectedState<'_>,
        time: Time,
    ) -> Option<Vec<Slot>> {
        let sums = self.layout.read(&trace.recording.value_at(self.variable, time)?, state.layer);
        let pieces = trace.histories[self.layer].pieces;
        let rights = state.layer.slots.iter().copied().chain(std::iter::repeat(Slot::Empty));
        Some(
            sums.into_iter()
                .zip(rights)
                .map(|(it, right)| self.encoding.decode(it, right, pieces))
                .collect(),
        )
    }
}

/// The best checkpoint for each layer and kind of moment that has one.
pub(crate) fn learn(
    probes: &Probes,
    traces: &[GameTrace<'_>],
    workers: &Workers,
) -> Result<Vec<Checkpoint>> {
    let step_sites = find_step_sites(probes, traces);
    let variables: Vec<usize> = (0..probes.variables.len()).collect();
    let propose =
        |&variable: &usize| Ok(VariableSamples::of(variable, &step_sites, traces).checkpoints());
    let mut all: Vec<Checkpoint> =
        workers.map(&variables, None, propose)?.into_iter().flatten().collect();
    // The top of a loop comes before that iteration's steps, even if the board looks like their
    // result.
    let start = traces[0].moments[0].kind;
    all.retain(|it| {
        it.lag > 0
            || it.kind == start
            || it.is_scalar
            || probes.sites[it.site].role != ProbeRole::Iteration
    });

    // Of two that are as good, the variable that serves for more of the game is the board itself.
    let mut total_hits: HashMap<Interpretation, usize> = HashMap::new();
    all.iter()
        .for_each(|it| *total_hits.entry(it.interpretation).or_default() += it.distinctive_matches);
    let mut best: BTreeMap<_, Vec<&Checkpoint>> = BTreeMap::new();
    all.iter().for_each(|it| best.entry((it.interpretation.layer, it.kind)).or_default().push(it));
    let choose = |options: Vec<&Checkpoint>| {
        let most = options.iter().map(|it| it.agreements).max()?;
        let equals = options.into_iter().filter(|it| it.agreements == most);
        // A counter seems to be one lower just before it is raised.
        let is_shifted =
            |it: &Checkpoint| it.is_scalar && it.interpretation.encoding != Encoding::SAME;
        equals
            .min_by_key(|it| {
                (is_shifted(it), it.lag, Reverse(total_hits[&it.interpretation]), it.order)
            })
            .copied()
    };
    Ok(best.into_values().filter_map(choose).collect())
}

/// The step sites: those that most traces reach about once a step or less, so that a step could end
/// there. Each comes with a key that sorts it by when it is first reached.
pub(crate) fn find_step_sites(probes: &Probes, traces: &[GameTrace<'_>]) -> Vec<(usize, Time)> {
    let rounds: Vec<usize> = traces.iter().map(GameTrace::rounds).collect();
    let firsts = |site: usize| traces.iter().map(move |it| it.recording.visits[site].first());
    let is_step_site = |&site: &usize| {
        let counts = traces.iter().map(|it| it.recording.visits[site].len()).zip(&rounds);
        let hot = counts.filter(|&(visits, rounds)| visits > 2 * rounds + 2).count();
        2 * hot < firsts(site).flatten().count()
    };
    let order = |site| {
        let ends = traces.iter().map(|it| it.recording.path.len());
        firsts(site).zip(ends).map(|(first, end)| first.copied().unwrap_or(end)).sum()
    };
    let mut sites: Vec<_> =
        (0..probes.sites.len()).filter(is_step_site).map(|it| (it, order(it))).collect();
    sites.sort_by_key(|&(_, order)| order);
    sites
}
