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

mod api;
mod builtin;
#[cfg(not(fuzzing))]
mod cli;
mod diagnose;
mod engine;
pub mod fuzz;
mod i18n;
mod inputs;
mod instrument;
mod oracle;
mod pipeline;
#[cfg(not(fuzzing))]
mod report;
mod runner;
mod task;

pub use api::built_in::BuiltIn;
pub use api::stress::{Counterexample, Error, Stress, Summary};
pub use builtin::kit::problem::{Moves, Pass, Problem};
pub use builtin::kit::reader::Reader;
pub use builtin::kit::writer::Writer;
#[cfg(not(fuzzing))]
#[doc(hidden)]
pub use cli::main;
pub use engine::choices::Choices;
pub use engine::inputs::InputError;
pub use engine::verdict::Verdict;
