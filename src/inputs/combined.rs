//! A format together with programs: a validator for the rules that the format cannot state, or a
//! generator for the cases that it would not think of.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::generator::Generated;
use crate::engine::case::Case;
use crate::engine::choices::Choices;
use crate::engine::inputs::{
    Bound, Inputs, MutationHints, NamedValues, SampleSize, Sampling, Scale, ShrinkDriver, Validity,
};
use crate::engine::text::excerpt;
use crate::i18n::{Message, say};

/// How many of the format's cases are tried for one that the validator accepts.
const TRIES: u64 = 1000;

pub(crate) struct Combined {
    pub format: Arc<dyn Inputs>,
    pub programs: Generated,
}

impl Combined {
    fn is_valid(&self, case: &Case) -> Result<bool> {
        Ok(matches!(self.programs.validate(&case.text)?, Validity::Valid(_)))
    }
}

impl Inputs for Combined {
    fn scale(&self) -> Scale {
        self.format.scale()
    }

    fn prepare(&self) -> Result<()> {
        self.programs.prepare()
    }

    fn validate(&self, text: &str) -> Result<Validity> {
        Ok(match self.format.validate(text)? {
            Validity::Valid(case) => match self.programs.validate(&case.text)? {
                Validity::Valid(_) => Validity::Valid(case),
                invalid => invalid,
            },
            invalid => invalid,
        })
    }

    fn generate(&self, sampling: &Sampling, block: u64) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for case in self.format.generate(sampling, block)? {
            cases.extend(self.is_valid(&case)?.then_some(case));
        }
        for Case { text, doubt, .. } in self.programs.generate(sampling, block)? {
            match self.format.validate(&text)? {
                Validity::Valid(case) => cases.push(case),
                // The generator printed it on draws that we chose, so it is not at fault.
                Validity::Invalid(_) if doubt.is_some() => {}
                Validity::Invalid(why) => {
                    let fault = say!("the generator's input does not fit the format: {why}", why);
                    bail!("{fault}\n{}", excerpt(&text))
                }
            }
        }
        cases.sort();
        Ok(cases)
    }

    fn mutate(
        &self,
        case: &Case,
        hints: &MutationHints<'_>,
        choices: &mut dyn Choices,
    ) -> Result<Option<Case>> {
        let Some(mutant) = self.format.mutate(case, hints, choices)? else { return Ok(None) };
        Ok(self.is_valid(&mutant)?.then_some(mutant))
    }

    fn sample(&self, seed: u64, index: u64, size: SampleSize) -> Result<Case> {
        for attempt in 0..TRIES {
            let case = self.format.sample(seed, index.wrapping_mul(TRIES) + attempt, size)?;
            if self.is_valid(&case)? {
                return Ok(case);
            }
        }
        bail!(say!("the validator refuses {tries} of the format's inputs in a row", tries = TRIES))
    }

    fn toward_limits(&self, seed: u64, step: u64) -> Option<Case> {
        self.format.toward_limits(seed, step)
    }

    fn size_parameter_bounds(&self, sample: &Case) -> Vec<Option<Bound>> {
        let mut bounds = self.format.size_parameter_bounds(sample);
        if self.programs.checks_validity() {
            bounds.iter_mut().flatten().for_each(|bound| bound.range = None);
        }
        bounds
    }

    fn named_values(&self, case: &Case) -> Vec<NamedValues> {
        self.format.named_values(case)
    }

    fn reduce(&self, driver: &mut dyn ShrinkDriver) -> Result<()> {
        self.format.reduce(driver)
    }

    fn notes(&self) -> Vec<Message> {
        [self.format.notes(), self.programs.notes()].concat()
    }
}
