//! One side of a dialogue, as its run and the dialogue's referee share it.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::protocol::PIPES;
use crate::engine::notes::lock;
use crate::engine::subject::Termination;

#[derive(Debug)]
pub(crate) struct Seat {
    /// The names of the pipes that are its standard input and output.
    pub pipes: [String; 2],
    state: Mutex<SeatState>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::runner) struct SeatState {
    /// Its server has started, and has been asked for the run.
    pub has_started: bool,
    /// Killing the run would cost its server.
    pub is_resident: bool,
    /// When last looked at, it wanted next to no CPU.
    pub is_still: bool,
    /// Its CPU time so far, and the time in which it has wanted none.
    pub time: Duration,
    pub asleep: Duration,
    /// The referee wants it stopped, for this reason.
    pub stop: Option<Termination>,
    /// Once it has ended: whether it did so by itself, with nothing against either side.
    pub has_ended_well: bool,
}

impl Seat {
    pub fn new(pipes: [String; 2]) -> Self {
        Self { pipes, state: Mutex::default() }
    }

    /// What a request for its run starts with.
    pub fn arguments(&self) -> [&str; 3] {
        [PIPES, &self.pipes[0], &self.pipes[1]]
    }

    pub(in crate::runner) fn state(&self) -> MutexGuard<'_, SeatState> {
        lock(&self.state)
    }
}
