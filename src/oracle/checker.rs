//! Whether an output is as good as the expected one: by a checker program, or else by comparison.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

use super::self_test::try_checker;
use crate::engine::comparison::Comparison;
use crate::engine::notes::Notes;
use crate::engine::oracle::Mismatch;
use crate::engine::subject::{Run, Termination};
use crate::engine::text::last_lines;
use crate::engine::validity_question::ValidityQuestion;
use crate::i18n::{Message, say};
use crate::runner::support_program::{Once, SupportProgram, TOOL_LIMITS, on_input, quoted};
use crate::runner::{Invocation, has_trace};

/// testlib's statuses for a wrong answer, a wrong format, extra output and missing output.
const REFUSALS: [i32; 4] = [1, 2, 4, 8];

pub(crate) enum Checker {
    Program {
        part: Box<SupportProgram>,
        /// One run shows that it works at all; after that, equal texts need none.
        has_accepted: AtomicBool,
        can_refuse: Once<()>,
    },
    Comparing {
        comparison: Comparison,
        /// A stricter comparison, and the warning to give if only that one finds a difference.
        strict_warning: Option<(Comparison, Message)>,
    },
    /// Several answers can be right, and there is no checker. Outputs that the inner comparison
    /// accepts pass, and any other is unconfirmed.
    Missing(Box<Checker>),
}

impl Checker {
    pub(crate) fn program(part: SupportProgram) -> Self {
        Self::Program {
            part: Box::new(part),
            has_accepted: AtomicBool::new(false),
            can_refuse: Once::new(),
        }
    }

    pub(super) fn part(&self) -> Option<&SupportProgram> {
        match self {
            Self::Program { part, .. } => Some(part),
            _ => None,
        }
    }

    pub(super) fn doubt_about_mismatches(&self) -> Option<ValidityQuestion> {
        matches!(self, Self::Missing(_)).then_some(ValidityQuestion {
            question: say!("Is the solution's answer right too?"),
            reason: say!("Several answers can be right, and there is no checker to judge them."),
            advice: say!(
                "If so, give --checker, so that such answers pass. If only one answer can be right, \
                 give --exact."
            ),
        })
    }

    pub(super) fn check_output(
        &self,
        input: &str,
        expected: &str,
        actual: &str,
        notes: &Notes,
    ) -> Result<Option<Mismatch>> {
        match self {
            Self::Program { part, has_accepted, can_refuse } => {
                if !expected.trim().is_empty() {
                    can_refuse.get(|| try_checker(part, input, expected))?;
                }
                if expected == actual && has_accepted.load(Relaxed) {
                    return Ok(None);
                }
                let refusal = check(part, input, expected, actual)?;
                has_accepted.fetch_or(refusal.is_none(), Relaxed);
                Ok(refusal.map(Mismatch::Refused))
            }
            Self::Comparing { comparison, strict_warning } => {
                let difference = comparison.difference(expected, actual);
                if let (None, Some((stricter, warning))) = (&difference, strict_warning)
                    && stricter.difference(expected, actual).is_some()
                {
                    notes.add(warning.clone());
                }
                Ok(difference.map(Mismatch::Differs))
            }
            Self::Missing(checker) => checker.check_output(input, expected, actual, notes),
        }
    }
}

/// Runs the checker as testlib has it, `checker input output answer`, and returns its message if it
/// refuses.
pub(super) fn check(
    checker: &SupportProgram,
    input: &str,
    expected: &str,
    actual: &str,
) -> Result<Option<String>> {
    let (expected, actual) = (trim_line_ends(expected), trim_line_ends(actual));
    let files = [("input", input), ("output", &actual), ("answer", &expected)];
    let run = checker.run(&Invocation {
        args: &files.map(|(name, _)| name),
        files: &files.map(|(name, text)| (name, text.as_bytes())),
        ..Invocation::reading("", TOOL_LIMITS, false)
    })?;
    match run.termination {
        Termination::Finished => Ok(None),
        Termination::Crashed { status: Some(status), .. }
            if REFUSALS.contains(&status) && !died_of_an_exception(&run) =>
        {
            let words = [run.stdout.trim(), last_lines(run.stderr.trim(), 4)].join("\n");
            Ok(Some(words.trim().to_owned()))
        }
        _ => {
            let output = quoted(say!("and this output:"), &actual);
            Err(checker.blame(&run, |fault| format!("{}\n{output}", on_input(fault, input))))
        }
    }
}

/// Only a failed assertion is meant as a refusal.
fn died_of_an_exception(run: &Run) -> bool {
    has_trace(&run.stderr) && !run.stderr.contains("AssertionError")
}

/// testcase.ac's checkers count on outputs with no space at the end of a line or of the text.
fn trim_line_ends(text: &str) -> String {
    text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}
