//! Differential testing that ends in a minimal counterexample.

mod directory;
mod engine;
mod kit;
mod problems;
mod report;
mod runner;
mod search;

pub use kit::choices::Choices;
pub use kit::problem::{Moves, Pass, Problem};
pub use kit::reader::{InputError, Reader};
pub use kit::writer::Writer;
