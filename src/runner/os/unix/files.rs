//! Paths, permissions and the identity of a file.

use std::ffi::OsStr;
use std::fs::{self, DirBuilder, File, Metadata};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use rustix::fs::{Access, access};
use rustix::process::geteuid;

pub(in crate::runner) const NULL_DEVICE: &str = "/dev/null";

pub(in crate::runner) fn is_executable(path: &Path) -> bool {
    access(path, Access::EXEC_OK).is_ok()
}

/// Makes a folder for tools to work in, which only this user can enter.
pub(in crate::runner) fn own_folder(path: &Path) -> Option<PathBuf> {
    DirBuilder::new().recursive(true).mode(0o700).create(path).ok()?;
    access(path, Access::WRITE_OK).is_ok().then(|| path.to_owned())
}

/// A lasting folder of this user's among the temporary ones.
pub(in crate::runner) fn own_temporary_folder(name: &str) -> Option<PathBuf> {
    let user = geteuid().as_raw();
    let folder = own_folder(&env::temp_dir().join(format!("{name}-{user}")))?;
    // Anyone could have made a folder of this name, with executables in it.
    let metadata = fs::symlink_metadata(&folder).ok()?;
    (metadata.uid() == user && metadata.mode() & 0o022 == 0).then_some(folder)
}

pub(in crate::runner) fn link_folder(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

pub(in crate::runner) fn touch_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.set_modified(SystemTime::now())
}

/// Renames or removes something, which here nothing that is open can hinder.
pub(in crate::runner) fn once_closed(change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    change()
}

/// When a file last changed, and a number that a file in its place would not have.
pub(in crate::runner) fn version(file: &Metadata) -> (i128, u64) {
    (i128::from(file.ctime()) * 1_000_000_000 + i128::from(file.ctime_nsec()), file.ino())
}

/// A path as a tool wrote it.
pub(in crate::runner) fn path_of(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// What a program printed.
pub(in crate::runner) fn text_of(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned())
}

pub(in crate::runner) fn is_system_header(path: &Path) -> bool {
    path.starts_with("/usr")
}
