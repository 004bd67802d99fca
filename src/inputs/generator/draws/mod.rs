//! Runs a user's generator on our random draws, to search better and to shrink with no validator.
//!
//! [`instrumentation`] builds a shim into the generator's copy, and [`steering`] tells the shim what to draw.
//! A [`survey`] learns what the draws are for, [`search`] biases them, and [`shrink`] edits the
//! tape of a failing run.
//!
//! Every case is something that the generator itself printed, but that does not make it valid. Ten
//! numbers from 1..1e9 pass for distinct, and a dense random graph for connected: steering brings
//! about the very accidents that the generator's author has ruled out. So a case is trusted only if
//! nothing but its sizes was steered. Any other has a [`Liberty`] to answer for.

mod search;
mod shrink;
mod steering;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use search::Liberty;
pub(crate) use shrink::{Start, shrink};
pub(crate) use steering::{Printout, Steer, Steering};
pub(crate) use survey::Survey;
