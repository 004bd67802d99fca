//! Helpers for text from users and their programs: searching it, and making it safe to print.

use regex_lite::Regex;

use crate::i18n::{Message, say};

/// Only the letters, so that two messages that differ only in their numbers compare equal.
pub(crate) fn letters(text: &str) -> String {
    text.replace(|c: char| !c.is_alphabetic(), "")
}

/// Spells out what a terminal would act on, or would show as nothing or as a plain space. Newlines
/// and tabs stay.
pub(crate) fn escape(text: &str) -> String {
    let is_unseen = |c: char| {
        matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
            || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}')
            || c.is_control()
            || c.is_whitespace()
    };
    let mut escaped = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            ' ' | '\n' | '\t' => escaped.push(c),
            c if is_unseen(c) => escaped.extend(c.escape_default()),
            c => escaped.push(c),
        }
    }
    escaped
}

/// The start of `text`, escaped, and short enough for an error message.
pub(crate) fn excerpt(text: &str) -> String {
    const MOST_BYTES: usize = 600;
    const MOST_LINES: usize = 20;
    let text = text.trim_end();
    let end = text.floor_char_boundary(MOST_BYTES);
    let end = text[..end].match_indices('\n').nth(MOST_LINES).map_or(end, |(at, _)| at);
    match text.len() - end {
        0 => escape(text),
        more => {
            let rest = say!("{more} more {more|byte|bytes}", more);
            format!("{} ... ({rest})", escape(&text[..end]))
        }
    }
}

/// Compiles a pattern that is written in this crate.
pub(crate) fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// Text from another program, as a [`Message`] that is not translated.
pub(crate) fn verbatim(text: &str) -> Message {
    say!("{text}", text)
}

/// The end of `text` that holds `count` lines that are not blank.
pub(crate) fn last_lines(text: &str, count: usize) -> &str {
    let start = (0..count).fold(text.len(), |end, _| {
        text[..end].trim_end().rfind('\n').map_or(0, |newline| newline + 1)
    });
    &text[start..]
}

/// The last lines of `output`: as many as `expected` has, not counting blank ones.
pub(crate) fn answer_part<'a>(output: &'a str, expected: &str) -> &'a str {
    last_lines(output, expected.lines().filter(|line| !line.trim().is_empty()).count().max(1))
}

/// The words of an input or an answer. A line that is a list in JSON has its items.
pub(crate) fn tokens_of(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| {
        let is_list =
            line.starts_with('[') && line.contains(|c: char| c == '"' || c.is_ascii_digit());
        let is_border =
            move |c: char| c.is_ascii_whitespace() || is_list && matches!(c, '[' | ']' | ',');
        line.split(is_border).filter(|it| !it.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_and_unseen_ones_are_spelt_out() {
        assert_eq!(escape("a\u{1b}[2J\r\u{9b}상어\r\n"), "a\\u{1b}[2J\\r\\u{9b}상어\n");
        assert_eq!(escape("\u{feff}1\u{a0}2\u{200b}"), "\\u{feff}1\\u{a0}2\\u{200b}");
    }

    #[test]
    fn the_answer_is_as_many_last_lines_as_expected() {
        assert_eq!(answer_part("debug\n1 2\n7\n\n", "9"), "7\n\n");
        assert_eq!(answer_part("debug\n5\n\n7", "9\n9"), "5\n\n7");
        assert_eq!(answer_part("7", "9\n9"), "7");
    }
}
