//! Results for people and for scripts. Everything here returns text and prints nothing.

pub(crate) mod catalogue;
mod details;
pub(crate) mod explain;
pub(crate) mod failure;
mod hint;
pub(crate) mod json;
mod leads;
pub(crate) mod lesson;
pub(crate) mod page;
pub(crate) mod pass;
mod prints;
mod reached;
pub(crate) mod screen;
mod sighting;
mod suspects;
pub(crate) mod table;
pub(crate) mod text;
mod window;

/// A label, and the text that stands beside it.
pub(crate) type Labelled = (&'static str, String);
