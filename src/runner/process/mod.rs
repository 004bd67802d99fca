//! Starts, watches and ends processes, through the system's [`Connection`](super::os::Connection).
//!
//! Every run goes through a [`Server`]: the connection itself for a fresh process, or one of the
//! programs in `servers/` for a *warm* run, which skips the start-up. They all speak one
//! [`protocol`]. Standard input, output and error are the connection's streams, which each run
//! inherits, unless it has a [`Seat`] in a dialogue.

mod background;
mod launch;
mod monitor;
mod pool;
pub(super) mod protocol;
mod seat;
mod server;
pub(super) mod usage;

pub(crate) use background::{Background, side_by_side};
pub(super) use background::{has_low_priority, must_stop};
pub(crate) use launch::LaunchMode;
pub(super) use launch::{Launch, STACK};
pub(super) use monitor::{MonitorOptions, sleep_limit, wall_limit};
pub(super) use pool::{DialoguePermit, IdleServer};
pub(super) use seat::Seat;
pub(super) use server::{RawRun, Server};

/// How much of the end of standard error is kept. It is also all that a pipe holds.
pub(crate) const STDERR_KEPT: usize = 64 << 10;
