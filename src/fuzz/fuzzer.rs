//! The fuzz target for the built-in problems, and its structure-aware mutator.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::input::{FuzzInput, FuzzSource, fixed_cases};
use super::{PLANTED, compare, setting};
use crate::Choices;
use crate::builtin::inputs::shipped;
use crate::builtin::inputs::sizes::SizeMix;
use crate::builtin::kit::entry::Entry;
use crate::builtin::problems;
use crate::engine::choices::Seeded;

/// How often the mutator tries to change its input rather than generate a new case. The even split
/// is not tuned.
const CHANGE_PERCENT: i32 = 50;

/// What a fuzz target keeps from run to run.
pub struct Fuzzer {
    entries: Vec<&'static Entry>,
    planted: Option<String>,
    corpus: PathBuf,
    /// The seed corpus: the fixed cases that have yet to run, each with its position.
    seeds: VecDeque<(usize, FuzzInput)>,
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
        let mut seeds = VecDeque::new();
        for &entry in &entries {
            let left_out = if unaided { shipped::for_mistakes(entry) } else { Vec::new() };
            let cases = fixed_cases(entry).into_iter().enumerate();
            let wanted = cases.filter(|(_, case)| !left_out.contains(case));
            seeds.extend(wanted.map(|(index, case)| (index, FuzzInput::of_case(entry, case))));
        }
        Ok(Self { entries, planted: planted.map(str::to_owned), corpus, seeds })
    }

    /// Compares the solver with the reference on the case that `data` stands for. An error is a
    /// shrunk disagreement.
    pub fn run(&self, data: &[u8]) -> Result<()> {
        let Some(input) = self.parse(data) else { return Ok(()) };
        compare(input.entry, &input.into_case(), self.planted.as_deref(), &self.corpus)
    }

    /// Replaces the input in `data[..len]` with the next one to run, and returns its length.
    pub fn mutate(&mut self, data: &mut [u8], len: usize, limit: usize, seed: u32) -> usize {
        let choices: &mut dyn Choices = &mut Seeded::new(seed.into(), 0);
        let next = (self.next_seed(limit))
            .or_else(|| self.changed(&data[..len], choices).filter(|it| it.len() <= limit))
            .unwrap_or_else(|| self.generated(choices));
        // Under a limit too low even for a header, what fits is still some case.
        let len = next.len().min(limit);
        data[..len].copy_from_slice(&next[..len]);
        len
    }

    /// `None` for another problem's input, left in the working corpus by a run on all problems.
    fn parse(&self, data: &[u8]) -> Option<FuzzInput> {
        let input = FuzzInput::parse(data, &self.entries);
        self.entries.iter().any(|it| it.model.name == input.entry.model.name).then_some(input)
    }

    fn next_seed(&mut self, limit: usize) -> Option<Vec<u8>> {
        let (index, input) = self.seeds.pop_front()?;
        let as_text = Some(input.to_bytes()).filter(|it| it.len() <= limit);
        as_text.or_else(|| Some(FuzzInput { source: FuzzSource::Fixed(index), ..input }.to_bytes()))
    }

    /// libFuzzer favours large inputs, which cover most, but one can cost as much as a thousand
    /// small ones. So a large input is changed only about as often as one is generated.
    fn changed(&self, data: &[u8], choices: &mut dyn Choices) -> Option<Vec<u8>> {
        let input = choices.chance(CHANGE_PERCENT).then(|| self.parse(data))??;
        let entry = input.entry;
        if input.size > any_size(entry, choices).max(entry.info.small_size) {
            return None;
        }
        let changed = (entry.model.mutate)(&input.into_case(), choices)?;
        Some(FuzzInput::of_case(entry, changed).to_bytes())
    }

    fn generated(&self, choices: &mut dyn Choices) -> Vec<u8> {
        let entry = choices.pick(&self.entries);
        let source = FuzzSource::Seed(choices.int(0..=i32::MAX) as u32);
        FuzzInput { entry, size: any_size(entry, choices), source }.to_bytes()
    }
}

/// A size as a stress run draws it: usually small.
fn any_size(entry: &Entry, choices: &mut dyn Choices) -> usize {
    SizeMix::SEARCH.draw(choices, entry.model.sizes.clone(), entry.info.small_size)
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
