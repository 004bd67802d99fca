//! Programs that read `input.txt` or write `output.txt`, where a judge has only standard streams.
//!
//! The source shows which files a program may use, but only a run shows which it does: many use
//! them only where they exist, or where `ONLINE_JUDGE` is not set.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::process::Account;
use super::{Invocation, exception, os};
use crate::engine::subject::Ending;
use crate::engine::text::escape;
use crate::lang::{Message, say};

/// Parts of a file's name that tell what it is for.
const ANSWER_WORDS: [&str; 4] = ["out", "ans", "res", "sol"];
const LOG_WORDS: [&str; 10] =
    ["log", "debug", "dbg", "trace", "err", "stderr", "dump", "tmp", "temp", "cache"];

/// Of two for one file, the later holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FileUse {
    Read,
    Written,
    Stderr,
    Stdout,
}

#[derive(Debug)]
pub(super) struct LocalFile {
    /// As it stands in the source.
    pub name: String,
    /// Its path in the scratch folder.
    pub stand_in: String,
    pub purpose: FileUse,
}

#[derive(Debug, Default)]
pub(super) struct LocalFiles {
    program: String,
    files: Vec<LocalFile>,
    /// Whether it has to be given each case in a file, once runs have shown that.
    pub needs_input: OnceLock<bool>,
    /// How many runs were made while that was open.
    runs_in_doubt: AtomicU32,
    /// Some run has written to standard output.
    has_printed: AtomicBool,
}

impl LocalFiles {
    pub fn new(program: &str, files: Vec<LocalFile>) -> Self {
        Self { program: program.to_owned(), files, ..Self::default() }
    }

    /// The files that may stand for standard input.
    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|it| it.purpose == FileUse::Read).map(|it| it.stand_in.as_str())
    }

    /// The folders that it expects to be able to write in.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        let written = self.files.iter().filter(|it| it.purpose != FileUse::Read);
        written.filter_map(|it| Some(it.stand_in.rsplit_once('/')?.0))
    }

    /// Finds out [`LocalFiles::needs_input`] from a `trial` without the files, and if need be one
    /// with them. Nothing, if these do not tell.
    pub fn try_out<E>(
        &self,
        trial: impl FnMut(bool) -> Result<Account, E>,
    ) -> Result<Option<bool>, E> {
        // Trials are cold, so while they tell nothing they are made ever more rarely.
        let is_due = self.runs_in_doubt.load(Relaxed).count_ones() <= 1;
        let found = if is_due { files_matter(trial)? } else { None };
        self.runs_in_doubt.fetch_add(found.is_none().into(), Relaxed);
        Ok(found)
    }

    pub fn input_warning(&self) -> Option<Message> {
        let name = &self.files.iter().find(|file| file.purpose == FileUse::Read)?.name;
        Some(say!(
            "{program} reads {file}, which a judge would not allow; it gets each case there",
            program = self.program,
            file = escape(name)
        ))
    }

    /// If a run printed nothing and left its answer in `folder`, makes that its output and warns.
    pub fn take_output(
        &self,
        run: &mut Account,
        call: &Invocation,
        folder: &Path,
    ) -> Option<Message> {
        if !run.stdout.trim().is_empty() {
            self.has_printed.store(true, Relaxed);
            return None;
        }
        // A file of no telling name is the answer only if nothing else could be.
        let may_be_any =
            !self.has_printed.load(Relaxed) && run.stopped.is_none() && run.status.success();
        let paths = super::build::files_in(folder).ok()?;
        let written = paths.iter().filter_map(|path| path.to_str()).filter(|path| {
            let is_ours = path.starts_with('.') || path.starts_with("banrye");
            let is_input = || {
                self.inputs().any(|it| Path::new(it) == Path::new(path))
                    && fs::read(folder.join(path)).is_ok_and(|it| it == call.stdin)
            };
            !is_ours && call.files.iter().all(|(name, _)| name != path) && !is_input()
        });
        let ranked = written.filter_map(|path| {
            let size = fs::metadata(folder.join(path)).ok().filter(|it| it.is_file())?.len();
            let file = self.files.iter().find(|file| {
                Path::new(&file.stand_in)
                    .components()
                    .filter(|it| it.as_os_str() != ".")
                    .eq(Path::new(path).components())
            });
            let name = file.map_or(path, |file| &file.name);
            let rank = match file.map(|file| file.purpose) {
                _ if size == 0 => return None,
                Some(FileUse::Stdout) => 0,
                Some(FileUse::Stderr) => return None,
                _ if has_word(name, &LOG_WORDS) => return None,
                _ if looks_like_an_answer(name) => 1,
                _ => may_be_any.then_some(2)?,
            };
            Some((rank, size, name, path))
        });
        let (_, size, name, path) = ranked.min()?;
        if size > call.limits.output {
            run.stopped = Some(Ending::OutputLimit);
        } else {
            run.stdout = os::text_of(fs::read(folder.join(path)).ok()?);
        }
        Some(say!(
            "{program} writes {file}, which a judge would not allow; that is taken as its output",
            program = self.program,
            file = escape(name)
        ))
    }
}

fn files_matter<E>(mut trial: impl FnMut(bool) -> Result<Account, E>) -> Result<Option<bool>, E> {
    let crashed = |run: &Account| run.stopped.is_none() && !run.status.success();
    let without = trial(false)?;
    if without.read_stdin && !crashed(&without) {
        return Ok(Some(false));
    }
    let with = trial(true)?;
    let end = |run: &Account| (run.status, run.stopped.clone(), exception(&run.stderr));
    let is_alike = end(&without) == end(&with);
    Ok(match (is_alike, without.read_stdin) {
        (true, true) => Some(false),
        // It got no further with them: it may fail, or take long, before it reads anything.
        (true, false) if crashed(&with) || with.stopped.is_some() => None,
        (false, _) if with.read_stdin && !crashed(&without) => Some(false),
        _ => Some(true),
    })
}

pub(super) fn looks_like_an_answer(name: &str) -> bool {
    has_word(name, &ANSWER_WORDS)
}

/// Whether a part of the file's own name, such as `output` in `my_output.txt`, begins with one.
fn has_word(path: &str, words: &[&str]) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
    name.split(|c: char| !c.is_alphabetic()).any(|part| words.iter().any(|it| part.starts_with(it)))
}
