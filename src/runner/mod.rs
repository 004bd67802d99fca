//! Builds users' programs, and runs them under limits on time, memory and output.
//!
//! 1. [`build`] turns a file or a command into a [`recipe`]: the command lines that run it.
//! 2. A [`Program`] gives each calling thread a [`worker`], with a [`scratch`] folder of its own.
//! 3. The worker has a [`process`] server carry out the run.
//! 4. [`ending`] says how the run ended, unless a [`startup_error`] kept it from starting.
//!
//! A *cold* run starts a fresh process, as a judge does. A *warm* run skips the start-up, through
//! one of the `servers/`: a fork server as in AFL, or a *resident* one (its persistent mode) that runs the program many
//! times in one process.
//!
//! [`Solution`] is the program under test, and [`problem_program::ProblemProgram`] is a problem's reference, generator,
//! validator or checker. Only [`os`] knows which system this is.

mod build;
mod debug_build;
mod ending;
mod jvm_stack;
mod local_files;
mod os;
pub(crate) mod problem_program;
mod process;
mod program;
mod recipe;
mod scratch;
mod solution;
mod startup_error;
mod worker;

pub(crate) use build::{
    BuildOptions, CompileError, Installation, LIBRARY_ASSERTIONS, OriginalSource, Sanitized,
    SanitizerFinding, SanitizerFindingKind, Toolchain, is_source, looks_like_source,
};
pub(crate) use ending::exception;
pub(crate) use local_files::{FileRole, GeneratedFile};
pub(crate) use os::quoted;
pub(crate) use process::{LaunchMode, STDERR_KEPT};
pub(crate) use program::{Invocation, Program};
pub(crate) use recipe::allowances;
pub(crate) use solution::{InputForm, Solution};

const MIB: u64 = 1 << 20;
