//! Words, figures and other people's text, made fit for a terminal.

use std::time::Duration;

use anstyle::{AnsiColor, Style};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

/// The width of the labels in a report's left margin.
const MARGIN: usize = 11;

/// Spells out what a terminal would act on rather than show. Newlines and tabs stay.
pub(crate) fn escape(text: &str) -> String {
    let reorders_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut escaped = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\n' | '\t' => escaped.push(c),
            c if c.is_control() || reorders_text(c) => escaped.extend(c.escape_default()),
            c => escaped.push(c),
        }
    }
    escaped
}

/// `text` escaped, with at most `max_lines` lines from its start and its end, none of them long.
pub(crate) fn shorten(text: &str, max_lines: usize) -> String {
    const MAX_WIDTH: usize = 160;
    let cut = |line: &&str| match line.char_indices().nth(MAX_WIDTH) {
        Some((end, _)) => format!("{} ... ({} more bytes)", escape(&line[..end]), line.len() - end),
        None => escape(line),
    };
    let lines: Vec<&str> = text.trim_end().lines().collect();
    if lines.len() <= max_lines {
        return lines.iter().map(cut).collect::<Vec<_>>().join("\n");
    }
    // The start tells more: an input's board is there, and so is the first of a flood.
    let (first, last) = (max_lines * 3 / 4, max_lines.div_ceil(4).min(2));
    let gap = format!("... ({} more lines)", lines.len() - first - last);
    let (start, end) =
        (lines[..first].iter().map(cut), lines[lines.len() - last..].iter().map(cut));
    start.chain([gap]).chain(end).collect::<Vec<_>>().join("\n")
}

/// A label in the margin with `text` beside it, and a final newline.
pub(crate) fn labelled(label: &str, text: &str) -> String {
    let text = text.replace('\n', &format!("\n{:MARGIN$}", ""));
    format!("{BOLD}{label:MARGIN$}{BOLD:#}{text}\n")
}

/// Breaks prose into lines that fit beside the margin.
pub(crate) fn wrap(prose: &str) -> String {
    textwrap::fill(
        prose,
        textwrap::Options::new(88 - MARGIN)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false),
    )
}

/// "1 case", "12,345 cases".
pub(crate) fn count(n: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(n), if n == 1 { "" } else { "s" })
}

pub(crate) fn time(time: Duration) -> String {
    match time.as_millis() {
        0 => "under 1 ms".to_owned(),
        millis @ ..1000 => format!("{millis} ms"),
        millis => format!("{} s", (millis as f64 / 100.0).round() / 10.0),
    }
}

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1 << 20))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(escape("a\u{1b}[2J\r\u{9b}상어\r\n"), "a\\u{1b}[2J\\r\\u{9b}상어\n");
    }

    #[test]
    fn long_output_keeps_both_ends() {
        assert_eq!(shorten("1\n2\n3\n4\n5\n6\n7\n", 4), "1\n2\n3\n... (3 more lines)\n7");
        assert!(shorten(&"가".repeat(500), 4).ends_with("가 ... (1020 more bytes)"));
    }
}
