//! The signals that end a process.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use crate::i18n::{Message, say};
use crate::runner::os::CrashKind;

/// Nothing if it exited by itself.
pub(in crate::runner) fn crash_of(status: ExitStatus) -> Option<(CrashKind, Message)> {
    Some(match status.signal()? {
        libc::SIGSEGV => (CrashKind::Access, say!("SIGSEGV (segmentation fault)")),
        libc::SIGABRT => (CrashKind::Abort, say!("SIGABRT (aborted)")),
        libc::SIGFPE => (CrashKind::Other, say!("SIGFPE (division by zero)")),
        libc::SIGBUS => (CrashKind::Other, say!("SIGBUS (bad memory access)")),
        libc::SIGILL => (CrashKind::Other, say!("SIGILL (illegal instruction)")),
        libc::SIGTRAP => (CrashKind::Other, say!("SIGTRAP (trap)")),
        libc::SIGKILL => (CrashKind::Other, say!("SIGKILL (killed)")),
        libc::SIGTERM => (CrashKind::Other, say!("SIGTERM (terminated)")),
        libc::SIGINT => (CrashKind::Other, say!("SIGINT (interrupted)")),
        libc::SIGPIPE => (CrashKind::Other, say!("SIGPIPE (broken pipe)")),
        signal => {
            let kind =
                if signal == libc::SIGXFSZ { CrashKind::FileTooLarge } else { CrashKind::Other };
            (kind, say!("signal {signal}", signal))
        }
    })
}
