//! What the system says about running processes.

use std::iter::Sum;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::runner) struct Usage {
    /// CPU time.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
}

/// One process, or several together.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::runner) struct Activity {
    /// With the time of the children that have ended.
    pub usage: Usage,
    /// It runs, or would if it had a core or its disk answered.
    pub busy: bool,
}

impl Sum for Activity {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |Self { usage, busy }, next| Self {
            usage: Usage {
                time: usage.time + next.usage.time,
                memory: usage.memory + next.usage.memory,
            },
            busy: busy || next.busy,
        })
    }
}
