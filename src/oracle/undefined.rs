//! Where a reference overflows, or its behaviour is undefined, its answer cannot be used to blame
//! the subject.

use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, bail};

use super::references::{Reference, References, limits_of_reference};
use crate::engine::notes::lock;
use crate::engine::subject::{Limits, Run, Termination};
use crate::engine::text::{escape, pattern, tokens_of};
use crate::i18n::say;
use crate::instrument::{Language, checked_java};
use crate::runner::support_program::{SupportProgram, on_input};
use crate::runner::{self, Background, Invocation, SanitizerFinding, SanitizerFindingKind};

/// Makes a program crash, or answer differently, where its behaviour is undefined. Traps need no
/// library, so MinGW has them too.
const CHECKS: &str = "-Og -D_GLIBCXX_ASSERTIONS -fsanitize-undefined-trap-on-error \
    -fsanitize=bounds,null,return,signed-integer-overflow,float-cast-overflow";
/// Further checks for GCC 12 and later, for GCC 7 and later, and for any other.
const NEWER_CHECKS: [&str; 3] =
    ["-fsanitize=shift-exponent -ftrivial-auto-var-init=pattern", "-fsanitize=shift-exponent", ""];

/// This many different answers are not agreed on by chance.
const AGREEMENTS: usize = 4;

/// A reference with run-time checks, the most thorough first. Only some languages have any.
pub(super) struct CheckedBuilds {
    ahead: OnceLock<Background>,
    all: Arc<[SupportProgram]>,
}

impl CheckedBuilds {
    pub(super) fn of(part: &SupportProgram) -> Self {
        let with = |newer| {
            let part = part.with_native_flags(&format!("{CHECKS} {newer}"))?;
            Some(part.with_options(|it| it.instrumentation = Some(runner::LIBRARY_ASSERTIONS)))
        };
        let mut all =
            match part.language() {
                Some(Language::Java) => {
                    vec![part.with_options(|it| {
                        it.instrumentation = Some(checked_java::INSTRUMENTATION)
                    })]
                }
                Some(Language::Rust) => {
                    vec![part.with_options(|it| it.flags = Some("-Coverflow-checks".into()))]
                }
                _ => NEWER_CHECKS.into_iter().filter_map(with).collect(),
            };
        // Failures are examined one at a time.
        all.iter_mut().for_each(|part| part.workers = part.workers.min(1));
        Self { ahead: OnceLock::new(), all: all.into() }
    }

    /// The first failure needs it at once, but the search need not wait for it, and a pass never
    /// does. `limits` are the problem's.
    pub(super) fn build_ahead(&self, limits: Limits) {
        let all = self.all.clone();
        let build = move || {
            if let Some(part) = first_built(&all)
                && let Ok(limits) = limits_of_reference(part, limits)
            {
                part.warm_up(limits);
            }
        };
        self.ahead.get_or_init(|| Background::at_full_priority(build));
    }

    pub(super) fn built(&self) -> Option<&SupportProgram> {
        self.ahead.get().inspect(|ahead| ahead.wait());
        first_built(&self.all)
    }
}

/// The first that the compiler accepts.
fn first_built(all: &[SupportProgram]) -> Option<&SupportProgram> {
    all.iter().find(|part| part.program().is_ok())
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
    /// Fails if the reference's behaviour on `input` is undefined, and nothing else backs its
    /// answer.
    pub(super) fn require_defined(&self, input: &str, expected: &str, actual: &str) -> Result<()> {
        let main = self.main()?;
        let part = &main.part;
        let advice = say!("The solution differs from it there, but may well be right.");
        if main.checked.built().is_none()
            && let Some((wrapped, whole)) = wrapped_number(expected, actual)
            && !self.is_backed(input, expected)
        {
            let fault = say!("{reference} seems to overflow", reference = part.title());
            let sign = say!(
                "It prints {wrapped}, which is what is left of the solution's {whole} in a type that is too small.",
                wrapped,
                whole
            );
            bail!("{}\n{sign}\n{advice}", on_input(fault, input));
        }
        let Some(checked_run) = self.failed_checks(main, input, expected) else { return Ok(()) };
        if self.is_backed(input, expected) {
            return Ok(());
        }
        let sanitized = part.program()?.sanitized(self.limits_for(part)?);
        let finding = sanitized.and_then(|sanitized| sanitized.check(input));
        let finding = finding.or_else(|| overflow_in(part, &checked_run));
        let overflows =
            finding.as_ref().is_some_and(|it| it.kind == SanitizerFindingKind::SignedOverflow);
        if !overflows && self.is_always_undefined(main)? {
            self.notes.add(say!(
                "{part} has undefined behaviour even where its answer is known to be right, so \
                 that is taken to be harmless: check the expected answer",
                part
            ));
            return Ok(());
        }
        let reference = part.title();
        let fault = match overflows {
            true => say!("{reference} cannot be trusted: it overflows", reference),
            false => say!("{reference} cannot be trusted: its behaviour is undefined", reference),
        };
        bail!("{}\n{}\n{advice}", on_input(fault, input), describe(finding))
    }

    /// The run of the checked build, if it crashes or gives another `answer`.
    fn failed_checks(&self, reference: &Reference, input: &str, answer: &str) -> Option<Run> {
        let run = |checked: &SupportProgram| {
            checked.run(&Invocation::reading(input, self.limits_for(checked)?, false))
        };
        let checked = reference.checked.built();
        if checked.is_none() && !reference.checked.all.is_empty() {
            self.notes.add(say!(
                "{part} does not build with checks for undefined behaviour, so an overflow in it \
                 would go unnoticed: check the expected answer",
                part = reference.part
            ));
        }
        run(checked?).ok().filter(|run| match run.termination {
            Termination::Finished => self.differs(input, answer, &run.stdout).unwrap_or(true),
            ref termination => matches!(termination, Termination::Crashed { .. }),
        })
    }

    /// Whether another reference that is sound on `input` has the same answer.
    fn is_backed(&self, input: &str, expected: &str) -> bool {
        self.others().any(|other| {
            self.cross_check(other, input, expected).unwrap_or(false)
                && self.failed_checks(other, input, expected).is_none()
        })
    }

    /// Many a right program reads one place past an array on every input, and ignores what it
    /// finds.
    fn is_always_undefined(&self, main: &Reference) -> Result<bool> {
        let mut known = lock(&self.agreements.0).clone();
        let is_enough = known.len() == AGREEMENTS;
        let agreed = known.len();
        for sample in self.samples.all()? {
            known.extend(
                sample.answer.clone().map(|(_, answer)| (sample.case.text.clone(), answer)),
            );
        }
        Ok((is_enough || known.len() > agreed)
            && known
                .iter()
                .all(|(input, answer)| self.failed_checks(main, input, answer).is_some()))
    }
}

/// The overflow that the checks of Java and Rust name on standard error.
fn overflow_in(part: &SupportProgram, run: &Run) -> Option<SanitizerFinding> {
    let summary = runner::exception(&run.stderr).filter(|it| it.contains(" overflow"))?;
    let place = pattern(r"\.(?:java|rs):(\d+)");
    let numbers = place.captures_iter(&run.stderr).filter_map(|it| it[1].parse::<usize>().ok());
    let text = |number: usize| part.source()?.lines().nth(number.checked_sub(1)?);
    let line = numbers.filter_map(|number| Some((number, text(number)?.trim().to_owned()))).next();
    Some(SanitizerFinding {
        kind: SanitizerFindingKind::SignedOverflow,
        summary,
        line,
        trace: Vec::new(),
    })
}

/// Where a language has no checks, the numbers can still tell: the first that differ, if the
/// reference's is the solution's wrapped to 32 or 64 bits, or rounded to a double.
fn wrapped_number(expected: &str, actual: &str) -> Option<(String, String)> {
    let mut pairs = tokens_of(expected).zip(tokens_of(actual));
    let (ours, theirs) = pairs.find(|(ours, theirs)| ours != theirs)?;
    let (short, whole): (i128, i128) = (ours.parse().ok()?, theirs.parse().ok()?);
    // The other way round is the commoner fault: a solution that prints a negative as unsigned.
    let is_unsigned = (-(1 << 20)..0).contains(&short);
    let wraps = [i128::from(whole as i32), i128::from(whole as i64)].contains(&short);
    let is_rounded = short.unsigned_abs() > 1 << 53 && short == whole as f64 as i128;
    ((wraps && !is_unsigned) || is_rounded).then(|| (ours.to_owned(), theirs.to_owned()))
}

fn describe(finding: Option<SanitizerFinding>) -> String {
    let Some(SanitizerFinding { summary, line, .. }) = finding else {
        let advice = say!(
            "It behaves differently when built with run-time checks; look for a variable that is \
             never initialized, or a number too large for its type."
        );
        return advice.to_string();
    };
    let place = line.map(|(line, text)| say!("line {line}: {text}", line, text));
    escape(&place.into_iter().fold(summary, |summary, place| format!("{summary}\n{place}")))
}
