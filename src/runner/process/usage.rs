//! What the system says about running processes.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::runner) struct Usage {
    /// CPU time.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Process {
    pub pid: i32,
    pub parent: i32,
    /// It runs, or would if it had a core or its disk answered.
    pub busy: bool,
    /// With the time of the children that it has waited for.
    pub usage: Usage,
}

/// The children of `root`, their children, and so on.
pub(super) fn descendants(all: &[Process], root: i32) -> Vec<Process> {
    let children = |parent| all.iter().filter(move |it| it.parent == parent && it.pid != root);
    let mut found: Vec<Process> = children(root).copied().collect();
    let mut visited = 0;
    while let Some(process) = found.get(visited) {
        found.extend(children(process.pid));
        visited += 1;
    }
    found
}

/// Kills a process, or for a negative number the group that it leads, if that still exists.
pub(super) fn kill(target: i32) {
    // 0 and -1 would mean our own group and everyone.
    if target.abs() > 1 {
        // SAFETY: `kill` takes no pointers.
        unsafe { libc::kill(target, libc::SIGKILL) };
    }
}
