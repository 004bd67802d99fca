//! The best format that a statement and samples give, and what is left in doubt.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::samples::{self, files_in, with_answer};
use crate::engine::decode::{decode, read_at_most, read_file};
use crate::engine::validity_question::ValidityQuestion;
use crate::i18n::{Message, say};
use crate::inputs::inferred::infer;
use crate::inputs::samples::SampleText;
use crate::inputs::statement::{FormatReading, MAX_STATEMENT, Statement, Unread};
use crate::instrument::function::Signature;

const STEMS: [&str; 2] = ["statement", "problem"];
const EXTENSIONS: [&str; 6] = ["md", "markdown", "html", "htm", "txt", "tex"];
/// A report quotes so many sentences. All are in the format that is shown before the run.
const MOST_QUOTED: usize = 3;
/// A format has room for so many comments.
const MOST_COMMENTS: usize = 25;

pub(super) struct StatementFile {
    pub path: PathBuf,
    pub statement: Statement,
}

/// A format that banrye has written.
pub(crate) struct DraftFormat {
    /// With what was not understood as comments.
    pub text: String,
    /// Nothing if it allows only what the statement does.
    pub doubt: Option<ValidityQuestion>,
}

/// What `banrye format` prints.
pub(crate) fn draft_of(path: &Path) -> Result<DraftFormat> {
    let file = StatementFile::read_with(path, |text| Statement::of_function(text, None))?;
    let beside = if path == "-" { Vec::new() } else { samples::beside(path) };
    let answered = beside.into_iter().filter(|it| with_answer(it.clone()).answer.is_some());
    file.draft(&texts_of(&Vec::from_iter(answered)))
}

/// The files that can be read. The others are reported when the samples are loaded.
pub(super) fn texts_of(files: &[PathBuf]) -> Vec<String> {
    files.iter().filter_map(|file| read_file(file, MAX_STATEMENT).ok()).collect()
}

pub(super) fn beside(solution: &Path) -> Option<PathBuf> {
    let files = files_in(solution.parent()?);
    let names = STEMS.iter().flat_map(|stem| EXTENSIONS.map(|it| format!("{stem}.{it}")));
    names.into_iter().find_map(|name| {
        files
            .iter()
            .find(|it| it.file_name().is_some_and(|it| it.eq_ignore_ascii_case(&name)))
            .cloned()
    })
}

impl StatementFile {
    /// `-` is standard input. A `function` learns the types that the statement shows.
    pub(super) fn read(path: &Path, function: Option<&mut Signature>) -> Result<Self> {
        let Some(function) = function else { return Self::read_with(path, Statement::new) };
        let file = Self::read_with(path, |text| Statement::of_function(text, Some(function)))?;
        file.statement.function().into_iter().for_each(|known| function.clone_from(known));
        Ok(file)
    }

    fn read_with(path: &Path, parse: impl FnOnce(&str) -> Result<Statement>) -> Result<Self> {
        let text = match path == "-" {
            true => decode(&read_at_most(io::stdin(), MAX_STATEMENT).context("stdin")?),
            false => read_file(path, MAX_STATEMENT)?,
        };
        if text.starts_with("%PDF") || text.contains('\0') {
            bail!(say!("{path} is not text; paste the statement into a text file", path));
        }
        let statement = parse(&text).with_context(|| path.display().to_string())?;
        Ok(Self { path: path.to_owned(), statement })
    }

    pub(super) fn samples(&self) -> Vec<SampleText> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let samples = (1..).zip(self.statement.samples()).map(|(number, sample)| SampleText {
            name: format!("{name} #{number}"),
            input: sample.input.clone(),
            answer: sample.answer.clone(),
        });
        samples.collect()
    }

    /// `others` are inputs from elsewhere, which stand in if the statement has no sample.
    pub(super) fn draft(&self, others: &[String]) -> Result<DraftFormat> {
        let mut samples = Vec::from_iter(self.statement.samples().iter().map(|it| &*it.input));
        if samples.is_empty() {
            samples.extend(others.iter().map(String::as_str));
        }
        let FormatReading { format, unread } = self.statement.format(&samples);
        let comments = unread.iter().take(MOST_COMMENTS).map(|it| format!("# {}\n", it.message()));
        let comments = String::from_iter(comments);
        let path = &self.path;
        if let Some(format) = format {
            let doubt = (!unread.is_empty()).then(|| doubt_about(&unread, path));
            return Ok(DraftFormat { text: format!("{format}\n{comments}"), doubt });
        }
        let Some(DraftFormat { text, doubt }) =
            DraftFormat::inferred(&samples, self.statement.function())
        else {
            let fault = match unread.is_empty() {
                true => say!("{path} has no section about the input, and no sample", path),
                false => say!(
                    "the input that {path} describes was not understood, and it has no sample that shows its layout",
                    path
                ),
            };
            let advice = say!(
                "Give the whole statement with its headings and samples, or write the constraints, \
                 as in --format 'n:1..2e5; a[n]:1..1e9'."
            );
            bail!("{fault}\n{comments}{advice}");
        };
        let doubt = if unread.is_empty() { doubt } else { Some(doubt_about(&unread, path)) };
        let note = say!("(the layout and the ranges are inferred from the samples)");
        Ok(DraftFormat { text: format!("{text}# {note}\n{comments}"), doubt })
    }
}

impl DraftFormat {
    pub(super) fn inferred(samples: &[&str], function: Option<&Signature>) -> Option<Self> {
        let text = match function {
            Some(_) => Statement::of_function("", function).ok()?.format(samples).format,
            None => infer(samples),
        };
        Some(Self { text: text? + "\n", doubt: Some(doubt_about_layout()) })
    }
}

pub(super) fn doubt_about_layout() -> ValidityQuestion {
    ValidityQuestion {
        question: say!("Does the statement allow this input?"),
        reason: say!("Its layout and its ranges were only inferred from the samples."),
        advice: say!(
            "If so, the solution is wrong. Give --statement, --format or a generator to make this \
             a plain failure."
        ),
    }
}

fn doubt_about(unread: &[Unread], path: &Path) -> ValidityQuestion {
    let quoted = unread.iter().take(MOST_QUOTED).map(|it| match it {
        Unread::Sentence(text) => say!("Does this input keep to \"{text}\"?", text),
        Unread::Range(name) => say!("Does the statement allow these values of {name}?", name),
    });
    ValidityQuestion {
        question: Message::joined("\n", quoted),
        reason: say!(
            "banrye did not understand {count} {count|part|parts} of {path}.",
            count = unread.len(),
            path
        ),
        advice: say!(
            "If so, the solution is wrong. To settle it, save what `banrye format {path}` prints as \
             format.txt, and add what is missing there or as an `assert` in the reference.",
            path
        ),
    }
}
