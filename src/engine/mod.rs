//! The stress loop, the shrinker and the corpus. Generic over a judge and a subject; prints nothing.

pub(crate) mod case;
pub(crate) mod interrupt;
pub(crate) mod judge;
pub(crate) mod subject;
