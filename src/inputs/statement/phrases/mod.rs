//! The tables of phrases, one for each language, and how a sentence is matched against them.
//!
//! A new phrase is one row of `english.txt` or `korean.txt`, with the example that tests it. The
//! top of `common.txt` explains the rows. The statement of a function has tables of its own, which
//! `functions.txt` explains.

pub(super) mod nouns;
mod sentence;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::OnceLock;

use regex_lite::{Captures, Regex};

use self::sentence::{KINDS, marks_of};
pub(super) use self::sentence::{Sentence, is_hangul};
use super::formula::{Formula, FormulaParser};
use super::normalize::Section;
use crate::engine::text::pattern;

/// The rows of both languages, and those of each.
const OF_PROGRAMS: (&str, [&str; 2]) =
    (include_str!("common.txt"), [include_str!("english.txt"), include_str!("korean.txt")]);
const OF_FUNCTIONS: (&str, [&str; 2]) = (
    include_str!("functions.txt"),
    [include_str!("functions_english.txt"), include_str!("functions_korean.txt")],
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(super) enum PhraseTable {
    Headings,
    Numbers,
    Sentences,
    Cues,
    Legend,
    Judging,
    /// This and the rest are for functions.
    Parts,
    Spellings,
    Constraints,
    Remarks,
    Doubts,
    Hints,
    Promises,
    Results,
}

struct Phrase {
    pattern: Regex,
    meaning: &'static str,
    #[cfg_attr(not(test), expect(dead_code))]
    example: &'static str,
}

/// One part of what a phrase means.
#[derive(Clone, Debug)]
pub(super) struct Instruction {
    /// One of those in `common.txt`. A formula has `fact`, and a word of no phrase has `word`.
    pub verb: &'static str,
    pub argument: Option<Formula>,
    /// The text that it was read from.
    pub words: String,
}

impl PhraseTable {
    fn rows(self, is_korean: bool) -> &'static [Phrase] {
        static LOADED: [[OnceLock<Vec<Phrase>>; 2]; PhraseTable::Results as usize + 1] =
            [const { [const { OnceLock::new() }; 2] }; _];
        let language = usize::from(is_korean);
        LOADED[self as usize][language].get_or_init(|| self.load(language))
    }

    fn load(self, language: usize) -> Vec<Phrase> {
        let (common, languages) = if self < Self::Parts { OF_PROGRAMS } else { OF_FUNCTIONS };
        let mut macros = Vec::from_iter((0..KINDS.len()).map(|it| (KINDS[it], marks_of(it))));
        let (title, mut section, mut rows) = (format!("[{self:?}]"), "", Vec::new());
        let lines = common.lines().chain(languages[language].lines());
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some((name, source)) =
                line.strip_prefix('{').and_then(|it| it.split_once("} := "))
            {
                macros.push((name, expand(source, &macros)));
            } else if let Some((source, rest)) = line.split_once(" => ") {
                let (meaning, example) = rest.split_once(" :: ").expect("a row has an example");
                let source = || expand(source.trim(), &macros);
                let whole = || match self {
                    Self::Headings | Self::Numbers => format!("^(?:{})$", source()),
                    Self::Sentences => format!("^(?:{})(?: |$)", source()),
                    Self::Constraints => format!("(?i)^(?:{})$", source()),
                    _ if self < Self::Parts => source(),
                    _ => format!("(?i){}", source()),
                };
                let row =
                    || Phrase { pattern: pattern(&whole()), meaning: meaning.trim(), example };
                rows.extend((section == title).then(row));
            } else {
                section = line;
            }
        }
        rows
    }

    /// The meanings of all the rows that match somewhere in the sentence.
    pub(super) fn search(self, sentence: &Sentence) -> Vec<Instruction> {
        let found = self.rows(sentence.is_korean).iter().flat_map(|row| {
            let found = row.pattern.captures_iter(&sentence.marked);
            found.flat_map(|found| row.instructions(&found, sentence))
        });
        found.collect()
    }

    /// The meaning of each row that matches somewhere in plain text, with its captures filled in.
    pub(super) fn search_text(self, text: &str, is_korean: bool) -> Vec<String> {
        let found = self.rows(is_korean).iter().filter_map(|row| {
            let mut meaning = String::new();
            row.pattern.captures(text)?.expand(row.meaning, &mut meaning);
            Some(meaning)
        });
        found.collect()
    }

    /// For each match of each row: its place, and the parts of its meaning.
    pub(super) fn rewrites(
        self,
        text: &str,
        is_korean: bool,
    ) -> impl Iterator<Item = (Range<usize>, Vec<String>)> {
        self.rows(is_korean).iter().flat_map(move |row| {
            row.pattern.captures_iter(text).map(|found| {
                let filled = row.meaning.split("; ").map(|part| {
                    let mut text = String::new();
                    found.expand(part, &mut text);
                    text
                });
                (found.get(0).map_or(0..0, |it| it.range()), filled.collect())
            })
        })
    }

    /// The text after each row in turn has replaced its matches by its meaning.
    pub(super) fn replace_all(self, text: &str, is_korean: bool) -> String {
        let replace =
            |text: String, row: &Phrase| row.pattern.replace_all(&text, row.meaning).into_owned();
        self.rows(is_korean).iter().fold(text.to_owned(), replace)
    }
}

/// A row's pattern as a regular expression.
fn expand(source: &str, macros: &[(&str, String)]) -> String {
    let (mut out, mut rest) = (String::new(), source.chars());
    while let Some(c) = rest.next() {
        match c {
            '\\' => match rest.next() {
                Some(angle @ ('<' | '>')) => out.push(angle),
                escaped => out.extend(['\\'].into_iter().chain(escaped)),
            },
            '[' => {
                out += &format!("[{}]", String::from_iter(rest.by_ref().take_while(|&c| c != ']')))
            }
            '{' if rest.as_str().starts_with(char::is_alphabetic) => {
                let name = String::from_iter(rest.by_ref().take_while(|&c| c != '}'));
                let (_, source) = macros.iter().rfind(|it| it.0 == name).expect("a known macro");
                out += &format!("(?:{source})");
            }
            '(' => out += "(?:",
            '<' => out.push('('),
            '>' => out.push(')'),
            ' ' => out += " ?",
            _ => out.push(c),
        }
    }
    out
}

impl Phrase {
    fn instructions(&self, found: &Captures<'_>, sentence: &Sentence) -> Vec<Instruction> {
        let captured = |part: &Formula| {
            let Formula::Name(name, _) = part else { return None };
            let text = found.get(name.strip_prefix('$')?.parse().ok()?)?.as_str().trim();
            let formulas = sentence.formulas_in(text);
            let number = || PhraseTable::Numbers.search_text(text, sentence.is_korean).pop();
            Some(match formulas.is_empty() {
                true if let Some(number) = number() => FormulaParser::meaning(&number)?,
                true => Formula::Text(text.to_owned()),
                false => Formula::joined("list", formulas),
            })
        };
        let parts = self.meaning.split("; ").map(|part| {
            let (verb, argument) = match part.strip_prefix('!') {
                Some(verb) => verb.split_once(' ').map_or((verb, None), |it| (it.0, Some(it.1))),
                None => ("fact", Some(part)),
            };
            let parse = |text| FormulaParser::meaning(text).unwrap_or_else(|| panic!("{text}"));
            let argument = argument.map(|text| with_captures(&parse(text), &captured));
            Instruction { verb, argument, words: found[0].trim().to_owned() }
        });
        parts.collect()
    }
}

/// In a meaning, `($1, $2)` is the list of those captures that took part in the match.
fn with_captures(meaning: &Formula, captured: &impl Fn(&Formula) -> Option<Formula>) -> Formula {
    meaning.replace(&|part| match part {
        Formula::Call("tuple", items) => {
            Some(Formula::joined("list", items.iter().filter_map(captured).collect()))
        }
        _ => captured(part),
    })
}

/// The longest phrase at the start of `text`, or the earliest row of several.
fn longest<'a>(text: &'a str, is_korean: bool) -> Option<(&'static Phrase, Captures<'a>)> {
    let rows = PhraseTable::Sentences.rows(is_korean).iter().rev();
    let lengths = rows.filter_map(|row| Some((row, row.pattern.find(text)?.end())));
    let (row, _) = lengths.filter(|&(_, len)| len > 1).max_by_key(|&(_, len)| len)?;
    Some((row, row.pattern.captures(text)?))
}

/// Reads a sentence from left to right.
pub(super) fn instructions(sentence: &Sentence) -> Vec<Instruction> {
    let (mut all, mut rest) = (Vec::new(), &*sentence.marked);
    while let Some((word, after_word)) = rest.split_once(' ') {
        match longest(rest, sentence.is_korean) {
            Some((row, found)) => {
                all.extend(row.instructions(&found, sentence));
                rest = &rest[found[0].len()..];
            }
            None => {
                all.push(Instruction { verb: "word", argument: None, words: word.to_owned() });
                rest = after_word;
            }
        }
    }
    all.retain(|it| it.verb != "skip");
    all
}

/// The section that starts at this line, if it is a heading.
pub(super) fn heading(line: &str) -> Option<Section> {
    /// Longer than any heading, with its number and its button.
    const LONGEST: usize = 80;
    let title = line.get(..line.len().min(LONGEST)).filter(|it| it.len() == line.len())?;
    let title = title.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let meanings = PhraseTable::Headings.search_text(&title, title.contains(is_hangul));
    Some(match &**meanings.first()? {
        "legend" => Section::Legend,
        "input" => Section::Input,
        "constraints" => Section::Constraints,
        "output" => Section::Output,
        "notes" => Section::Notes,
        "sample input" => Section::SampleInput,
        "sample output" => Section::SampleOutput,
        _ => Section::Other,
    })
}
