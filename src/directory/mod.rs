//! Problems defined by a folder of programs, in the format of testcase.ac.
//!
//! Those programs are other people's, and any of them may be broken. Every error from here names
//! the file that is to blame, so that none is mistaken for a fault of the solution under test.

mod audit;
mod checker;
mod fresh;
mod init;
mod judge;
mod layout;
mod metadata;
mod part;
mod providers;
mod references;
mod shrinking;
mod validator;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

pub(crate) use self::init::init;
use self::layout::{Layout, find_testlib};
use self::metadata::Metadata;
use self::part::{Once, Part, TOOL_FLAGS, Workshop};
use self::providers::{Fixed, Generator};
use self::references::Reference;
use self::shrinking::Guard;
use crate::engine::case::fingerprint;
use crate::engine::subject::Limits;

/// The largest input, in bytes.
pub(crate) const MAX_INPUT: usize = 16 << 20;

/// How a directory's programs are built and run.
#[derive(Clone, Debug, Default)]
pub(crate) struct DirectoryOptions {
    /// `testlib.h`, or the folder that holds it.
    pub testlib: Option<PathBuf>,
    /// A fresh process for every run.
    pub cold: bool,
}

/// One problem directory. Its programs are built when they are first needed.
pub(crate) struct Directory {
    folder: PathBuf,
    name: String,
    corpus_key: String,
    metadata: Metadata,
    /// Never empty.
    references: Vec<Reference>,
    rejected: Vec<Part>,
    generators: Vec<Generator>,
    singlegens: Vec<Part>,
    validator: Option<Part>,
    checker: Option<Part>,
    inputs: Vec<String>,
    fixed: Once<Vec<Fixed>>,
    matches_answer_files: Once<()>,
    checker_has_accepted: AtomicBool,
    trusts_only_main: AtomicBool,
    guard: Guard,
    notes: Mutex<Vec<String>>,
}

impl Directory {
    pub(crate) fn open(path: &Path, options: &DirectoryOptions) -> Result<Self> {
        let unusable = || format!("{} is not a usable problem directory", path.display());
        let folder = path.canonicalize().with_context(unusable)?;
        let layout = Layout::scan(&folder).with_context(unusable)?;
        let metadata = Metadata::read(&folder)?;
        let testlib = find_testlib(&folder, options.testlib.as_deref())?;
        let workshop =
            Workshop { folder: &folder, metadata: &metadata, testlib, cold: options.cold };
        let solution = |name: &String| workshop.part(name, None);
        let tool = |name: &String| workshop.part(name, Some(TOOL_FLAGS));
        let name = folder.file_name().unwrap_or("root".as_ref()).to_string_lossy().into_owned();
        Ok(Self {
            corpus_key: format!("{name}-{:08x}", fingerprint(&folder.to_string_lossy()) as u32),
            name,
            references: layout.correct.iter().map(solution).map(Reference::new).collect(),
            rejected: layout.rejected.iter().map(solution).collect(),
            generators: layout.generators.iter().map(tool).map(Generator::new).collect(),
            singlegens: layout.singlegens.iter().map(tool).collect(),
            validator: layout.validator.as_ref().map(tool),
            checker: layout.checker.as_ref().map(tool),
            inputs: layout.inputs,
            fixed: Once::new(),
            matches_answer_files: Once::new(),
            checker_has_accepted: AtomicBool::new(false),
            trusts_only_main: AtomicBool::new(false),
            guard: Guard::new(&workshop, &layout.correct),
            notes: Mutex::default(),
            metadata,
            folder,
        })
    }

    /// Builds, in parallel, every program that a search needs.
    pub(crate) fn build_all(&self) -> Result<()> {
        let generators = self.generators.iter().map(|generator| &generator.part);
        let tools = generators.chain(&self.validator).chain(&self.checker).chain(&self.singlegens);
        let tools: Vec<_> = tools.collect();
        let (built, reference) = rayon::join(
            || tools.par_iter().map(|part| part.program().map(drop)).collect::<Vec<_>>(),
            || self.reference(),
        );
        reference?;
        built.into_iter().collect::<Result<()>>()?;
        if self.generators.is_empty() && !self.metadata.output_only {
            let has_cases = !self.inputs.is_empty() || !self.singlegens.is_empty();
            let name = &self.name;
            ensure!(
                has_cases,
                "{name} has no cases: add a generator*, a singlegen* or a *.in file"
            );
            self.note("there is no generator* file, so only the fixed cases are tried".into());
        }
        self.generators.iter().try_for_each(Generator::check_seeding)
    }

    /// What a solution may use, before any allowance for its language.
    pub(crate) fn limits(&self) -> Limits {
        self.metadata.limits()
    }

    pub(crate) fn title(&self) -> Option<&str> {
        self.metadata.title.as_deref()
    }

    /// The warnings so far.
    pub(crate) fn notes(&self) -> Vec<String> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn note(&self, note: String) {
        let mut notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
}
