//! A labelled row of a report, and how the page formats it. Line breaks are kept.

use super::Marked;
use crate::engine::text::pattern;
use crate::i18n::Message;
use crate::report::Labelled;

/// The line that names a crash in Java and Kotlin, C#, Go, Rust, C++, and Python or JavaScript.
const CRASH: &str = concat!(
    r"(?m)Exception in thread .*|^(Unhandled [Ee]xception|panic: |fatal error: |thread .* panicked",
    r"|==\d+==ERROR|terminate called|\w*Error\b).*"
);

pub(crate) struct PageDetail {
    pub(super) label: Message,
    pub(super) text: Marked,
    /// Its CSS class.
    pub(super) class: &'static str,
}

impl PageDetail {
    /// Our own words, with code between backticks.
    pub(crate) fn prose((label, text): Labelled) -> Self {
        Self { label, text: Marked { text, mark: None }, class: "prose" }
    }

    /// A program's output. It is scrolled to the line that names a crash, which a stack trace may
    /// push far up.
    pub(crate) fn quotation((label, text): Labelled) -> Self {
        let mark = pattern(CRASH).find_iter(&text).last().map(|line| line.range());
        Self { label, text: Marked { text, mark }, class: "quotation" }
    }

    pub(crate) fn command((label, text): Labelled) -> Self {
        Self { label, text: Marked { text, mark: None }, class: "command" }
    }
}
