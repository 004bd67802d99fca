//! Reads users' source, and makes edited copies of it. Their own files are never changed.

pub(crate) mod checked_java;
pub(crate) mod edits;
pub(crate) mod probes;
pub(crate) mod randomness;
pub(crate) mod syntax;
pub(crate) mod tracing;
pub(crate) mod widen;
