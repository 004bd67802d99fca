//! The stress loop, the shrinker and the corpus. Generic over a judge and a subject; prints nothing.

pub(crate) mod case;
pub(crate) mod choices;
pub(crate) mod corpus;
pub(crate) mod coverage;
pub(crate) mod decode;
pub(crate) mod feed;
pub(crate) mod harness;
pub(crate) mod in_process;
pub(crate) mod interrupt;
pub(crate) mod judge;
pub(crate) mod outcome;
pub(crate) mod replay;
pub(crate) mod shrink;
pub(crate) mod stress;
pub(crate) mod subject;
pub(crate) mod verdict;
pub(crate) mod workers;
