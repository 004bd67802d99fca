//! Where the cache is.

use std::env;
use std::fs::{self, DirBuilder};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{self, Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use rustix::fs::{Access, access};
use rustix::process::geteuid;

use crate::lang::say;

pub(super) fn root() -> Result<&'static Path> {
    static ROOT: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let chosen = env::var_os("BANRYE_CACHE").filter(|it| !it.is_empty()).map(PathBuf::from);
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("banrye"));
        chosen.or_else(usual).and_then(|folder| writable(&folder)).or_else(temporary)
    });
    ROOT.as_deref().context(say!(
        "no folder to keep builds in: set BANRYE_CACHE to a writable one with no colon in its path"
    ))
}

fn writable(folder: &Path) -> Option<PathBuf> {
    let builds = path::absolute(folder).ok()?.join("banrye-builds");
    // A class path and Python's path are parted at colons.
    env::join_paths([&builds]).ok()?;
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
