//! The oracle that is a reference program. Further references cross-check its answers, so that a
//! subject is not blamed when the reference is the one that is wrong.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow, bail};

use super::brute_force::BruteForceLimit;
use super::checker::{Checker, check};
use super::undefined::{Agreements, CheckedBuilds};
use crate::engine::case::Case;
use crate::engine::errors::with_causes;
use crate::engine::feedback::Feedback;
use crate::engine::notes::Notes;
use crate::engine::oracle::{Answer, Mismatch, Oracle, StaleAnswer, Wait, feedback_of_answers};
use crate::engine::subject::{Limits, Run, Termination};
use crate::engine::text::excerpt;
use crate::engine::validity_question::ValidityQuestion;
use crate::i18n::{Message, say};
use crate::inputs::samples::Samples;
use crate::runner::support_program::{Once, SupportProgram, on_input};
use crate::runner::{Invocation, Program, side_by_side};

/// A cross-check that takes longer is skipped.
const CROSS_CHECK_TIME: Duration = Duration::from_secs(1);

/// A program that should give the right answer.
pub(crate) struct Reference {
    pub part: SupportProgram,
    /// The same source, built with checks for overflow and undefined behaviour.
    pub(super) checked: CheckedBuilds,
    /// The shortest input, in bytes, on which it took too long for a cross-check.
    too_slow_from: AtomicUsize,
}

impl Reference {
    pub(crate) fn new(part: SupportProgram) -> Arc<Self> {
        let too_slow_from = AtomicUsize::new(usize::MAX);
        Arc::new(Self { checked: CheckedBuilds::of(&part), part, too_slow_from })
    }
}

pub(crate) struct References {
    /// The one that answers, and then those that cross-check it.
    pub(super) all: Vec<Arc<Reference>>,
    pub(super) checker: Arc<Checker>,
    pub(super) samples: Arc<Samples>,
    /// The problem's, before any allowance for a slow language.
    limits: Limits,
    /// Absent where the reference is a real solution, which has to answer every case.
    pub(super) brute_force: Option<BruteForceLimit>,
    passes_samples: Once<()>,
    /// Whether it has printed any answer, and whether any `assert` of it has failed.
    pub(super) has_printed: AtomicBool,
    pub(super) has_failed_assertion: AtomicBool,
    /// Some cases on which it and the subject agreed.
    pub(super) agreements: Agreements,
    pub(super) notes: Notes,
    /// The limits that it has exceeded as a brute force, so that each is warned about once.
    exceeded_limits: Notes,
}

impl References {
    /// The first of `all` that can be built here answers. If it `may_be_slow`, it is excused for
    /// the cases that are too much for it.
    pub(crate) fn new(
        all: Vec<Arc<Reference>>,
        checker: Arc<Checker>,
        samples: Arc<Samples>,
        limits: Limits,
        may_be_slow: bool,
    ) -> Self {
        let (has_printed, has_failed_assertion, agreements, notes, exceeded_limits) =
            Default::default();
        Self {
            all,
            checker,
            samples,
            limits,
            brute_force: may_be_slow.then(|| BruteForceLimit::new(limits.time)),
            passes_samples: Once::new(),
            has_printed,
            has_failed_assertion,
            agreements,
            notes,
            exceeded_limits,
        }
    }

    /// Another oracle of the same programs, which has learnt nothing yet.
    pub(crate) fn fresh_copy(&self) -> Self {
        let (checker, samples) = (self.checker.clone(), self.samples.clone());
        Self::new(self.all.clone(), checker, samples, self.limits, self.brute_force.is_some())
    }

    /// Keeps only the reference that answers, so that the others can be tested. Returns them all.
    pub(crate) fn keep_only_main(&mut self) -> Result<Vec<Arc<Reference>>> {
        let main = self.main()?.clone();
        Ok(std::mem::replace(&mut self.all, vec![main]))
    }

    /// The reference that answers.
    pub(super) fn main(&self) -> Result<&Arc<Reference>> {
        let first = &self.all[0];
        let Err(error) = first.part.program() else { return Ok(first) };
        let why = excerpt(with_causes(&error).lines().next().unwrap_or_default());
        let spare = self.all.iter().find(|it| it.part.program().is_ok()).ok_or(error)?;
        self.notes.add(say!("{spare} is the reference, because {why}", why, spare = spare.part));
        Ok(spare)
    }

    pub(super) fn others(&self) -> impl Iterator<Item = &Arc<Reference>> {
        self.all.iter().filter(|reference| reference.part.program().is_ok()).skip(1)
    }

    pub(super) fn limits_for(&self, part: &SupportProgram) -> Result<Limits> {
        limits_of_reference(part, self.limits)
    }

    /// What it prints, or nothing if the case is beyond it or it is not worth the `wait`.
    pub(super) fn ask(&self, case: &Case, wait: Option<Wait>) -> Result<Option<String>> {
        let part = &self.main()?.part;
        let full = self.limits_for(part)?;
        let time = self
            .brute_force
            .as_ref()
            .map_or(Some(full.time), |it| it.wait_for(case, wait, full.time));
        let Some(time) = time else { return Ok(None) };
        let run = part.run(&Invocation::reading(&case.text, Limits { time, ..full }, false))?;
        if self.brute_force.as_ref().is_some_and(|brute_force| brute_force.record(case, &run, time))
        {
            let fault = part.how_it_ended(&run.termination);
            if self.exceeded_limits.add(fault.clone()) {
                self.notes.add(say!(
                    "{fault} on a case of {size:,} {size|token|tokens}, so such cases are not compared",
                    fault,
                    size = case.size
                ));
            }
            return Ok(None);
        } else if matches!(run.termination, Termination::Crashed { .. } | Termination::OutputLimit)
        {
            return Err(self.discard(part, &run, &case.text).into());
        }
        self.has_printed.fetch_or(!run.stdout.trim().is_empty(), Relaxed);
        output(part, run, &case.text).map(Some)
    }

    /// A case that is likely to be slow would hold up its whole batch.
    fn screen_quick_cases(&self, cases: &[&Case]) -> Result<Vec<Option<Answer>>> {
        let part = &self.main()?.part;
        let is_quick = |case: &&Case| self.brute_force.as_ref().is_none_or(|it| it.is_quick(case));
        let are_quick: Vec<_> = cases.iter().map(is_quick).collect();
        let quick = cases.iter().zip(&are_quick).filter(|(_, is_quick)| **is_quick);
        let inputs: Vec<_> = quick.map(|(case, _)| case.text.as_str()).collect();
        let limits = self.limits_for(part)?;
        let mut runs = part.program()?.screen(&inputs, limits).into_iter();
        // Beside these, a run of its own would seem slow for its start-up alone.
        let startup = part.program()?.startup(false);
        let answer = |(case, is_quick): (&&Case, bool)| {
            let run = is_quick.then(|| runs.next())???;
            let run = Run { time: run.time + startup, ..run };
            self.brute_force.iter().for_each(|it| _ = it.record(case, &run, limits.time));
            self.has_printed.store(true, Relaxed);
            Some(run.stdout.into())
        };
        Ok(cases.iter().zip(are_quick).map(answer).collect())
    }

    /// A sample that is beyond the reference still has its answer file.
    fn answer_or_look_up(&self, case: &Case, wait: Option<Wait>) -> Result<Option<Answer>> {
        let on_file = || self.samples.answer_to(&case.text).map(str::to_owned);
        Ok(self.ask(case, wait)?.or_else(on_file).map(Answer::from))
    }

    fn quick_run(&self, part: &SupportProgram, input: &str) -> Result<Run> {
        let limits = Limits { time: CROSS_CHECK_TIME, ..self.limits_for(part)? };
        part.run(&Invocation::reading(input, limits, false))
    }

    /// Whether `other` answered in time. Fails if it crashes or contradicts `expected`.
    pub(super) fn cross_check(
        &self,
        other: &Reference,
        input: &str,
        expected: &str,
    ) -> Result<bool> {
        if input.len() >= other.too_slow_from.load(Relaxed) {
            return Ok(false);
        }
        let run = self.quick_run(&other.part, input)?;
        if !matches!(run.termination, Termination::Finished | Termination::Crashed { .. }) {
            other.too_slow_from.fetch_min(input.len(), Relaxed);
            return Ok(false);
        }
        let answer = output(&other.part, run, input)?;
        self.require_agreement(input, expected, &other.part.to_string(), &answer).map(|()| true)
    }

    /// Fails unless the checker and every other reference accept `expected`.
    fn corroborate(&self, input: &str, expected: &str) -> Result<()> {
        if let Some(checker) = self.checker.part()
            && let Some(words) = check(checker, input, expected, expected)?
        {
            let fault = say!(
                "{checker} refuses the answer of {reference}",
                checker = checker.title(),
                reference = self.main()?.part
            );
            bail!("{}\n{}", on_input(fault, input), excerpt(&words));
        }
        self.others().try_for_each(|other| self.cross_check(other, input, expected).map(drop))
    }

    /// For outputs that are not the subject's, and so must add no warning about its layout.
    pub(super) fn differs(&self, input: &str, expected: &str, other: &str) -> Result<bool> {
        let mismatch = self.checker.check_output(input, expected, other, &Notes::default())?;
        Ok(mismatch.is_some() && self.checker.doubt_about_mismatches().is_none())
    }

    fn require_agreement(
        &self,
        input: &str,
        expected: &str,
        who: &str,
        answer: &str,
    ) -> Result<()> {
        match self.differs(input, expected, answer)? {
            true => Err(self.dispute(input, expected, who, answer)),
            false => Ok(()),
        }
    }

    pub(super) fn dispute(
        &self,
        input: &str,
        expected: &str,
        other: &str,
        differing: &str,
    ) -> Error {
        let main = self.main().map_or(String::new(), |main| main.part.to_string());
        let fault = match self.checker.part() {
            Some(checker) => say!(
                "the reference {main} and {other} disagree, according to {checker},",
                main,
                other,
                checker
            ),
            None => say!("the reference {main} and {other} disagree", main, other),
        };
        // Long answers are shown from the line on which they first differ.
        let same = expected.bytes().zip(differing.bytes()).take_while(|(a, b)| a == b).count();
        let line = expected.as_bytes()[..same].iter().rposition(|&byte| byte == b'\n');
        let from = line
            .map_or(0, |end| end + 1)
            .max(expected.floor_char_boundary(same.saturating_sub(200)));
        let from = if expected.len().max(differing.len()) > 60 { from } else { 0 };
        let shown = |text: &str| {
            format!("{}{}", if from > 0 { "... " } else { "" }, excerpt(&text[from..]))
        };
        let (expected, differing) = (shown(expected), shown(differing));
        anyhow!("{}\n{main}:\n{expected}\n{other}:\n{differing}", on_input(fault, input))
    }
}

/// A reference may be a brute force, so it gets more than the problem's `limits`.
pub(super) fn limits_of_reference(part: &SupportProgram, limits: Limits) -> Result<Limits> {
    let limits = part.program()?.allowance(limits);
    let time = (2 * limits.time).max(Duration::from_secs(4));
    Ok(Limits { time, memory: limits.memory.max(2 << 30), ..limits })
}

fn output(part: &SupportProgram, run: Run, input: &str) -> Result<String> {
    match run.termination {
        Termination::Finished => Ok(run.stdout),
        _ => Err(part.blame(&run, |fault| on_input(fault, input))),
    }
}

impl Oracle for References {
    fn prepare(&self) -> Result<()> {
        let main = || -> Result<()> {
            let part = &self.main()?.part;
            part.warm_up(self.limits_for(part)?);
            Ok(())
        };
        self.all[0].checked.build_ahead(self.limits);
        let checker = || self.checker.part().map(SupportProgram::program).transpose();
        let (main, checker) = side_by_side(main, checker);
        main.and(checker).map(drop)
    }

    fn check_samples(&self) -> Result<()> {
        self.passes_samples.get(|| self.try_on_samples()).copied()
    }

    fn answer(&self, case: &Case) -> Result<Option<Answer>> {
        self.answer_or_look_up(case, None)
    }

    fn answer_soon(&self, case: &Case, wait: Wait) -> Result<Option<Answer>> {
        self.answer_or_look_up(case, Some(wait))
    }

    fn can_screen(&self) -> bool {
        self.main().and_then(|main| main.part.program()).is_ok_and(Program::can_screen)
    }

    fn screen(&self, cases: &[&Case]) -> Vec<Option<Answer>> {
        self.screen_quick_cases(cases).unwrap_or_default()
    }

    fn feedback(&self, cases: &[Case], deadline: Option<Instant>) -> Vec<Feedback> {
        let inputs = Vec::from_iter(cases.iter().map(|case| case.text.as_str()));
        let measure = |part: &SupportProgram| {
            part.program().ok()?.feedback(&inputs, self.limits_for(part).ok()?, deadline)
        };
        let measured = self.main().ok().and_then(|main| measure(&main.part));
        measured.unwrap_or_else(|| feedback_of_answers(self, cases, deadline))
    }

    fn source(&self) -> Option<&str> {
        self.main().ok()?.part.source()
    }

    fn check_output(&self, case: &Case, expected: &str, actual: &str) -> Result<Option<Mismatch>> {
        let mismatch = self.checker.check_output(&case.text, expected, actual, &self.notes)?;
        if mismatch.is_none() {
            self.agreements.record(&case.text, expected);
        }
        Ok(mismatch)
    }

    fn doubt_about_mismatches(&self) -> Option<ValidityQuestion> {
        self.checker.doubt_about_mismatches()
    }

    fn verify(&self, Case { text, .. }: &Case, expected: &str) -> Result<()> {
        if self.samples.answer_to(text) == Some(expected) {
            return Ok(());
        } else if expected.trim().is_empty() {
            self.require_answers()?;
        }
        let part = &self.main()?.part;
        let call = Invocation::reading(text, self.limits_for(part)?, true);
        let fresh = || output(part, part.run(&call)?, text);
        let again = fresh()?;
        if !self.differs(text, expected, &again)? {
            return self.corroborate(text, expected);
        }
        let dispute = self.dispute(text, expected, &say!("a second run of it").to_string(), &again);
        // Two fresh processes that agree put the blame on the warm one.
        if fresh()? == again && part.program()?.distrust_warm_runs() {
            bail!(StaleAnswer(dispute));
        }
        self.corroborate(text, expected).and(Err(dispute))
    }

    fn why_inconclusive(&self, case: &Case, expected: Option<&str>, actual: &str) -> Option<Error> {
        let Some(expected) = expected else { return self.may_forbid(case) };
        let text = &case.text;
        if self.samples.answer_to(text).is_some() {
            return None;
        }
        self.corroborate(text, expected)
            .and_then(|()| self.require_defined(text, expected, actual))
            .err()
    }

    fn probe(&self, text: &str) -> Option<String> {
        let run = self.quick_run(&self.main().ok()?.part, text).ok()?;
        (run.termination == Termination::Finished).then_some(run.stdout)
    }

    fn notes(&self) -> Vec<Message> {
        let parts = self.all.iter().map(|reference| &reference.part).chain(self.checker.part());
        parts.flat_map(SupportProgram::notes).chain(self.notes.all()).collect()
    }
}
