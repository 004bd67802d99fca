//! What directories and separate files have in common: the user's options, and how parts are
//! joined.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::samples;
use crate::engine::comparison::{Comparison, Spacing};
use crate::engine::decode::read_file;
use crate::engine::inputs::Inputs;
use crate::engine::subject::Limits;
use crate::engine::text::pattern;
use crate::i18n::say;
use crate::inputs::combined::Combined;
use crate::inputs::format::Format;
use crate::inputs::generator::Generated;
use crate::instrument::function::Signature;
use crate::oracle::Checker;
use crate::runner::support_program::{ProgramFactory, SupportProgram};

/// Where a problem states none.
pub(super) const USUAL_LIMITS: Limits =
    Limits { time: Duration::from_secs(2), memory: 1 << 30, output: 80 << 20 };

/// Some judges allow 2 MB, which a process here can use up before `main`.
pub(super) const LEAST_MEMORY: u64 = 32 << 20;

/// The file that holds a format, in a problem directory or beside a solution.
const FORMAT_FILE: &str = "format.txt";
const MAX_FORMAT_BYTES: usize = 1 << 20;

/// The user's options for a problem's parts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// A format, or the name of a file that holds one.
    pub format: Option<String>,
    /// A statement's file, or `-`.
    pub statement: Option<PathBuf>,
    pub generator_arguments: Option<Vec<String>>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// Files, and folders of them. Nothing if the user has not said.
    pub samples: Option<Vec<PathBuf>>,
    pub comparison: ComparisonOptions,
    pub time_limit: Option<Duration>,
    /// `testlib.h`, or the folder that holds it.
    pub testlib: Option<PathBuf>,
    /// A fresh process for every run.
    pub cold: bool,
    /// How many threads will search. Zero where none does.
    pub workers: usize,
    /// Whether the user asks for a smaller input even where none can be confirmed.
    pub minimizes: bool,
}

/// Changes to the way that a problem compares outputs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ComparisonOptions {
    pub spacing: Option<Spacing>,
    pub ignores_case: bool,
    pub tolerance: Option<f64>,
}

impl ComparisonOptions {
    pub(super) fn applied_to(self, usual: Comparison) -> Comparison {
        let is_exact = self.spacing == Some(Spacing::Exact);
        Comparison {
            notation: usual.notation,
            spacing: self.spacing.unwrap_or(usual.spacing),
            ignores_case: self.ignores_case || usual.ignores_case,
            tolerance: self.tolerance.or(usual.tolerance.filter(|_| !is_exact)),
        }
    }
}

/// A format, with the text that it was read from.
pub(super) struct LoadedFormat {
    pub text: String,
    pub inputs: Arc<dyn Inputs>,
}

impl Options {
    /// Whether it names any part of a problem.
    pub(crate) fn names_parts(&self) -> bool {
        self.format.is_some()
            || self.statement.is_some()
            || self.generator_arguments.is_some()
            || self.validator.is_some()
            || self.checker.is_some()
            || self.interactor.is_some()
            || self.samples.is_some()
    }

    pub(super) fn builder(&self) -> ProgramFactory {
        ProgramFactory {
            testlib: self.testlib.clone(),
            cold: self.cold,
            workers: self.workers,
            generator_arguments: self.generator_arguments.clone(),
            ..ProgramFactory::default()
        }
    }

    /// A reference is never given less time than the solution is.
    pub(super) fn limits(&self, stated: Limits) -> Limits {
        Limits { time: stated.time.max(self.time_limit.unwrap_or_default()), ..stated }
    }

    pub(super) fn samples(&self) -> Result<Vec<PathBuf>> {
        samples::named(self.samples.as_deref().unwrap_or_default())
    }

    /// The format that was given, or else the one in `folder`.
    pub(super) fn format_or_beside(
        &self,
        folder: &Path,
        function: Option<&Signature>,
    ) -> Result<Option<LoadedFormat>> {
        let beside = Some(folder.join(FORMAT_FILE)).filter(|file| file.is_file());
        match (self.format(function)?, beside) {
            (None, Some(file)) => read_format(&file, function).map(Some),
            (given, _) => Ok(given),
        }
    }

    pub(super) fn format(&self, function: Option<&Signature>) -> Result<Option<LoadedFormat>> {
        let Some(spec) = &self.format else { return Ok(None) };
        let is_text = !Path::new(spec).exists() && !looks_like_path(spec);
        if is_text {
            parse_format(spec.clone(), "--format", function)
        } else {
            read_format(spec.as_ref(), function)
        }
        .map(Some)
    }

    /// The checker, or else the `usual` comparison as the user has changed it.
    pub(super) fn checker(
        &self,
        checker: Option<SupportProgram>,
        usual: Checker,
    ) -> Result<Checker> {
        let changes = self.comparison;
        if let Some(checker) = checker {
            ensure!(
                changes == ComparisonOptions::default(),
                say!(
                    "{checker} judges the outputs, so --exact, --ignore-case and --tolerance do \
                     not apply",
                    checker
                )
            );
            return Ok(Checker::program(checker));
        }
        Ok(match usual {
            Checker::Comparing { comparison, strict_warning } => Checker::Comparing {
                comparison: changes.applied_to(comparison),
                strict_warning: strict_warning
                    .map(|(stricter, warning)| (changes.applied_to(stricter), warning)),
            },
            // The user has said what a right answer is.
            Checker::Missing(inner) if changes != ComparisonOptions::default() => {
                self.checker(None, *inner)?
            }
            other => other,
        })
    }
}

/// With a drive, with an extension, or with none of the signs of a format or of a constraint.
fn looks_like_path(spec: &str) -> bool {
    let has_signs = pattern(r"[:;(<>=≤≥≦]|[\w ](\.\.|~) *-?\w").is_match(spec);
    !has_signs || pattern(r"^[A-Za-z]:[\\/]|^[^:]*[^.:]\.[A-Za-z]+$").is_match(spec)
}

fn read_format(file: &Path, function: Option<&Signature>) -> Result<LoadedFormat> {
    parse_format(read_file(file, MAX_FORMAT_BYTES)?, &file.display().to_string(), function)
}

pub(super) fn parse_format(
    text: String,
    source: &str,
    function: Option<&Signature>,
) -> Result<LoadedFormat> {
    Ok(LoadedFormat { inputs: Arc::new(Format::parse_for(function, &text, source)?), text })
}

/// Any of these may be missing. `examples` are files that hold valid inputs.
pub(super) fn inputs(
    mut generators: Vec<SupportProgram>,
    validator: Option<SupportProgram>,
    format: Option<LoadedFormat>,
    examples: Vec<PathBuf>,
) -> Arc<dyn Inputs> {
    // They take turns.
    let count = generators.len();
    generators.iter_mut().for_each(|it| it.workers = it.workers.div_ceil(count));
    let has_programs = !generators.is_empty() || validator.is_some();
    let programs = Generated::new(generators, validator, examples, format.is_some());
    match format {
        None => Arc::new(programs),
        Some(format) if has_programs => Arc::new(Combined { format: format.inputs, programs }),
        Some(format) => format.inputs,
    }
}
