//! The right answer, and the second opinions that keep a wrong one from being held against anybody.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Error, Result, anyhow, ensure};

use super::Directory;
use super::checker::check;
use super::part::{Part, excerpt, on_input};
use crate::engine::case::Case;
use crate::engine::subject::{Ending, Limits};
use crate::runner::Invocation;

/// A second opinion that takes longer is done without.
const WITNESS_TIME: Duration = Duration::from_secs(1);

/// A program that should give the right answer.
pub(super) struct Reference {
    pub part: Part,
    /// The shortest input, in bytes, that was too much for it as a witness.
    overwhelmed_at: AtomicUsize,
}

impl Reference {
    pub(super) fn new(part: Part) -> Self {
        Self { part, overwhelmed_at: AtomicUsize::new(usize::MAX) }
    }
}

impl Directory {
    /// The first `correct*` that can be built here.
    pub(super) fn reference(&self) -> Result<&Part> {
        let mut parts = self.references.iter().map(|reference| &reference.part);
        let first = &self.references[0].part;
        let Err(error) = first.program() else { return Ok(first) };
        let spare = parts.find(|part| part.program().is_ok()).ok_or(error)?;
        self.note(format!("{first} cannot be built, so {spare} is the reference"));
        Ok(spare)
    }

    /// The other `correct*` files that can be built, unless they are themselves under test.
    pub(super) fn witnesses(&self) -> impl Iterator<Item = &Reference> {
        let trusted = if self.trusts_only_main.load(Relaxed) { &[] } else { &*self.references };
        trusted.iter().filter(|reference| reference.part.program().is_ok()).skip(1)
    }

    /// A reference may be a brute force, so it gets more than a solution does.
    pub(super) fn reference_answer(&self, input: &str, cold: bool) -> Result<String> {
        let reference = self.reference()?;
        let limits = reference.program()?.allowance(self.limits());
        let time = (2 * limits.time).max(Duration::from_secs(4));
        let limits = Limits { time, memory: limits.memory.max(2 << 30), ..limits };
        let run = reference.run(&Invocation::reading(input, limits, cold))?;
        match run.ending {
            Ending::Finished => Ok(run.stdout),
            _ => Err(reference.blame(&run, &on_input(input))),
        }
    }

    /// Fails if `witness` crashes on `input` or contradicts `expected`.
    pub(super) fn consult(&self, witness: &Reference, input: &str, expected: &str) -> Result<()> {
        if input.len() >= witness.overwhelmed_at.load(Relaxed) {
            return Ok(());
        }
        let limits = Limits { time: WITNESS_TIME, memory: 2 << 30, ..self.limits() };
        let run = witness.part.run(&Invocation::reading(input, limits, false))?;
        match run.ending {
            Ending::Finished if self.outputs_agree(input, expected, &run.stdout)? => Ok(()),
            Ending::Finished => {
                Err(self.dispute(input, expected, &witness.part.to_string(), &run.stdout))
            }
            Ending::Crashed { .. } => Err(witness.part.blame(&run, &on_input(input))),
            _ => {
                witness.overwhelmed_at.fetch_min(input.len(), Relaxed);
                Ok(())
            }
        }
    }

    /// Fails unless the checker and every witness accept `expected`.
    pub(super) fn corroborate(&self, input: &str, expected: &str) -> Result<()> {
        if let Some(checker) = &self.checker {
            ensure!(
                check(checker, input, expected, expected)?,
                "the problem's {checker} refuses the answer of {} {}",
                self.reference()?,
                on_input(input),
            );
        }
        self.witnesses().try_for_each(|witness| self.consult(witness, input, expected))
    }

    /// Every check that there is, on a case that is about to be reported.
    pub(super) fn make_sure(&self, case: &Case, expected: &str) -> Result<()> {
        let input = &case.text;
        if let Some(objection) = self.objection(input, true)? {
            let occasion = on_input(input);
            return Err(anyhow!("{objection}\nbut it had no objection before, {occasion}"));
        }
        self.corroborate(input, expected)?;
        let again = self.reference_answer(input, true)?;
        if !self.outputs_agree(input, expected, &again)? {
            return Err(self.dispute(input, expected, "a second run of it", &again));
        }
        self.check_answer_files()
    }

    /// Checks, once, that the reference gives the answer of every answer file.
    pub(super) fn check_answer_files(&self) -> Result<()> {
        let check = || {
            for fixed in self.fixed()? {
                let Some((file, answer)) = &fixed.answer else { continue };
                let input = &fixed.case.text;
                let computed = self.reference_answer(input, false)?;
                if !self.outputs_agree(input, answer, &computed)? {
                    return Err(self.dispute(input, &computed, file, answer));
                }
            }
            Ok(())
        };
        self.matches_answer_files.get(check).copied()
    }

    fn dispute(&self, input: &str, expected: &str, other: &str, differing: &str) -> Error {
        let reference = self.reference().map_or("reference".into(), Part::to_string);
        let by = self.checker.as_ref().map(|checker| format!(", according to {checker},"));
        anyhow!(
            "the problem's {reference} and {other} disagree{} {}\n{reference}:\n{}\n{other}:\n{}",
            by.unwrap_or_default(),
            on_input(input),
            excerpt(expected),
            excerpt(differing),
        )
    }
}
