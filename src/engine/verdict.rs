//! The verdict on one run, and a case with the run that failed on it.

use super::case::Case;
use super::comparison::{ends_in_answer, same_tokens};
use super::oracle::{Answer, Mismatch};
use super::subject::{Run, RunOptions, Termination};

/// How a subject fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It answered as the reference does.
    Agree,
    /// It gave another answer.
    WrongAnswer,
    /// It panicked, crashed or exited with an error.
    RuntimeError,
    /// It ran out of time.
    TimeLimit,
    /// It waited for an interactor, which waited for it. A judge calls that a time limit, and so
    /// does [`name`](Self::name).
    Deadlock,
    /// It used too much memory.
    MemoryLimit,
    /// It printed too much.
    OutputLimit,
    /// It behaved differently from run to run on one input.
    Flaky,
    /// It failed, but only on an input that may not be allowed.
    Unconfirmed,
    /// It kept within its limits, and there was no reference to compare its answers with.
    Unchecked,
}

impl Verdict {
    /// The name in reports and in JSON, such as `wrong-answer`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Agree => "agree",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit | Self::Deadlock => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::Flaky => "flaky",
            Self::Unconfirmed => "unconfirmed",
            Self::Unchecked => "unchecked",
        }
    }

    /// The verdict on a run that did not finish, whatever it printed.
    pub(crate) fn of_termination(termination: &Termination) -> Option<Self> {
        match termination {
            Termination::Finished => None,
            Termination::Interrupted => Some(Self::Agree),
            Termination::Crashed { .. } => Some(Self::RuntimeError),
            Termination::TimeLimit { .. } => Some(Self::TimeLimit),
            Termination::Refused => Some(Self::WrongAnswer),
            Termination::Deadlock => Some(Self::Deadlock),
            Termination::MemoryLimit => Some(Self::MemoryLimit),
            Termination::OutputLimit => Some(Self::OutputLimit),
        }
    }
}

/// One run of the subject on one case, judged.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub verdict: Verdict,
    /// Nothing for a case that is beyond the oracle, on which the subject only has to finish.
    pub expected: Option<Answer>,
    pub run: Run,
    pub options: RunOptions,
    /// Where the part of the output that was judged starts.
    pub judged_from: usize,
    /// What is wrong with a wrong answer.
    pub mismatch: Option<Mismatch>,
}

impl Trial {
    /// Whether the output ends in the expected answer.
    pub(crate) fn ends_right(&self) -> bool {
        self.expected_text().is_some_and(|it| ends_in_answer(&self.run.stdout, it))
    }

    pub(crate) fn failed(&self) -> bool {
        self.verdict != Verdict::Agree
    }

    /// The part of the output that was judged.
    pub(crate) fn actual(&self) -> &str {
        &self.run.stdout[self.judged_from..]
    }

    pub(crate) fn expected_text(&self) -> Option<&str> {
        self.expected.as_ref().map(|answer| answer.text.as_str())
    }

    /// Whether two runs on one case show the same behaviour.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        // Many dialogues are random on purpose, and a refusal is one whatever led to it.
        let is_compared = self.verdict == Verdict::WrongAnswer && self.run.dialogue.is_none();
        self.verdict == other.verdict
            && (!is_compared || same_tokens(self.actual(), other.actual()))
    }
}

/// A case on which the subject failed.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub case: Case,
    pub trial: Trial,
    /// Another run on the same case that went differently, which makes the subject flaky.
    pub contradiction: Option<Run>,
}

impl Failure {
    pub(crate) fn new(case: Case, trial: Trial) -> Self {
        Self { case, trial, contradiction: None }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        if self.contradiction.is_some() { Verdict::Flaky } else { self.trial.verdict }
    }
}
