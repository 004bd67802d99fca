//! Where the cache is.

use std::env;
use std::path::{self, Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use crate::i18n::say;
use crate::runner::os;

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
    os::own_folder(&builds)
}

fn temporary() -> Option<PathBuf> {
    writable(&os::own_temporary_folder("banrye-cache")?)
}
