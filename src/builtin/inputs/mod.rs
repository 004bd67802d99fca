//! The inputs of a problem that is written in Rust: what to try, what is simpler, and what tells
//! the known mistakes apart.
//!
//! [`modelled`] implements the engine's `Inputs` from the other modules. A stress run starts with
//! the [`shipped`] cases, and goes on with [`blocks`] of generated ones, of mostly small [`sizes`].
//! A failing case goes to [`reduce`]. Every case is valid by construction.

mod blocks;
pub(super) mod climb;
mod exhaustive;
mod lookalike;
pub(crate) mod modelled;
mod reduce;
pub(crate) mod shipped;
pub(crate) mod sizes;
mod split;
#[cfg(test)]
pub(super) mod tests;
