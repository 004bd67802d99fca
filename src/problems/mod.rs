//! The built-in problems. Each folder holds a case type with its text form (`mod.rs`), a generator,
//! shrink passes and an optimized solver.

#[cfg(test)]
mod tests;

use crate::kit::entry::Entry;

/// The registry. A problem is listed, stressed and tested by being here.
pub(crate) static ALL: &[Entry] = &[];
