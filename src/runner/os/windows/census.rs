//! The system's list of all processes, which alone says whether one is asleep.

use std::time::Duration;

use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::STATUS_INFO_LENGTH_MISMATCH;
use windows_sys::Win32::System::WindowsProgramming::{
    SYSTEM_PROCESS_INFORMATION as ProcessRecord, SYSTEM_THREAD_INFORMATION as ThreadRecord,
};

use crate::runner::process::usage::{Activity, Usage};

/// The states of a thread that has a core or waits for one: ready, running and standby.
const BUSY: [u32; 3] = [1, 2, 3];

/// The processes with these ids, together.
pub(super) fn of(ids: &[usize]) -> Activity {
    let list = listing();
    let bytes: Vec<u8> = list.iter().flat_map(|word| word.to_ne_bytes()).collect();
    let first = record::<ProcessRecord>(&bytes, 0).map(|process| (0, process));
    let processes = std::iter::successors(first, |(at, process)| {
        let next = at + Some(process.NextEntryOffset as usize).filter(|&step| step > 0)?;
        Some((next, record(&bytes, next)?))
    });
    let activity = |(at, process): (usize, ProcessRecord)| {
        // The user's and the kernel's time end this field, in units of 100 ns.
        let (times, _) = process.Reserved1[32..].as_chunks();
        let ticks: u64 = times.iter().map(|&time| u64::from_ne_bytes(time)).sum();
        let place = |nth| at + size_of::<ProcessRecord>() + nth * size_of::<ThreadRecord>();
        let mut threads = (0..process.NumberOfThreads as usize)
            .filter_map(|nth| record::<ThreadRecord>(&bytes, place(nth)));
        let time = Duration::from_nanos(100 * ticks);
        Activity {
            usage: Usage { time, memory: process.WorkingSetSize as u64 },
            busy: threads.any(|thread| BUSY.contains(&thread.ThreadState)),
        }
    };
    processes.filter(|(_, it)| ids.contains(&(it.UniqueProcessId as usize))).map(activity).sum()
}

/// In words, as the system wants it aligned. Empty if it refuses.
fn listing() -> Vec<u64> {
    let mut needed = 64 << 10;
    loop {
        let mut list = vec![0u64; needed as usize / 7];
        let (place, room) = (list.as_mut_ptr().cast(), size_of_val(&list[..]) as u32);
        // SAFETY: the buffer is live, and has `room` bytes.
        match unsafe {
            NtQuerySystemInformation(SystemProcessInformation, place, room, &mut needed)
        } {
            STATUS_INFO_LENGTH_MISMATCH => needed = needed.max(room),
            ..0 => return Vec::new(),
            _ => return list,
        }
    }
}

/// For the two records above, which hold only integers and pointers.
fn record<T: Copy>(bytes: &[u8], at: usize) -> Option<T> {
    let bytes = bytes.get(at..at + size_of::<T>())?;
    // SAFETY: there are as many bytes as a `T` has, and any bytes are a value of it.
    Some(unsafe { bytes.as_ptr().cast::<T>().read_unaligned() })
}
