//! Reads a problem's saved cases, and checks each against the problem as it is now.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Error, Result, ensure};

use super::{Corpus, REFERENCE, UNANSWERED, answer_of, entries};
use crate::engine::case::Case;
use crate::engine::comparison::same_tokens;
use crate::engine::decode::{read_verbatim, tidy};
use crate::engine::errors::with_causes;
use crate::engine::inputs::Inputs;
use crate::engine::oracle::{Discard, Oracle, Wait};
use crate::engine::validity_question::ValidityQuestion;
use crate::i18n::say;

/// More than any program is allowed to print.
const MAX_ANSWER: usize = 256 << 20;

/// What a corpus holds.
#[derive(Default)]
pub(crate) struct Contents {
    pub cases: Vec<Case>,
    /// The file of each case.
    paths: Vec<PathBuf>,
    /// One line for each damaged entry, naming its file.
    pub damage: Vec<String>,
    /// Folders of the problem's name whose cases are not run, since they have another reference.
    pub left_out: Vec<PathBuf>,
}

impl Contents {
    pub(crate) fn path_of(&self, case: &Case) -> Option<&Path> {
        let is_it = |saved: &Case| saved == case && saved.doubt.is_none();
        self.cases.iter().position(is_it).map(|i| self.paths[i].as_path())
    }

    fn add(&mut self, case: Case, path: PathBuf) {
        if !self.cases.contains(&case) {
            self.cases.push(case);
            self.paths.push(path);
        }
    }
}

impl Corpus {
    pub(crate) fn load(&self, inputs: &dyn Inputs, oracle: &dyn Oracle) -> Contents {
        let mut loader = Loader { inputs, oracle, contents: Contents::default() };
        self.folders.certain().for_each(|folder| loader.take_all(folder));
        let is_new = loader.contents.cases.is_empty();
        for folder in &self.folders.same_name {
            let theirs = fs::read_to_string(folder.join(REFERENCE)).ok();
            let is_same = theirs
                .map(|it| Some(it.trim()) == self.folders.reference.as_deref().map(str::trim));
            if !loader.take_older(folder, &self.folders.own, is_same) && is_new {
                loader.contents.left_out.push(folder.clone());
            }
        }
        loader.contents
    }
}

struct Loader<'a> {
    inputs: &'a dyn Inputs,
    oracle: &'a dyn Oracle,
    contents: Contents,
}

impl Loader<'_> {
    fn take_all(&mut self, folder: &Path) {
        let paths = entries(folder).unwrap_or_else(|error| {
            let error = Error::new(error).context(say!("cannot read {path}", path = folder));
            self.contents.damage.push(with_causes(&error));
            Default::default()
        });
        for path in paths {
            let taken = self.take(path);
            self.contents.damage.extend(taken.err().map(|error| with_causes(&error)));
        }
    }

    /// A valid input is kept even if its answer file is damaged, since the oracle, not the file,
    /// says what is right. But where validity cannot be checked, another answer may well mean that
    /// the case is another problem's.
    fn take(&mut self, path: PathBuf) -> Result<()> {
        let case = self.read_case(&path)?;
        let checked = self.check_answer(&path, &case);
        if checked.is_ok() || self.inputs.checks_validity() || !answer_of(&path).exists() {
            self.contents.add(case, path);
        }
        checked
    }

    /// Takes the valid cases of a folder with the problem's name, if the folder has the same
    /// reference: by its record, or, if it has no record, by all its answers. Returns whether it
    /// has.
    fn take_older(&mut self, folder: &Path, own: &Path, is_same: Option<bool>) -> bool {
        if is_same == Some(false) {
            return false;
        }
        let paths = entries(folder).unwrap_or_default();
        let read = |path: &PathBuf| {
            let case = self.read_case(path).ok()?;
            self.check_answer(path, &case).ok().map(|()| (case, path.clone()))
        };
        let sound: Vec<_> = paths.iter().filter_map(read).collect();
        if is_same.is_none() && sound.len() < paths.len() {
            return false;
        }
        for (case, path) in sound {
            let doubt = (!self.inputs.checks_validity()).then(|| Arc::new(older(&path, own)));
            self.contents.add(Case { doubt, ..case }, path);
        }
        true
    }

    fn read_case(&self, path: &Path) -> Result<Case> {
        let text = read_stored(path, self.inputs.scale().max_bytes)?;
        self.inputs.validate(&text)?.require(path.display())
    }

    fn check_answer(&self, input: &Path, case: &Case) -> Result<()> {
        if input.file_stem().is_some_and(|stem| stem.to_string_lossy().ends_with(UNANSWERED)) {
            return Ok(());
        }
        let path = answer_of(input);
        let stored = read_stored(&path, MAX_ANSWER)?;
        let answer = match self.oracle.answer_soon(case, Wait::IfAffordable) {
            Ok(Some(answer)) => answer,
            // The search will meet a discarded case too, and count it.
            Err(error) if !error.is::<Discard>() => return Err(error),
            _ => return Ok(()),
        };
        // How strictly a subject is compared says nothing about whether this file is sound.
        ensure!(
            same_tokens(&tidy(&stored), &tidy(&answer.text))
                || self.oracle.check_output(case, &answer.text, &stored)?.is_none(),
            say!("{path}: this is not the reference's answer", path)
        );
        Ok(())
    }
}

/// The doubt on a case from before an edit of the problem, which may have been made to rule it out.
fn older(path: &Path, own: &Path) -> ValidityQuestion {
    ValidityQuestion {
        question: say!("Does the statement allow this input?"),
        reason: say!(
            "It was saved as {path} before the problem's files were edited or moved.",
            path
        ),
        advice: say!(
            "If so, the solution is wrong: move the case's files to {own}, or give --validator or \
             --format. If not, delete them.",
            own
        ),
    }
}

fn read_stored(path: &Path, limit: usize) -> Result<String> {
    ensure!(path.is_file() || !path.exists(), say!("{path}: this is not a plain file", path));
    read_verbatim(path, limit)
}
