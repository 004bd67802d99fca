//! The inputs of a problem that is written in Rust: what to try, what is simpler, and what tells
//! the known mistakes apart.
//!
//! [`problem_inputs`] implements the engine's `Inputs` from the other modules. A stress run starts with
//! the [`shipped`] cases, and goes on with [`batches`] of generated ones, of mostly small [`sizes`].
//! A failing case goes to [`reduce`]. Every case is valid by construction.

mod batches;
pub(super) mod climb;
mod exhaustive;
pub(crate) mod problem_inputs;
mod reduce;
mod same_events;
pub(crate) mod shipped;
pub(crate) mod sizes;
mod split;
#[cfg(test)]
pub(super) mod tests;
