//! The oracle: what the right answer is, and whether an output is as good.

use std::time::Instant;

use anyhow::{Error, Result};

use super::case::Case;
use super::comparison::{Comparison, Difference};
use super::feedback::Feedback;
use super::observations::Facts;
use super::validity_question::ValidityQuestion;
use super::workers::is_over;
use crate::i18n::Message;

/// A function of this process or a program, with a way to compare outputs.
///
/// An error from any method blames the problem, never the subject. It ends a search, unless it is
/// a [`Discard`], while shrinking only drops that candidate.
pub(crate) trait Oracle: Sync {
    /// Builds what a search needs, so that its clock does not count that.
    fn prepare(&self) -> Result<()> {
        Ok(())
    }

    /// Fails unless it gives the answers that come with the problem. The inputs are prepared first.
    fn check_samples(&self) -> Result<()> {
        Ok(())
    }

    /// Whether it knows any answer at all. It may learn that it does not during a search.
    fn has_answers(&self) -> bool {
        true
    }

    /// The right answer to a valid case, or nothing if the case is beyond this oracle: too large
    /// for a brute force, say.
    fn answer(&self, case: &Case) -> Result<Option<Answer>>;

    /// Like [`answer`](Self::answer), for a caller that has other cases to try and will not wait
    /// long.
    fn answer_soon(&self, case: &Case, _: Wait) -> Result<Option<Answer>> {
        self.answer(case)
    }

    /// Whether [`screen`](Self::screen) is worth calling.
    fn can_screen(&self) -> bool {
        false
    }

    /// Answers many small cases at once, within a fraction of a second. A case that gets nothing
    /// has to be asked about alone. These answers are never reported or saved.
    fn screen(&self, _cases: &[&Case]) -> Vec<Option<Answer>> {
        Vec::new()
    }

    /// What it shows on as many of the first `cases` as there is time for.
    fn feedback(&self, cases: &[Case], deadline: Option<Instant>) -> Vec<Feedback> {
        feedback_of_answers(self, cases, deadline)
    }

    /// The text of its program, for the constants in it.
    fn source(&self) -> Option<&str> {
        None
    }

    /// What is wrong with `actual`, if anything.
    fn check_output(&self, case: &Case, expected: &str, actual: &str) -> Result<Option<Mismatch>>;

    /// The question that every mismatch leaves open, if several answers may be right and nothing
    /// can judge them.
    fn doubt_about_mismatches(&self) -> Option<ValidityQuestion> {
        None
    }

    /// Checks an answer once more, by a second solver or a second run, before a failure is
    /// reported. The error may be a [`StaleAnswer`].
    fn verify(&self, _case: &Case, _expected: &str) -> Result<()> {
        Ok(())
    }

    /// A reason not to blame the subject for this one failure, such as an overflow in the
    /// reference. Shrinking seeks out the very corners where a reference is wrong, so it asks at
    /// every step.
    fn why_inconclusive(
        &self,
        _case: &Case,
        _expected: Option<&str>,
        _actual: &str,
    ) -> Option<Error> {
        None
    }

    /// What it answers to a text that need not be valid, if it answers at once. For explaining
    /// only.
    fn probe(&self, _text: &str) -> Option<String> {
        None
    }

    /// The warnings so far.
    fn notes(&self) -> Vec<Message> {
        Vec::new()
    }
}

/// The feedback of an oracle that has no instrumented copy.
pub(crate) fn feedback_of_answers(
    oracle: &(impl Oracle + ?Sized),
    cases: &[Case],
    deadline: Option<Instant>,
) -> Vec<Feedback> {
    let screened = oracle.can_screen().then(|| oracle.screen(&Vec::from_iter(cases)));
    let mut screened = screened.unwrap_or_default().into_iter();
    let answer = |case| {
        let alone = || oracle.answer_soon(case, Wait::IfAffordable).ok().flatten();
        screened.next().flatten().or_else(alone)
    };
    let answers = cases.iter().take_while(|_| !is_over(deadline)).map(answer);
    answers.map(|answer| answer.map(Feedback::from).unwrap_or_default()).collect()
}

/// How long a slow oracle is waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    /// About as long as a solution may take.
    Brief,
    /// The same, but a case that is likely to be slow is skipped once slow answers have used up
    /// their share of the time.
    IfAffordable,
}

/// Why one case has no answer and is not run, as a message that shows the case. The search goes on.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Discard {
    /// The reference's `assert` failed, as `assume` does in Hypothesis.
    #[error("{0}")]
    NotAllowed(String),
    #[error("{0}")]
    Crashed(String),
}

/// An answer was spoilt by what earlier runs had left in the reference's process. The oracle now
/// starts a fresh process for each, so the case has to be tried again.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StaleAnswer(pub Error);

/// The right answer, and what happened on the way to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    pub text: String,
    pub facts: Facts,
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self { text, facts: Facts::default() }
    }
}

/// How an output is not as good as the expected one.
#[derive(Clone, Debug)]
pub(crate) enum Mismatch {
    Differs(Difference),
    /// A checker refused it, with this message.
    Refused(String),
}

impl Mismatch {
    pub(crate) fn difference(&self) -> Option<&Difference> {
        match self {
            Self::Differs(difference) => Some(difference),
            Self::Refused(_) => None,
        }
    }
}

/// An oracle that is a function from input to answer.
pub(crate) struct FunctionOracle<F> {
    pub answer: F,
    pub comparison: Comparison,
}

impl<F: Fn(&str) -> Answer + Sync> Oracle for FunctionOracle<F> {
    fn answer(&self, case: &Case) -> Result<Option<Answer>> {
        Ok(Some((self.answer)(&case.text)))
    }

    fn check_output(&self, _: &Case, expected: &str, actual: &str) -> Result<Option<Mismatch>> {
        Ok(self.comparison.difference(expected, actual).map(Mismatch::Differs))
    }
}

/// Knows no answer, so a subject only has to finish within its limits.
pub(crate) struct NoOracle;

impl Oracle for NoOracle {
    fn has_answers(&self) -> bool {
        false
    }

    fn answer(&self, _: &Case) -> Result<Option<Answer>> {
        Ok(None)
    }

    fn check_output(&self, _: &Case, _: &str, _: &str) -> Result<Option<Mismatch>> {
        Ok(None)
    }
}
