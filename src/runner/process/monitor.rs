//! Polls a run in progress, to enforce its limits.

use std::io;
use std::time::{Duration, Instant};

use super::Seat;
use super::usage::Usage;
use crate::engine::subject::{Limits, Termination};
use crate::runner::os::Connection;

/// How often the main process is polled. Most runs end before the first poll.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// How often all processes are listed, to find the run's children.
const SCAN_INTERVAL: Duration = Duration::from_millis(100);
/// The same early in a dialogue, which goes on as soon as both sides are seen to be still.
const FIRST_SCAN_INTERVAL: Duration = Duration::from_millis(10);

/// How many times its time limit a JVM gets to finish filling its heap.
const OVERTIME: u32 = 3;
/// A run counts as idle once it has slept for this many times its time limit.
const MAX_SLEEP_FACTOR: u32 = 2;
/// So does any run after this many times its limit on the wall clock, or after the minimum if that
/// is longer. Both are generous, since a busy machine must not cause a verdict.
const MAX_WALL_FACTOR: u32 = 20;
const MIN_WALL_LIMIT: Duration = Duration::from_secs(10);

/// How long a run with this time limit may sleep.
pub(in crate::runner) fn sleep_limit(time: Duration) -> Duration {
    time.saturating_mul(MAX_SLEEP_FACTOR)
}

/// How long it may take on the wall clock.
pub(in crate::runner) fn wall_limit(time: Duration) -> Duration {
    time.saturating_mul(MAX_WALL_FACTOR).max(MIN_WALL_LIMIT)
}

/// The limits of a run, and what else to find out about it.
#[derive(Clone, Copy)]
pub(in crate::runner) struct MonitorOptions {
    pub limits: Limits,
    /// The size of the heap, if the process is a JVM.
    pub jvm_heap: Option<u64>,
    /// Find out whether it reads standard input, which costs three system calls.
    pub detects_stdin_use: bool,
}

impl MonitorOptions {
    pub fn of(limits: Limits) -> Self {
        Self { limits, jvm_heap: None, detects_stdin_use: false }
    }
}

pub(super) struct Monitor<'a> {
    /// In a dialogue, waiting is no fault, and the referee says who has slept too long.
    seat: Option<&'a Seat>,
    limits: Limits,
    jvm_heap: Option<u64>,
    /// The CPU time of a JVM's garbage collector at the first scan, and at the latest.
    collector: Option<(Duration, Duration)>,
    /// For a resident server, the CPU time that it had used before this run.
    earlier: Option<Duration>,
    started: Instant,
    last_poll: Instant,
    last_scan: (Instant, Duration),
    /// Wall-clock time in which it wanted no CPU. A busy machine does not add to it.
    asleep: Duration,
    /// The most that has been seen.
    pub peak: Usage,
}

impl<'a> Monitor<'a> {
    pub fn start(
        MonitorOptions { limits, jvm_heap, .. }: MonitorOptions,
        earlier: Option<Duration>,
        seat: Option<&'a Seat>,
    ) -> Self {
        let now = Instant::now();
        Self {
            seat,
            limits,
            jvm_heap,
            collector: None,
            earlier,
            started: now,
            last_poll: now,
            last_scan: (now, Duration::ZERO),
            asleep: Duration::ZERO,
            peak: Usage::default(),
        }
    }

    pub fn is_due(&self) -> bool {
        self.last_poll.elapsed() >= POLL_INTERVAL
    }

    /// Looks at the run whose main process is `pid`, and names the limit that it has passed.
    pub fn poll(&mut self, connection: &Connection, pid: i32) -> io::Result<Option<Termination>> {
        self.last_poll = Instant::now();
        let interval = match self.seat {
            Some(_) => (self.started.elapsed() / 8).clamp(FIRST_SCAN_INTERVAL, SCAN_INTERVAL),
            None => SCAN_INTERVAL,
        };
        if self.last_scan.0.elapsed() >= interval {
            self.scan_tree(connection, pid);
        } else {
            self.record(connection.usage(pid));
        }
        let Limits { time, .. } = self.limits;
        let idle = self.seat.is_none()
            && (self.started.elapsed() > wall_limit(time) || self.asleep > sleep_limit(time));
        let termination = match excess(self.limits, self.peak, connection.streams.stdout_size()?) {
            Some(Termination::TimeLimit { .. }) => self.out_of_time(),
            termination => termination,
        };
        Ok(termination.or(idle.then_some(Termination::TimeLimit { idle })))
    }

    /// A JVM that is running out of memory spends its time collecting garbage, long before it says
    /// that the heap is full. So such a run goes on for a while, to see whether it fills the heap.
    fn out_of_time(&self) -> Option<Termination> {
        let Usage { time, memory } = self.peak;
        let is_collecting =
            self.collector.is_some_and(|(first, last)| last.saturating_sub(first) > time / 2);
        match self.jvm_heap.filter(|_| is_collecting) {
            Some(heap) if memory >= heap => Some(Termination::MemoryLimit),
            Some(heap)
                if memory >= heap / 4 && time < self.limits.time.saturating_mul(OVERTIME) =>
            {
                None
            }
            _ => Some(Termination::TimeLimit { idle: false }),
        }
    }

    /// The most memory that has been seen. That of a JVM says little about the program.
    pub fn peak_unless_jvm(&self) -> u64 {
        if self.jvm_heap.is_some() { 0 } else { self.peak.memory }
    }

    /// The run's share of a process's CPU time.
    pub fn share_of(&self, time: Duration) -> Duration {
        // A resident server compiles and collects garbage on other cores, also for earlier runs.
        self.earlier
            .map_or(time, |earlier| time.saturating_sub(earlier).min(self.started.elapsed()))
    }

    fn scan_tree(&mut self, connection: &Connection, pid: i32) {
        let tree = connection.tree_activity(pid);
        self.record(tree.usage);
        if let Some(time) = self.jvm_heap.and_then(|_| connection.collector_time(pid)) {
            self.collector.get_or_insert((time, time)).1 = time;
        }
        let (then, time_then) = self.last_scan;
        // Under 2% of a core counts as no work.
        let worked = self.peak.time - time_then > then.elapsed() / 50;
        if !worked && !tree.busy {
            // A longer gap means that the harness itself was held up.
            self.asleep += then.elapsed().min(2 * SCAN_INTERVAL);
        }
        if let Some(mut state) = self.seat.map(Seat::state) {
            // A runtime's own threads take up to a tenth of so short a time.
            state.is_still = !tree.busy && self.peak.time - time_then <= then.elapsed() / 10;
            (state.time, state.asleep) = (self.peak.time, self.asleep);
        }
        self.last_scan = (Instant::now(), self.peak.time);
    }

    fn record(&mut self, Usage { time, memory }: Usage) {
        let time = self.share_of(time);
        self.peak = Usage { time: self.peak.time.max(time), memory: self.peak.memory.max(memory) };
    }
}

/// The limit that this much use passes.
pub(super) fn excess(limits: Limits, usage: Usage, output: u64) -> Option<Termination> {
    if output > limits.output {
        Some(Termination::OutputLimit)
    } else if usage.memory > limits.memory {
        Some(Termination::MemoryLimit)
    } else {
        (usage.time > limits.time).then_some(Termination::TimeLimit { idle: false })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jvm_that_spends_its_time_collecting_goes_on_while_its_heap_fills() {
        let (second, heap) = (Duration::from_secs(1), 400);
        let termination = |seconds, collecting, memory| {
            let limits = Limits { time: second, memory: u64::MAX, output: u64::MAX };
            let mut monitor = Monitor::start(
                MonitorOptions { jvm_heap: Some(heap), ..MonitorOptions::of(limits) },
                None,
                None,
            );
            monitor.peak = Usage { time: seconds * second, memory };
            monitor.collector = Some((Duration::ZERO, collecting));
            monitor.out_of_time()
        };
        let time_limit = Some(Termination::TimeLimit { idle: false });
        assert_eq!(termination(2, 2 * second, heap / 2), None);
        assert_eq!(termination(2, 2 * second, heap), Some(Termination::MemoryLimit));
        assert_eq!(termination(OVERTIME, 2 * second, heap / 2), time_limit);
        assert_eq!(termination(2, 2 * second, heap / 8), time_limit);
        assert_eq!(termination(2, second / 10, heap), time_limit);
    }
}
