//! The library's front door. All that is public here is promised to keep working.

pub(crate) mod shark;
pub(crate) mod stress;
