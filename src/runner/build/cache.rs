//! Finished builds, which are used again only while they are whole and nothing they came from
//! changed.
//!
//! A build is in `KEY/STATE`. `KEY` is a hash of what is known beforehand: the source, the flags
//! and the compiler. `STATE` is a hash of the [`Dependencies`] that the build turned out to have. A
//! folder is filled under another name and then renamed, so processes share it without locks.
//! The threads of one process take turns at a key, so that what two of them need is built once.

mod place;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::hash::{Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::dependencies::{Dependencies, Stamp};
use crate::engine::interrupt::Interruption;
use crate::engine::notes::lock;
use crate::i18n::say;
use crate::runner::os;
use crate::runner::process::must_stop;
use place::root;

/// A build that has not been used for this long is removed.
const MAX_UNUSED_TIME: Duration = Duration::from_secs(14 * 24 * 60 * 60);
/// How many builds are kept under one key.
const STATES_KEPT: usize = 8;
/// The file of a build that lists its dependencies.
pub(super) const DEPENDENCIES: &str = ".dependencies";
/// The file that holds a hash of the names and [`Stamp`]s of all the others.
const CHECKSUM: &str = ".checksum";

/// The place for the builds of one key, whether or not there are any.
#[derive(Clone, Debug)]
pub(super) struct CacheEntry {
    pub folder: PathBuf,
    home: PathBuf,
}

impl CacheEntry {
    pub fn of(ingredients: impl Hash) -> Result<Self> {
        let key = digest((env!("CARGO_PKG_VERSION"), CHECKSUM, ingredients));
        Ok(Self { folder: root()?.join(key), home: PathBuf::new() })
    }

    /// For a source in the folder `home`.
    pub fn beside(self, home: &Path) -> Self {
        Self { home: home.to_owned(), ..self }
    }

    /// A build that is still good. Asking counts as using it.
    pub fn find(&self) -> Option<PathBuf> {
        let is_current = |build: &PathBuf| {
            let mut dependencies = Dependencies::none(&self.home);
            dependencies.add_bytes(&fs::read(build.join(DEPENDENCIES)).unwrap_or_default());
            build.ends_with(digest(dependencies.state())) && is_whole(build)
        };
        let build = by_last_use(&self.folder).into_iter().map(|it| it.1).find(is_current)?;
        for folder in [&self.folder, &build] {
            let _ = os::touch_folder(folder);
        }
        Some(build)
    }

    /// [`CacheEntry::get_or_build`], for what depends on nothing but its key.
    pub fn get_or_make(self, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        self.get_or_build(|folder, _| fill(folder))
    }

    /// The folder of a good build. If there is none, `fill` fills one and says what it depends on.
    pub fn get_or_build(
        self,
        fill: impl FnOnce(&Path, &mut Dependencies) -> Result<()>,
    ) -> Result<PathBuf> {
        static KEYS: Mutex<BTreeMap<PathBuf, Arc<Mutex<()>>>> = Mutex::new(BTreeMap::new());
        let key = lock(&KEYS).entry(self.folder.clone()).or_default().clone();
        let _turn = lock(&key);
        if let Some(build) = self.find() {
            return Ok(build);
        }
        let staging = staging()?;
        let list = staging.path().join(DEPENDENCIES);
        fs::write(&list, "")?;
        let (started, mut dependencies) = (Stamp::of(&list), Dependencies::none(&self.home));
        fill(staging.path(), &mut dependencies)?;
        // A step that was cut short may have been taken for one that this compiler cannot do.
        ensure!(!must_stop(), Interruption::default());
        // The cache's own files are checked before each use, and named by what they hold.
        dependencies.except(root()?);
        let mut state = digest(dependencies.state());
        if dependencies.stamps().any(|stamp| stamp.is_after(started)) {
            // The compiler may have read the older text, so this build is good for one run.
            state = digest(staging.path());
        }
        fs::write(&list, dependencies.to_bytes())?;
        fs::write(staging.path().join(CHECKSUM), checksum(staging.path())?)?;
        let build = self.folder.join(state);
        self.store(staging.path(), &build)
            .with_context(|| say!("cannot write {path}", path = build))?;
        prune(&self.folder, STATES_KEPT);
        prune(root()?, usize::MAX);
        Ok(build)
    }

    fn store(&self, staging: &Path, build: &Path) -> io::Result<()> {
        let _ = fs::remove_file(&self.folder);
        fs::create_dir_all(&self.folder)?;
        if build.exists() && !is_whole(build) {
            let _ = fs::remove_dir_all(build).or_else(|_| fs::remove_file(build));
        }
        // Losing a race to another process is as good as winning it.
        let lost = |error| is_whole(build).then_some(()).ok_or(error);
        os::once_closed(|| fs::rename(staging, build).or_else(lost))
    }
}

fn is_whole(build: &Path) -> bool {
    checksum(build)
        .is_ok_and(|now| fs::read(build.join(CHECKSUM)).is_ok_and(|then| then == now.as_bytes()))
}

fn checksum(build: &Path) -> io::Result<String> {
    let files = files_in(build)?.into_iter().filter(|file| file != Path::new(CHECKSUM));
    Ok(digest(files.map(|file| (Stamp::of(&build.join(&file)), file)).collect::<Vec<_>>()))
}

/// All the files at any depth, in order, and relative to `folder`.
pub(in crate::runner) fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut pending) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(inner) = pending.pop() {
        for entry in fs::read_dir(folder.join(&inner))? {
            let entry = entry?;
            let list = if entry.file_type()?.is_dir() { &mut pending } else { &mut files };
            list.push(inner.join(entry.file_name()));
        }
    }
    files.sort();
    Ok(files)
}

/// A temporary folder inside the cache.
pub(super) fn staging() -> Result<TempDir> {
    let root = root()?;
    let staging = tempfile::Builder::new().prefix("draft-").tempdir_in(root);
    staging.with_context(|| say!("cannot write to the cache in {root}", root))
}

/// What is in `folder`, the latest used first.
fn by_last_use(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut dated: Vec<_> =
        entries.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path()))).collect();
    dated.sort_by_key(|(used, _)| Reverse(*used));
    dated
}

fn prune(folder: &Path, most: usize) {
    for (rank, (used, path)) in by_last_use(folder).into_iter().enumerate() {
        if rank >= most || used.elapsed().is_ok_and(|age| age > MAX_UNUSED_TIME) {
            let _ = fs::remove_dir_all(path);
        }
    }
}

fn digest(value: impl Hash) -> String {
    let mut digest = Digest::default();
    value.hash(&mut digest);
    digest.0.finalize().to_hex()[..32].to_owned()
}

/// Lets any value that is `Hash` be part of a key.
#[derive(Default)]
struct Digest(blake3::Hasher);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.finalize().as_bytes()[..8].iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
    }
}
