//! Results for people and for scripts. Everything here returns text and prints nothing.

pub(crate) mod catalogue;
mod details;
pub(crate) mod doctor;
pub(crate) mod explain;
pub(crate) mod failure;
mod hint;
pub(crate) mod json;
mod leads;
pub(crate) mod lesson;
mod multitest;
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

use crate::lang::Message;

/// A label, and the text that stands beside it, in the reader's language.
pub(crate) type Labelled = (Message, String);

fn labelled(label: Message, text: impl ToString) -> Labelled {
    (label, text.to_string())
}
