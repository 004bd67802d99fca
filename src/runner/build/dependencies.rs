//! What a build depends on besides its source and its command line, as the compiler tells it.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::runner::os;

/// A cheap fingerprint of a file. It changes if the file is written to or replaced.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) enum Stamp {
    Absent,
    Folder,
    File { changed: i128, identity: u64, length: u64 },
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        match fs::metadata(path) {
            Ok(it) if it.is_file() => {
                let (changed, identity) = os::version(&it);
                Self::File { changed, identity, length: it.len() }
            }
            Ok(it) if it.is_dir() => Self::Folder,
            _ => Self::Absent,
        }
    }

    pub fn is_after(self, other: Self) -> bool {
        matches!((self, other), (Self::File { changed: a, .. }, Self::File { changed: b, .. }) if a > b)
    }
}

const FILE: u8 = b'f';
const BESIDE: u8 = b'b';
const VARIABLE: u8 = b'v';

/// Files and environment variables. That a file is absent counts too: it might have been read.
pub(super) struct Dependencies {
    /// The source's folder. What is absent from it is named relative to it, so that a copy of the
    /// source in another folder can use the same build.
    home: PathBuf,
    items: BTreeSet<(u8, PathBuf)>,
}

impl Dependencies {
    pub fn none(home: &Path) -> Self {
        Self { home: home.to_owned(), items: BTreeSet::new() }
    }

    pub fn file(&mut self, path: &Path) {
        self.items.insert((FILE, first_missing(Path::new(""), path)));
    }

    /// A file that is named relative to the source's folder.
    pub fn beside(&mut self, path: &Path) {
        self.items.insert((BESIDE, first_missing(&self.home, path)));
    }

    pub fn variable(&mut self, name: &str) {
        self.items.insert((VARIABLE, name.into()));
    }

    /// Any word among the flags may name a file, such as `@options` or `--extern=a=liba.rlib`, or a
    /// folder of libraries.
    pub fn named_by<'a>(&mut self, flags: impl IntoIterator<Item = &'a String>) {
        let words = flags.into_iter().flat_map(|flag| flag.split(['=', ',', '@']));
        for word in words.flat_map(env::split_paths) {
            let word = word.to_string_lossy();
            let path = Path::new(word.strip_prefix("-L").unwrap_or(&word));
            let inside = fs::read_dir(path).into_iter().flatten().flatten();
            let libraries =
                inside.filter(|it| it.file_name().as_encoded_bytes().starts_with(b"lib"));
            for path in libraries.map(|it| it.path()).chain([path.to_owned()]) {
                if path.is_file() {
                    self.file(&path);
                }
            }
        }
    }

    /// Leaves out the files under `folder`.
    pub fn except(&mut self, folder: &Path) {
        self.items.retain(|(_, path)| !path.starts_with(folder));
    }

    /// Equal for as long as none of them changes.
    pub fn state(&self) -> impl Hash {
        let variables = self.items.iter().filter(|(kind, _)| *kind == VARIABLE);
        let values: Vec<_> = variables.map(|(_, name)| env::var_os(name)).collect();
        (&self.items, values, self.stamps().collect::<Vec<_>>())
    }

    pub fn stamps(&self) -> impl Iterator<Item = Stamp> {
        self.items.iter().filter_map(|(kind, path)| match *kind {
            FILE => Some(Stamp::of(path)),
            BESIDE => Some(Stamp::of(&self.home.join(path))),
            _ => None,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let item = |(kind, path): &(u8, PathBuf)| {
            [&[*kind], path.as_os_str().as_encoded_bytes(), &[0]].concat()
        };
        self.items.iter().flat_map(item).collect()
    }

    /// Adds what [`Dependencies::to_bytes`] wrote.
    pub fn add_bytes(&mut self, bytes: &[u8]) {
        let items = bytes.split(|&byte| byte == 0).filter_map(<[u8]>::split_first);
        self.items.extend(items.map(|(kind, path)| (*kind, os::path_of(path))));
    }
}

/// The outermost missing folder of `path`, or else `path`. One entry then covers all files in it.
fn first_missing(base: &Path, path: &Path) -> PathBuf {
    let folders = path.ancestors().skip(1).filter(|it| !it.as_os_str().is_empty());
    folders.take_while(|it| !base.join(it).exists()).last().unwrap_or(path).to_owned()
}

/// The files in a compiler's rules for `make`, where each has a line such as `my\ lib/a.h:`.
pub(super) fn in_make_rules(rules: &[u8]) -> Vec<PathBuf> {
    let unescape = |mut rest: &[u8]| {
        let mut name = Vec::new();
        while let [b'\\', byte @ (b' ' | b'#' | b':'), more @ ..]
        | [b'$', byte @ b'$', more @ ..]
        | [byte, more @ ..] = rest
        {
            name.push(*byte);
            rest = more;
        }
        os::path_of(&name)
    };
    rules
        .split(|&byte| byte == b'\n')
        .filter_map(|it| it.trim_ascii_end().strip_suffix(b":"))
        .map(unescape)
        .collect()
}
