//! A format together with programs: a validator for the rules that the format cannot state, or a
//! generator for the cases that it would not think of.

use std::sync::Arc;

use anyhow::{Result, bail};

use crate::engine::case::Case;
use crate::engine::inputs::{Admission, Bound, Inputs, Reducer, Sampling, Scale, Wanted};
use crate::engine::text::excerpt;
use crate::lang::{Message, say};
use crate::programs::Generated;

/// How many of the format's cases are tried for one that the validator accepts.
const TRIES: u64 = 1000;

pub(super) struct Both {
    pub format: Arc<dyn Inputs>,
    pub programs: Generated,
}

impl Both {
    fn is_valid(&self, case: &Case) -> Result<bool> {
        Ok(matches!(self.programs.admit(&case.text)?, Admission::Valid(_)))
    }
}

impl Inputs for Both {
    fn scale(&self) -> Scale {
        self.format.scale()
    }

    fn prepare(&self) -> Result<()> {
        self.programs.prepare()
    }

    fn admit(&self, text: &str) -> Result<Admission> {
        Ok(match self.format.admit(text)? {
            Admission::Valid(case) => match self.programs.admit(&case.text)? {
                Admission::Valid(_) => Admission::Valid(case),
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
            match self.format.admit(&text)? {
                Admission::Valid(case) => cases.push(case),
                // It is our steering that has led the generator there.
                Admission::Invalid(_) if doubt.is_some() => {}
                Admission::Invalid(why) => {
                    let fault = say!("the generator's input does not fit the format: {why}", why);
                    bail!("{fault}\n{}", excerpt(&text))
                }
            }
        }
        cases.sort();
        Ok(cases)
    }

    fn sample(&self, seed: u64, index: u64, size: Wanted) -> Result<Case> {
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

    fn leading_bounds(&self, sample: &Case) -> Vec<Option<Bound>> {
        let mut bounds = self.format.leading_bounds(sample);
        if self.programs.checks_validity() {
            bounds.iter_mut().flatten().for_each(|bound| bound.range = None);
        }
        bounds
    }

    fn reduce(&self, reducer: &mut dyn Reducer) -> Result<()> {
        self.format.reduce(reducer)
    }

    fn notes(&self) -> Vec<Message> {
        [self.format.notes(), self.programs.notes()].concat()
    }
}
