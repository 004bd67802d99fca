//! What a fuzzer's bytes mean. Any bytes stand for a valid case.
//!
//! The mutator starts them with a line that names the problem, the size, where the case comes
//! from, and the seeds of any small changes to it:
//!
//! ```text
//! banrye 21609 2 text 7731      the case on the lines below, changed once
//! banrye 21609 5 choices        the bytes below are the generator's choices
//! banrye 20057 499 seed 12      what the generator makes of a seed
//! banrye 17143 100 fixed 40     one of the cases that every stress run tries
//! ```
//!
//! The last two reach cases that are far longer than libFuzzer lets an input be. Bytes with no such
//! line are a case's text if they are valid, and else the choices of a size and a case.

use std::cell::OnceCell;
use std::io::Write;

use arbitrary::Unstructured;

use crate::Choices;
use crate::builtin::inputs::modelled::Modelled;
use crate::builtin::kit::entry::Entry;
use crate::builtin::problems;
use crate::engine::case::Case;
use crate::engine::choices::{Fuzzed, Seeded};
use crate::engine::decode::decode;
use crate::engine::inputs::Inputs;

/// How to build the case of one run.
#[derive(Clone)]
pub(super) struct Blueprint {
    pub entry: &'static Entry,
    /// The size to generate. For a case that exists, it only tells the mutator what a run costs.
    pub size: usize,
    pub base: Base,
    /// The target makes these changes and not the mutator, so that a panic or a hang in a
    /// problem's code leaves an artifact.
    pub changes: Vec<u32>,
}

/// A blueprint's case before its changes.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Base {
    Text(Vec<u8>),
    Choices(Vec<u8>),
    Seed(u32),
    Fixed(usize),
}

/// A problem's fixed cases, built when they are first needed.
#[derive(Default)]
pub(super) struct FixedCases(OnceCell<Vec<Case>>);

impl FixedCases {
    pub(super) fn of(&self, entry: &'static Entry) -> &[Case] {
        let build = || Modelled::built_in(entry).fixed_cases().expect("a model cannot fail");
        self.0.get_or_init(build)
    }
}

impl Blueprint {
    pub(super) fn new(entry: &'static Entry, size: usize, base: Base) -> Self {
        Self { entry, size, base, changes: Vec::new() }
    }

    pub(super) fn of_case(entry: &'static Entry, case: &Case) -> Self {
        Self::new(entry, case.size, Base::Text(case.text.clone().into_bytes()))
    }

    /// Bytes that name no problem belong to the first of `entries` that can read them, or else to
    /// one that depends on the bytes alone.
    pub(super) fn read(data: &[u8], entries: &[&'static Entry]) -> Self {
        Self::with_heading(data).unwrap_or_else(|| {
            let text = decode(data);
            let as_text = |&entry: &&'static Entry| {
                (entry.model.validate)(&text).ok().map(|case| Self::of_case(entry, &case))
            };
            let sum: usize = data.iter().map(|&byte| usize::from(byte)).sum();
            (entries.iter().find_map(as_text))
                .unwrap_or_else(|| Self::of_choices(entries[sum % entries.len()], data))
        })
    }

    fn with_heading(data: &[u8]) -> Option<Self> {
        let data = data.strip_prefix(b"banrye ")?;
        let end = data.iter().position(|&byte| byte == b'\n')?;
        let (mut words, body) = (str::from_utf8(&data[..end]).ok()?.split(' '), &data[end + 1..]);
        let name = words.next()?;
        let entry = problems::ALL.iter().find(|entry| entry.model.name == name)?;
        let size = words.next()?.parse().ok().filter(|size| entry.model.sizes.contains(size))?;
        let base = match words.next()? {
            "text" => Base::Text(body.to_vec()),
            "choices" => Base::Choices(body.to_vec()),
            "seed" => Base::Seed(words.next()?.parse().ok()?),
            "fixed" => Base::Fixed(words.next()?.parse().ok()?),
            _ => return None,
        };
        let changes = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        Some(Self { entry, size, base, changes })
    }

    pub(super) fn of_choices(entry: &'static Entry, data: &[u8]) -> Self {
        /// A fuzzer's few thousand bytes cannot fill a larger board.
        const MAX_SIZE: usize = 64;
        let mut bytes = Fuzzed(Unstructured::new(data));
        let choices: &mut dyn Choices = &mut bytes;
        let (low, high) = entry.model.sizes.clone().into_inner();
        let high = if choices.chance(5) { high.min(MAX_SIZE) } else { entry.info.small_size };
        let size = choices.count(low..=high);
        Self::new(entry, size, Base::Choices(bytes.0.take_rest().to_vec()))
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let (kind, number, body): (_, _, &[u8]) = match &self.base {
            Base::Text(text) => ("text", None, text),
            Base::Choices(bytes) => ("choices", None, bytes),
            Base::Seed(seed) => ("seed", Some(*seed), &[]),
            Base::Fixed(index) => ("fixed", Some(*index as u32), &[]),
        };
        let mut data = Vec::with_capacity(64 + body.len());
        _ = write!(data, "banrye {} {} {kind}", self.entry.model.name, self.size);
        number.iter().chain(&self.changes).for_each(|number| _ = write!(data, " {number}"));
        data.push(b'\n');
        data.extend(body);
        data
    }

    pub(super) fn case(&self, fixed: &FixedCases) -> Case {
        // A change reads the text and checks what it makes, so the text need not be validated first.
        if let (Base::Text(text), &[seed]) = (&self.base, &self.changes[..])
            && let Some(case) = self.changed(&Case::new(self.size, Vec::new(), decode(text)), seed)
        {
            return case;
        }
        let model = &self.entry.model;
        let from_bytes = |bytes| {
            let case = (model.generate)(&mut Fuzzed(Unstructured::new(bytes)), self.size);
            let validated = (model.validate)(&case.text);
            assert_eq!(validated.as_ref(), Ok(&case), "the generator broke a constraint");
            case
        };
        let base = match &self.base {
            Base::Text(text) => {
                (model.validate)(&decode(text)).unwrap_or_else(|_| from_bytes(text))
            }
            Base::Choices(bytes) => from_bytes(bytes),
            Base::Seed(seed) => (model.generate)(&mut Seeded::new((*seed).into(), 0), self.size),
            Base::Fixed(index) => {
                let cases = fixed.of(self.entry);
                cases[index % cases.len()].clone()
            }
        };
        self.changes.iter().fold(base, |case, &seed| self.changed(&case, seed).unwrap_or(case))
    }

    /// A change may break a constraint or alter nothing, so a few are tried.
    fn changed(&self, case: &Case, seed: u32) -> Option<Case> {
        const TRIES: usize = 4;
        let choices = &mut Seeded::new(seed.into(), 0);
        let mut changed = (0..TRIES).filter_map(|_| (self.entry.model.mutate)(case, choices));
        changed.find(|changed| changed.text != case.text)
    }
}
