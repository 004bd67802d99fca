//! Holds a run in progress to its limits.

use std::time::{Duration, Instant};

use super::os;
use super::usage::{Process, Usage, descendants};
use crate::engine::subject::{Ending, Limits};

/// How often the main process is looked at. Most runs end before the first look.
pub(super) const GLANCE: Duration = Duration::from_millis(5);
/// How often all processes are listed, to find the run's children.
const CENSUS: Duration = Duration::from_millis(100);

pub(super) struct Watch {
    limits: Limits,
    /// For a resident server, the CPU time that it had used before this run.
    earlier: Option<Duration>,
    started: Instant,
    last_glance: Instant,
    last_census: (Instant, Duration),
    /// Wall-clock time in which it wanted no CPU. A busy machine does not add to it.
    asleep: Duration,
    /// The most that has been seen.
    pub peak: Usage,
}

impl Watch {
    pub fn start(limits: Limits, earlier: Option<Duration>) -> Self {
        let now = Instant::now();
        Self {
            limits,
            earlier,
            started: now,
            last_glance: now,
            last_census: (now, Duration::ZERO),
            asleep: Duration::ZERO,
            peak: Usage::default(),
        }
    }

    pub fn is_due(&self) -> bool {
        self.last_glance.elapsed() >= GLANCE
    }

    /// Looks at the run whose main process is `pid`, and names the limit that it has passed.
    pub fn look(&mut self, pid: i32, output: u64) -> Option<Ending> {
        self.last_glance = Instant::now();
        if self.last_census.0.elapsed() >= CENSUS {
            self.take_census(pid);
        } else {
            self.record(os::process(pid).as_slice());
        }
        let Limits { time, .. } = self.limits;
        let stuck = self.started.elapsed() > time.saturating_mul(20).max(Duration::from_secs(10));
        let idle = stuck || self.asleep > time.saturating_mul(2);
        excess(self.limits, self.peak, output).or(idle.then_some(Ending::TimeLimit { idle }))
    }

    /// The run's share of a process's CPU time.
    pub fn share_of(&self, time: Duration) -> Duration {
        // A resident server compiles and collects garbage on other cores, also for earlier runs.
        self.earlier
            .map_or(time, |earlier| time.saturating_sub(earlier).min(self.started.elapsed()))
    }

    fn take_census(&mut self, pid: i32) {
        let all = os::processes();
        // The main process's parent has no other run, and adopts this one's orphans.
        let parent = all.iter().find(|process| process.pid == pid).map(|process| process.parent);
        let family = parent.map(|parent| descendants(&all, parent)).unwrap_or_default();
        self.record(&family);
        let (then, time_then) = self.last_census;
        let worked = self.peak.time - time_then > then.elapsed() / 50;
        if !worked && !family.iter().any(|process| process.busy) {
            // A longer gap means that the harness itself was held up.
            self.asleep += then.elapsed().min(2 * CENSUS);
        }
        self.last_census = (Instant::now(), self.peak.time);
    }

    fn record(&mut self, family: &[Process]) {
        let time = self.share_of(family.iter().map(|process| process.usage.time).sum());
        let memory = family.iter().map(|process| process.usage.memory).sum();
        self.peak = Usage { time: self.peak.time.max(time), memory: self.peak.memory.max(memory) };
    }
}

/// The limit that this much use passes.
pub(super) fn excess(limits: Limits, usage: Usage, output: u64) -> Option<Ending> {
    if output > limits.output {
        Some(Ending::OutputLimit)
    } else if usage.memory > limits.memory {
        Some(Ending::MemoryLimit)
    } else {
        (usage.time > limits.time).then_some(Ending::TimeLimit { idle: false })
    }
}
