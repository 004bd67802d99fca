//! What `linux.rs` does, as far as macOS and the BSDs can: they do not let a process adopt orphans.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::usage::{Process, Usage};

pub(super) const PEAK_MEMORY_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
pub(in crate::runner) const WRAP_MAIN: &str =
    if cfg!(target_vendor = "apple") { "-Wl,-e,___wrap_main" } else { "-Wl,--wrap=main" };
pub(in crate::runner) const SANITIZER_FLAGS: &[&str] = &[];

pub(super) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(super) fn nameless_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(super) fn adopt_orphans() {}

pub(super) fn die_with_parent() {}

pub(super) fn processes() -> Vec<Process> {
    let columns = ["pid=", "ppid=", "state=", "rss=", "time="].map(|column| ["-o", column]);
    let mut ps = Command::new("ps");
    let listing = ps.arg("-A").args(columns.as_flattened()).stdin(Stdio::null()).output();
    let listing = listing.map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&listing).lines().filter_map(parse).collect()
}

fn parse(line: &str) -> Option<Process> {
    let fields: Vec<&str> = line.split_ascii_whitespace().collect();
    let [pid, parent, state, kibibytes, time] = fields[..] else { return None };
    let add_part = |sum: f64, part: &str| Some(sum * 60.0 + part.parse::<f64>().ok()?);
    let seconds = time.split(':').try_fold(0.0, add_part)?;
    Some(Process {
        pid: pid.parse().ok()?,
        parent: parent.parse().ok()?,
        busy: state.starts_with(['R', 'D', 'U']),
        usage: Usage {
            time: Duration::try_from_secs_f64(seconds).ok()?,
            memory: kibibytes.parse::<u64>().ok()? * 1024,
        },
    })
}

pub(super) fn process(_pid: i32) -> Option<Process> {
    None
}

pub(super) fn cpu_time(_pid: i32) -> Option<Duration> {
    None
}

pub(super) fn thread_time(_pid: i32, _name: &str) -> Option<Duration> {
    None
}
