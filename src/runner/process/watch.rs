//! Holds a run in progress to its limits.

use std::io;
use std::time::{Duration, Instant};

use super::usage::Usage;
use crate::engine::subject::{Ending, Limits};
use crate::runner::os::Link;

/// How often the main process is looked at. Most runs end before the first look.
pub(super) const GLANCE: Duration = Duration::from_millis(5);
/// How often all processes are listed, to find the run's children.
const CENSUS: Duration = Duration::from_millis(100);

/// How many times its time limit a JVM gets to finish filling its heap.
const OVERTIME: u32 = 3;

/// What a run is held to, and watched for.
#[derive(Clone, Copy)]
pub(in crate::runner) struct Terms {
    pub limits: Limits,
    /// The size of the heap, if the process is a JVM.
    pub jvm_heap: Option<u64>,
    /// Find out whether it reads standard input, which costs three system calls.
    pub minds_stdin: bool,
}

impl Terms {
    pub fn of(limits: Limits) -> Self {
        Self { limits, jvm_heap: None, minds_stdin: false }
    }
}

pub(super) struct Watch {
    limits: Limits,
    jvm_heap: Option<u64>,
    /// The CPU time of a JVM's collector at the first census, and at the latest.
    collector: Option<(Duration, Duration)>,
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
    pub fn start(Terms { limits, jvm_heap, .. }: Terms, earlier: Option<Duration>) -> Self {
        let now = Instant::now();
        Self {
            limits,
            jvm_heap,
            collector: None,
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
    pub fn look(&mut self, link: &Link, pid: i32) -> io::Result<Option<Ending>> {
        self.last_glance = Instant::now();
        if self.last_census.0.elapsed() >= CENSUS {
            self.take_census(link, pid);
        } else {
            self.record(link.glance(pid));
        }
        let Limits { time, .. } = self.limits;
        let stuck = self.started.elapsed() > time.saturating_mul(20).max(Duration::from_secs(10));
        let idle = stuck || self.asleep > time.saturating_mul(2);
        let ending = match excess(self.limits, self.peak, link.streams.stdout_size()?) {
            Some(Ending::TimeLimit { .. }) => self.out_of_time(),
            ending => ending,
        };
        Ok(ending.or(idle.then_some(Ending::TimeLimit { idle })))
    }

    /// A JVM that hoards memory spends its time collecting in vain, long before it says that the
    /// heap is full. So such a run goes on for a while, to see whether it fills the heap.
    fn out_of_time(&self) -> Option<Ending> {
        let Usage { time, memory } = self.peak;
        let is_collecting =
            self.collector.is_some_and(|(first, last)| last.saturating_sub(first) > time / 2);
        match self.jvm_heap.filter(|_| is_collecting) {
            Some(heap) if memory >= heap => Some(Ending::MemoryLimit),
            Some(heap)
                if memory >= heap / 4 && time < self.limits.time.saturating_mul(OVERTIME) =>
            {
                None
            }
            _ => Some(Ending::TimeLimit { idle: false }),
        }
    }

    /// The run's share of a process's CPU time.
    pub fn share_of(&self, time: Duration) -> Duration {
        // A resident server compiles and collects garbage on other cores, also for earlier runs.
        self.earlier
            .map_or(time, |earlier| time.saturating_sub(earlier).min(self.started.elapsed()))
    }

    fn take_census(&mut self, link: &Link, pid: i32) {
        let family = link.census(pid);
        self.record(family.usage);
        if let Some(time) = self.jvm_heap.and_then(|_| link.collector_time(pid)) {
            self.collector.get_or_insert((time, time)).1 = time;
        }
        let (then, time_then) = self.last_census;
        let worked = self.peak.time - time_then > then.elapsed() / 50;
        if !worked && !family.busy {
            // A longer gap means that the harness itself was held up.
            self.asleep += then.elapsed().min(2 * CENSUS);
        }
        self.last_census = (Instant::now(), self.peak.time);
    }

    fn record(&mut self, Usage { time, memory }: Usage) {
        let time = self.share_of(time);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jvm_that_spends_its_time_collecting_goes_on_while_its_heap_fills() {
        let (second, heap) = (Duration::from_secs(1), 400);
        let ending = |seconds, collecting, memory| {
            let limits = Limits { time: second, memory: u64::MAX, output: u64::MAX };
            let mut watch = Watch::start(Terms { jvm_heap: Some(heap), ..Terms::of(limits) }, None);
            watch.peak = Usage { time: seconds * second, memory };
            watch.collector = Some((Duration::ZERO, collecting));
            watch.out_of_time()
        };
        let time_limit = Some(Ending::TimeLimit { idle: false });
        assert_eq!(ending(2, 2 * second, heap / 2), None);
        assert_eq!(ending(2, 2 * second, heap), Some(Ending::MemoryLimit));
        assert_eq!(ending(OVERTIME, 2 * second, heap / 2), time_limit);
        assert_eq!(ending(2, 2 * second, heap / 8), time_limit);
        assert_eq!(ending(2, second / 10, heap), time_limit);
    }
}
