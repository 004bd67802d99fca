//! A fuzz target for built-in problems, and its mutator.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::AtomicU8;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::blueprint::{Base, Blueprint, FixedCases};
use super::schedule::{Schedule, Share, Tactic};
use super::signals::Signals;
use super::walk::Walk;
use super::{PLANTED, compare, setting};
use crate::Choices;
use crate::builtin::inputs::shipped;
use crate::builtin::kit::entry::Entry;
use crate::builtin::problems;
use crate::engine::case::Case;
use crate::engine::choices::Seeded;

/// libFuzzer's own mutator: it changes the first `len` bytes in place, within a limit, and returns
/// their new length.
type MutateBytes = fn(&mut [u8], usize, usize) -> usize;

/// What a fuzz target keeps from run to run.
pub struct Fuzzer {
    entries: Vec<&'static Entry>,
    /// One for each entry.
    states: Vec<State>,
    planted: Option<String>,
    corpus: PathBuf,
    /// The fixed cases that have yet to run, as a problem and a position among its own.
    unseen: VecDeque<(usize, usize)>,
    schedule: Schedule,
    last: Option<Played>,
}

/// What is kept for each problem.
#[derive(Default)]
struct State {
    fixed: FixedCases,
    signals: Signals,
    walk: Walk,
}

/// The run before this one. libFuzzer hands its input back to be mutated again, up to five times.
struct Played {
    input: Vec<u8>,
    problem: usize,
    case: Case,
    time: Duration,
}

impl Fuzzer {
    /// For one problem, or else for all that `BANRYE_PROBLEM` and `BANRYE_MISTAKE` leave.
    pub fn new(problem: Option<&str>, corpus: PathBuf) -> Result<Self> {
        let problem = problem.map(str::to_owned).or_else(|| setting("BANRYE_PROBLEM"));
        let unaided = setting("BANRYE_UNAIDED").is_some();
        Self::with(problem.as_deref(), PLANTED.as_deref(), unaided, corpus)
    }

    /// An `unaided` one starts without the cases that ship for the known mistakes.
    pub(super) fn with(
        problem: Option<&str>,
        planted: Option<&str>,
        unaided: bool,
        corpus: PathBuf,
    ) -> Result<Self> {
        let entries = entries(problem, planted)?;
        let states: Vec<_> = entries.iter().map(|_| State::default()).collect();
        let mut unseen = VecDeque::new();
        for (problem, (entry, State { fixed, .. })) in entries.iter().zip(&states).enumerate() {
            let left_out = if unaided { shipped::for_mistakes(entry) } else { Vec::new() };
            let cases = fixed.of(entry).iter().enumerate();
            let wanted = cases.filter(|(_, case)| !left_out.contains(case));
            unseen.extend(wanted.map(|(index, _)| (problem, index)));
        }
        let (schedule, planted) = (Schedule::new(&entries), planted.map(str::to_owned));
        Ok(Self { entries, states, planted, corpus, unseen, schedule, last: None })
    }

    /// Compares the solver with the reference on the case that `data` stands for, and sets those
    /// of libFuzzer's extra `counters` that describe its game. An error is a shrunk disagreement.
    pub fn run(&mut self, data: &[u8], counters: &[AtomicU8]) -> Result<()> {
        let blueprint = Blueprint::read(data, &self.entries);
        // A working corpus may hold other problems, from a run that was not narrowed.
        let Some(problem) = self.problem_of(&blueprint) else { return Ok(()) };
        let State { fixed, signals, .. } = &mut self.states[problem];
        let start = Instant::now();
        let case = blueprint.case(fixed);
        let facts = compare(blueprint.entry, &case, self.planted.as_deref(), &self.corpus)?;
        let time = start.elapsed();
        signals.raise(blueprint.entry, case.size, &facts, counters);
        self.last = Some(Played { input: data.to_vec(), problem, case, time });
        Ok(())
    }

    /// Replaces the input in `data[..len]` with the next to run, and returns its length. That is a
    /// fixed case while there are any, and then whatever the schedule says is due.
    pub fn mutate(
        &mut self,
        data: &mut [u8],
        len: usize,
        limit: usize,
        seed: u32,
        mutate_bytes: MutateBytes,
    ) -> usize {
        let choices: &mut dyn Choices = &mut Seeded::new(seed.into(), 0);
        if let Some(last) = &self.last {
            self.states[last.problem].walk.offer(&last.case, last.time);
        }
        let blueprint = (self.fixed_case(limit))
            .or_else(|| self.variation(&data[..len], limit, choices, mutate_bytes))
            .unwrap_or_else(|| self.most_owed(limit, choices))
            .to_bytes();
        if blueprint.len() > limit {
            return mutate_bytes(data, len, limit);
        }
        data[..blueprint.len()].copy_from_slice(&blueprint);
        blueprint.len()
    }

    fn problem_of(&self, blueprint: &Blueprint) -> Option<usize> {
        self.entries.iter().position(|entry| entry.model.name == blueprint.entry.model.name)
    }

    fn fixed_case(&mut self, limit: usize) -> Option<Blueprint> {
        let (problem, index) = self.unseen.pop_front()?;
        let entry = self.entries[problem];
        let case = &self.states[problem].fixed.of(entry)[index];
        Some(spelled_out(entry, case, limit).unwrap_or(Blueprint::new(
            entry,
            case.size,
            Base::Fixed(index),
        )))
    }

    fn variation(
        &mut self,
        data: &[u8],
        limit: usize,
        choices: &mut dyn Choices,
        mutate_bytes: MutateBytes,
    ) -> Option<Blueprint> {
        /// A case that is too long to spell out is built anew for every run, change by change.
        const MOST_CHANGES: usize = 4;
        let now = Instant::now();
        let last = self.last.as_ref().filter(|last| last.input == data).map(|last| &last.case);
        // Another tactic's case that comes straight back is not one that libFuzzer has kept.
        if self.schedule.settle(now) != Some(Tactic::Vary) && last.is_some() {
            return None;
        }
        let mut blueprint = Blueprint::read(data, &self.entries);
        let problem = self.problem_of(&blueprint)?;
        if !self.schedule.try_varying(problem, blueprint.size, now) {
            return None;
        }
        if let Base::Choices(bytes) = &mut blueprint.base
            && choices.chance(50)
        {
            let (len, limit) = (bytes.len(), limit.saturating_sub(HEADING).max(1));
            bytes.resize(limit.max(len), 0);
            let len = mutate_bytes(bytes, len, limit);
            bytes.truncate(len);
            return Some(blueprint);
        }
        let case = last.cloned().unwrap_or_else(|| blueprint.case(&self.states[problem].fixed));
        blueprint = spelled_out(blueprint.entry, &case, limit).unwrap_or(blueprint);
        blueprint.changes.truncate(MOST_CHANGES - 1);
        blueprint.changes.push(any_seed(choices));
        Some(blueprint)
    }

    fn most_owed(&mut self, limit: usize, choices: &mut dyn Choices) -> Blueprint {
        let Share { problem, tactic, sizes, .. } = self.schedule.next(Instant::now());
        let (entry, position) = (self.entries[*problem], self.states[*problem].walk.position());
        if *tactic == Tactic::Walk
            && let Some(blueprint) = position.and_then(|case| spelled_out(entry, case, limit))
        {
            return Blueprint { changes: vec![any_seed(choices)], ..blueprint };
        }
        let size = if choices.chance(20) { *sizes.end() } else { choices.count(sizes.clone()) };
        // Choices that run out make plainer cases than any seed does.
        let base = if choices.chance(10) {
            Base::Choices((0..choices.count(1..=256)).map(|_| choices.int(0..=255) as u8).collect())
        } else {
            Base::Seed(any_seed(choices))
        };
        Blueprint::new(entry, size, base)
    }
}

/// More than a blueprint's first line ever takes.
const HEADING: usize = 96;

/// The case as its text, if an input has room for that.
fn spelled_out(entry: &'static Entry, case: &Case, limit: usize) -> Option<Blueprint> {
    (HEADING + case.text.len() <= limit).then(|| Blueprint::of_case(entry, case))
}

fn any_seed(choices: &mut dyn Choices) -> u32 {
    choices.int(0..=i32::MAX) as u32
}

/// The named problem, or all that have the planted mistake.
fn entries(problem: Option<&str>, planted: Option<&str>) -> Result<Vec<&'static Entry>> {
    if let Some(name) = problem {
        let entry = problems::find(name).with_context(|| {
            format!("no built-in problem is named {name:?}; `banrye list` shows them")
        })?;
        planted.map(|name| entry.mistake(name)).transpose()?;
        return Ok(vec![entry]);
    }
    let has_it = |entry: &&Entry| planted.is_none_or(|name| entry.mistake(name).is_ok());
    let entries: Vec<_> = problems::ALL.iter().filter(has_it).collect();
    if let (Some(name), []) = (planted, &entries[..]) {
        bail!("no problem has a known mistake named {name:?}; `banrye list PROBLEM` shows them");
    }
    Ok(entries)
}
