//! What `linux.rs` does, as far as macOS can: it does not let a process adopt orphans.

use std::ffi::CStr;
use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::path::PathBuf;
use std::time::Duration;

use mach2::mach_time::mach_timebase_info;

use super::process_tree::Process;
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
    let capacity = size_of_val(&pids[..]) as i32;
    // SAFETY: the buffer is live, and has `capacity` bytes.
    let count = unsafe { libc::proc_listallpids(pids.as_mut_ptr().cast(), capacity) };
    pids.into_iter().take(count.max(0) as usize).filter_map(process).collect()
}

/// Nothing for one of another user's, or one that has ended.
pub(super) fn process(pid: i32) -> Option<Process> {
    let libc::proc_taskallinfo { pbsd, ptinfo } = ask(pid, libc::PROC_PIDTASKALLINFO, 0)?;
    let time = of_ticks(ptinfo.pti_total_user + ptinfo.pti_total_system);
    let usage = Usage { time, memory: ptinfo.pti_resident_size };
    let activity = Activity { usage, busy: ptinfo.pti_numrunning > 0 };
    Some(Process { pid, parent: pbsd.pbi_ppid as i32, activity })
}

pub(super) fn cpu_time(pid: i32) -> Option<Duration> {
    process(pid).map(|process| process.activity.usage.time)
}

/// The CPU time of the thread called `name`, before which a JVM puts `Java: `.
pub(super) fn thread_time(pid: i32, name: &str) -> Option<Duration> {
    const PROC_PIDLISTTHREADS: i32 = 6;
    // A JVM's own threads are the first dozen.
    let mut threads = [0u64; 64];
    let capacity = size_of_val(&threads) as i32;
    // SAFETY: the buffer is live, and has `capacity` bytes.
    let written = unsafe {
        libc::proc_pidinfo(pid, PROC_PIDLISTTHREADS, 0, threads.as_mut_ptr().cast(), capacity)
    };
    threads[..written.max(0) as usize / size_of::<u64>()].iter().find_map(|&thread| {
        let info: libc::proc_threadinfo = ask(pid, libc::PROC_PIDTHREADINFO, thread)?;
        let called = info.pth_name.map(|letter| letter as u8);
        let is_it = CStr::from_bytes_until_nul(&called).ok()?.to_bytes().ends_with(name.as_bytes());
        is_it.then(|| Duration::from_nanos(info.pth_user_time + info.pth_system_time))
    })
}

/// For the two records above, which hold only integers.
fn ask<T>(pid: i32, question: i32, about: u64) -> Option<T> {
    let mut info = MaybeUninit::<T>::uninit();
    let size = size_of::<T>() as i32;
    // SAFETY: the buffer is live and has `size` bytes, and is read only if all were written.
    unsafe {
        let written = libc::proc_pidinfo(pid, question, about, info.as_mut_ptr().cast(), size);
        (written == size).then(|| info.assume_init())
    }
}

/// A tick is a nanosecond on Intel, and about 42 on Apple silicon.
fn of_ticks(ticks: u64) -> Duration {
    let mut base = mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the pointer is to a live value of the right type.
    unsafe { mach_timebase_info(&mut base) };
    Duration::from_nanos(ticks.saturating_mul(base.numer.into()) / u64::from(base.denom.max(1)))
}
