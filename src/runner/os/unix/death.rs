//! The signals that end a process.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use crate::lang::{Message, say};
use crate::runner::os::Death;

/// Nothing if it exited by itself.
pub(in crate::runner) fn death(status: ExitStatus) -> Option<(Death, Message)> {
    Some(match status.signal()? {
        libc::SIGSEGV => (Death::Access, say!("SIGSEGV (segmentation fault)")),
        libc::SIGABRT => (Death::Abort, say!("SIGABRT (aborted)")),
        libc::SIGFPE => (Death::Other, say!("SIGFPE (division by zero)")),
        libc::SIGBUS => (Death::Other, say!("SIGBUS (bad memory access)")),
        libc::SIGILL => (Death::Other, say!("SIGILL (illegal instruction)")),
        libc::SIGTRAP => (Death::Other, say!("SIGTRAP (trap)")),
        libc::SIGKILL => (Death::Other, say!("SIGKILL (killed)")),
        libc::SIGTERM => (Death::Other, say!("SIGTERM (terminated)")),
        libc::SIGINT => (Death::Other, say!("SIGINT (interrupted)")),
        libc::SIGPIPE => (Death::Other, say!("SIGPIPE (broken pipe)")),
        signal => {
            let death = if signal == libc::SIGXFSZ { Death::FileTooLarge } else { Death::Other };
            (death, say!("signal {signal}", signal))
        }
    })
}
