//! Results for people and for scripts. Everything here returns text and prints nothing.
//!
//! A run's `Report` is rendered by [`failure`] or [`pass`] for a terminal, by [`page`] as HTML and
//! by [`json`]. What they share is worded once, in a file for each topic: [`suspects`], for one,
//! has the suspected lines as terminal rows, as rows of the page and as JSON. [`explain`] draws
//! boards. [`catalogue`] and [`toolchains`] are the output of `banrye list` and of `banrye doctor`,
//! which checks what compilers are installed.

pub(crate) mod catalogue;
mod coverage;
mod details;
mod dialogue;
pub(crate) mod explain;
pub(crate) mod failure;
mod fix;
mod hint;
pub(crate) mod json;
mod multitest;
mod other_findings;
pub(crate) mod page;
pub(crate) mod pass;
mod patch;
mod prints;
pub(crate) mod rules;
pub(crate) mod screen;
mod suspects;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod toolchains;
mod watcher;
mod window;

use crate::i18n::Message;

/// A label, and the text that stands beside it, in the reader's language.
pub(crate) type Labelled = (Message, String);

fn labelled(label: Message, text: impl ToString) -> Labelled {
    (label, text.to_string())
}
