//! Starts, watches and ends processes, through the system's [`Link`](super::os::Link).
//!
//! Every run goes through a [`Server`]: the link itself for a fresh process, or one of the programs
//! in `servers/` for a warm one. They all speak one [`protocol`]. Standard input, output and error
//! are the link's streams, which each run inherits.

mod background;
mod launch;
mod pool;
pub(super) mod protocol;
mod server;
pub(super) mod usage;
mod watch;

pub(super) use background::{Background, must_stop};
pub(super) use launch::{Launch, Mode, STACK};
pub(super) use pool::Parked;
pub(super) use server::{Account, Server};
pub(super) use watch::Terms;

/// How much of the end of standard error is kept. It is also all that a pipe holds.
pub(crate) const STDERR_KEPT: usize = 64 << 10;
