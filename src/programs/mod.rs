//! Inputs and oracles that are other people's programs, whether they stand in a problem directory
//! or are named one by one.
//!
//! Any of them may be broken. Every error from here names the file that is to blame, so that none
//! is mistaken for a fault of the solution under test.

mod assumptions;
mod checked_java;
mod checker;
mod fresh;
mod generated;
mod generator;
mod part;
mod printer;
mod reach;
mod references;
mod samples;
mod shrinking;
mod trust;
mod undefined;
mod validator;

pub(crate) use self::checker::Referee;
pub(crate) use self::generated::Generated;
pub(crate) use self::part::{Part, Purpose, Workshop};
pub(crate) use self::references::{Reference, References};
pub(crate) use self::samples::{SampleFile, Samples};
