//! The program under test, as the engine sees it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::case::Case;
use super::dialogue::Dialogue;
use super::feedback::Feedback;
use crate::i18n::Message;

/// Something that answers inputs: a solver, a known mistake, a closure or another process.
pub(crate) trait Subject: Sync {
    /// Runs one input. An error is the harness's own trouble, never the subject's fault.
    fn run(&self, input: &str, options: RunOptions) -> Result<Run>;

    /// Whether [`screen`](Self::screen) is worth calling.
    fn can_screen(&self) -> bool {
        false
    }

    /// Runs many small inputs at once, within a fraction of a second. For each in turn: a run that
    /// finished within its limits and the `timeout`, or nothing, which is no verdict.
    fn screen(&self, _inputs: &[&str], _timeout: Option<Duration>) -> Vec<Option<Run>> {
        Vec::new()
    }

    /// What an instrumented copy shows on as many of the first `cases` as there is time for.
    fn feedback(&self, _cases: &[Case], _deadline: Option<Instant>) -> Vec<Feedback> {
        Vec::new()
    }

    /// The limits that it runs under, if it is a process of its own.
    fn limits(&self) -> Option<Limits> {
        None
    }

    /// How many tests `input` holds that each have the time limit.
    fn tests_in(&self, _input: &str) -> u32 {
        1
    }

    /// About how many warm runs one [cold](RunOptions::cold) run costs: 1 if all its runs are cold.
    fn fresh_cost(&self) -> u32 {
        1
    }
}

/// How one run differs from the usual.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RunOptions {
    /// Start a fresh process, as a judge would: a *cold* run. Otherwise the run may be *warm*: it
    /// is served by a process that has started already, such as a fork server like AFL's. That is
    /// much faster, but it may behave differently, so a failure counts only if a cold run repeats
    /// it.
    pub cold: bool,
    /// Give up sooner than the real limit, which makes an endless loop cheap to shrink.
    pub timeout: Option<Duration>,
}

impl RunOptions {
    /// As a judge runs it: in a fresh process, with all of its time.
    pub(crate) const AS_JUDGED: Self = Self { cold: true, timeout: None };
}

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
    /// Standard output, in bytes.
    pub output: u64,
}

/// One finished run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub termination: Termination,
    /// Raw: escape it before it reaches a terminal or a page. After a dialogue that the interactor
    /// accepts, it is what that wrote for a checker.
    pub stdout: String,
    /// Raw, and only the end of it.
    pub stderr: String,
    /// CPU time; zero in process.
    pub time: Duration,
    /// Peak memory in bytes; zero where it is not known.
    pub memory: u64,
    /// Nothing unless it talked to an interactor.
    pub dialogue: Option<Arc<Dialogue>>,
}

impl Run {
    /// A crash that has no exit status.
    pub(crate) fn crashed(cause: Message) -> Self {
        Self { termination: Termination::Crashed { status: None, cause }, ..Self::default() }
    }

    /// What it printed, or why it crashed, in English.
    pub(crate) fn output_or_cause(&self) -> String {
        match &self.termination {
            Termination::Crashed { cause, .. } => cause.english(),
            _ => self.stdout.clone(),
        }
    }
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Termination {
    /// With exit status 0.
    #[default]
    Finished,
    /// With another `status`, or none after a signal. `cause` names the signal or the exception.
    Crashed {
        status: Option<i32>,
        cause: Message,
    },
    /// Out of CPU time, or of wall-clock time while it was `idle`.
    TimeLimit {
        idle: bool,
    },
    MemoryLimit,
    OutputLimit,
    /// An interactor did not accept what it said.
    Refused,
    /// It waited for an interactor, which waited for it.
    Deadlock,
    /// Ctrl-C cut it short, so it says nothing about the subject.
    Interrupted,
}

impl Termination {
    /// Whether it was stopped as it slept or waited.
    pub(crate) fn is_idle(&self) -> bool {
        matches!(self, Self::TimeLimit { idle: true } | Self::Deadlock)
    }
}
