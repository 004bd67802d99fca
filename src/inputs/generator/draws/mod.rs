//! Runs a user's generator on our random draws, to search better and to shrink with no validator.
//!
//! The generator is built with a *shim*, from `instrument::randomness`, that replaces its random
//! number functions. The words of this module:
//!
//! - A *draw* is one random number that the generator asks for, and its *site* is the call that
//!   asks.
//! - The *tape* is the list of a run's draws, like Hypothesis's choice sequence.
//! - An *unbiased* draw is uniform in its range, as it would be without us. A *controlled* one is
//!   replayed or biased.
//!
//! A [`plan`] tells the shim what to draw in one run. [`profile`] learns what each site is for,
//! [`search`] biases the draws, [`mutate`] edits the tape of a promising run, and
//! [`shrink`](mod@shrink) that of a failing one.
//!
//! Every case is something that the generator itself printed, but that does not make it valid. Its
//! author may count on ten numbers from 1..1e9 being distinct, or on a dense random graph being
//! connected, and controlled draws break just such assumptions. So a case is trusted only if
//! nothing but its sizes was controlled. Any other has a [`ValidityRisk`], and a failure on it is
//! unconfirmed.

mod mutate;
mod plan;
mod profile;
mod search;
mod shrink;
#[cfg(test)]
mod tests;

pub(crate) use plan::{Controllable, DrawPlan, GeneratorRun};
pub(crate) use profile::GeneratorProfile;
pub(crate) use search::ValidityRisk;
pub(crate) use shrink::{TapeShrinkStart, shrink};
