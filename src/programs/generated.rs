//! Inputs that generator programs print, with or without a validator.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use super::generator::Generator;
use super::part::{Part, on_input};
use super::validator::{Validator, with_plain_line_ends};
use crate::engine::case::Case;
use crate::engine::choices::{Choices, Seeded};
use crate::engine::inputs::{Admission, Bound, Inputs, Reducer, Sampling, Scale, Wanted};
use crate::engine::notes::Notes;
use crate::engine::text::excerpt;

/// Each case costs two processes, so blocks are short.
const BLOCK_CASES: u64 = 4;
/// A block ends early at this many bytes.
const BLOCK_BYTES: usize = 1 << 18;

pub(crate) struct Generated {
    /// They take turns.
    pub(super) generators: Vec<Generator>,
    pub(super) validator: Option<Validator>,
    /// Files that show what else a valid input can look like.
    pub(super) examples: Vec<PathBuf>,
    pub(super) notes: Notes,
}

impl Generated {
    pub(crate) fn new(
        generators: Vec<Part>,
        validator: Option<Part>,
        examples: Vec<PathBuf>,
    ) -> Self {
        let generators = generators.into_iter().map(Generator::new).collect();
        Self { generators, validator: validator.map(Validator), examples, notes: Notes::default() }
    }

    /// Case `index` of the stream that `seed` stands for.
    fn generate_one(&self, seed: u64, index: u64) -> Result<Case> {
        ensure!(!self.generators.is_empty(), "there is no generator");
        let (generator, seed) = self.turn(seed, index);
        generator.prepare()?;
        let text = generator.print(seed)?;
        match self.objection(&text, false)? {
            None => Ok(Case::of_tokens(text)),
            Some(objection) => bail!(
                "{} prints an invalid input with seed {seed}\n{objection}\n{}",
                generator.part.title(),
                excerpt(&text)
            ),
        }
    }

    /// The same without the validator, for a caller that will throw most cases away.
    pub(super) fn generate_unchecked(&self, seed: u64, index: u64) -> Option<Case> {
        let (generator, seed) = (!self.generators.is_empty()).then(|| self.turn(seed, index))?;
        generator.print(seed).ok().map(Case::of_tokens)
    }

    /// Whose turn it is, and a seed that fits the `int` that it may be parsed into.
    fn turn(&self, seed: u64, index: u64) -> (&Generator, i32) {
        let generator = &self.generators[(index % self.generators.len() as u64) as usize];
        (generator, Seeded::new(seed, index).int(0..=999_999_999))
    }

    fn objection(&self, text: &str, cold: bool) -> Result<Option<String>> {
        self.validator.as_ref().map_or(Ok(None), |validator| validator.objection(text, cold))
    }
}

impl Inputs for Generated {
    fn scale(&self) -> Scale {
        Scale::TOKENS
    }

    fn prepare(&self) -> Result<()> {
        let (validator, generators) = rayon::join(
            || self.validator.iter().try_for_each(|Validator(part)| part.program().map(drop)),
            || self.generators.par_iter().map(Generator::prepare).collect::<Vec<_>>(),
        );
        generators.into_iter().chain([validator]).collect()
    }

    fn admit(&self, text: &str) -> Result<Admission> {
        match &self.validator {
            Some(validator) => validator.admit_pasted(text),
            None => Ok(Admission::Valid(Case::of_tokens(with_plain_line_ends(text).into_owned()))),
        }
    }

    fn checks_validity(&self) -> bool {
        self.validator.is_some()
    }

    fn vouch(&self, Case { text, .. }: &Case) -> Result<()> {
        match self.objection(text, true)? {
            None => Ok(()),
            Some(objection) => {
                bail!("{objection}\nbut it had no objection before, {}", on_input(text))
            }
        }
    }

    fn generate(&self, sampling: &Sampling, block: u64) -> Result<Vec<Case>> {
        let (mut cases, mut bytes) = (Vec::new(), 0);
        let length = if self.generators.is_empty() { 0 } else { BLOCK_CASES };
        for place in 0..length {
            // Neighbouring blocks start with neighbouring indices, so all generators get a turn.
            let case = self.generate_one(sampling.seed.wrapping_add(place << 48), block + place)?;
            bytes += case.text.len();
            cases.push(case);
            if bytes >= BLOCK_BYTES {
                break;
            }
        }
        cases.sort();
        Ok(cases)
    }

    fn sample(&self, seed: u64, index: u64, size: Wanted) -> Result<Case> {
        ensure!(size == Wanted::Any, "generator programs choose their own sizes");
        self.generate_one(seed, index)
    }

    fn leading_bounds(&self, sample: &Case) -> Vec<Option<Bound>> {
        self.validator.as_ref().map(|it| it.leading_bounds(sample)).unwrap_or_default()
    }

    fn reduce(&self, reducer: &mut dyn Reducer) -> Result<()> {
        self.shrink(reducer)
    }

    fn notes(&self) -> Vec<String> {
        let generators = self.generators.iter().map(|generator| &generator.part);
        let parts = generators.chain(self.validator.iter().map(|Validator(part)| part));
        parts.flat_map(Part::notes).chain(self.notes.all()).collect()
    }
}
