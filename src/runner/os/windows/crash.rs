//! The statuses with which Windows ends a process, under the names that a judge would report.

use std::process::ExitStatus;

use windows_sys::Win32::Foundation::*;

use crate::i18n::{Message, say};
use crate::runner::os::CrashKind;

/// Nothing if it exited by itself. An older C library aborts with a plain status of 3.
pub(in crate::runner) fn crash_of(status: ExitStatus) -> Option<(CrashKind, Message)> {
    Some(match status.code()? {
        STATUS_ACCESS_VIOLATION => (CrashKind::Access, say!("SIGSEGV (segmentation fault)")),
        STATUS_STACK_OVERFLOW => (CrashKind::Other, say!("SIGSEGV (stack overflow)")),
        STATUS_STACK_BUFFER_OVERRUN | STATUS_FATAL_APP_EXIT | STATUS_HEAP_CORRUPTION => {
            (CrashKind::Abort, say!("SIGABRT (aborted)"))
        }
        STATUS_INTEGER_DIVIDE_BY_ZERO | STATUS_INTEGER_OVERFLOW => {
            (CrashKind::Other, say!("SIGFPE (division by zero)"))
        }
        STATUS_ILLEGAL_INSTRUCTION => (CrashKind::Other, say!("SIGILL (illegal instruction)")),
        STATUS_BREAKPOINT => (CrashKind::Other, say!("SIGTRAP (trap)")),
        STATUS_DLL_NOT_FOUND | STATUS_ENTRYPOINT_NOT_FOUND | STATUS_INVALID_IMAGE_FORMAT => {
            (CrashKind::Unloadable, say!("a DLL that it needs is missing or does not fit"))
        }
        code if code as u32 >> 28 == 0xC => {
            (CrashKind::Other, say!("exit status {status}", status = format!("{code:#X}")))
        }
        _ => return None,
    })
}
