//! Shrinking a directory's case without ever leaving what its programs can be trusted with.
//!
//! A shrinker seeks out the very corners where a reference is wrong or a validator lax. So while it
//! runs, every answer needs its second opinions, and a candidate that breaks anything is passed over.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use super::Directory;
use super::fresh::{Effort, Fresh};
use super::part::Workshop;
use super::references::Reference;
use crate::engine::judge::Reducer;
use crate::reducer::{Habits, reduce};

/// Makes a C or C++ program crash, or answer differently, where its behaviour is undefined.
const CHECKED_FLAGS: &str = "-Og -D_GLIBCXX_ASSERTIONS -ftrivial-auto-var-init=pattern \
                             -fsanitize=bounds,null,return -fsanitize-undefined-trap-on-error";

/// No problem's valid input.
const GARBAGE: &str = "\u{1}? -\n\n\u{7f}\t1e\n \n\u{2}";

/// How many generated cases show the generators' habits.
const SAMPLES: u64 = 20;

/// Editing a text of more tokens is slow enough to look for a smaller failure first.
const LARGE_SIZE: usize = 1000;

/// The extra care that is taken while shrinking.
pub(super) struct Guard {
    is_on: AtomicBool,
    /// Each C or C++ reference again, built with run-time checks.
    checked_builds: Vec<Reference>,
    trusts_checked_build: AtomicBool,
}

impl Guard {
    pub(super) fn new(workshop: &Workshop, references: &[String]) -> Self {
        let parts = references.iter().map(|name| workshop.part(name, Some(CHECKED_FLAGS)));
        Self {
            is_on: AtomicBool::new(false),
            checked_builds: parts.filter(|part| part.is_native).map(Reference::new).collect(),
            trusts_checked_build: AtomicBool::new(false),
        }
    }
}

impl Directory {
    pub(super) fn shrink(&self, reducer: &mut dyn Reducer) -> Result<()> {
        if self.metadata.output_only {
            return Ok(());
        }
        self.guard.is_on.store(true, Relaxed);
        let outcome = self.shrink_guarded(reducer);
        self.guard.is_on.store(false, Relaxed);
        outcome
    }

    fn shrink_guarded(&self, reducer: &mut dyn Reducer) -> Result<()> {
        let mut fresh = Fresh::new(self);
        if let Some(reason) = self.why_not_edit() {
            self.note(format!(
                "{reason}, so the case is only the smallest failure that was found; a validator \
                 that exits with 0 for valid input only (see `banrye init`) lets it be shrunk"
            ));
            while fresh.find_smaller(reducer, Effort::LONG)? {}
            return Ok(());
        }
        self.try_checked_build(&reducer.best().text);
        if reducer.best().size > LARGE_SIZE {
            fresh.find_smaller(reducer, Effort::BRIEF)?;
        }
        let is_valid = |text: &str| matches!(self.objection(text, false), Ok(None));
        let habits = Habits::learn(self.samples(reducer), &is_valid);
        if let (Some(validator), Some(rule)) = (&self.validator, habits.oversight()) {
            self.note(format!("{validator} does not check that {rule}; shrinking kept it so"));
        }
        loop {
            reduce(reducer, &is_valid, &habits)?;
            if !fresh.find_smaller(reducer, Effort::BRIEF)? {
                return Ok(());
            }
        }
    }

    /// The failing case, and some that are generated or fixed.
    fn samples(&self, reducer: &dyn Reducer) -> Vec<String> {
        let (seed, end) = (reducer.draw().seed, Instant::now() + Duration::from_secs(2));
        let generated = (0..SAMPLES).take_while(|_| Instant::now() < end && !reducer.is_spent());
        let generated = generated.map_while(|index| self.generate_unchecked(seed, index));
        let fixed = self.fixed().unwrap_or_default().iter().map(|fixed| fixed.case.clone());
        let others =
            generated.chain(fixed).map(|case| case.text).filter(|text| text.len() < 1 << 20);
        others.chain([reducer.best().text.clone()]).collect()
    }

    fn why_not_edit(&self) -> Option<String> {
        let Some(validator) = &self.validator else { return Some("there is no validator".into()) };
        let accepts = |text| matches!(self.objection(text, false), Ok(None));
        (accepts(GARBAGE) && accepts("")).then(|| format!("{validator} accepts even garbage"))
    }

    /// Only edited cases need it, and without a validator there are none.
    pub(super) fn checked_build(&self) -> Option<&Reference> {
        self.validator.as_ref()?;
        let name = &self.reference().ok()?.name;
        let build = self.guard.checked_builds.iter().find(|build| build.part.name == *name);
        build.filter(|build| build.part.program().is_ok())
    }

    /// Many a right program oversteps harmlessly on every input: then its checked build tells nothing.
    fn try_checked_build(&self, input: &str) {
        let Some(build) = self.checked_build() else { return };
        let expected = self.reference_answer(input, false);
        let is_clean = expected.and_then(|expected| self.consult(build, input, &expected)).is_ok();
        self.guard.trusts_checked_build.store(is_clean, Relaxed);
        if !is_clean {
            self.note(format!(
                "{} behaves differently when built with run-time checks, so it may have undefined \
                 behaviour: check the expected answer",
                build.part
            ));
        }
    }

    /// While shrinking, fails if there is any doubt about `expected`.
    pub(super) fn doubt_while_shrinking(&self, input: &str, expected: &str) -> Result<()> {
        if !self.guard.is_on.load(Relaxed) {
            return Ok(());
        }
        self.corroborate(input, expected)?;
        let build = self.guard.trusts_checked_build.load(Relaxed).then(|| self.checked_build());
        build.flatten().map_or(Ok(()), |build| self.consult(build, input, expected))
    }

    /// While shrinking, turns an error into the outcome that passes the candidate over.
    pub(super) fn unless_shrinking<T>(
        &self,
        outcome: Result<T>,
        pass_over: impl FnOnce(Error) -> T,
    ) -> Result<T> {
        match outcome {
            Err(error) if self.guard.is_on.load(Relaxed) => Ok(pass_over(error)),
            outcome => outcome,
        }
    }
}
