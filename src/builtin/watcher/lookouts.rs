//! Learns which variable holds each layer, and where in the program each kind of step ends.
//!
//! If the tenth visit to a site shows the board of the tenth "gravity", and so for all visits, that
//! site is where gravity ends. Comparing there notices a wrong board at once, even if it happens to
//! equal an earlier or a later right one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use banrye_reference::state::Slot;

use super::encoding::Encoding;
use super::lens::Lens;
use super::lesson::{Beat, Lesson};
use super::recording::Time;
use super::study::Study;
use crate::engine::workers::Workers;
use crate::instrument::probes::{ProbeRole, Probes};

/// A variable, taken as a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct View {
    pub layer: &'static str,
    pub variable: usize,
    pub lens: Lens,
    pub encoding: Encoding,
}

/// A place from which one kind of moment can be seen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lookout {
    pub view: View,
    pub kind: &'static str,
    pub is_figure: bool,
    /// The first site at which the variable is right, and the last at which it still is.
    pub site: usize,
    pub last_site: usize,
    /// 1 at the top of a loop, where each visit shows the step of the turn before.
    pub lag: usize,
    /// Before the first difference of each lesson, and how many different telling beats those were.
    pub agreements: usize,
    pub hits: usize,
    /// Its place in the order of time.
    pub order: Time,
}

impl View {
    /// What the variable holds at `time`, in the terms of `beat`.
    pub fn look(&self, lesson: &Lesson<'_>, beat: &Beat<'_>, time: Time) -> Option<Vec<Slot>> {
        let heaps = self.lens.read(&lesson.recording.value_at(self.variable, time)?, beat.layer);
        let pieces = lesson.strands[self.layer].pieces;
        let rights = beat.layer.slots.iter().copied().chain(std::iter::repeat(Slot::Empty));
        Some(
            heaps
                .into_iter()
                .zip(rights)
                .map(|(it, right)| self.encoding.decode(it, right, pieces))
                .collect(),
        )
    }
}

/// The best lookout for each layer and kind of moment that has one.
pub(super) fn learn(
    probes: &Probes,
    lessons: &[Lesson<'_>],
    workers: &Workers,
) -> Result<Vec<Lookout>> {
    let calm = calm_sites(probes, lessons);
    let variables: Vec<usize> = (0..probes.variables.len()).collect();
    let study = |&variable: &usize| Ok(Study::of(variable, &calm, lessons).lookouts());
    let mut all: Vec<Lookout> =
        workers.map(&variables, None, study)?.into_iter().flatten().collect();
    // The top of a turn comes before that turn's steps, however like one of them the board looks.
    let start = lessons[0].moments[0].kind;
    all.retain(|it| {
        it.lag > 0
            || it.kind == start
            || it.is_figure
            || probes.sites[it.site].role != ProbeRole::Iteration
    });

    // Of two that are as good, the variable that serves for more of the game is the board itself.
    let mut merits: HashMap<View, usize> = HashMap::new();
    all.iter().for_each(|it| *merits.entry(it.view).or_default() += it.hits);
    let mut best: BTreeMap<_, Vec<&Lookout>> = BTreeMap::new();
    all.iter().for_each(|it| best.entry((it.view.layer, it.kind)).or_default().push(it));
    let choose = |rivals: Vec<&Lookout>| {
        let most = rivals.iter().map(|it| it.agreements).max()?;
        let equals = rivals.into_iter().filter(|it| it.agreements == most);
        // A counter seems to be one lower just before it is raised.
        let is_shifted = |it: &Lookout| it.is_figure && it.view.encoding != Encoding::SAME;
        equals
            .min_by_key(|it| (is_shifted(it), it.lag, Reverse(merits[&it.view]), it.order))
            .copied()
    };
    Ok(best.into_values().filter_map(choose).collect())
}

/// The sites that are mostly reached about once a step or less, each with its place in time.
pub(super) fn calm_sites(probes: &Probes, lessons: &[Lesson<'_>]) -> Vec<(usize, Time)> {
    let rounds: Vec<usize> = lessons.iter().map(Lesson::rounds).collect();
    let firsts = |site: usize| lessons.iter().map(move |it| it.recording.visits[site].first());
    let is_calm = |&site: &usize| {
        let counts = lessons.iter().map(|it| it.recording.visits[site].len()).zip(&rounds);
        let busy = counts.filter(|&(visits, rounds)| visits > 2 * rounds + 2).count();
        2 * busy < firsts(site).flatten().count()
    };
    let order = |site| {
        let ends = lessons.iter().map(|it| it.recording.path.len());
        firsts(site).zip(ends).map(|(first, end)| first.copied().unwrap_or(end)).sum()
    };
    let mut sites: Vec<_> =
        (0..probes.sites.len()).filter(is_calm).map(|it| (it, order(it))).collect();
    sites.sort_by_key(|&(_, order)| order);
    sites
}
