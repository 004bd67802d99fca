//! An input's text as words and lines. Extra spaces and blank lines are passed over.

use crate::i18n::{Message, ToArgument, say};

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub rest: &'a str,
    /// The line on which `rest` starts.
    line: usize,
    /// The line of the last word, or of the place where one was missing.
    pub last_line: usize,
    /// Whether a word of this line has been taken, so that the next must be on it too.
    is_in_line: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, last_line: 1, is_in_line: false }
    }

    fn take_while(&mut self, takes: impl Fn(u8) -> bool) -> &'a str {
        let len = self.rest.bytes().position(|byte| !takes(byte)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest;
        taken
    }

    /// Whether nothing is left of the line that it stands in, which may be a blank one.
    pub(super) fn is_at_line_end(&mut self) -> bool {
        self.take_while(|byte| byte != b'\n' && byte.is_ascii_whitespace());
        self.rest.is_empty() || self.rest.starts_with('\n')
    }

    fn pass_line_break(&mut self) -> bool {
        let Some(rest) = self.rest.strip_prefix('\n') else { return false };
        (self.rest, self.line) = (rest, self.line + 1);
        true
    }

    /// The next word, or with `has_spaces` the rest of its line.
    pub(super) fn word(&mut self, has_spaces: bool) -> Option<&'a str> {
        while self.is_at_line_end() && !self.is_in_line && self.pass_line_break() {}
        self.last_line = self.line;
        let word = match has_spaces {
            true => self.take_while(|byte| byte != b'\n').trim_ascii_end(),
            false => self.take_while(|byte| !byte.is_ascii_whitespace()),
        };
        self.is_in_line |= !word.is_empty();
        Some(word).filter(|word| !word.is_empty())
    }

    pub(super) fn peek(mut self) -> Option<&'a str> {
        self.word(false)
    }

    /// Whether these words come next, and with `ends_line` nothing after them.
    pub(super) fn is_before(mut self, words: &[String], ends_line: bool) -> bool {
        words.iter().all(|word| self.word(false) == Some(word))
            && (!ends_line || self.is_at_line_end())
    }

    /// Fails with the word that is in the way. A line without words may be left out.
    pub(super) fn end_line(&mut self) -> Result<(), &'a str> {
        if self.is_at_line_end() {
            self.pass_line_break();
        } else if self.is_in_line {
            return Err(self.peek().unwrap_or_default());
        }
        self.is_in_line = false;
        Ok(())
    }

    /// Says what stands where `expected` should.
    pub(super) fn mismatch(&self, expected: impl ToArgument, found: Option<&str>) -> Message {
        match found {
            Some(word) => wrong_word(expected, word),
            None if self.is_in_line => early_line_end(expected),
            None => say!("expected {expected}, found the end of the input", expected),
        }
    }
}

pub(in crate::inputs::format) fn wrong_word(expected: impl ToArgument, word: &str) -> Message {
    say!("expected {expected}, found {found}", expected, found = quote(word))
}

pub(in crate::inputs::format) fn early_line_end(expected: impl ToArgument) -> Message {
    say!("expected {expected}, found the end of the line", expected)
}

/// A user's text, short and harmless to a terminal.
pub(in crate::inputs::format) fn quote(text: &str) -> String {
    const SHOWN: usize = 60;
    let shown: String = text.chars().take(SHOWN).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", shown.replace(char::is_control, "\u{fffd}"))
}
