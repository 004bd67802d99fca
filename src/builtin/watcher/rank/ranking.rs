//! Ranks a program's functions and blocks by how likely each is to hold the fault.
//!
//! Each starts with the summed suspicion of its statements. That is multiplied if it runs in the
//! wrong step, and again if one of its mutants fixes failing games.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::symptom::Symptom;
use crate::builtin::watcher::learn::ProgramModel;
use crate::builtin::watcher::verify::ConfirmedDivergence;
use crate::diagnose::{Reason, Suspect};
use crate::instrument::probes::{ProbeRole, ProbeSite};
use crate::instrument::syntax::Syntax;

/// A longer function does several things, so its blocks are ranked separately.
const ONE_JOB_LINES: usize = 60;

// These three were fitted on bugs that were planted in right solutions.
/// The suspicion that every unit starts with.
const BASE_SUSPICION: f64 = 0.01;
/// The factor for a unit that runs in the wrong step.
const IN_STEP: f64 = 4.0;
/// The factor for a unit with a mutant that fixes every game. It is raised to the power of
/// the mutant's score.
const FIXES_ALL: f64 = 120.0;

/// A function or a block, and the statement to show for it.
pub(crate) struct SuspectedCode {
    pub lines: RangeInclusive<usize>,
    pub weight: f64,
    pub suspect: Suspect,
}

impl SuspectedCode {
    /// Its weight, given the score of each line's best mutant.
    pub fn weight_with(&self, scores: &[(usize, f64)]) -> f64 {
        let own = scores.iter().filter(|(line, _)| self.lines.contains(line));
        self.weight * FIXES_ALL.powf(own.map(|it| it.1).fold(0.0, f64::max))
    }
}

pub(crate) struct Ranking<'a> {
    syntax: &'a Syntax<'a>,
    model: &'a ProgramModel<'a>,
    /// The counterexample's.
    symptom: &'a Symptom<'a>,
    /// Only this may be stated as a reason.
    confirmed: Option<&'a ConfirmedDivergence<'a>>,
    /// For each site, the mean over all the failing games.
    suspicions: Vec<f64>,
    units: Vec<CodeUnit>,
}

/// A function or a block.
struct CodeUnit {
    lines: RangeInclusive<usize>,
    sites: Vec<usize>,
    weight: f64,
}

impl<'a> Ranking<'a> {
    pub fn new(
        syntax: &'a Syntax<'a>,
        model: &'a ProgramModel<'a>,
        symptom: &'a Symptom<'a>,
        confirmed: Option<&'a ConfirmedDivergence<'a>>,
    ) -> Self {
        let ProgramModel { probes, traces, .. } = *model;
        let failed = (1..traces.len()).filter(|&it| !traces[it].game.is_passed());
        let others = failed.map(|it| model.suspicions(&model.symptom(it)));
        let games: Vec<Vec<f64>> = others.chain([model.suspicions(symptom)]).collect();
        let mean = |site: usize| games.iter().map(|it| it[site]).sum::<f64>() / games.len() as f64;
        let suspicions: Vec<f64> = (0..probes.sites.len()).map(mean).collect();

        let mut groups: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
        for (number, site) in
            probes.sites.iter().enumerate().filter(|it| it.1.role != ProbeRole::Entry)
        {
            groups.entry(unit_of(syntax, site).into_inner()).or_default().push(number);
        }
        let unit = |((first, last), sites): ((usize, usize), Vec<usize>)| {
            let (recording, step) = (&traces[0].recording, &symptom.criterion.span);
            let runs_in_step = sites.iter().any(|&it| recording.passes(it, step));
            let suspicion = BASE_SUSPICION + sites.iter().map(|&it| suspicions[it]).sum::<f64>();
            CodeUnit {
                lines: first..=last,
                sites,
                weight: suspicion * if runs_in_step { IN_STEP } else { 1.0 },
            }
        };
        let units = groups.into_iter().map(unit).collect();
        Self { syntax, model, symptom, confirmed, suspicions, units }
    }

    pub fn suspected_code(&self) -> Vec<SuspectedCode> {
        let code = |unit: &CodeUnit| {
            Some(SuspectedCode {
                lines: unit.lines.clone(),
                weight: unit.weight,
                suspect: self.best_statement(unit)?,
            })
        };
        self.units.iter().filter_map(code).collect()
    }

    /// The statement to show for a unit: the one that wrote the wrong value, or else the most
    /// suspected, with a preference for deeply nested ones.
    fn best_statement(&self, unit: &CodeUnit) -> Option<Suspect> {
        let sites = &self.model.probes.sites;
        let writers = [self.symptom.criterion.writer, self.confirmed.and_then(|it| it.writer)];
        let writer = writers.into_iter().flatten().find(|it| unit.sites.contains(it));
        let weight = |site: usize| self.suspicions[site] * (1 + sites[site].depth) as f64;
        let visits = &self.model.traces[0].recording.visits;
        let is_suspected = |&site: &usize| weight(site) > 0.0 && !visits[site].is_empty();
        let suspected = unit.sites.iter().copied().filter(is_suspected);
        let site = writer.or(suspected.min_by(|&a, &b| weight(b).total_cmp(&weight(a))))?;
        Some(Suspect { place: self.syntax.place(sites[site].line), reason: self.reason(site) })
    }

    /// States only what is verified about a site, which is less than what ranked it.
    fn reason(&self, site: usize) -> Reason {
        let ProgramModel { probes, traces, .. } = *self.model;
        // The probe of a branch comes after its body, which may be long after its head.
        let runs_within = |span| {
            probes.sites[site].role != ProbeRole::Compound && traces[0].recording.passes(site, span)
        };
        match self.confirmed {
            Some(it) if it.writer == Some(site) => Reason::WritesWrongValue,
            Some(it) if it.span.as_ref().is_some_and(runs_within) => {
                Reason::MakesStep { layer: it.observation.interpretation.layer }
            }
            _ => Reason::Guess,
        }
    }
}

fn unit_of(syntax: &Syntax<'_>, site: &ProbeSite) -> RangeInclusive<usize> {
    let is_one_job = |lines: &RangeInclusive<usize>| {
        lines.clone().count() <= ONE_JOB_LINES && site.function_name.as_deref() != Some("main")
    };
    site.function.clone().filter(is_one_job).unwrap_or_else(|| syntax.place(site.line).lines)
}
