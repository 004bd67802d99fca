//! Looks inside a wrong program, for the place where it goes wrong.
//!
//! It runs edited copies of the source on a few tiny cases, after the verdict is in. A wrong
//! pointer costs more than none, so each part says nothing where its evidence is weak.

mod edits;
mod syntax;

use std::ops::RangeInclusive;

/// A line of the user's source, and the part of the program that it belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    /// Raw: escape it before it reaches a terminal or a page.
    pub text: String,
    /// Nothing for code outside any function.
    pub function: Option<String>,
    /// The function, or in a long one the block around the line.
    pub lines: RangeInclusive<usize>,
}

/// More than this would be guessing.
pub(crate) const MAX_SUSPECTS: usize = 3;

/// A place in the user's source that is worth a look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Suspect {
    pub place: Place,
    pub reason: Reason,
}

/// Why a place is suspected. `report::suspects` words it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The innermost line of the user's in the trace of a crash.
    Crashes,
}
