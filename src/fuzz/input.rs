//! What a fuzz input means. Any bytes stand for a valid case.
//!
//! The mutator starts an input with a header line: the problem, the size, and the case's source.
//!
//! ```text
//! banrye 21609 2 text          the case on the lines below
//! banrye 20057 499 seed 12     what the generator makes of this seed
//! banrye 17143 100 fixed 40    one of the cases that every stress run starts with
//! ```
//!
//! The last two reach cases that are far longer than libFuzzer lets an input be. Bytes without a
//! header are a case's text if that is valid, and otherwise the generator's choices.

use arbitrary::Unstructured;

use crate::Choices;
use crate::builtin::inputs::problem_inputs::ProblemInputs;
use crate::builtin::kit::entry::Entry;
use crate::builtin::problems;
use crate::engine::case::Case;
use crate::engine::choices::{Fuzzed, Seeded};
use crate::engine::decode::decode;
use crate::engine::inputs::Inputs;

/// A case of a built-in problem, which may not have been built yet.
pub(super) struct FuzzInput {
    pub entry: &'static Entry,
    pub size: usize,
    pub source: FuzzSource,
}

#[derive(Debug, PartialEq)]
pub(super) enum FuzzSource {
    Text(Case),
    Seed(u32),
    /// A position in [`fixed_cases`].
    Fixed(usize),
}

impl FuzzInput {
    pub(super) fn of_case(entry: &'static Entry, case: Case) -> Self {
        Self { entry, size: case.size, source: FuzzSource::Text(case) }
    }

    /// Bytes without a header belong to the first of `entries` that accepts them as text, or else
    /// to one that depends on the bytes alone.
    pub(super) fn parse(data: &[u8], entries: &[&'static Entry]) -> Self {
        let text = decode(data);
        Self::with_header(&text)
            .or_else(|| entries.iter().find_map(|entry| Self::of_text(entry, &text)))
            .unwrap_or_else(|| {
                let sum: usize = data.iter().map(|&byte| usize::from(byte)).sum();
                Self::of_choices(entries[sum % entries.len()], data)
            })
    }

    fn with_header(text: &str) -> Option<Self> {
        let (header, body) = text.split_once('\n')?;
        let words: Vec<_> = header.split(' ').collect();
        let ["banrye", name, size, ref source @ ..] = words[..] else { return None };
        let entry = problems::ALL.iter().find(|entry| entry.model.name == name)?;
        let size = size.parse().ok().filter(|size| entry.model.sizes.contains(size))?;
        let source = match source {
            ["text"] => return Self::of_text(entry, body),
            ["seed", seed] => FuzzSource::Seed(seed.parse().ok()?),
            ["fixed", index] => FuzzSource::Fixed(index.parse().ok()?),
            _ => return None,
        };
        Some(Self { entry, size, source })
    }

    fn of_text(entry: &'static Entry, text: &str) -> Option<Self> {
        Some(Self::of_case(entry, (entry.model.validate)(text).ok()?))
    }

    fn of_choices(entry: &'static Entry, data: &[u8]) -> Self {
        let choices: &mut dyn Choices = &mut Fuzzed(Unstructured::new(data));
        let size = choices.count(*entry.model.sizes.start()..=entry.info.small_size);
        Self::of_case(entry, (entry.model.generate)(choices, size))
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let source = match &self.source {
            FuzzSource::Text(case) => format!("text\n{}", case.text),
            FuzzSource::Seed(seed) => format!("seed {seed}\n"),
            FuzzSource::Fixed(index) => format!("fixed {index}\n"),
        };
        format!("banrye {} {} {source}", self.entry.model.name, self.size).into_bytes()
    }

    pub(super) fn into_case(self) -> Case {
        match self.source {
            FuzzSource::Text(case) => case,
            FuzzSource::Seed(seed) => {
                (self.entry.model.generate)(&mut Seeded::new(seed.into(), 0), self.size)
            }
            FuzzSource::Fixed(index) => {
                let mut cases = fixed_cases(self.entry);
                cases.swap_remove(index % cases.len())
            }
        }
    }
}

/// What every stress run starts with: the shipped corpus, some largest cases and the worst ones.
pub(super) fn fixed_cases(entry: &'static Entry) -> Vec<Case> {
    ProblemInputs::built_in(entry).fixed_cases().expect("a model cannot fail")
}
