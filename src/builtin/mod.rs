//! All that knows a particular problem. The general core does not use the `reference` crate.
//!
//! The built-in problems are simulations, so one run of a problem's rules on an input is called a
//! *game*. The `reference` crate plays the right game, and the games of known mistakes.
//!
//! [`problems`] holds the inputs and the optimized solver of each, written with the [`kit`].
//! [`inputs`] and [`oracle`] offer a problem to the engine. Once a solution has failed,
//! [`mistakes`] compares it with the known wrong games, and the [`watcher`] follows its board
//! through the right one. [`curate`] builds the shipped corpus.

pub(crate) mod curate;
pub(crate) mod example;
pub(crate) mod inputs;
pub(crate) mod kit;
pub(crate) mod mistakes;
pub(crate) mod oracle;
pub(crate) mod problems;
pub(crate) mod watcher;
