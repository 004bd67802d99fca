//! The oracle that is a program, and the second opinions that keep a wrong answer from being held
//! against anybody.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Error, Result, anyhow, bail};

use super::checker::{Referee, check};
use super::part::{Once, Part, on_input};
use super::reach::Reach;
use super::samples::Samples;
use super::undefined::{Agreements, Checked};
use crate::engine::case::Case;
use crate::engine::errors::with_causes;
use crate::engine::notes::Notes;
use crate::engine::oracle::{Answer, Objection, Oracle};
use crate::engine::subject::{Ending, Limits, Run};
use crate::engine::text::excerpt;
use crate::lang::{Message, say};
use crate::runner::Invocation;

/// A second opinion that takes longer is done without.
const OPINION_TIME: Duration = Duration::from_secs(1);

/// A program that should give the right answer.
pub(crate) struct Reference {
    pub part: Part,
    pub(super) checked: Checked,
    /// The shortest input, in bytes, on which it took too long for a second opinion.
    overwhelmed_at: AtomicUsize,
}

impl Reference {
    pub(crate) fn new(part: Part) -> Arc<Self> {
        let overwhelmed_at = AtomicUsize::new(usize::MAX);
        Arc::new(Self { checked: Checked::of(&part), part, overwhelmed_at })
    }
}

pub(crate) struct References {
    /// The one that answers, and then those that give second opinions.
    pub(super) all: Vec<Arc<Reference>>,
    pub(super) referee: Arc<Referee>,
    pub(super) samples: Arc<Samples>,
    /// The problem's, before any allowance.
    limits: Limits,
    /// Absent where the reference is a real solution, which has to answer every case.
    reach: Option<Reach>,
    matches_answer_files: Once<()>,
    pub(super) agreements: Agreements,
    pub(super) notes: Notes,
    /// The ways in which a case has been too much for it, each of which is told once.
    excused: Notes,
}

impl References {
    /// The first of `all` that can be built here answers.
    pub(crate) fn new(
        all: Vec<Arc<Reference>>,
        referee: Arc<Referee>,
        samples: Arc<Samples>,
        limits: Limits,
        reach: Option<Reach>,
    ) -> Self {
        let (matches_answer_files, (agreements, notes, excused)) =
            (Once::new(), Default::default());
        Self {
            all,
            referee,
            samples,
            limits,
            reach,
            matches_answer_files,
            agreements,
            notes,
            excused,
        }
    }

    /// Another oracle of the same programs, which has learnt nothing yet.
    pub(crate) fn twin(&self) -> Self {
        let reach = self.reach.as_ref().map(Reach::anew);
        Self::new(self.all.clone(), self.referee.clone(), self.samples.clone(), self.limits, reach)
    }

    /// Keeps only the reference that answers, so that the others can be tested. Returns them all.
    pub(crate) fn dismiss_second_opinions(&mut self) -> Result<Vec<Arc<Reference>>> {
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

    /// A reference may be a brute force, so it gets more than a solution does.
    pub(super) fn limits_for(&self, part: &Part) -> Result<Limits> {
        let limits = part.program()?.allowance(self.limits);
        let time = (2 * limits.time).max(Duration::from_secs(4));
        Ok(Limits { time, memory: limits.memory.max(2 << 30), ..limits })
    }

    fn full_answer(&self, input: &str, cold: bool) -> Result<String> {
        let part = &self.main()?.part;
        let run = part.run(&Invocation::reading(input, self.limits_for(part)?, cold))?;
        output(part, run, input)
    }

    fn quick_run(&self, part: &Part, input: &str) -> Result<Run> {
        let limits = Limits { time: OPINION_TIME, ..self.limits_for(part)? };
        part.run(&Invocation::reading(input, limits, false))
    }

    /// Whether `other` answered in time. Fails if it crashes or contradicts `expected`.
    pub(super) fn consult(&self, other: &Reference, input: &str, expected: &str) -> Result<bool> {
        if input.len() >= other.overwhelmed_at.load(Relaxed) {
            return Ok(false);
        }
        let run = self.quick_run(&other.part, input)?;
        if !matches!(run.ending, Ending::Finished | Ending::Crashed { .. }) {
            other.overwhelmed_at.fetch_min(input.len(), Relaxed);
            return Ok(false);
        }
        let answer = output(&other.part, run, input)?;
        self.require_agreement(input, expected, &other.part.to_string(), &answer).map(|()| true)
    }

    /// Fails unless the checker and every other reference accept `expected`.
    fn corroborate(&self, input: &str, expected: &str) -> Result<()> {
        if let Some(checker) = self.referee.part()
            && let Some(words) = check(checker, input, expected, expected)?
        {
            let fault = say!(
                "{checker} refuses the answer of {reference}",
                checker = checker.title(),
                reference = self.main()?.part
            );
            bail!("{}\n{}", on_input(fault, input), excerpt(&words));
        }
        self.others().try_for_each(|other| self.consult(other, input, expected).map(drop))
    }

    /// Checks, once, that the reference gives the answer of every answer file.
    pub(crate) fn check_answer_files(&self) -> Result<()> {
        let check = || {
            for sample in self.samples.all()? {
                if let Some((file, answer)) = &sample.answer
                    && let Some(computed) = self.answer(&sample.case)?
                    && self.differs(&sample.case.text, answer, &computed.text)?
                {
                    return Err(self.dispute(&sample.case.text, &computed.text, file, answer));
                }
            }
            Ok(())
        };
        self.matches_answer_files.get(check).copied()
    }

    /// For outputs that are not the subject's, and so earn it no warning.
    pub(super) fn differs(&self, input: &str, expected: &str, other: &str) -> Result<bool> {
        Ok(self.referee.object(input, expected, other, &Notes::default())?.is_some())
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

    fn dispute(&self, input: &str, expected: &str, other: &str, differing: &str) -> Error {
        let main = self.main().map_or(String::new(), |main| main.part.to_string());
        let fault = match self.referee.part() {
            Some(checker) => say!(
                "the reference {main} and {other} disagree, according to {checker},",
                main,
                other,
                checker
            ),
            None => say!("the reference {main} and {other} disagree", main, other),
        };
        // Long answers are shown from the line on which they part.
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

fn output(part: &Part, run: Run, input: &str) -> Result<String> {
    match run.ending {
        Ending::Finished => Ok(run.stdout),
        _ => Err(part.blame(&run, |fault| on_input(fault, input))),
    }
}

impl Oracle for References {
    fn prepare(&self) -> Result<()> {
        // The checked build is for the first failure, whose wait should not be for a compiler.
        let checked = || self.all[0].checked.built().is_some();
        let checker = || self.referee.part().map(Part::program).transpose();
        let (main, (checker, _)) = rayon::join(|| self.main(), || rayon::join(checker, checked));
        main.and(checker).map(drop)
    }

    fn answer(&self, case: &Case) -> Result<Option<Answer>> {
        let Some(reach) = &self.reach else {
            return Ok(Some(self.full_answer(&case.text, false)?.into()));
        };
        let part = &self.main()?.part;
        let full = self.limits_for(part)?;
        let Some(time) = reach.wait_for(case, full.time) else { return Ok(None) };
        let run = part.run(&Invocation::reading(&case.text, Limits { time, ..full }, false))?;
        if !reach.excuses(case, &run) {
            return Ok(Some(output(part, run, &case.text)?.into()));
        }
        let fault = part.misfortune(&run.ending);
        if self.excused.add(fault.clone()) {
            self.notes.add(say!(
                "{fault} on a case of {size:,} {size|token|tokens}, so such cases are not compared",
                fault,
                size = case.size
            ));
        }
        Ok(None)
    }

    fn is_worth_asking(&self, case: &Case) -> bool {
        self.reach.as_ref().is_none_or(|reach| reach.is_worth_asking(case))
    }

    fn object(&self, case: &Case, expected: &str, actual: &str) -> Result<Option<Objection>> {
        let objection = self.referee.object(&case.text, expected, actual, &self.notes)?;
        if objection.is_none() {
            self.agreements.record(&case.text, expected);
        }
        Ok(objection)
    }

    fn vouch(&self, Case { text, .. }: &Case, expected: &str) -> Result<()> {
        self.corroborate(text, expected)?;
        let again = self.full_answer(text, true)?;
        self.require_agreement(text, expected, &say!("a second run of it").to_string(), &again)?;
        self.check_answer_files()
    }

    fn doubt(&self, Case { text, .. }: &Case, expected: &str) -> Option<Error> {
        self.corroborate(text, expected).and_then(|()| self.require_defined(text, expected)).err()
    }

    fn probe(&self, text: &str) -> Option<String> {
        let run = self.quick_run(&self.main().ok()?.part, text).ok()?;
        (run.ending == Ending::Finished).then_some(run.stdout)
    }

    fn notes(&self) -> Vec<Message> {
        let parts = self.all.iter().map(|reference| &reference.part).chain(self.referee.part());
        parts.flat_map(Part::notes).chain(self.notes.all()).collect()
    }
}
