//! Saved cases: `<problem>/<name>.in` with the right answer in `<name>.out`.
//!
//! It holds text, never seeds or fuzzer bytes, whose meaning changes with the generator. A found
//! case is named by a hash of its content, so two corpora merge by copying.
//!
//! Nothing here deletes or overwrites a file.

mod key;
mod load;
mod multitest;

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub(crate) use self::key::CorpusKey;
use self::key::{Folders, REFERENCE};
pub(crate) use self::load::Contents;
use crate::i18n::say;

/// Ends the name of a case that the reference could not answer, and that so has no answer file.
const UNANSWERED: &str = "-no-answer";

/// One problem's part of a corpus.
pub(crate) struct Corpus {
    folders: Folders,
}

impl Corpus {
    pub(crate) fn new(root: &Path, key: &CorpusKey) -> Self {
        Self { folders: key.folders(root) }
    }

    /// Saves a case under a hash of its text, unless it is there already. Returns its input file.
    pub(crate) fn save(&self, input: &str, answer: Option<&str>) -> Result<PathBuf> {
        let folder = &self.folders.own;
        let context = || say!("cannot save the case in {folder}", folder);
        let answer = answer.map(|answer| format!("{}\n", answer.trim_end()));
        let has_answer = |path: &Path| answer.as_ref().is_none_or(|it| holds(&answer_of(path), it));
        let mut entries = self.folders.certain().flat_map(|it| entries(it).unwrap_or_default());
        if let Some(existing) = entries.find(|path| holds(path, input) && has_answer(path)) {
            return Ok(existing);
        }
        fs::create_dir_all(folder).with_context(context)?;
        if let Some(reference) = &self.folders.reference {
            create(&folder.join(REFERENCE), reference).with_context(context)?;
        }
        // A longer name avoids a damaged entry, or another case with the same short hash.
        let hash = blake3::hash(input.as_bytes()).to_hex();
        for digits in [8, 16, 64] {
            let suffix = if answer.is_some() { "" } else { UNANSWERED };
            let path = folder.join(format!("{}{suffix}.in", &hash[..digits]));
            if path.exists() && !holds(&path, input) {
                continue;
            }
            // The answer goes first, so that a reader who sees an input also sees its answer.
            let answered = answer.as_ref().map_or(Ok(true), |it| create(&answer_of(&path), it));
            if answered.with_context(context)? && create(&path, input).with_context(context)? {
                return Ok(path);
            }
        }
        Err(say!("other files have its names")).with_context(context)
    }
}

fn answer_of(input: &Path) -> PathBuf {
    input.with_extension("out")
}

/// The input file of every entry in `folder`, including those of which only the answer is left.
fn entries(folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let files = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(BTreeSet::new()),
        files => files?,
    };
    let mut inputs = BTreeSet::new();
    for file in files {
        let path = file?.path();
        let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
        // An answer alone under a hash is a save that was cut off, or is still under way.
        let is_hash = [8, 16, 64].contains(&stem.len()) && stem.iter().all(u8::is_ascii_hexdigit);
        let counts = path.extension().is_some_and(|end| end == "in" || (end == "out" && !is_hash));
        if counts && !stem.starts_with(b".") {
            inputs.insert(path.with_extension("in"));
        }
    }
    Ok(inputs)
}

/// Creates a file whole or not at all. Returns whether it now holds `text`.
fn create(path: &Path, text: &str) -> io::Result<bool> {
    // This gives it the default permissions, where a temporary file would be its owner's alone.
    let open = |name: &Path| fs::File::create_new(name);
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), open)?;
    file.write_all(text.as_bytes())?;
    // Windows may refuse to rename a file that is open.
    match file.into_temp_path().persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => Ok(holds(path, text)),
        Err(failed) => Err(failed.error),
    }
}

fn holds(path: &Path, text: &str) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == text.len() as u64)
        && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}
