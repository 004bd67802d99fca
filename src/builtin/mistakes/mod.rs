//! What the known mistakes and the rule events say about a subject.
//!
//! The strongest claim comes first, and ends the inquiry: the subject is exactly one known mistake,
//! or exactly two at once. Failing that, one mistake may explain a part of it, and a rule event may
//! separate its failures from its passes. All of them read the same runs, which a [`Probe`] keeps.

mod event;
mod exact;
#[cfg(test)]
mod measure;
mod partial;
mod probe;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;
use banrye_reference::{Mistake, Pair};

pub(crate) use self::event::{Score, Separation};
pub(crate) use self::exact::Diagnosis;
pub(crate) use self::partial::PartialMatch;
use self::probe::Probe;
use super::inputs::modelled::Modelled;
use crate::engine::conclusion::Finding;
use crate::engine::harness::Harness;
use crate::engine::verdict::Verdict;

/// What is known of a subject that is no single known mistake.
#[derive(Default)]
pub(crate) struct Leads {
    pub pairs: Vec<Diagnosis<Pair>>,
    pub partial: Option<PartialMatch>,
    pub event: Option<Separation>,
    /// All the games that these rest on, so that a test of silence is not an empty one.
    #[cfg(test)]
    pub tried: Score,
}

/// An inquiry into one counterexample of a built-in problem.
pub(crate) struct Inquiry<'a> {
    probe: Probe<'a>,
    /// The mistakes that may be named.
    known: Vec<&'static Mistake>,
}

impl<'a> Inquiry<'a> {
    /// What is not settled within `time` is dropped, never guessed.
    pub(crate) fn new(
        problem: &'a Modelled,
        harness: &'a Harness<'a>,
        finding: &'a Finding,
        time: Duration,
    ) -> Self {
        let known = problem.entry.iter().flat_map(|entry| entry.reference.mistakes).collect();
        Self { probe: Probe::new(problem, harness, finding, time), known }
    }

    /// The known mistakes that the subject behaves exactly like.
    pub(crate) fn diagnoses(&mut self) -> Result<Vec<Diagnosis>> {
        if self.probe.failure.verdict() == Verdict::Flaky {
            return Ok(Vec::new());
        }
        exact::singles(&mut self.probe, &self.known)
    }

    /// For a subject that has no diagnosis, and whose failures do not have to be waited for. Nothing
    /// if time ran out before a pair was found, since the weaker claims then lack their games.
    pub(crate) fn leads(&mut self) -> Result<Option<Leads>> {
        let (probe, mut leads) = (&mut self.probe, Leads::default());
        probe.survey()?;
        leads.pairs = exact::pairs(probe, &self.known)?;
        if leads.pairs.is_empty() {
            leads.partial = partial::find(probe, &self.known)?;
            leads.event = event::find(probe)?;
        }
        #[cfg(test)]
        {
            leads.tried = Score::of(probe.ended().map(|record| record.trial.failed()));
        }
        Ok((!leads.pairs.is_empty() || !probe.is_late()).then_some(leads))
    }
}
