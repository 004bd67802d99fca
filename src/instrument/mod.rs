//! Reads users' source and makes edited copies of it: text in, text out.
//!
//! Nothing here builds or runs a program, and a user's own file is never changed. The source is
//! read in two ways, and no other module skips comments or strings by itself:
//!
//! - [`mask()`] blanks comments and strings, so that a pattern matches only code. It knows every
//!   [`Language`].
//! - [`syntax`] parses Python, Java, C and C++, for edits that need statements or scopes.
//!
//! | Module | What the copy does |
//! | --- | --- |
//! | [`randomness`] | Gets its random numbers from banrye, which can replay and shrink them. |
//! | [`coverage`] | Counts basic blocks and reports comparisons, to guide a search. |
//! | [`tracing`] | Counts loop iterations and samples the stack, to locate a hang or a crash. |
//! | [`probes`] | Records variables after each statement. |
//! | [`mutants`] | Has one small edit, or many behind a switch. |
//! | [`checked_java`] | Throws on integer overflow. |
//! | [`widen`] | Computes with wider integers, to show whether an overflow changes the output. |
//! | [`long_long`] | Has a 64-bit `long` on Windows too. |
//! | [`file_names`] | Opens files such as `input.txt` in its scratch folder. |
//! | [`function`] | Is a whole program, with a driver that calls the user's function. |

pub(crate) mod checked_java;
pub(crate) mod coverage;
mod edits;
pub(crate) mod file_names;
pub(crate) mod function;
mod language;
pub(crate) mod long_long;
mod mask;
pub(crate) mod mutants;
pub(crate) mod probes;
pub(crate) mod randomness;
pub(crate) mod syntax;
pub(crate) mod tracing;
pub(crate) mod widen;

pub(crate) use language::{EXTENSIONS, Language};
pub(crate) use mask::{Masked, mask};

/// An edit that is applied to a program's source as it is built, and the files that it needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instrumentation {
    /// It should keep the line numbers, which error messages quote.
    pub rewrite: fn(Language, &str) -> String,
    /// Names and texts of files for a folder that `#include` and Python's `import` search first.
    pub files: &'static [(&'static str, &'static str)],
}
