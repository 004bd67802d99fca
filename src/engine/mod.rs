//! The stress loop, the shrinker and the corpus. It knows no problem and no language, and prints
//! nothing.
//!
//! A run is made of three independent parts: [`inputs`] say what is valid, what to try and what is
//! simpler; an [`oracle`] says what is right; a [`subject`] is what is tested. A [`harness`] joins
//! them, [`stress`] searches for a failure, and [`triage`] turns one into a counterexample.

pub(crate) mod case;
pub(crate) mod choices;
pub(crate) mod comparison;
pub(crate) mod conclusion;
pub(crate) mod corpus;
pub(crate) mod coverage;
pub(crate) mod decode;
pub(crate) mod doubt;
pub(crate) mod errors;
pub(crate) mod facts;
pub(crate) mod feed;
pub(crate) mod harness;
pub(crate) mod in_process;
pub(crate) mod inputs;
pub(crate) mod interrupt;
pub(crate) mod notes;
pub(crate) mod oracle;
pub(crate) mod shard;
pub(crate) mod shrink;
pub(crate) mod stress;
pub(crate) mod subject;
pub(crate) mod test_loop;
pub(crate) mod text;
mod triage;
pub(crate) mod verdict;
pub(crate) mod workers;
