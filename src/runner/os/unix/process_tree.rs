//! Processes and their descendants.

use crate::runner::process::usage::Activity;

#[derive(Clone, Copy, Debug)]
pub(super) struct Process {
    pub pid: i32,
    pub parent: i32,
    pub activity: Activity,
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
