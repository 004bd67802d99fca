//! A text as lines of tokens, and a draft of changes to it that keeps all other white space.

use std::fmt::{Display, Write};
use std::ops::Range;

/// Tokens are numbered through the whole text.
pub(super) struct Document {
    pub text: String,
    /// In bytes.
    tokens: Vec<Range<u32>>,
    /// The first byte and the first token of each line, and of the line after the last.
    starts: Vec<(u32, u32)>,
}

/// What lines of one table have in common: their width, and whether they start with a number.
pub(super) type Shape = (usize, bool);

impl Document {
    pub(super) fn new(text: String) -> Self {
        let (mut tokens, mut starts) = (Vec::new(), vec![(0, 0)]);
        let mut at = 0;
        for line in text.split_inclusive('\n') {
            for word in line.split(|c: char| c.is_ascii_whitespace()) {
                if !word.is_empty() {
                    tokens.push(at..at + word.len() as u32);
                }
                at += word.len() as u32 + 1;
            }
            at -= 1;
            starts.push((at, tokens.len() as u32));
        }
        Self { text, tokens, starts }
    }

    pub(super) fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn token_count(&self) -> usize {
        self.tokens.len()
    }

    /// The tokens of some lines.
    pub(super) fn tokens_in(&self, lines: Range<usize>) -> Range<usize> {
        self.starts[lines.start].1 as usize..self.starts[lines.end].1 as usize
    }

    /// The tokens of a line; none past the end.
    pub(super) fn line(&self, line: usize) -> Range<usize> {
        if line < self.line_count() { self.tokens_in(line..line + 1) } else { 0..0 }
    }

    /// The text of some lines, with their line ends.
    pub(super) fn text_of(&self, lines: Range<usize>) -> &str {
        &self.text[self.starts[lines.start].0 as usize..self.starts[lines.end].0 as usize]
    }

    pub(super) fn width(&self, line: usize) -> usize {
        self.line(line).len()
    }

    pub(super) fn shape(&self, line: usize) -> Shape {
        let is_numeric =
            |token| self.word(token).starts_with(|c: char| c.is_ascii_digit() || c == '-');
        (self.width(line), self.line(line).next().is_some_and(is_numeric))
    }

    /// The chunks of `lines` in which `key` stays the same.
    pub(super) fn line_groups<K: PartialEq>(
        &self,
        mut lines: Range<usize>,
        key: impl Fn(usize) -> K,
    ) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let start = lines.next()?;
            let first = key(start);
            lines.start = lines.clone().find(|&line| key(line) != first).unwrap_or(lines.end);
            Some(start..lines.start)
        })
    }

    pub(super) fn line_of(&self, token: usize) -> usize {
        self.starts.partition_point(|&(_, first)| first as usize <= token) - 1
    }

    /// The bytes of a token.
    pub(super) fn span(&self, token: usize) -> Range<usize> {
        self.tokens[token].start as usize..self.tokens[token].end as usize
    }

    pub(super) fn word(&self, token: usize) -> &str {
        &self.text[self.span(token)]
    }

    /// The integer that a token spells in the usual way: `007` is a word.
    pub(super) fn value(&self, token: usize) -> Option<i64> {
        let word = self.word(token);
        let is_padded = word.len() > 1 && (word.starts_with(['0', '+']) || word.starts_with("-0"));
        word.parse().ok().filter(|&value| !is_padded && value != i64::MIN)
    }

    /// The token's value, if it could be the number of anything in this text. Up to 64 it always
    /// can: a short text may name vertices that it does not list.
    pub(super) fn count(&self, token: usize) -> Option<usize> {
        let count = usize::try_from(self.value(token)?).ok();
        count.filter(|&count| count <= self.text.len().max(64))
    }

    pub(super) fn draft(&self) -> Draft<'_> {
        Draft {
            document: self,
            dropped: Default::default(),
            replaced: Vec::new(),
            words: String::new(),
        }
    }

    /// The text with some tokens replaced.
    pub(super) fn with<T: Display>(&self, words: impl IntoIterator<Item = (usize, T)>) -> String {
        let mut draft = self.draft();
        words.into_iter().for_each(|(token, word)| draft.set(token, word));
        draft.render()
    }
}

/// What a position counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Line,
    Token,
    Byte,
}

/// Changes that may overlap, as when a row and a column go together.
pub(super) struct Draft<'a> {
    document: &'a Document,
    /// By unit, and only as long as needed.
    dropped: [Vec<bool>; 3],
    /// By token, its part of `words`; empty if it stays as it is.
    replaced: Vec<Range<u32>>,
    words: String,
}

impl Draft<'_> {
    pub(super) fn drop(&mut self, unit: Unit, positions: Range<usize>) {
        let dropped = &mut self.dropped[unit as usize];
        dropped.resize(dropped.len().max(positions.end), false);
        dropped[positions].fill(true);
    }

    pub(super) fn is_dropped(&self, unit: Unit, position: usize) -> bool {
        self.dropped[unit as usize].get(position) == Some(&true)
    }

    pub(super) fn set(&mut self, token: usize, word: impl Display) {
        let start = self.words.len() as u32;
        write!(self.words, "{word}").expect("a string takes any text");
        self.replaced.resize(self.replaced.len().max(token + 1), 0..0);
        self.replaced[token] = start..self.words.len() as u32;
    }

    /// A line that loses all its tokens stays, empty.
    pub(super) fn render(&self) -> String {
        let Document { text, starts, .. } = self.document;
        let mut out = String::new();
        for line in (0..starts.len() - 1).filter(|&line| !self.is_dropped(Unit::Line, line)) {
            let (mut at, start) = (starts[line].0 as usize, out.len());
            for (column, token) in self.document.line(line).enumerate() {
                let (span, before) = (self.document.span(token), out.len());
                if column == 0 || before > start {
                    out += &text[at..span.start];
                }
                if !self.write_token(token, &mut out) {
                    out.truncate(before);
                }
                at = span.end;
            }
            out += &text[at..starts[line + 1].0 as usize];
        }
        out
    }

    /// Returns whether anything is left of the token.
    fn write_token(&self, token: usize, out: &mut String) -> bool {
        let (before, word) = (out.len(), self.document.word(token));
        let start = self.document.span(token).start;
        if self.is_dropped(Unit::Token, token) {
            return false;
        } else if let Some(new) = self.replaced.get(token).filter(|new| !new.is_empty()) {
            *out += &self.words[new.start as usize..new.end as usize];
        } else if start >= self.dropped[Unit::Byte as usize].len() {
            *out += word;
        } else {
            let kept = word.char_indices().filter(|(i, _)| !self.is_dropped(Unit::Byte, start + i));
            out.extend(kept.map(|(_, c)| c));
        }
        out.len() > before
    }
}
