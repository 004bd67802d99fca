//! The library's public API. All that is public here is promised to keep working.

pub(crate) mod built_in;
pub(crate) mod stress;
