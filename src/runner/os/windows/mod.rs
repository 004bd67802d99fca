//! Windows. Every program runs in a [`job`], which the system ends when the harness does.

pub(super) mod connection;
pub(super) mod crash;
pub(super) mod files;
mod job;
mod pipes;
mod private_folder;
mod process_list;
pub(super) mod relay;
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
