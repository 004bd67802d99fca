//! What `linux.rs` does, as far as macOS can: it does not let a process adopt orphans.

use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::path::PathBuf;
use std::time::Duration;

use mach2::mach_time::mach_timebase_info;

use super::family::Process;
use crate::runner::process::usage::{Activity, Usage};

pub(super) const PEAK_MEMORY_UNIT: u64 = 1;

pub(super) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(super) fn nameless_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(super) fn adopt_orphans() {}

pub(super) fn die_with_parent() {}

pub(super) fn processes() -> Vec<Process> {
    /// For those that start between the two calls.
    const SPARE: usize = 64;
    // SAFETY: with no buffer, the call only counts.
    let count = unsafe { libc::proc_listallpids(std::ptr::null_mut(), 0) };
    let mut pids = vec![0; count.max(0) as usize + SPARE];
    let room = size_of_val(&pids[..]) as i32;
    // SAFETY: the buffer is live, and has `room` bytes.
    let count = unsafe { libc::proc_listallpids(pids.as_mut_ptr().cast(), room) };
    pids.into_iter().take(count.max(0) as usize).filter_map(process).collect()
}

/// Nothing for one of another user's, or one that has ended.
pub(super) fn process(pid: i32) -> Option<Process> {
    let mut info = MaybeUninit::<libc::proc_taskallinfo>::uninit();
    let size = size_of_val(&info) as i32;
    // SAFETY: the buffer is live and has `size` bytes, and is read only if all were written.
    let libc::proc_taskallinfo { pbsd, ptinfo } = unsafe {
        let written =
            libc::proc_pidinfo(pid, libc::PROC_PIDTASKALLINFO, 0, info.as_mut_ptr().cast(), size);
        (written == size).then(|| info.assume_init())?
    };
    let time = of_ticks(ptinfo.pti_total_user + ptinfo.pti_total_system);
    let usage = Usage { time, memory: ptinfo.pti_resident_size };
    let activity = Activity { usage, busy: ptinfo.pti_numrunning > 0 };
    Some(Process { pid, parent: pbsd.pbi_ppid as i32, activity })
}

pub(super) fn cpu_time(pid: i32) -> Option<Duration> {
    process(pid).map(|process| process.activity.usage.time)
}

pub(super) fn thread_time(_pid: i32, _name: &str) -> Option<Duration> {
    None
}

/// A tick is a nanosecond on Intel, and about 42 on Apple silicon.
fn of_ticks(ticks: u64) -> Duration {
    let mut base = mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the pointer is to a live value of the right type.
    unsafe { mach_timebase_info(&mut base) };
    Duration::from_nanos(ticks.saturating_mul(base.numer.into()) / u64::from(base.denom.max(1)))
}
