//! The oracle of an interactive problem: the right answer to every case is that the interactor
//! accepts.
//!
//! A run that it refuses has failed already. But some interactors only pass on what they were told,
//! in their file OUTPUT. That is the run's output, and a checker or a reference's has to judge it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, bail};

use super::checker::{Checker, check};
use crate::engine::case::Case;
use crate::engine::notes::Notes;
use crate::engine::oracle::{Answer, Mismatch, Oracle};
use crate::engine::subject::{Limits, Run, Termination};
use crate::engine::text::excerpt;
use crate::engine::validity_question::ValidityQuestion;
use crate::i18n::{Message, say};
use crate::runner::support_program::{Once, SupportProgram, TOOL_LIMITS, on_input};
use crate::runner::{Interactor, Invocation, Program};

/// The expected answer, which the corpus stores too.
const ACCEPTED: &str = "accepted\n";

pub(crate) struct Acceptance {
    interactor: Arc<Interactor>,
    reference: Option<(SupportProgram, Once<Program>)>,
    checker: Arc<Checker>,
    limits: Limits,
    /// Whether a failure of the reference is an error. It is not where that is under test too.
    trusts_reference: bool,
    /// Whether the reference has been asked for an output, and whether any run has had one.
    has_asked: AtomicBool,
    writes_output: AtomicBool,
    /// Whether some output has had nothing to judge it, and whether some has had the reference's.
    has_left_unchecked: AtomicBool,
    has_compared: AtomicBool,
    notes: Notes,
}

impl Acceptance {
    pub(crate) fn new(
        interactor: Arc<Interactor>,
        reference: Option<SupportProgram>,
        checker: Arc<Checker>,
        limits: Limits,
    ) -> Self {
        let (has_asked, writes_output, has_left_unchecked, has_compared, notes) =
            Default::default();
        Self {
            interactor,
            reference: reference.map(|it| (it, Once::new())),
            checker,
            limits,
            trusts_reference: true,
            has_asked,
            writes_output,
            has_left_unchecked,
            has_compared,
            notes,
        }
    }

    /// For a directory that tests its own solutions.
    pub(crate) fn with_reference_under_test(self) -> Self {
        Self { trusts_reference: false, ..self }
    }

    /// Nothing without a reference, or if it exceeds a limit, as a brute force may.
    fn run_reference(&self, case: &Case) -> Result<Option<Run>> {
        let Some((part, built)) = &self.reference else { return Ok(None) };
        let program = built.get(|| Ok(part.build()?.against(Some(&self.interactor))))?;
        let run = program
            .run(&Invocation::reading(&case.text, program.allowance(self.limits), false))
            .with_context(|| say!("with {reference} as the solution", reference = part.title()))?;
        let dialogue = run.dialogue.clone().unwrap_or_default();
        match run.termination {
            Termination::Finished => Ok(Some(run)),
            Termination::Refused if dialogue.has_too_many_queries() => Ok(None),
            Termination::Refused | Termination::Deadlock if self.trusts_reference => {
                let (name, reference) = (self.interactor.part.title(), part.title());
                let fault = say!(
                    "either {name} or {reference} is wrong, since the two disagree",
                    name,
                    reference
                );
                bail!(
                    "{}",
                    [on_input(fault, &case.text), excerpt(&dialogue.reason)].join("\n").trim_end()
                )
            }
            Termination::Crashed { .. } if self.trusts_reference => {
                Err(part.blame(&run, |fault| on_input(fault, &case.text)))
            }
            _ => Ok(None),
        }
    }

    /// A checker may need no answer. If it refuses the output as its own answer, that counts too.
    fn check_without_answer(&self, case: &Case, actual: &str) -> Result<Option<Mismatch>> {
        if let Some(checker) = self.checker.part() {
            if matches!(check(checker, &case.text, "", actual), Ok(None)) {
                return Ok(None);
            } else if let Some(refusal) = check(checker, &case.text, actual, actual)? {
                return Ok(Some(Mismatch::Refused(refusal)));
            }
        }
        self.has_left_unchecked.store(true, Relaxed);
        let name = &self.interactor.part;
        self.notes.add(match &self.reference {
            Some(_) => say!(
                "where the reference did not finish, the OUTPUT file of {name} was not judged",
                name
            ),
            None => say!(
                "{name} writes its OUTPUT file for a checker, and that was not judged: give \
                 --checker, and a reference if the checker needs an answer",
                name
            ),
        });
        Ok(None)
    }
}

impl Oracle for Acceptance {
    fn prepare(&self) -> Result<()> {
        self.interactor.part.program()?;
        self.interactor.part.warm_up(TOOL_LIMITS);
        self.checker.part().map_or(Ok(()), |it| it.program().map(drop))
    }

    fn has_answers(&self) -> bool {
        !self.has_left_unchecked.load(Relaxed) || self.has_compared.load(Relaxed)
    }

    fn answer(&self, _: &Case) -> Result<Option<Answer>> {
        Ok(Some(ACCEPTED.to_owned().into()))
    }

    fn source(&self) -> Option<&str> {
        self.interactor.part.source()
    }

    fn check_output(&self, case: &Case, _: &str, actual: &str) -> Result<Option<Mismatch>> {
        // Most interactors write nothing, and one run of the reference is enough to show that.
        let is_first = !self.has_asked.swap(true, Relaxed);
        if actual.trim().is_empty() && !is_first && !self.writes_output.load(Relaxed) {
            return Ok(None);
        }
        let expected = self.run_reference(case)?.map(|run| run.stdout);
        if [actual, expected.as_deref().unwrap_or_default()].iter().all(|it| it.trim().is_empty()) {
            return Ok(None);
        }
        self.writes_output.store(true, Relaxed);
        let Some(expected) = expected else { return self.check_without_answer(case, actual) };
        self.has_compared.store(true, Relaxed);
        if let Some(checker) = self.checker.part() {
            return Ok(check(checker, &case.text, &expected, actual)?.map(Mismatch::Refused));
        }
        let mismatch = self.checker.check_output(&case.text, &expected, actual, &self.notes)?;
        Ok(mismatch.map(|_| {
            let [actual, expected] = [actual, &expected].map(excerpt);
            let words = say!(
                "The interactor's OUTPUT is\n{actual}\nand for the reference it is\n{expected}",
                actual,
                expected
            );
            Mismatch::Refused(words.to_string())
        }))
    }

    fn doubt_about_mismatches(&self) -> Option<ValidityQuestion> {
        self.checker.doubt_about_mismatches()
    }

    fn verify(&self, case: &Case, _: &str) -> Result<()> {
        self.interactor.check_listens(&case.text)?;
        self.run_reference(case).map(drop)
    }

    fn notes(&self) -> Vec<Message> {
        [self.interactor.part.notes(), self.notes.all()].concat()
    }
}
