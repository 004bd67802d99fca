//! From a statement in any form to its sections in plain text, and its samples.

pub(super) mod latex;
pub(super) mod markup;
pub(super) mod paste;

use self::markup::PagePart;
use self::paste::PasteRepairs;
use super::StatedSample;
use super::phrases::heading;
use crate::engine::text::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    /// The story and the task.
    Legend,
    Input,
    Constraints,
    Output,
    /// What explains the samples.
    Notes,
    SampleInput,
    SampleOutput,
    /// Credits, subtasks, someone's solution.
    Other,
}

#[derive(Default)]
pub(super) struct PlainStatement {
    /// The lines of each section, in the order of the page.
    lines: Vec<(Section, String)>,
    pub samples: Vec<StatedSample>,
}

impl PlainStatement {
    pub(super) fn new(text: &str) -> Self {
        let mut splitter = SectionSplitter::default();
        let text = text.replace("$$$$$$", "$$").replace("$$$", "$");
        let text = pattern(r"\\\((.+?)\\\)").replace_all(&text, "$$$1$$");
        let parts = markup::parts(&text);
        let is_pasted = parts.is_none();
        let lines = || text.lines().map(|line| PagePart::Line(line.to_owned())).collect();
        parts.unwrap_or_else(lines).into_iter().for_each(|part| splitter.add(part));
        let is_prose =
            |it: &&(Section, String)| !matches!(it.0, Section::SampleInput | Section::SampleOutput);
        let prose = Vec::from_iter(splitter.sections.iter().filter(is_prose));
        let repairs =
            PasteRepairs::for_text(&String::from_iter(prose.iter().map(|it| &*it.1)), is_pasted);
        let mut lines = Vec::new();
        for (section, text) in prose {
            let text = repairs.apply(&latex::without_latex(text));
            let filled = text.lines().map(str::trim).filter(|line| !line.is_empty());
            lines.extend(filled.map(|line| (*section, line.to_owned())));
        }
        let texts = |wanted| {
            let of_kind = splitter.sections.iter().filter(move |it| it.0 == wanted);
            of_kind.map(|it| it.1.trim_matches('\n').trim_end()).filter(|text| !text.is_empty())
        };
        // An answer belongs to the input of the same number only if none is missing.
        let has_answers =
            texts(Section::SampleInput).count() == texts(Section::SampleOutput).count();
        let mut answers = texts(Section::SampleOutput).filter(|_| has_answers);
        let samples = texts(Section::SampleInput).map(|input| StatedSample {
            input: format!("{input}\n"),
            answer: answers.next().map(|answer| format!("{answer}\n")),
        });
        Self { lines, samples: samples.collect() }
    }

    pub(super) fn lines(&self, wanted: &[Section]) -> Vec<&str> {
        self.lines.iter().filter(|it| wanted.contains(&it.0)).map(|it| &*it.1).collect()
    }
}

#[derive(Default)]
struct SectionSplitter {
    sections: Vec<(Section, String)>,
    has_ended: bool,
}

impl SectionSplitter {
    fn has(&self, section: Section) -> bool {
        self.sections.iter().any(|it| it.0 == section)
    }

    fn current(&mut self) -> &mut (Section, String) {
        if self.sections.is_empty() {
            self.start(Section::Legend);
        }
        self.sections.last_mut().expect("one has started")
    }

    fn start(&mut self, section: Section) {
        // A file of notes may go on to other problems.
        let is_whole = self.has(Section::Input) && self.has(Section::SampleOutput);
        self.has_ended |= section == Section::Legend && is_whole;
        let section = match section {
            _ if self.has_ended => Section::Other,
            // Samples often stand under the same two headings again.
            Section::Input if self.has(Section::Output) => Section::SampleInput,
            Section::Output if self.has(Section::SampleInput) => Section::SampleOutput,
            Section::Constraints | Section::Legend if self.has(Section::SampleInput) => {
                Section::Notes
            }
            _ => section,
        };
        self.sections.push((section, String::new()));
    }

    fn add(&mut self, part: PagePart) {
        let (current, so_far) = self.current();
        let (current, is_empty) = (*current, so_far.trim().is_empty());
        let is_sample = matches!(current, Section::SampleInput | Section::SampleOutput);
        match part {
            PagePart::Line(text) | PagePart::Heading(text)
                if let Some(section) = heading(&text) =>
            {
                self.start(section);
            }
            PagePart::Code { label, text } => {
                if label.starts_with("input") {
                    self.start(Section::SampleInput);
                } else if label.starts_with("output") {
                    self.start(Section::SampleOutput);
                } else if !is_sample {
                    return self.current().1 += &(text + "\n");
                }
                self.current().1 = text;
                self.start(Section::Notes);
            }
            // Codeforces names the two streams under the same headings.
            PagePart::Line(text) if is_empty && !is_sample && is_stream(&text) => {
                drop(self.sections.pop())
            }
            PagePart::Line(text) if is_sample && is_empty && is_button(&text) => {}
            PagePart::Heading(text) | PagePart::Line(text) => {
                // Pasted text has nothing to mark where a sample ends.
                let is_after_answer = current == Section::SampleOutput && text.trim().is_empty();
                if is_sample && !is_empty && (is_after_answer || is_sentence(&text)) {
                    self.start(Section::Notes);
                }
                self.current().1 += &(text + "\n");
            }
        }
    }
}

fn is_stream(line: &str) -> bool {
    ["standard input", "standard output", "stdin", "stdout"].contains(&line.trim())
}

fn is_button(line: &str) -> bool {
    ["", "Copy", "복사"].contains(&line.trim())
}

/// Whether a line after the start of a sample explains it. A formula may have cut it short.
fn is_sentence(line: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_lowercase);
    let has_words = line.split(' ').skip(1).filter(is_word).count() > 0;
    let is_capitalized = line.starts_with(char::is_uppercase);
    line.trim_end().ends_with("다.")
        || is_capitalized && has_words && line.ends_with(['.', ':', ' '])
}
