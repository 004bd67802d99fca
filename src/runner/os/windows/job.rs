//! A job object: some processes and all that they start, counted and ended together.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{from_mut, from_ref, null, null_mut};
use std::thread;
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    BELOW_NORMAL_PRIORITY_CLASS, CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject,
};

use super::checked;

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    /// `Command` does not hand over the first thread, which `ResumeThread` would need.
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// How many of a job's processes are looked at.
const MOST_MEMBERS: usize = 256;
/// How long its processes get to exit and to close their files.
const EXIT_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct JobObject(OwnedHandle);

impl JobObject {
    pub fn new() -> io::Result<Self> {
        // SAFETY: neither call takes a pointer to anything, and the handle is new.
        let job = unsafe {
            // Children inherit this. A crash or a missing library would otherwise open a dialog.
            SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
            let handle = CreateJobObjectW(null(), null());
            checked(i32::from(!handle.is_null()))?;
            Self(OwnedHandle::from_raw_handle(handle))
        };
        job.limit(None).map(|()| job)
    }

    /// `memory` is what its processes may ask for together, touched or not.
    pub fn limit(&self, memory: Option<u64>) -> io::Result<()> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | memory.map_or(0, |_| JOB_OBJECT_LIMIT_JOB_MEMORY);
        limits.JobMemoryLimit = memory.unwrap_or(0).try_into().unwrap_or(usize::MAX);
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the pointer is to a live value of the type and the size that are named.
        checked(unsafe {
            SetInformationJobObject(self.raw(), class, from_ref(&limits).cast(), size)
        })
    }

    pub fn start(&self, command: &mut Command, in_background: bool) -> io::Result<Child> {
        // It must not run before it is in the job. In a group of its own, Ctrl-C does not reach it.
        let priority = if in_background { BELOW_NORMAL_PRIORITY_CLASS } else { 0 };
        let flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | priority;
        let mut child = command.creation_flags(flags).spawn()?;
        let process = child.as_raw_handle();
        // SAFETY: both handles are open.
        let started = unsafe {
            checked(AssignProcessToJobObject(self.raw(), process))
                .and_then(|()| checked(i32::from(NtResumeProcess(process) >= 0)))
        };
        started.inspect_err(|_| drop(child.kill())).map(|()| child)
    }

    /// Of all that have ever been in it.
    pub fn time(&self) -> Duration {
        let totals = self.totals();
        Duration::from_nanos(100 * (totals.TotalUserTime + totals.TotalKernelTime) as u64)
    }

    /// The ids of its processes.
    pub fn members(&self) -> Vec<usize> {
        #[repr(C)]
        struct List {
            _assigned: u32,
            count: u32,
            ids: [usize; MOST_MEMBERS],
        }
        let mut list = List { _assigned: 0, count: 0, ids: [0; MOST_MEMBERS] };
        self.query(JobObjectBasicProcessIdList, &mut list);
        list.ids.into_iter().take(list.count as usize).collect()
    }

    /// Ends its processes, and waits until they are gone. With none, it costs one system call.
    pub fn empty(&self) {
        let started = Instant::now();
        while self.totals().ActiveProcesses > 0 && started.elapsed() < EXIT_TIMEOUT {
            // SAFETY: the handle is open.
            unsafe { TerminateJobObject(self.raw(), 1) };
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn totals(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        self.query(JobObjectBasicAccountingInformation, &mut totals);
        totals
    }

    /// `answer` holds only integers, and stays as it is if the system has none.
    fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let (place, size) = (from_mut(answer).cast(), size_of::<T>() as u32);
        // SAFETY: no more than `size` bytes are written, and any bytes are a value of `T`.
        unsafe { QueryInformationJobObject(self.raw(), class, place, size, null_mut()) };
    }

    fn raw(&self) -> RawHandle {
        self.0.as_raw_handle()
    }
}

impl Drop for JobObject {
    fn drop(&mut self) {
        self.empty();
    }
}

/// Returns when `child` has ended, or after `timeout`.
pub(super) fn wait(child: &Child, timeout: Duration) {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(child.as_raw_handle(), timeout.as_millis() as u32) };
}

/// Its resident bytes, now and at the most.
pub(super) fn memory(child: &Child) -> (u64, u64) {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer is to a live value of that size.
    unsafe { GetProcessMemoryInfo(child.as_raw_handle(), &mut counters, size) };
    (counters.WorkingSetSize as u64, counters.PeakWorkingSetSize as u64)
}
