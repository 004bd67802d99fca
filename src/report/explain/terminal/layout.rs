//! Blocks of styled lines: measured, wrapped and set beside each other.

use std::fmt::Display;
use std::sync::LazyLock;

use anstyle::Style;
use regex_lite::{Captures, Regex};
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use crate::engine::text::pattern;
use crate::report::text::GLUE;

pub(super) const DIM: Style = Style::new().dimmed();

/// Prose is hard to read in longer lines, however wide the terminal.
pub(super) const WIDEST_PROSE: usize = 88;
/// The space between blocks.
pub(crate) const GUTTER: usize = 4;

pub(super) type Block = Vec<String>;

pub(super) fn paint(style: Style, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{style}{text}{style:#}") }
}

/// The columns that the widest line takes, without its styles.
pub(super) fn width(block: &[String]) -> usize {
    block.iter().map(|line| display_width(line)).max().unwrap_or(0)
}

/// Wraps prose, but never inside a place such as "(2, 3)", or "(3 > 2)". No text gives no lines.
pub(super) fn wrap(text: impl Display, columns: usize) -> Block {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\(\d+(,| [<>]) "));
    let glue = |found: &Captures<'_>| found[0].replace(' ', GLUE);
    wrap_glued(&PLACE.replace_all(&text.to_string(), glue), columns)
}

/// Wraps a list after its `separator`s, and inside an item only if that is longer than a line.
pub(super) fn wrap_list(text: &str, separator: &str, columns: usize) -> Block {
    let glue = |item: &str| match display_width(item) + separator.trim_end().len() <= columns {
        true => item.replace(' ', GLUE),
        false => item.to_owned(),
    };
    wrap_glued(&text.split(separator).map(glue).collect::<Vec<_>>().join(separator), columns)
}

pub(super) fn painted(style: Style, block: Block) -> Block {
    block.iter().map(|line| paint(style, line)).collect()
}

fn wrap_glued(text: &str, columns: usize) -> Block {
    let options = Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options).into_iter();
    lines.filter(|line| !line.is_empty()).map(|line| line.replace(GLUE, " ")).collect()
}

/// Sets blocks from left to right, with their tops level.
pub(crate) fn beside(blocks: &[Block]) -> Block {
    let mut lines = vec![String::new(); blocks.iter().map(Vec::len).max().unwrap_or(0)];
    let mut left = 0;
    for block in blocks {
        for (line, part) in lines.iter_mut().zip(block).filter(|(_, part)| !part.is_empty()) {
            line.extend([&" ".repeat(left - display_width(line)), part.as_str()]);
        }
        left += width(block) + GUTTER;
    }
    lines
}

/// The lines as one text, each with its newline.
pub(super) fn join(block: &[String]) -> String {
    block.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_and_list_items_stay_on_one_line() {
        assert_eq!(wrap("eats at (2, 3), then", 12), ["eats at", "(2, 3), then"]);
        assert_eq!(wrap("더 큽니다(3 > 2).", 15), ["더", "큽니다(3 > 2)."]);
        assert_eq!(wrap_list("time 0, growth 0 of 2", ", ", 16), ["time 0,", "growth 0 of 2"]);
        assert_eq!(wrap_list("time 0, growth 0 of 2", ", ", 9), ["time 0,", "growth 0", "of 2"]);
    }
}
