//! Builds users' programs, and runs them under limits on time, memory and output.
//!
//! 1. [`build`] turns a file or a command into a [`recipe`]: the command lines that run it.
//! 2. A [`Program`] gives each calling thread a [`worker`], with a [`scratch`] folder of its own.
//! 3. The worker has a [`process`] server carry out the run.
//! 4. [`termination`] says how the run ended, unless a [`startup_error`] kept it from starting.
//!
//! A *cold* run starts a fresh process, as a judge does. A *warm* run skips the start-up, through
//! one of the `servers/`: a fork server as in AFL, or a *resident* server, which runs the program
//! many times in one process, like AFL's persistent mode. [`Program::screen`] goes further, and
//! gives one process a whole batch of small cases.
//!
//! [`Solution`] is the program under test, and a [`support_program`] is a problem's reference,
//! generator, validator, checker or [`interactor`]. Only [`os`] knows which system this is. In this folder *the
//! harness* is banrye's own process.

mod build;
mod debug_build;
mod interactor;
mod jvm_stack;
mod local_files;
mod os;
mod process;
mod program;
mod recipe;
mod scratch;
mod solution;
mod startup_error;
pub(crate) mod support_program;
mod termination;
mod worker;

pub(crate) use build::{
    BuildOptions, CompileError, Installation, LIBRARY_ASSERTIONS, OriginalSource, Sanitized,
    SanitizerFinding, SanitizerFindingKind, Toolchain, is_source, looks_like_source, signature_of,
};
pub(crate) use interactor::Interactor;
pub(crate) use local_files::{FileRole, GeneratedFile};
pub(crate) use os::quoted;
pub(crate) use process::{Background, LaunchMode, STDERR_KEPT, side_by_side};
pub(crate) use program::{Invocation, MutantRun, MutatedProgram, Program, Unreached};
pub(crate) use recipe::allowances;
pub(crate) use solution::{InputForm, Solution};
pub(crate) use termination::{exception, has_trace};

const MIB: u64 = 1 << 20;
