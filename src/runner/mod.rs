//! Other people's programs: toolchains, limits and warm execution.
//!
//! [`build`] turns a file or a command into a [`recipe`]. A [`Program`] lends each caller a
//! [`worker`], which runs the recipe in a [`scratch`] folder through a [`process`] server, and
//! [`ending`] says what became of the run, unless an [`startup_error`] kept it from starting. Only
//! [`os`] knows which system this is.

mod build;
mod debug_build;
mod ending;
mod jvm_stack;
mod local_files;
mod os;
pub(crate) mod part;
mod process;
mod program;
mod recipe;
mod scratch;
mod solution;
mod startup_error;
mod worker;

pub(crate) use build::{
    BuildOptions, CompileError, Installation, LIBRARY_ASSERTIONS, Listing, Sanitized,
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
