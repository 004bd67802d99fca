//! Inputs that generator programs print, with or without a validator.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use super::generator::{Generator, prints_invalid_input, when_steered};
use super::part::{Part, quoted};
use super::validator::{Validator, with_plain_line_ends};
use crate::draws::Steering;
use crate::engine::case::Case;
use crate::engine::inputs::{Admission, Bound, Inputs, Reducer, Sampling, Scale, Wanted};
use crate::engine::notes::Notes;
use crate::engine::text::excerpt;
use crate::lang::{Message, say};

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

    /// Case `index` of the stream that `seed` stands for, unless it is passed over.
    fn generate_one(&self, seed: u64, index: u64) -> Result<Option<Case>> {
        let (generator, turn) = self.turn(index)?;
        let (_, survey) = generator.prepare()?;
        let steering = survey.steering(seed, turn);
        let is_trusted = steering.is_fair() || self.validator.is_some();
        let case = self.printed(generator, &steering)?;
        let case = case.filter(|case| is_trusted || survey.is_plausible(&case.text, turn));
        Ok(case.map(|case| Case { origin: Some(index), ..case }))
    }

    /// Nothing if steered draws have led the generator astray; fair ones are no excuse.
    fn printed(&self, generator: &Generator, steering: &Steering) -> Result<Option<Case>> {
        let Some(text) = generator.print(steering)? else { return Ok(None) };
        match self.objection(&text, false)? {
            None => Ok(Some(Case::of_tokens(text))),
            Some(objection) if steering.is_fair() => {
                let fault = prints_invalid_input(&generator.part);
                let fault = when_steered(fault, generator.prepare()?.1, steering);
                bail!("{fault}\n{objection}\n{}", excerpt(&text))
            }
            Some(_) => Ok(None),
        }
    }

    /// A fair case without the validator, for a caller that will throw most cases away.
    pub(super) fn generate_unchecked(&self, seed: u64, index: u64) -> Option<Case> {
        let (generator, turn) = self.turn(index).ok()?;
        let steering = generator.prepare().ok()?.1.fair_steering(seed, turn);
        generator.print(&steering).ok()?.map(Case::of_tokens)
    }

    /// Whose turn it is, and how many turns it has had.
    pub(super) fn turn(&self, index: u64) -> Result<(&Generator, u64)> {
        let count = self.generators.len() as u64;
        ensure!(count > 0, say!("there is no generator"));
        Ok((&self.generators[(index % count) as usize], index / count))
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
            || self.generators.par_iter().map(|it| it.prepare().map(drop)).collect::<Vec<_>>(),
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
                let fault = say!("but it had no objection before, on this input:");
                bail!("{objection}\n{}", quoted(fault, text))
            }
        }
    }

    fn generate(&self, sampling: &Sampling, block: u64) -> Result<Vec<Case>> {
        let (mut cases, mut bytes) = (Vec::new(), 0);
        let count = self.generators.len() as u64;
        for place in 0..if count == 0 { 0 } else { BLOCK_CASES } {
            // A block is one generator's. It starts at each place in turn, as it may end early.
            let round = block / count;
            let turn = round * BLOCK_CASES + (round + place) % BLOCK_CASES;
            let case = self.generate_one(sampling.seed, turn * count + block % count)?;
            bytes += case.as_ref().map_or(0, |case| case.text.len());
            cases.extend(case);
            if bytes >= BLOCK_BYTES {
                break;
            }
        }
        cases.sort();
        Ok(cases)
    }

    fn sample(&self, seed: u64, index: u64, size: Wanted) -> Result<Case> {
        ensure!(size == Wanted::Any, say!("generator programs choose their own sizes"));
        let (generator, turn) = self.turn(index)?;
        let steering = generator.prepare()?.1.fair_steering(seed, turn);
        Ok(self.printed(generator, &steering)?.expect("a fair case is never passed over"))
    }

    fn leading_bounds(&self, sample: &Case) -> Vec<Option<Bound>> {
        self.validator.as_ref().map(|it| it.leading_bounds(sample)).unwrap_or_default()
    }

    fn reduce(&self, reducer: &mut dyn Reducer) -> Result<()> {
        self.shrink(reducer)
    }

    fn notes(&self) -> Vec<Message> {
        let generators = self.generators.iter().flat_map(Generator::notes);
        let validator = self.validator.iter().flat_map(|Validator(part)| part.notes());
        generators.chain(validator).chain(self.notes.all()).collect()
    }
}
