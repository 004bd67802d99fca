//! Reads a problem's saved cases, and checks each against the problem as it is now.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};

use super::{Corpus, UNANSWERED, answer_of, entries};
use crate::engine::case::Case;
use crate::engine::comparison::same_tokens;
use crate::engine::decode::{read_verbatim, tidy};
use crate::engine::errors::with_causes;
use crate::engine::inputs::Inputs;
use crate::engine::oracle::Oracle;
use crate::lang::{Message, say};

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
    pub notes: Vec<Message>,
}

impl Contents {
    pub(crate) fn path_of(&self, case: &Case) -> Option<&Path> {
        self.cases.iter().position(|saved| saved == case).map(|i| self.paths[i].as_path())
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
        for folder in &self.folders.namesakes {
            loader.take_if_sound(folder, &self.folders.own);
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

    /// A folder whose every case is valid here and has this oracle's answer is as good as ours.
    fn take_if_sound(&mut self, folder: &Path, own: &Path) {
        let read = |path: PathBuf| {
            let case = self.read_case(&path).ok()?;
            self.check_answer(&path, &case).ok().map(|()| (case, path))
        };
        let all: Option<Vec<_>> =
            entries(folder).unwrap_or_default().into_iter().map(read).collect();
        match all {
            Some(all) if self.inputs.checks_validity() => {
                all.into_iter().for_each(|(case, path)| self.contents.add(case, path));
            }
            Some(all) if !all.is_empty() => self.contents.notes.push(say!(
                "{folder} may hold this problem's cases from another place, but without a \
                 validator that cannot be told; to use them, move them to {own}",
                folder,
                own
            )),
            _ => {}
        }
    }

    fn read_case(&self, path: &Path) -> Result<Case> {
        let text = read_stored(path, self.inputs.scale().max_bytes)?;
        self.inputs.admit(&text)?.require(path.display())
    }

    fn check_answer(&self, input: &Path, case: &Case) -> Result<()> {
        if input.file_stem().is_some_and(|stem| stem.to_string_lossy().ends_with(UNANSWERED)) {
            return Ok(());
        }
        let path = answer_of(input);
        let stored = read_stored(&path, MAX_ANSWER)?;
        let Some(answer) = self.oracle.answer(case)? else { return Ok(()) };
        // How strictly a subject is compared says nothing about whether this file is sound.
        ensure!(
            same_tokens(&tidy(&stored), &tidy(&answer.text))
                || self.oracle.object(case, &answer.text, &stored)?.is_none(),
            say!("{path}: this is not the reference's answer", path)
        );
        Ok(())
    }
}

fn read_stored(path: &Path, limit: usize) -> Result<String> {
    ensure!(path.is_file() || !path.exists(), say!("{path}: this is not a plain file", path));
    read_verbatim(path, limit)
}
