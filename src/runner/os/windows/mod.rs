//! Windows. Every program runs in a [`job`], which the system ends when the harness does.

mod census;
pub(super) mod death;
pub(super) mod files;
mod job;
pub(super) mod link;
mod pipes;
mod private;
mod streams;
pub(super) mod tools;

use std::ffi::OsStr;
use std::io;
use std::os::windows::ffi::OsStrExt;

/// As the system takes a name.
fn wide(name: impl AsRef<OsStr>) -> Vec<u16> {
    name.as_ref().encode_wide().chain([0]).collect()
}

/// The result of a call that fails with 0.
fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
