//! Results for people and for scripts.

pub(crate) mod explain;
