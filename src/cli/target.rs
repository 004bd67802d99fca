//! The problem that a command names: a built-in one, or a directory.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::args::DirectoryArgs;
use crate::directory::{Directory, DirectoryOptions};
use crate::engine::case::Case;
use crate::engine::decode::{decode, read_at_most, read_file};
use crate::engine::judge::Judge;
use crate::engine::subject::Limits;
use crate::kit::entry::Entry;
use crate::problems;
use crate::search::modelled::Modelled;

pub(super) enum Target {
    BuiltIn(&'static Entry, Box<Modelled<'static>>),
    Directory(Box<Directory>),
}

/// The built-in problem of that name. `./21609` is a path, and `21609` is not, whatever is on disk.
pub(super) fn find(name: &Path) -> Option<&'static Entry> {
    name.to_str().filter(|name| !name.contains(['/', '.'])).and_then(problems::find)
}

pub(super) fn built_in(name: &Path) -> Result<&'static Entry> {
    find(name).with_context(|| {
        format!("{} is not a built-in problem; `banrye list` shows them", name.display())
    })
}

/// The one that is named, or all of them.
pub(super) fn built_ins(name: Option<&Path>) -> Result<Vec<&'static Entry>> {
    name.map_or(Ok(problems::ALL.iter().collect()), |name| Ok(vec![built_in(name)?]))
}

impl Target {
    pub(super) fn of(entry: &'static Entry) -> Self {
        Self::BuiltIn(entry, Box::new(Modelled::built_in(entry)))
    }

    pub(super) fn open(name: &Path, args: &DirectoryArgs, cold: bool) -> Result<Self> {
        if let Some(entry) = find(name) {
            return Ok(Self::of(entry));
        }
        ensure!(
            name.is_dir(),
            "{} is neither a built-in problem nor a directory; `banrye list` shows the problems",
            name.display()
        );
        let options = DirectoryOptions { testlib: args.testlib.clone(), cold };
        Ok(Self::Directory(Box::new(Directory::open(name, &options)?)))
    }

    pub(super) fn judge(&self) -> &dyn Judge {
        match self {
            Self::BuiltIn(_, judge) => &**judge,
            Self::Directory(directory) => &**directory,
        }
    }

    pub(super) fn entry(&self) -> Option<&'static Entry> {
        match self {
            Self::BuiltIn(entry, _) => Some(entry),
            Self::Directory(_) => None,
        }
    }

    pub(super) fn heading(&self) -> String {
        match self {
            Self::BuiltIn(entry, _) => {
                format!("{} {} ({})", entry.model.name, entry.sheet.korean_title, entry.sheet.title)
            }
            Self::Directory(directory) => [directory.name()]
                .into_iter()
                .chain(directory.title())
                .collect::<Vec<_>>()
                .join(" "),
        }
    }

    /// The judge's limits, before any allowance for a slow language.
    pub(super) fn limits(&self) -> Limits {
        /// Far more than any answer here needs, which leaves room for debug prints.
        const OUTPUT: u64 = 16 << 20;
        match self {
            Self::BuiltIn(Entry { sheet, .. }, _) => Limits {
                time: sheet.time_limit,
                memory: sheet.memory_limit_mb << 20,
                output: OUTPUT,
            },
            Self::Directory(directory) => directory.limits(),
        }
    }

    /// Refuses a size that leaves no case to try.
    pub(super) fn check_size(&self, size: usize) -> Result<()> {
        let Some(Entry { model, .. }) = self.entry() else { return Ok(()) };
        let smallest = *model.sizes.start();
        ensure!(
            size >= smallest,
            "{} has no case of size {size} or less; its smallest size is {smallest}",
            model.name
        );
        Ok(())
    }

    /// Reads a valid case from a file, or from standard input for `-`.
    pub(super) fn read_case(&self, file: &Path) -> Result<Case> {
        let judge = self.judge();
        let text = match is_stdin(file) {
            true => decode(
                &read_at_most(io::stdin(), judge.max_input()).with_context(|| file_name(file))?,
            ),
            false => read_file(file, judge.max_input())?,
        };
        judge.admit(&text)?.require(file_name(file))
    }
}

fn is_stdin(file: &Path) -> bool {
    file == Path::new("-")
}

pub(super) fn file_name(file: &Path) -> String {
    if is_stdin(file) { "stdin".to_owned() } else { file.display().to_string() }
}
