//! Everything that only Linux has. `macos.rs` has the same names.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Signal, getpid, set_child_subreaper, set_parent_process_death_signal};

use super::process_tree::Process;
use crate::runner::process::usage::{Activity, Usage};

/// Bytes in one unit of `ru_maxrss`.
pub(super) const PEAK_MEMORY_UNIT: u64 = 1024;

/// This executable, even if its file has been replaced since it started.
pub(super) fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub(super) fn nameless_file() -> io::Result<File> {
    memfd_create("banrye", MemfdFlags::CLOEXEC).map(File::from).or_else(|_| tempfile::tempfile())
}

/// Makes this process the parent of any descendant that loses its own. It lasts across `exec`.
pub(super) fn adopt_orphans() {
    let _ = set_child_subreaper(Some(getpid()));
}

pub(super) fn die_with_parent() {
    let _ = set_parent_process_death_signal(Some(Signal::KILL));
}

pub(super) fn processes() -> Vec<Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| process(entry.file_name().to_str()?.parse().ok()?)).collect()
}

/// One process, where that is much cheaper than [`processes`].
pub(super) fn process(pid: i32) -> Option<Process> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The name, in brackets, may hold anything.
    let after_name = stat.rsplit(|&byte| byte == b')').next()?;
    let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split_ascii_whitespace().collect();
    let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
    let ticks = |count| Duration::from_millis(count * 1000 / clock_ticks_per_second());
    let own_time = cpu_time(pid).unwrap_or(ticks(number(11)? + number(12)?));
    let time = own_time + ticks(number(13)? + number(14)?);
    let usage = Usage { time, memory: number(21)? * page_size() as u64 };
    let activity = Activity { usage, busy: matches!(fields[0], "R" | "D") };
    Some(Process { pid, parent: number(1)? as i32, activity })
}

/// The CPU time of the thread called `name`.
pub(super) fn thread_time(pid: i32, name: &str) -> Option<Duration> {
    fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten().find_map(|thread| {
        let stat = fs::read_to_string(thread.path().join("stat")).ok()?;
        let fields = stat.split_once(&format!("({name})"))?.1.split_ascii_whitespace();
        let ticks: u64 = fields.skip(11).take(2).flat_map(str::parse::<u64>).sum();
        Some(Duration::from_millis(ticks * 1000 / clock_ticks_per_second()))
    })
}

/// The exact CPU time of all the threads of one process.
pub(super) fn cpu_time(pid: i32) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: both pointers are to live values of the right types.
    let known = unsafe {
        libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    known.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}
