//! Differential testing that ends in a minimal counterexample.
//!
//! A [`Stress`] run compares a function with a reference on generated cases, and shrinks the first
//! disagreement. Test against one of the [`BuiltIn`] problems:
//!
//! ```
//! use banrye::BuiltIn;
//!
//! let baby_shark = BuiltIn::find("16236").unwrap();
//! let summary = baby_shark.stress().seed(1).cases(1000).run(|_input| "0".to_owned())?;
//!
//! let counterexample = summary.counterexample.unwrap();
//! assert!(counterexample.input.starts_with("2\n"));
//! assert_eq!(counterexample.expected, "1");
//! # Ok::<(), banrye::Error>(())
//! ```
//!
//! or implement [`Problem`] for a problem of your own, as `examples/own_problem.rs` does.

// No fuzz target runs the command or its reports, and instrumenting them is slow.
#![cfg_attr(fuzzing, allow(dead_code, unused_imports))]

// Under `cargo fuzz`; see `build.rs`.
#[cfg(plain_reference)]
extern crate plain_reference as banrye_reference;

mod api;
#[cfg(not(fuzzing))]
mod cli;
mod draws;
mod engine;
mod format;
pub mod fuzz;
mod inspect;
mod kit;
mod lang;
mod pipeline;
mod problems;
mod programs;
mod reducer;
#[cfg(not(fuzzing))]
mod report;
mod runner;
mod search;
mod task;

pub use api::built_in::{BuiltIn, Shark};
pub use api::stress::{Counterexample, Error, Stress, Summary};
#[cfg(not(fuzzing))]
#[doc(hidden)]
pub use cli::main;
pub use engine::choices::Choices;
pub use engine::verdict::Verdict;
pub use kit::problem::{Moves, Pass, Problem};
pub use kit::reader::{InputError, Reader};
pub use kit::writer::Writer;
