//! The function around a line, in any language: by its grammar, or else by its indentation.

use super::{Place, Reason, Suspect};
use crate::engine::text::pattern;
use crate::instrument::Language;
use crate::instrument::syntax::{BLOCK_LINES, Syntax};
use crate::runner::OriginalSource;

/// The first line of a function in Rust, Kotlin, Go or JavaScript. One group is its name.
const HEADER: &str = concat!(
    r"\b(?:fn|fun|func|function)\b[ *]*(?:<[^>]*> *)?(?:\([^)]*\) +|[\w<>]+\.)?([^\s(<\[]+) *[(<\[]",
    r"|\b(?:const|let|var) +(\S+) *= *(?:async +)?(?:function\b|\([^)]*\) *=>|\w+ *=>)",
    r"|^\s*(?:static +)?(\w+)\([^()]*\) *\{",
);
/// Statements that look like the header of a method.
const KEYWORDS: [&str; 8] = ["if", "for", "while", "switch", "catch", "when", "repeat", "func"];

pub(super) struct SourceMap<'a> {
    pub language: Language,
    pub text: &'a str,
    pub syntax: Option<Syntax<'a>>,
}

impl<'a> SourceMap<'a> {
    pub fn of(OriginalSource { language, text, .. }: &'a OriginalSource) -> Self {
        Self { language: *language, text, syntax: Syntax::parse(*language, text) }
    }

    pub fn suspect(&self, line: usize, reason: Reason) -> Option<Suspect> {
        Some(Suspect { place: self.place(line)?, reason })
    }

    /// Nothing for a line that the source does not have, as Kotlin gives to inlined code.
    pub fn place(&self, line: usize) -> Option<Place> {
        let lines: Vec<&str> = self.text.lines().collect();
        lines.get(line.checked_sub(1)?)?;
        Some(match &self.syntax {
            Some(syntax) => syntax.place(line),
            None => by_indentation(&lines, line),
        })
    }
}

fn by_indentation(lines: &[&str], line: usize) -> Place {
    let indentation = |number: usize| lines[number - 1].find(|c: char| !c.is_whitespace());
    let header = pattern(HEADER);
    let mut depth = usize::MAX;
    let function = (1..=line).rev().find_map(|number| {
        depth = indentation(number).filter(|&it| it < depth)?;
        let name = header.captures(lines[number - 1])?.iter().flatten().last()?.as_str();
        (!KEYWORDS.contains(&name)).then_some((number, name))
    });
    let span = function.and_then(|(first, _)| {
        let is_closed = |&number: &usize| indentation(number).is_some_and(|it| it <= depth);
        let last = (first + 1..=lines.len()).find(is_closed)?;
        let is_whole = lines[last - 1].trim_start().starts_with('}') && line <= last;
        (is_whole && last - first < BLOCK_LINES).then_some(first..=last)
    });
    Place {
        line,
        text: lines[line - 1].trim().to_owned(),
        function: function.map(|(_, name)| name.to_owned()),
        lines: span.unwrap_or(line..=line),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indentation_shows_the_function_of_a_line() {
        for header in [
            "fn step<T>(board: &[T]) {",
            "private fun <T> List<T>.step(at: Int): T {",
            "func (b *Board) step(at int) int {",
            "func step(at int) (int, int) {",
            "function* step(at) {",
            "const step = (at) => {",
            "step(at) {",
        ] {
            let lines =
                ["fn other() {}", header, "  if(at) {", "", "    crash", "  }", "}", "crash"];
            let place = by_indentation(&lines, 5);
            assert_eq!((place.function.as_deref(), place.lines), (Some("step"), 2..=7), "{header}");
            assert_eq!(by_indentation(&lines, 8).function, None, "{header}");
        }
    }
}
