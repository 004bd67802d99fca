//! Finds the line to mend, and a fix for it.
//!
//! It starts once the verdict is in, and never changes it. [`repair`] tries mutants of the
//! program, and [`FailureCondition`] says what its failures have in common. For a crash or a hang there are three more sources of evidence: the
//! stack trace on standard error ([`in_stderr`]), a sanitizer's report ([`in_sanitizer_finding`]),
//! and short runs of an instrumented copy ([`trace`]). Each gives a few [`Suspect`]s. A wrong
//! pointer costs more than none, so each gives none where its evidence is weak.

mod condition;
mod crash;
pub(crate) mod repair;
mod source_map;
mod stack_trace;
mod tracer;

pub(crate) use self::condition::{FailureCondition, Predicate, Quantifier, RightSide};
pub(crate) use self::crash::{in_sanitizer_finding, in_stderr};
pub(crate) use self::tracer::{UnfinishedRun, trace};
pub(crate) use crate::instrument::syntax::Place;

/// More than this would be guessing.
pub(crate) const MAX_SUSPECTS: usize = 3;

/// A place in the user's source that is worth a look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Suspect {
    pub place: Place,
    pub reason: Reason,
}

/// Why a place is suspected. `report::suspects` puts it into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The innermost line of the user's in the trace of a crash.
    Crashes,
    /// The same for an exception that did not end the program.
    Throws,
    /// The exception that was being handled when the last one came.
    ThrowsFirst,
    RunsOutOfMemory,
    /// The sanitizers report a fault here, which a plain build may survive.
    Sanitizers,
    /// A caller of the suspect at `line`.
    Calls {
        line: usize,
    },
    Exits {
        status: i32,
    },
    /// A recursive call that fills the stack, or is on its way to.
    NestsTooDeep,
    /// A loop that a small case cannot leave, after at least so many iterations.
    Stuck {
        rounds: u64,
        reads_input: bool,
    },
    /// A loop that the program has not left, though it might in the end.
    SlowLoop {
        rounds: u64,
    },
    /// The same, where it is memory or output that runs out.
    StillLooping {
        rounds: u64,
    },
    BusiestLoop,
    SlowRecursion,
    SlowLine,
    Waits,
    /// It is the line of the [fix](repair::Fix).
    Fixed,
    /// This edited `source` passes `mended` of the `failing` cases that it ran, and all of the
    /// `passing` ones.
    MendsSome {
        source: String,
        mended: usize,
        failing: usize,
        passing: usize,
    },
    /// Some of its mutants pass cases that the program fails.
    EditsMend,
    /// It last changed a value that is shown to differ.
    WritesWrongValue,
}
