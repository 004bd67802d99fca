//! All that is particular to an operating system. `unix/` and `windows/` have the same items:
//!
//! | File | Holds |
//! | --- | --- |
//! | `connection.rs` | [`Connection`]: starts processes, watches them and leaves none behind. |
//! | `streams.rs` | The standard streams of those processes. |
//! | `relay.rs` | [`Relay`]: the pipes that take their place in a dialogue. |
//! | `crash.rs` | What an exit status says of a crash. |
//! | `files.rs` | Paths, permissions and the identity of a file. |
//! | `tools.rs` | How toolchains and shells differ. |

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

pub(super) use system::connection::{Connection, exit_status, max_connections};
pub(super) use system::crash::crash_of;
pub(super) use system::files::*;
pub(super) use system::relay::Relay;
pub(crate) use system::tools::*;

/// What a [`Relay`] has heard from one side.
pub(super) enum RelayEvent {
    Said(Vec<u8>),
    /// Its output has ended. This may be left out.
    Closed,
    /// Its run has ended.
    Ended,
}

/// The kinds of crash that a report tells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CrashKind {
    /// By `abort`, which an uncaught exception and a failed assertion call.
    Abort,
    /// By a bad memory access, which may be an overflow of the stack.
    Access,
    /// The system stopped it at the size of a file.
    #[cfg_attr(windows, expect(dead_code))]
    FileTooLarge,
    /// The system could not load it, so it never ran.
    #[cfg_attr(unix, expect(dead_code))]
    Unloadable,
    Other,
}
