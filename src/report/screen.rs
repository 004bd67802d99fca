//! The size of the terminal, and a report's layout: labels in a margin, and text beside them.

use std::fmt::Display;

use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter};

use super::text::{BOLD, padded};

/// The width of the labels in the left margin.
const MARGIN: usize = 11;
/// Prose is wrapped to this, or to a narrower terminal.
const PROSE: usize = 80;
/// A pipe's lines of data are cut at this width.
const PIPE: usize = 160;

/// The size of the terminal, as far as it is known.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Screen {
    pub columns: Option<usize>,
    pub rows: Option<usize>,
}

impl Screen {
    /// For prose and boards.
    pub(crate) fn width(self) -> usize {
        self.data_width().min(PROSE)
    }

    /// For inputs and outputs.
    pub(super) fn data_width(self) -> usize {
        self.columns.map_or(PIPE, |columns| columns.max(3 * MARGIN))
    }

    pub(super) fn data_width_beside_label(self) -> usize {
        self.data_width() - MARGIN
    }

    /// A label in the margin with `text` beside it as it is, and a final newline.
    pub(super) fn row(self, label: impl Display, text: &str) -> String {
        let text = text.replace('\n', &format!("\n{:MARGIN$}", ""));
        format!("{BOLD}{} {BOLD:#}{text}\n", padded(label, MARGIN - 1))
    }

    /// The same for sentences, which are wrapped.
    pub(super) fn prose(self, label: impl Display, text: &str) -> String {
        self.row(label, &wrap(text, self.width() - MARGIN, ""))
    }

    /// The same for a command, which on a terminal goes on after a backslash, as a shell reads it.
    pub(super) fn command(self, label: impl Display, command: &str) -> String {
        let Some(_) = self.columns else { return self.row(label, command) };
        let mut lines = vec![String::new()];
        let mut is_quoted = false;
        let ends_word = |c: char| {
            is_quoted ^= c == '\'' || c == '"';
            c == ' ' && !is_quoted
        };
        for word in command.split_inclusive(ends_word).collect::<Vec<_>>() {
            let line = lines.last_mut().expect("there is a line");
            if line.is_empty()
                || display_width(line) + display_width(word) < self.data_width_beside_label()
            {
                line.push_str(word);
            } else {
                lines.push(word.to_owned());
            }
        }
        self.row(label, &lines.join("\\\n"))
    }

    /// Wraps, at words, the lines that a terminal would cut in the middle of one.
    pub(crate) fn fit(self, text: &str) -> String {
        let Some(columns) = self.columns else { return text.to_owned() };
        let fit = |line: &str| match display_width(line) <= columns {
            true => line.to_owned(),
            false => wrap(
                line,
                columns,
                if line.starts_with(' ') {
                    &line[..line.len() - line.trim_start().len()]
                } else {
                    ""
                },
            ),
        };
        text.split('\n').map(fit).collect::<Vec<_>>().join("\n")
    }

    /// How many rows of the terminal `text` takes.
    pub(super) fn height_of(self, text: &str) -> usize {
        text.lines().map(|line| display_width(line).div_ceil(self.data_width()).max(1)).sum()
    }
}

/// Breaks lines only at spaces. Those after the first start with `indent`.
pub(super) fn wrap(text: &str, width: usize, indent: &str) -> String {
    let options =
        Options::new(width).word_separator(WordSeparator::AsciiSpace).subsequent_indent(indent);
    textwrap::fill(text, options.word_splitter(WordSplitter::NoHyphenation).break_words(false))
}
