//! Puts a statement's sections together, and finds the sentences that the format has to do without.

use super::Statement;
use super::layout::drawn::{DrawnLine, drawn_line, quoted_lines};
use super::layout::{InputLayout, InputVariable};
use super::normalize::Section;
use super::phrases::Sentence;
use super::reader::{Claim, ReadSentence, SentenceReader, SentenceRole};
use super::rules::{WrittenFormat, write_format};
use super::story::{StoryReading, hint, seen_lengths};
use crate::engine::text::escape;
use crate::i18n::{Message, say};
use crate::inputs::format::Format;

/// Far more than any statement has. Each may cost a format that is parsed and tried.
pub(super) const MOST_SENTENCES: usize = 100;
/// A sentence is quoted up to this many bytes.
const LONGEST_QUOTATION: usize = 400;

/// The ways in which a format says that values differ or are in order.
const ORDERS: [&str; 7] = ["distinct", "!=", "sorted", "descending", "tree(", "simple", "ordered"];

pub(crate) struct FormatReading {
    /// It accepts every sample. Nothing if not even the layout was understood.
    pub format: Option<String>,
    pub unread: Vec<Unread>,
}

/// Why a format may allow inputs that the statement does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unread {
    Sentence(String),
    /// Nothing that was understood bounds the value of this name.
    Range(String),
}

impl Unread {
    pub(super) fn sentence(text: &str) -> Self {
        let end = text.floor_char_boundary(LONGEST_QUOTATION);
        Self::Sentence(escape(&text[..end]) + if end < text.len() { " ..." } else { "" })
    }

    pub(crate) fn message(&self) -> Message {
        match self {
            Self::Sentence(text) => say!("{text}", text),
            Self::Range(name) => say!("(no range was found for {name}, so it is a guess)", name),
        }
    }
}

/// The claims that a format is written from.
struct FormatDraft<'a> {
    layout: &'a InputLayout,
    samples: &'a [&'a str],
    claims: Vec<&'a [Claim]>,
    written: Option<WrittenFormat>,
}

impl<'a> FormatDraft<'a> {
    /// Keeps the claims if a format can state them too, and still accepts the samples.
    fn try_adding(&mut self, more: &[&'a [Claim]]) -> bool {
        self.try_adding_if(more, |_| true)
    }

    fn try_adding_if(
        &mut self,
        more: &[&'a [Claim]],
        is_wanted: impl Fn(&WrittenFormat) -> bool,
    ) -> bool {
        let claims = [&self.claims[..], more].concat();
        let written = write_format(self.layout, &claims).filter(is_wanted).filter(
            |WrittenFormat { text, .. }| {
                self.written.as_ref().is_some_and(|old| old.text == *text)
                    || Format::reads_all(None, text, self.samples)
                        && Format::parse(text, "").is_ok()
            },
        );
        written.map(|it| (self.claims, self.written) = (claims, Some(it))).is_some()
    }
}

impl Statement {
    pub(super) fn sentences(&self, sections: &[Section]) -> Vec<Sentence> {
        let lines = self.plain.lines(sections).into_iter();
        lines.flat_map(|line| Sentence::all_in(line, self.is_korean)).collect()
    }

    pub(super) fn format_of_program(&self, samples: &[&str]) -> FormatReading {
        let (mut reader, mut sentences) = self.read_input();
        let fits = !reader.layout.variables.is_empty() && reader.layout.observe(samples);
        let constraints = self.sentences(&[Section::Constraints]);
        sentences.extend(constraints.iter().map(|it| reader.read(it, SentenceRole::Constraint)));
        let StoryReading { hints, suggestive } = self.read_story(&mut reader, &mut sentences);
        let unread_input =
            || self.sentences(&[Section::Input]).into_iter().map(|it| Unread::sentence(&it.text));
        if !fits || sentences.len() > MOST_SENTENCES {
            let constraints = constraints.iter().map(|it| Unread::sentence(&it.text));
            return FormatReading {
                format: None,
                unread: unread_input().chain(constraints).collect(),
            };
        }

        let layout = &reader.layout;
        let lengths = Vec::from_iter(seen_lengths(layout).into_iter().map(hint));
        let mut draft = FormatDraft { layout, samples, claims: Vec::new(), written: None };
        let (mut left, mut hints) = (Vec::from_iter(0..sentences.len()), Vec::from_iter(&hints));
        if draft.try_adding(&Vec::from_iter(sentences.iter().map(|it| &it.claims[..]))) {
            left.clear();
        }
        // One claim may need another, as "tree" needs the range of the vertices.
        for _ in 0..2 {
            left.retain(|&at| !draft.try_adding(&[&sentences[at].claims]));
            hints.retain(|hint| !draft.try_adding(&[hint]));
        }
        for length in &lengths {
            let gaps = draft.written.as_ref().map_or(0, |it| it.gaps.len());
            draft.try_adding_if(&[length], |it| it.gaps.len() < gaps);
        }
        let is_unread = |at: usize| {
            let has_guess = |it: &InputVariable| it.is_guessed && it.sentence == at + 1;
            !sentences[at].is_understood
                || left.contains(&at)
                || layout.variables.iter().any(has_guess)
                || samples.is_empty() && sentences[at].needs_samples
        };
        let unread = (0..sentences.len()).filter(|&at| is_unread(at));
        let mut unread = Vec::from_iter(unread.map(|at| Unread::sentence(&sentences[at].text)));
        let Some(WrittenFormat { text, gaps }) = draft.written else {
            return FormatReading { format: None, unread: unread_input().collect() };
        };
        if layout.variables.len() > 1 && !ORDERS.iter().any(|it| text.contains(it)) {
            unread.extend(suggestive.iter().map(|it| Unread::sentence(it)));
        }
        unread.extend(gaps.into_iter().map(Unread::Range));
        FormatReading { format: Some(text), unread }
    }

    /// The layout, drawn or in prose, and the sentences about it.
    fn read_input(&self) -> (SentenceReader, Vec<ReadSentence>) {
        let (mut drawings, mut prose) = (vec![Vec::<DrawnLine>::new()], Vec::new());
        for line in self.plain.lines(&[Section::Input]) {
            match drawn_line(line).filter(|_| !self.is_korean) {
                Some(drawn) => drawings.last_mut().expect("there is one").push(drawn),
                None => {
                    drawings.push(Vec::new());
                    prose.extend(Sentence::all_in(line, self.is_korean));
                }
            }
        }
        drawings.retain(|it| !it.is_empty());
        if drawings.is_empty() {
            let mut reader = SentenceReader::default();
            let mut sentences =
                Vec::from_iter(prose.iter().map(|it| reader.read(it, SentenceRole::Input)));
            sentences.first_mut().into_iter().for_each(|first| reader.finish_prose(first));
            return (reader, sentences);
        }
        // The formats of the queries may be quoted in a sentence, or in the story.
        let quoted = |sentences: &[Sentence]| {
            let lines = Vec::from_iter(sentences.iter().flat_map(quoted_lines));
            InputLayout::drawn(&[&drawings[..], &[lines]].concat())
        };
        let layout = InputLayout::drawn(&drawings)
            .or_else(|| {
                quoted(&prose).filter(|it| it.variables.iter().any(|it| it.branch.is_some()))
            })
            .or_else(|| {
                quoted(&self.sentences(&[Section::Legend]))
                    .filter(|it| it.variables.iter().any(|it| it.branch.is_some()))
            });
        let mut reader = SentenceReader::new(layout.unwrap_or_default());
        let sentences =
            Vec::from_iter(prose.iter().map(|it| reader.read(it, SentenceRole::Caption)));
        (reader, sentences)
    }
}
