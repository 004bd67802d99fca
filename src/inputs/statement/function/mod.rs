//! Reads the statement of a function, in the style of LeetCode or Programmers.
//!
//! Such a statement has no layout to work out, since its [`page`] has examples of each argument.
//! Take "nums의 원소는 1 이상 n 이하인 정수입니다."
//!
//! 1. [`facts`] rewrites it by a table, to `nums[i] 는 1 이상 …` and then to `1 ≤ nums[i] ≤ n`.
//! 2. [`terms`] looks the names up among the [`arguments`].
//! 3. [`write`] gives `nums[nums_length]:1..n`.
//!
//! As for any statement, the format has to accept the examples, and the rest is quoted back.

mod arguments;
mod facts;
mod links;
mod page;
mod terms;
#[cfg(test)]
mod tests;
mod write;

use anyhow::{Result, ensure};

use self::arguments::StatedArguments;
use self::facts::{ArgumentFact, FactReader};
use self::page::FunctionPage;
use self::write::write_format;
use super::phrases::{PhraseTable, is_hangul};
use super::reading::MOST_SENTENCES;
use super::rules::WrittenFormat;
use super::{FormatReading, Judging, StatedSample, Unread};
use crate::i18n::say;
use crate::inputs::format::Format;
use crate::instrument::function::Signature;

pub(crate) struct FunctionStatement {
    page: FunctionPage,
    /// With the types that the examples show.
    pub function: Signature,
    pub samples: Vec<StatedSample>,
    is_korean: bool,
}

/// A sentence, and what it says if that was understood.
struct SentenceFacts<'a> {
    text: &'a str,
    facts: Option<Vec<ArgumentFact>>,
    /// Whether the format is in doubt without it.
    is_needed: bool,
}

impl FunctionStatement {
    /// Without a `function`, nothing unless the examples are those of one.
    pub(super) fn new(text: &str, function: Option<&Signature>) -> Result<Option<Self>> {
        let page = FunctionPage::new(text);
        let Some(mut function) = function.cloned().or_else(|| page.signature()) else {
            return Ok(None);
        };
        let called = function.to_string();
        ensure!(
            function.is_design()
                || [0, function.entry.arguments().count()].contains(&page.names.len()),
            say!(
                "its examples give {names}, but the function is {called}",
                names = page.names.join(", "),
                called
            )
        );
        function
            .other_names
            .extend(Some(page.names.clone()).filter(|it| !it.is_empty() && !function.is_design()));
        page.examples.iter().for_each(|it| function.learn_values(&it.values));
        let samples = page.examples.iter().map(|it| StatedSample {
            input: String::from_iter(it.values.iter().map(|it| format!("{it}\n"))),
            answer: it.answer.as_ref().map(|it| format!("{it}\n")),
        });
        let samples = Vec::from_iter(samples);
        samples.iter().try_for_each(|it| function.check_input(&called, &it.input))?;
        let is_korean = page.constraints.iter().chain(&page.story).any(|it| it.contains(is_hangul));
        let mut statement = Self { page, function, samples, is_korean };
        statement.function.has_32_bit_answer = statement.results().iter().any(|it| it == "32-bit");
        Ok(Some(statement))
    }

    pub(super) fn prose(&self) -> String {
        [&self.page.story[..], &self.page.constraints].concat().join("\n")
    }

    fn results(&self) -> Vec<String> {
        PhraseTable::Results
            .search_text(&format!("{}\n{}", self.prose(), self.page.explanations), self.is_korean)
    }

    pub(super) fn judging(&self) -> Judging {
        let results = self.results();
        let says = |meaning| results.iter().any(|it| it == meaning);
        Judging {
            ignores_order: says("any-order"),
            has_several_answers: says("several"),
            tolerance: results.iter().find_map(|it| it.strip_prefix("tolerance ")?.parse().ok()),
            ..Judging::default()
        }
    }

    /// `samples` are the inputs that the format has to accept.
    pub(super) fn format(&self, samples: &[&str]) -> FormatReading {
        let mut function = self.function.clone();
        for sample in samples {
            function.learn_values(&Vec::from_iter(sample.lines().flat_map(serde_json::from_str)));
        }
        let arguments = StatedArguments::new(&function, &self.page, samples);
        let reader = FactReader { arguments: &arguments, is_korean: self.is_korean };
        let (mut story, mut promises) = (Vec::new(), Vec::new());
        for text in &self.page.story {
            let (hints, words) = reader.hints(text);
            story.extend(hints.into_iter().map(|(facts, is_needed)| SentenceFacts {
                text,
                facts: Some(facts),
                is_needed,
            }));
            promises.extend(words.into_iter().map(|word| (text, word)));
        }
        let constraints = self.page.constraints.iter();
        let constraints = constraints.map(|text| SentenceFacts {
            text,
            facts: reader.constraint(text),
            is_needed: true,
        });
        let sentences = Vec::from_iter(constraints.chain(story));
        let write = |facts: &[&[ArgumentFact]]| {
            write_format(&arguments, facts).filter(|WrittenFormat { text, .. }| {
                let function = Some(&function);
                Format::reads_all(function, text, samples)
                    && Format::parse_for(function, text, "").is_ok()
            })
        };
        let (mut left, mut taken) = (Vec::from_iter(&sentences), Vec::new());
        let mut written =
            write(&Vec::from_iter(sentences.iter().flat_map(|it| it.facts.as_deref())));
        if written.is_some() {
            left.retain(|it| it.facts.is_none());
        } else if sentences.len() <= MOST_SENTENCES {
            written = write(&[]);
            // One fact may need another, as a bound on `n` needs the list that it is the length of.
            for _ in 0..3 {
                left.retain(|it| {
                    let Some(facts) = it.facts.as_deref() else { return true };
                    let Some(more) = write(&[&taken[..], &[facts]].concat()) else { return true };
                    taken.push(facts);
                    written = Some(more);
                    false
                });
            }
        }
        let mut unread = Vec::from_iter(
            left.iter().filter(|it| it.is_needed).map(|it| Unread::sentence(it.text)),
        );
        promises.retain(|(_, word)| {
            !written.as_ref().is_some_and(|it| it.text.contains(&format!(" {word}")))
        });
        unread.extend(promises.iter().map(|it| Unread::sentence(it.0)));
        unread.dedup();
        let (format, gaps) = written.map(|it| (it.text, it.gaps)).unzip();
        unread.extend(gaps.into_iter().flatten().map(Unread::Range));
        FormatReading { format, unread }
    }
}
