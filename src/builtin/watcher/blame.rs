//! Ranks the parts of a program by how likely each is to hold the fault.
//!
//! A part has the suspicion of all its statements, since a slip is as likely in one as in another.
//! It gains by running in the wrong step, and by having a tweak that helps.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::charge::Accusation;
use super::knowledge::Knowledge;
use super::remedies::Remedy;
use super::testimony::Discrepancy;
use crate::diagnose::{MAX_SUSPECTS, Reason, Suspect};
use crate::instrument::probes::{ProbeRole, ProbeSite};
use crate::instrument::syntax::Syntax;

/// A longer function is several things in a row, and its blocks are suspected one by one.
const ONE_JOB_LINES: usize = 60;

// These were fitted on the planted slips of docs/watcher.md.
/// The suspicion that no part is without.
const DOUBT: f64 = 0.01;
/// A part counts this many times if it runs in the wrong step.
const IN_STEP: f64 = 4.0;
/// The same if a tweak of it makes every lesson right. A lesser merit is the exponent.
const REMEDIED: f64 = 120.0;

pub(super) struct Blame<'a> {
    syntax: &'a Syntax<'a>,
    knowledge: &'a Knowledge<'a>,
    /// That of the counterexample.
    accusation: &'a Accusation<'a>,
    /// What may be said of it.
    discrepancy: Option<&'a Discrepancy<'a>>,
    /// For each site, the mean of all the wrong games.
    suspicions: Vec<f64>,
    /// From the likeliest down, before any tweak is tried.
    parts: Vec<Part>,
}

/// A function or a block.
struct Part {
    sites: Vec<usize>,
    weight: f64,
}

impl<'a> Blame<'a> {
    pub fn new(
        syntax: &'a Syntax<'a>,
        knowledge: &'a Knowledge<'a>,
        accusation: &'a Accusation<'a>,
        discrepancy: Option<&'a Discrepancy<'a>>,
    ) -> Self {
        let Knowledge { probes, lessons, .. } = *knowledge;
        let failed = (1..lessons.len()).filter(|&it| !lessons[it].game.is_passed());
        let others = failed.map(|it| knowledge.suspicions(&knowledge.accusation(it)));
        let games: Vec<Vec<f64>> = others.chain([knowledge.suspicions(accusation)]).collect();
        let mean = |site: usize| games.iter().map(|it| it[site]).sum::<f64>() / games.len() as f64;
        let suspicions: Vec<f64> = (0..probes.sites.len()).map(mean).collect();

        let mut groups: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
        for (number, site) in
            probes.sites.iter().enumerate().filter(|it| it.1.role != ProbeRole::Entry)
        {
            groups.entry(part_of(syntax, site).into_inner()).or_default().push(number);
        }
        let part = |sites: Vec<usize>| {
            let (recording, step) = (&lessons[0].recording, &accusation.charge.span);
            let runs_in_step = sites.iter().any(|&it| recording.passes(it, step));
            let suspicion = DOUBT + sites.iter().map(|&it| suspicions[it]).sum::<f64>();
            Part { sites, weight: suspicion * if runs_in_step { IN_STEP } else { 1.0 } }
        };
        let mut parts: Vec<Part> = groups.into_values().map(part).collect();
        parts.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        Self { syntax, knowledge, accusation, discrepancy, suspicions, parts }
    }

    /// The tweaks of the code that the counterexample runs, those of the likeliest parts first.
    pub fn tweaks(&self) -> Vec<usize> {
        let Knowledge { probes, lessons, .. } = *self.knowledge;
        let rank = |tweak: usize| {
            let site = probes.site_around(probes.mutants[tweak].line)?;
            let mut sites = probes.sites.iter().zip(&lessons[0].recording.visits);
            sites.find(|(it, visits)| !visits.is_empty() && probes.sites[site].holds(it))?;
            self.parts.iter().position(|part| part.sites.contains(&site))
        };
        // Of two edits that mend a slip, the one that keeps the code is likelier to be meant.
        let mut ranked: Vec<(usize, bool, usize)> = (0..probes.mutants.len())
            .filter_map(|it| Some((rank(it)?, probes.mutants[it].drops_code(), it)))
            .collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(.., tweak)| tweak).collect()
    }

    /// From the likeliest down. A remedy that has passed its search leaves no other suspect, and it
    /// alone is evidence enough unless the watcher `has_lead`.
    pub fn suspects(&self, remedies: &[Remedy], has_lead: bool) -> Vec<Suspect> {
        if let Some(suspect) = remedies.iter().find_map(|it| self.mended_by(it)) {
            return vec![suspect];
        }
        if !has_lead {
            return Vec::new();
        }
        let probes = self.knowledge.probes;
        let judge = |part: &Part| {
            let is_here = |it: &&Remedy| {
                let site = probes.site_around(probes.mutants[it.tweak].line);
                site.is_some_and(|it| part.sites.contains(&it))
            };
            let merit = remedies.iter().filter(is_here).map(Remedy::merit).fold(0.0, f64::max);
            Some((part.weight * REMEDIED.powf(merit), self.pointer(part)?))
        };
        let mut ranked: Vec<(f64, Suspect)> = self.parts.iter().filter_map(judge).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, suspect)| suspect).take(MAX_SUSPECTS).collect()
    }

    fn mended_by(&self, remedy: &Remedy) -> Option<Suspect> {
        let tweak = self.knowledge.probes.mutants[remedy.tweak].clone();
        let place = self.syntax.place(tweak.line);
        Some(Suspect { place, reason: Reason::Fixed { mutant: tweak, cases: remedy.searched? } })
    }

    /// The statement to show for a part: a writer, or else a much suspected and deep one.
    fn pointer(&self, part: &Part) -> Option<Suspect> {
        let sites = &self.knowledge.probes.sites;
        let writers = [self.accusation.charge.writer, self.discrepancy.and_then(|it| it.writer)];
        let writer = writers.into_iter().flatten().find(|it| part.sites.contains(it));
        let claim = |site: usize| self.suspicions[site] * (1 + sites[site].depth) as f64;
        let visits = &self.knowledge.lessons[0].recording.visits;
        let is_suspected = |&site: &usize| claim(site) > 0.0 && !visits[site].is_empty();
        let suspected = part.sites.iter().copied().filter(is_suspected);
        let site = writer.or(suspected.min_by(|&a, &b| claim(b).total_cmp(&claim(a))))?;
        Some(Suspect { place: self.syntax.place(sites[site].line), reason: self.reason(site) })
    }

    /// What is known of a site, which is less than what ranks it.
    fn reason(&self, site: usize) -> Reason {
        let Knowledge { probes, lessons, .. } = *self.knowledge;
        // The probe of a branch comes after its body, which may be long after its head.
        let runs_within = |span| {
            probes.sites[site].role != ProbeRole::Compound
                && lessons[0].recording.passes(site, span)
        };
        match self.discrepancy {
            Some(it) if it.writer == Some(site) => Reason::WritesWrongValue,
            Some(it) if it.span.as_ref().is_some_and(runs_within) => {
                Reason::MakesStep { layer: it.glimpse.view.layer }
            }
            _ => Reason::Guess,
        }
    }
}

fn part_of(syntax: &Syntax<'_>, site: &ProbeSite) -> RangeInclusive<usize> {
    let is_one_job = |lines: &RangeInclusive<usize>| {
        lines.clone().count() <= ONE_JOB_LINES && site.function_name.as_deref() != Some("main")
    };
    site.function.clone().filter(is_one_job).unwrap_or_else(|| syntax.place(site.line).lines)
}
