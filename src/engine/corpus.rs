//! Saved cases: `<problem>/<name>.in` with the right answer in `<name>.out`.
//!
//! Nothing here deletes or overwrites a file.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::case::Case;
use super::decode::read_file;
use super::judge::Judge;

/// One problem's folder in a corpus.
pub(crate) struct Corpus {
    folder: PathBuf,
}

/// What a corpus holds.
#[derive(Default)]
pub(crate) struct Contents {
    pub cases: Vec<Case>,
    /// The file of each case.
    paths: Vec<PathBuf>,
    /// One line for each damaged entry, naming its file.
    pub damage: Vec<String>,
}

impl Contents {
    pub(crate) fn path_of(&self, case: &Case) -> Option<&Path> {
        self.cases.iter().position(|saved| saved == case).map(|i| self.paths[i].as_path())
    }
}

impl Corpus {
    pub(crate) fn new(root: &Path, judge: &dyn Judge) -> Self {
        Self { folder: root.join(judge.corpus_key()) }
    }

    /// Reads every entry. A valid input is kept even if its answer file is damaged, since the
    /// reference, not the file, says what is right.
    pub(crate) fn load(&self, judge: &dyn Judge) -> Contents {
        let mut contents = Contents::default();
        let inputs = self.inputs().unwrap_or_else(|error| {
            contents.damage.push(format!("cannot read {}: {error}", self.folder.display()));
            BTreeSet::new()
        });
        for path in inputs {
            let checked = read_case(&path, judge).and_then(|case| {
                let checked = check_answer(&path.with_extension("out"), &case, judge);
                contents.cases.push(case);
                contents.paths.push(path);
                checked
            });
            contents.damage.extend(checked.err().map(|error| format!("{error:#}")));
        }
        contents
    }

    /// Saves a case under a hash of its text, unless it is there already. Returns its input file.
    pub(crate) fn save(&self, input: &str, answer: &str) -> Result<PathBuf> {
        let context = || format!("cannot save the case in {}", self.folder.display());
        let answer = format!("{}\n", answer.trim_end());
        fs::create_dir_all(&self.folder).with_context(context)?;
        let is_whole =
            |path: &PathBuf| holds(path, input) && holds(&path.with_extension("out"), &answer);
        if let Some(twin) = self.inputs().with_context(context)?.into_iter().find(is_whole) {
            return Ok(twin);
        }
        // A longer name steps around a damaged entry, or another case with the same short hash.
        let hash = blake3::hash(input.as_bytes()).to_hex();
        for digits in [8, 16, 64] {
            let path = self.folder.join(&hash[..digits]).with_extension("in");
            if path.exists() && !holds(&path, input) {
                continue;
            }
            // The answer goes first, so that a reader who sees an input also sees its answer.
            if self.create(&path.with_extension("out"), &answer).with_context(context)?
                && self.create(&path, input).with_context(context)?
            {
                return Ok(path);
            }
        }
        bail!("{}: other files have its names", context())
    }

    /// The input file of every entry, including those of which only the answer is left.
    fn inputs(&self) -> io::Result<BTreeSet<PathBuf>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(BTreeSet::new()),
            entries => entries?,
        };
        let mut inputs = BTreeSet::new();
        for entry in entries {
            let path = entry?.path();
            let is_hidden =
                path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            if !is_hidden && path.extension().is_some_and(|end| end == "in" || end == "out") {
                inputs.insert(path.with_extension("in"));
            }
        }
        Ok(inputs)
    }

    /// Creates a file whole or not at all. Returns whether it now holds `text`.
    fn create(&self, path: &Path, text: &str) -> io::Result<bool> {
        let readable = fs::Permissions::from_mode(0o666);
        let mut file = tempfile::Builder::new().permissions(readable).tempfile_in(&self.folder)?;
        file.write_all(text.as_bytes())?;
        match file.persist_noclobber(path) {
            Ok(_) => Ok(true),
            Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => Ok(holds(path, text)),
            Err(failed) => Err(failed.error),
        }
    }
}

fn holds(path: &Path, text: &str) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == text.len() as u64)
        && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

fn read_case(path: &Path, judge: &dyn Judge) -> Result<Case> {
    judge.admit(&read_file(path, judge.max_input())?)?.require(path.display())
}

fn check_answer(path: &Path, case: &Case, judge: &dyn Judge) -> Result<()> {
    let stored = read_file(path, judge.max_input())?;
    if !judge.accepts(case, &judge.answer(case)?.text, &stored)? {
        bail!("{}: this is not the reference's answer", path.display());
    }
    Ok(())
}
