//! A C or C++ reference whose behaviour is undefined on a case, by an overflow or an overrun, has
//! no answer that can be held against anybody.

use std::sync::Mutex;

use anyhow::{Result, bail};

use super::part::{Part, on_input};
use super::references::{Reference, References};
use crate::engine::notes::lock;
use crate::engine::subject::Ending;
use crate::engine::text::escape;
use crate::lang::say;
use crate::runner::{Complaint, ComplaintKind, Invocation};

/// Makes a program crash, or answer differently, where its behaviour is undefined. Traps need no
/// library, so MinGW has them too.
const CHECKS: &str = "-Og -D_GLIBCXX_ASSERTIONS -fsanitize-undefined-trap-on-error \
    -fsanitize=bounds,null,return,signed-integer-overflow,float-cast-overflow";
/// What GCC knows besides from version 12, from version 7, and before that.
const NEWER_CHECKS: [&str; 3] =
    ["-fsanitize=shift-exponent -ftrivial-auto-var-init=pattern", "-fsanitize=shift-exponent", ""];

/// This many different answers are not agreed on by chance.
const AGREEMENTS: usize = 4;

/// A reference with run-time checks, the most thorough first. Only C and C++ have any.
pub(super) struct Checked(Vec<Part>);

impl Checked {
    pub(super) fn of(part: &Part) -> Self {
        let with = |newer| part.with_native_flags(&format!("{CHECKS} {newer}"));
        Self(NEWER_CHECKS.into_iter().filter_map(with).collect())
    }

    /// The first that the compiler accepts.
    pub(super) fn built(&self) -> Option<&Part> {
        self.0.iter().find(|part| part.program().is_ok())
    }
}

/// The first few inputs on which the subject agreed with the reference, each with another answer.
#[derive(Default)]
pub(super) struct Agreements(Mutex<Vec<(String, String)>>);

impl Agreements {
    pub(super) fn record(&self, input: &str, answer: &str) {
        let mut known = lock(&self.0);
        if known.len() < AGREEMENTS && known.iter().all(|(_, other)| other != answer) {
            known.push((input.to_owned(), answer.to_owned()));
        }
    }
}

impl References {
    /// Fails if the reference's behaviour on `input` is undefined, and nothing else backs its answer.
    pub(super) fn require_defined(&self, input: &str, expected: &str) -> Result<()> {
        let main = self.main()?;
        if self.is_defined(main, input, expected) || self.is_backed(input, expected)? {
            return Ok(());
        }
        let part = &main.part;
        let sanitized = part.program()?.sanitized(self.limits_for(part)?);
        let complaint = sanitized.and_then(|sanitized| sanitized.check(input));
        let overflows =
            complaint.as_ref().is_some_and(|it| it.kind == ComplaintKind::SignedOverflow);
        if !overflows && self.always_oversteps(main)? {
            self.notes.add(say!(
                "{part} has undefined behaviour even where its answer is known to be right, so \
                 that is taken to be harmless: check the expected answer",
                part
            ));
            return Ok(());
        }
        let fault = say!(
            "{reference} cannot be trusted: its behaviour is undefined",
            reference = part.title()
        );
        let upshot = say!("The solution differs from it there, but may well be right.");
        bail!("{}\n{}\n{upshot}", on_input(fault, input), describe(complaint))
    }

    /// Whether the checked build has nothing against `answer`, or there is no such build.
    fn is_defined(&self, reference: &Reference, input: &str, answer: &str) -> bool {
        let run = |checked: &Part| {
            checked.run(&Invocation::reading(input, self.limits_for(checked)?, false))
        };
        let checked = reference.checked.built();
        if checked.is_none() && !reference.checked.0.is_empty() {
            self.notes.add(say!(
                "{part} does not build with checks for undefined behaviour, so an overflow in it \
                 would go unnoticed: check the expected answer",
                part = reference.part
            ));
        }
        match checked.map(run) {
            Some(Ok(run)) if run.ending == Ending::Finished => {
                !self.differs(input, answer, &run.stdout).unwrap_or(true)
            }
            Some(Ok(run)) => !matches!(run.ending, Ending::Crashed { .. }),
            _ => true,
        }
    }

    /// Whether an answer file, or another reference that is sound on `input`, has the same answer.
    fn is_backed(&self, input: &str, expected: &str) -> Result<bool> {
        let samples = self.samples.all()?;
        let backs = |other: &Reference| {
            self.consult(other, input, expected).unwrap_or(false)
                && self.is_defined(other, input, expected)
        };
        Ok(samples.iter().any(|sample| sample.answer.is_some() && sample.case.text == input)
            || self.others().any(|other| backs(other)))
    }

    /// Many a right program reads one place past an array on every input, and ignores what it finds.
    fn always_oversteps(&self, main: &Reference) -> Result<bool> {
        let mut known = lock(&self.agreements.0).clone();
        let is_enough = known.len() == AGREEMENTS;
        let agreed = known.len();
        for sample in self.samples.all()? {
            known.extend(
                sample.answer.clone().map(|(_, answer)| (sample.case.text.clone(), answer)),
            );
        }
        Ok((is_enough || known.len() > agreed)
            && known.iter().all(|(input, answer)| !self.is_defined(main, input, answer)))
    }
}

fn describe(complaint: Option<Complaint>) -> String {
    let Some(Complaint { summary, line, .. }) = complaint else {
        let advice = say!(
            "It behaves differently when built with run-time checks; look for a variable that is \
             never initialized, or a number too large for its type."
        );
        return advice.to_string();
    };
    let place = line.map(|(line, text)| say!("line {line}: {text}", line, text));
    escape(&place.into_iter().fold(summary, |summary, place| format!("{summary}\n{place}")))
}
