//! Blocks of styled lines: measured, wrapped and set beside each other.

use anstyle::Style;
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

pub(super) const DIM: Style = Style::new().dimmed();

/// The width that prose is wrapped to.
pub(super) const LINE: usize = 80;
/// The space between blocks.
pub(super) const GUTTER: usize = 4;

pub(super) type Block = Vec<String>;

pub(super) fn paint(style: Style, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{style}{text}{style:#}") }
}

/// The columns that the widest line takes, without its styles.
pub(super) fn width(block: &[String]) -> usize {
    block.iter().map(|line| display_width(line)).max().unwrap_or(0)
}

/// No lines for no text.
pub(super) fn wrap(text: &str, columns: usize) -> Block {
    let options = Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options).into_iter();
    lines.filter(|line| !line.is_empty()).map(String::from).collect()
}

/// Sets blocks from left to right, with their tops level.
pub(super) fn beside(blocks: &[Block]) -> Block {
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
