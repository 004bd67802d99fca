//! Finished builds, each in a folder that is named by a hash of all that went into it.
//!
//! A folder is filled under another name and then renamed, so processes share it without locks.

use std::env;
use std::fs::{self, DirBuilder, File};
use std::hash::{Hash, Hasher};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{self, Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use rustix::fs::{Access, access};
use rustix::process::geteuid;
use tempfile::TempDir;

/// An entry that has not been used for this long is removed.
const SHELF_LIFE: Duration = Duration::from_secs(14 * 24 * 60 * 60);

/// The place of one build, whether or not it has been made.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub folder: PathBuf,
}

impl Entry {
    pub fn of(ingredients: impl Hash) -> Result<Self> {
        let mut digest = Digest::default();
        (env!("CARGO_PKG_VERSION"), ingredients).hash(&mut digest);
        Ok(Self { folder: root()?.join(&digest.0.finalize().to_hex()[..32]) })
    }

    /// Whether it has been made. Asking counts as using it.
    pub fn exists(&self) -> bool {
        File::open(&self.folder).map(|folder| folder.set_modified(SystemTime::now())).is_ok()
    }

    /// Its folder, which `fill` first fills if nobody has.
    pub fn get_or_make(self, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        if !self.exists() {
            let draft = draft()?;
            fill(draft.path())?;
            // Losing a race to another process is as good as winning it.
            if let Err(error) = fs::rename(draft.path(), &self.folder)
                && !self.exists()
            {
                return Err(error).context(format!("cannot write {}", self.folder.display()));
            }
            prune(root()?);
        }
        Ok(self.folder)
    }
}

/// A temporary folder inside the cache.
pub(super) fn draft() -> Result<TempDir> {
    let root = root()?;
    let draft = tempfile::Builder::new().prefix("draft-").tempdir_in(root);
    draft.with_context(|| format!("cannot write to the cache in {}", root.display()))
}

fn root() -> Result<&'static Path> {
    static ROOT: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let chosen = env::var_os("BANRYE_CACHE").filter(|it| !it.is_empty()).map(PathBuf::from);
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("banrye"));
        chosen.or_else(usual).and_then(|folder| writable(&folder)).or_else(temporary)
    });
    ROOT.as_deref().context("no folder to keep builds in: set BANRYE_CACHE to one that is writable")
}

fn writable(folder: &Path) -> Option<PathBuf> {
    let builds = path::absolute(folder).ok()?.join("banrye-builds");
    DirBuilder::new().recursive(true).mode(0o700).create(&builds).ok()?;
    access(&builds, Access::WRITE_OK).is_ok().then_some(builds)
}

fn temporary() -> Option<PathBuf> {
    let user = geteuid().as_raw();
    let folder = env::temp_dir().join(format!("banrye-cache-{user}"));
    let builds = writable(&folder)?;
    // Anyone could have made a folder of this name, with executables in it.
    let metadata = fs::symlink_metadata(&folder).ok()?;
    (metadata.uid() == user && metadata.mode() & 0o022 == 0).then_some(builds)
}

fn prune(root: &Path) {
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let used = entry.metadata().and_then(|metadata| metadata.modified());
        if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > SHELF_LIFE)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Lets anything that is `Hash` be an ingredient.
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
