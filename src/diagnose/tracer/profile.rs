//! What the snapshots of one short run show.
//!
//! The loop that a program cannot leave is the one that keeps iterating without being entered
//! again: loops inside it are entered over and over, and those around it do not advance.

use super::UnfinishedRun;
use super::snapshot::Snapshot;
use crate::diagnose::crash::{most_repeated, with_callers};
use crate::diagnose::source_map::SourceMap;
use crate::diagnose::{Reason, Suspect};
use crate::engine::subject::Termination;
use crate::engine::text::tokens_of;
use crate::instrument::Language;
use crate::instrument::tracing::Loop;

/// No small case needs so many iterations of one loop, or calls so deep.
const MANY_ROUNDS: u64 = 1000;
const DEEP: usize = 2000;

pub(super) struct LoopProfile<'a> {
    pub snapshots: Vec<Snapshot>,
    /// Whether the snapshots went on until the end of the run.
    pub is_current: bool,
    pub termination: Termination,
    /// How much of the real time limit the run was given.
    pub share_of_limit: f64,
    pub loops: &'a [Loop],
    pub source: &'a SourceMap<'a>,
    pub original: &'a UnfinishedRun<'a>,
}

impl LoopProfile<'_> {
    /// Where a signal or an exception ended it.
    pub fn crash(&self) -> Option<Vec<Suspect>> {
        if let Some(last) = self.snapshots.iter().find(|it| it.has_crashed) {
            return Some(with_callers(self.source, &last.stack, Reason::Crashes));
        }
        match self.termination {
            // A full stack leaves no room to handle the signal.
            Termination::Crashed { status: None, .. } | Termination::MemoryLimit => {
                self.deep_recursion()
            }
            _ => None,
        }
    }

    /// Where it sleeps or waits.
    pub fn wait(&self) -> Option<Vec<Suspect>> {
        let line = *self.snapshots.last()?.stack.first()?;
        let is_idle = self.termination.is_idle();
        is_idle.then(|| Vec::from_iter(self.source.suspect(line, Reason::Waits)))
    }

    /// Whether a longer run would add nothing.
    pub fn is_conclusive(&self) -> bool {
        let has_had_its_time = !matches!(self.termination, Termination::TimeLimit { .. });
        let is_sure = |suspects: Vec<Suspect>| {
            !self.original.is_small
                || matches!(suspects[0].reason, Reason::Stuck { .. } | Reason::NestsTooDeep)
        };
        has_had_its_time || self.over_limit().is_some_and(is_sure)
    }

    /// Where it passes a limit on time, memory or output. Never an empty list.
    pub fn over_limit(&self) -> Option<Vec<Suspect>> {
        let suspects = match self.termination {
            Termination::Finished
            | Termination::Interrupted
            | Termination::Refused
            | Termination::Deadlock
            | Termination::TimeLimit { idle: true } => None,
            // An optimizer turns some endless recursions into loops.
            Termination::Crashed { status: None, .. } => self.deep_recursion(),
            Termination::Crashed { .. } => None,
            _ if !self.is_current || self.may_be_reading() => self.deep_recursion(),
            _ => self.in_loop().or_else(|| self.deep_recursion()).or_else(|| self.elsewhere()),
        };
        suspects.filter(|it| !it.is_empty())
    }

    fn is_out_of_time(&self) -> bool {
        matches!(self.original.run.termination, Termination::TimeLimit { .. })
    }

    /// The start, the middle and the end of the last half of the run.
    fn second_half(&self) -> Option<[&Snapshot; 3]> {
        let last = self.snapshots.len().checked_sub(1).filter(|&last| last >= 3)?;
        Some([last / 2, last * 3 / 4, last].map(|at| &self.snapshots[at]))
    }

    /// The loops that kept iterating throughout the second half, with their iterations in it.
    fn running_loops(&self) -> impl Iterator<Item = (usize, u64)> {
        self.second_half().into_iter().flat_map(|[start, middle, end]| {
            (0..self.loops.len())
                .filter(|&at| {
                    start.rounds[at] < middle.rounds[at] && middle.rounds[at] < end.rounds[at]
                })
                .map(|at| (at, end.rounds[at] - start.rounds[at]))
        })
    }

    /// Whether all that it did may be one pass over a large input, which would end in good time.
    fn may_be_reading(&self) -> bool {
        let (Some(last), input) = (self.snapshots.last(), self.original.input) else {
            return false;
        };
        let most = self.running_loops().map(|(at, _)| last.rounds[at]).max().unwrap_or(0) as f64;
        let items = [input.lines().count(), tokens_of(input).count()].map(|it| it as f64);
        !self.original.is_small
            && items.iter().any(|&all| (all * self.share_of_limit..all).contains(&most))
    }

    fn in_loop(&self) -> Option<Vec<Suspect>> {
        let [start, _, end] = self.second_half()?;
        let unbroken = self.running_loops().filter(|&(at, _)| start.entries[at] == end.entries[at]);
        // There are two where a Python loop reads from a generator that has a loop of its own.
        let (at, _) = unbroken.max_by_key(|&(at, rounds)| (!self.loops[at].is_counted, rounds))?;
        let entered = self.snapshots.iter().find(|it| it.entries[at] == end.entries[at])?;
        let rounds = end.rounds[at] - if end.entries[at] > 1 { entered.rounds[at] } else { 0 };

        let Loop { line, is_counted, reads_input } = self.loops[at];
        if self.original.is_small && !is_counted && rounds >= MANY_ROUNDS {
            return Some(vec![self.source.suspect(line, Reason::Stuck { rounds, reads_input })?]);
        } else if !self.is_out_of_time() {
            return Some(vec![self.source.suspect(line, Reason::StillLooping { rounds })?]);
        }
        let mut suspects = vec![self.source.suspect(line, Reason::SlowLoop { rounds })?];
        let within = self.slow_recursion().or_else(|| self.busiest_loop());
        if let Some(within) = within.filter(|it| it.place.line != line) {
            // A counted loop, as over the queries, is seldom to blame for what its body costs.
            suspects.insert(usize::from(!is_counted), within);
        }
        Some(suspects)
    }

    fn deep_recursion(&self) -> Option<Vec<Suspect>> {
        let last = self.snapshots.last().filter(|it| it.depth >= DEEP)?;
        // A large case may need a deep recursion, and merely be slow in it.
        let is_wrong =
            self.original.is_small || !matches!(self.termination, Termination::TimeLimit { .. });
        let line = most_repeated(&last.stack).filter(|_| is_wrong)?;
        Some(vec![self.source.suspect(line, Reason::NestsTooDeep)?])
    }

    /// Where the time goes when no one loop holds the program.
    fn elsewhere(&self) -> Option<Vec<Suspect>> {
        let found =
            self.slow_recursion().or_else(|| self.slow_line()).or_else(|| self.busiest_loop());
        found.filter(|_| self.is_out_of_time()).map(|it| vec![it])
    }

    fn busiest_loop(&self) -> Option<Suspect> {
        let (at, _) = self.running_loops().max_by_key(|&(_, rounds)| rounds)?;
        self.source.suspect(self.loops[at].line, Reason::BusiestLoop)
    }

    fn slow_recursion(&self) -> Option<Suspect> {
        let lines = self.late_stacks()?.map(most_repeated).collect::<Vec<_>>();
        let calls: Vec<usize> = lines.iter().flatten().copied().collect();
        let line = most_repeated(&calls).filter(|_| is_most(calls.len(), lines.len()))?;
        self.source.suspect(line, Reason::SlowRecursion)
    }

    /// A line without a loop of its own, such as a comprehension or a call into a library.
    fn slow_line(&self) -> Option<Suspect> {
        // Only these take snapshots on a timer. C takes them at loops and calls, which is biased.
        let samples_by_time = matches!(self.source.language, Language::Python | Language::Java);
        let lines: Vec<usize> = self.late_stacks()?.filter_map(|it| it.first().copied()).collect();
        let line = most_repeated(&lines)
            .filter(|_| samples_by_time && self.running_loops().next().is_none())?;
        let is_usual = is_most(lines.iter().filter(|&&it| it == line).count(), lines.len());
        self.source.suspect(line, Reason::SlowLine).filter(|_| is_usual)
    }

    fn late_stacks(&self) -> Option<impl Iterator<Item = &[usize]>> {
        self.second_half()?;
        Some(self.snapshots[self.snapshots.len() / 2..].iter().map(|it| &it.stack[..]))
    }
}

/// Whether `count` is at least two thirds of all `snapshots`.
fn is_most(count: usize, snapshots: usize) -> bool {
    3 * count >= 2 * snapshots
}
