//! Runs a user's generator on our random draws, to search better and to shrink with no validator.
//!
//! [`graft`] builds a shim into the generator's copy, and [`steering`] tells the shim what to draw.
//! A [`survey`] learns what the draws are for, [`search`] biases them, and [`shrink`] edits the
//! tape of a failing run. Every case is something that the generator itself printed;
//! [`coincidences`] watches for those that it would print only by a rare accident.

mod clock;
mod coincidences;
mod graft;
mod search;
mod shrink;
mod steering;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use clock::{CLOCK, may_read_the_clock};
pub(crate) use graft::{GRAFT, NATIVE_FLAGS, REPEATED_STREAM};
pub(crate) use shrink::{Start, shrink};
pub(crate) use steering::{Printout, Steer, Steering};
pub(crate) use survey::Survey;
