//! Finds where a program is when it never ends, or dies without a trace.
//!
//! An edited copy counts how often each loop is entered, and its iterations. Every few milliseconds
//! it appends a [`Snapshot`] of those counts and of its stack to a file, until a short time limit
//! stops it. A [`LoopProfile`] draws the conclusions.

mod profile;
mod snapshot;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use self::profile::LoopProfile;
use self::snapshot::Snapshot;
use super::Suspect;
use super::source_map::SourceMap;
use crate::engine::subject::{Limits, Run, Subject, Termination};
use crate::instrument::Language;
use crate::instrument::tracing::{self, Loop};
use crate::runner::{self, Invocation, Program, Solution};

/// The runtimes in `instrument/tracing/shims` have this name too.
const SNAPSHOT_FILE: &str = "banrye.snapshots";
/// Enough to see that a loop is stuck on a small case.
const SHORT_RUN: Duration = Duration::from_millis(300);
/// For a large case, or where the short run was not conclusive.
const LONG_RUN: Duration = Duration::from_millis(700);
/// A copy gets this much memory and output at least, so that it lives to take some snapshots.
const MIN_BYTES: u64 = 128 << 20;

/// A run of the user's program that crashed or exceeded a limit.
pub(crate) struct UnfinishedRun<'a> {
    pub input: &'a str,
    pub run: &'a Run,
    /// Whether the input is too small to excuse a long run.
    pub is_small: bool,
    /// The time that the program needs on any input, as for a table that it fills first.
    pub overhead: Duration,
}

/// Nothing if the language has no tracer, or if the copy does not build or behaves differently.
pub(crate) fn trace(solution: &Solution, original: &UnfinishedRun<'_>) -> Option<Vec<Suspect>> {
    let source = SourceMap::of(solution.original_source()?);
    let has_exited =
        matches!(original.run.termination, Termination::Crashed { status: Some(_), .. });
    let tracer_sees_exit = match source.syntax.as_ref()?.language {
        // A long message can push the trace of an exception out of stderr.
        Language::Python => true,
        // An older C library of Windows aborts with a plain exit status.
        Language::C | Language::Cpp => runner::exception(&original.run.stderr).is_some(),
        _ => false,
    };
    if has_exited && !tracer_sees_exit {
        return None;
    }
    let tracer = Tracer::build(solution, &source, original)?;
    let head_start = 3 * original.overhead;
    match original.run.termination {
        Termination::Crashed { .. } => tracer.run(LONG_RUN + 10 * original.run.time)?.crash(),
        Termination::TimeLimit { idle: true } | Termination::Deadlock => {
            tracer.run(SHORT_RUN / 2 + 2 * original.run.time)?.wait()
        }
        _ => {
            let times =
                if original.is_small { [SHORT_RUN, LONG_RUN] } else { [LONG_RUN, Duration::MAX] };
            let first = tracer.run(times[0] + head_start)?;
            if first.is_conclusive() || tracer.longest() <= times[0] + head_start {
                return first.over_limit();
            }
            tracer.run(times[1].saturating_add(head_start))?.over_limit()
        }
    }
}

struct Tracer<'a> {
    copy: Program,
    limits: Limits,
    loops: Vec<Loop>,
    source: &'a SourceMap<'a>,
    original: &'a UnfinishedRun<'a>,
}

impl<'a> Tracer<'a> {
    fn build(
        solution: &Solution,
        source: &'a SourceMap<'a>,
        original: &'a UnfinishedRun<'a>,
    ) -> Option<Self> {
        /// With this much start-up work, a copy that is not optimized would spend its short run on
        /// it.
        const NOTICEABLE_OVERHEAD: Duration = Duration::from_millis(10);
        let syntax = source.syntax.as_ref()?;
        let is_idle = original.run.termination.is_idle();
        let instrumentation = tracing::instrumentation(syntax.language, is_idle);
        let has_crashed = matches!(original.run.termination, Termination::Crashed { .. });
        let runs_briefly =
            has_crashed || (original.is_small && original.overhead < NOTICEABLE_OVERHEAD);
        let copy = solution.edited(source.text.to_owned(), Some(instrumentation), runs_briefly);
        let loops = tracing::loops_in(syntax);
        Some(Self { copy: copy.ok()?, limits: solution.limits()?, loops, source, original })
    }

    /// Half of the time limit at most, since the user has already waited for all of it once.
    fn longest(&self) -> Duration {
        (self.limits.time / 2).clamp(SHORT_RUN, 3 * LONG_RUN)
    }

    fn run(&self, time: Duration) -> Option<LoopProfile<'_>> {
        /// A busy machine can hold up a snapshot for so long.
        const DELAY: Duration = Duration::from_millis(150);
        let time = time.min(self.longest());
        let limits = Limits {
            time: time + self.copy.startup(true),
            memory: self.limits.memory.max(MIN_BYTES) + MIN_BYTES,
            output: self.limits.output.max(MIN_BYTES),
        };
        let (call, start) =
            (Invocation::reading(self.original.input, limits, true), Instant::now());
        let collect = |folder: &Path| {
            let path = folder.join(SNAPSHOT_FILE);
            let age = path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
            Some((fs::read_to_string(path).ok()?, age))
        };
        let (run, record) = self.copy.run_and_collect(&call, collect).ok()?;
        let (record, age) = record?;
        Some(LoopProfile {
            snapshots: Snapshot::all_in(&record, self.loops.len()),
            is_current: age < DELAY.max(start.elapsed() / 2),
            termination: run.termination,
            share_of_limit: time.div_duration_f64(self.limits.time),
            loops: &self.loops,
            source: self.source,
            original: self.original,
        })
    }
}
