//! Starts, watches and ends processes.
//!
//! Every run goes through a [`Server`]: the [`keeper`] for a fresh process, or one of the programs
//! in `servers/` for a warm one. They all speak one protocol. Standard input, output and error
//! are the harness's [`streams`], which each run inherits.
//!
//! A request, on descriptor 3, is a little-endian 32-bit length and then that many bytes: the
//! arguments, each ended by a zero byte. Replies, on descriptor 4, are lines:
//!
//! | Line | Meaning |
//! | --- | --- |
//! | `ready` | The server takes requests. |
//! | `pid PID` | The process that does the work from now on. |
//! | `end STATUS MICROSECONDS BYTES SPENT` | Wait status, CPU time, peak memory, and 1 if the run left something behind that spoils the server. |
//! | `error ERRNO` | The program could not be started. |

mod keeper;
mod launch;
mod link;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
pub(super) mod os;
mod server;
mod streams;
mod usage;
mod watch;

pub(super) use launch::{Launch, Mode, STACK};
pub(super) use server::{Account, Server};
pub(crate) use streams::STDERR_KEPT;
pub(super) use watch::Terms;

const REQUESTS: i32 = 3;
const REPLIES: i32 = 4;
/// The keeper ends everything when the harness writes to this descriptor, or dies.
const LIFELINE: i32 = 5;
