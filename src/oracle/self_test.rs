//! The tests that a checker and a reference have to pass before they are believed.
//!
//! A checker that cannot say no is worse than none, so it has to refuse a wrong output. A reference
//! has to print answers, and give those of the samples.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, anyhow, bail};

use super::checker::check;
use super::references::References;
use crate::engine::inputs::SampleSize;
use crate::engine::oracle::{Discard, Wait};
use crate::i18n::say;
use crate::inputs::corrupt::corrupted;
use crate::runner::support_program::{SupportProgram, on_input, quoted};

/// An answer may be empty, but hardly on so many cases in a row.
const SILENT_CASES: u64 = 64;

/// Fails if the checker accepts wrong outputs in place of `expected`, and refuses none.
pub(super) fn try_checker(checker: &SupportProgram, input: &str, expected: &str) -> Result<()> {
    let mut accepted = None;
    for wrong in corrupted(expected) {
        match check(checker, input, expected, &wrong) {
            Ok(Some(_)) => return Ok(()),
            Ok(None) => accepted = accepted.or(Some(wrong)),
            // A crash on a corrupted output is neither an acceptance nor a refusal.
            Err(_) => {}
        }
    }
    let Some(wrong) = accepted else { return Ok(()) };
    let fault =
        say!("{checker} accepts every wrong output that was tried", checker = checker.title());
    let rule = say!(
        "A checker runs as `checker input output answer`, and must exit with 1 if the output is \
         wrong. What it prints does not count."
    );
    let (right, wrong) =
        (quoted(say!("the reference:"), expected), quoted(say!("accepted:"), &wrong));
    bail!("{}\n{right}\n{wrong}\n{rule}", on_input(fault, input))
}

impl References {
    /// Fails unless the reference allows every sample, and gives its answer if it gives any.
    pub(super) fn try_on_samples(&self) -> Result<()> {
        for sample in self.samples.all()? {
            let Some((file, answer)) = &sample.answer else { continue };
            let input = &sample.case.text;
            let fault = match self.ask(&sample.case, Some(Wait::IfAffordable)) {
                Ok(Some(computed)) if self.differs(input, answer, &computed)? => {
                    let dispute = self.dispute(input, &computed, file, answer);
                    match self.checker.part() {
                        Some(_) => dispute,
                        None => anyhow!(
                            "{dispute}\n{}",
                            say!("If both answers are right, give --checker.")
                        ),
                    }
                }
                Err(error) if !matches!(error.downcast_ref(), Some(Discard::Crashed(_))) => error,
                _ => continue,
            };
            bail!("{fault}{}", self.samples.advice());
        }
        Ok(())
    }

    /// Fails if the reference prints nothing whatever its input. An empty answer then means
    /// nothing.
    pub(super) fn require_answers(&self) -> Result<()> {
        let mut fresh = (0..SILENT_CASES)
            .map_while(|at| self.samples.inputs.sample(0, at, SampleSize::Any).ok());
        while !self.has_printed.load(Relaxed) {
            let Some(case) = fresh.next() else {
                bail!(say!(
                    "{reference} prints nothing on any case. It has to read an input on standard \
                     input and print the answer; does it only define a function or a class?",
                    reference = self.main()?.part.title()
                ));
            };
            drop(self.ask(&case, Some(Wait::IfAffordable)));
        }
        Ok(())
    }
}
