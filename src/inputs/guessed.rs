//! Inputs from a format that banrye cannot vouch for: one that is inferred from examples, or read
//! from a statement with a sentence left over. A failure on them is `unconfirmed`, unless a
//! validator has accepted the input.

use std::sync::Arc;

use anyhow::Result;

use super::format::Format;
use super::generator::Generated;
use super::inferred::infer;
use crate::engine::case::Case;
use crate::engine::choices::Choices;
use crate::engine::inputs::{
    Inputs, MutationHints, SampleSize, Sampling, Scale, ShrinkDriver, Validity,
};
use crate::engine::validity_question::ValidityQuestion;
use crate::i18n::{Message, say};

pub(crate) struct Guessed {
    /// Nothing if there was no example to infer one from.
    pub format: Option<Format>,
    /// The validator, if there is one. There is no generator.
    pub programs: Generated,
    pub doubt: Arc<ValidityQuestion>,
    /// Whether a large input that is known to be valid is given up for a small one that may not be.
    pub shrinks_valid_input: bool,
}

impl Guessed {
    /// The case as it may be tried, if the validator allows it.
    fn offered(&self, case: Case) -> Result<Option<Case>> {
        if self.is_guess() {
            return Ok(Some(Case { doubt: Some(self.doubt.clone()), ..case }));
        }
        Ok(matches!(self.programs.validate(&case.text)?, Validity::Valid(_)).then_some(case))
    }

    fn reading(&self, text: &str) -> Option<&Format> {
        self.format.as_ref().filter(|format| format.read(text).is_ok())
    }
}

impl Inputs for Guessed {
    fn scale(&self) -> Scale {
        Scale::TOKENS
    }

    fn prepare(&self) -> Result<()> {
        self.programs.prepare()
    }

    /// A guess is no reason to refuse a text.
    fn validate(&self, text: &str) -> Result<Validity> {
        Ok(match self.programs.validate(text)? {
            Validity::Valid(case) => {
                let read = self.format.as_ref().and_then(|format| format.check(&case.text).ok());
                Validity::Valid(read.filter(|it| it.text == case.text).unwrap_or(case))
            }
            invalid => invalid,
        })
    }

    fn checks_validity(&self) -> bool {
        self.programs.checks_validity()
    }

    fn is_guess(&self) -> bool {
        !self.checks_validity()
    }

    fn generate(&self, sampling: &Sampling, block: u64) -> Result<Vec<Case>> {
        let Some(format) = &self.format else { return Ok(Vec::new()) };
        let cases = format.generate(sampling, block)?.into_iter();
        cases.filter_map(|case| self.offered(case).transpose()).collect()
    }

    fn mutate(
        &self,
        case: &Case,
        hints: &MutationHints<'_>,
        choices: &mut dyn Choices,
    ) -> Result<Option<Case>> {
        let Some(format) = &self.format else { return Ok(None) };
        format.mutate(case, hints, choices)?.map_or(Ok(None), |mutant| self.offered(mutant))
    }

    fn sample(&self, seed: u64, index: u64, size: SampleSize) -> Result<Case> {
        let Some(format) = &self.format else { return self.programs.sample(seed, index, size) };
        let case = self.offered(format.sample(seed, index, size)?)?;
        case.map_or_else(|| self.programs.sample(seed, index, size), Ok)
    }

    fn toward_limits(&self, seed: u64, step: u64) -> Option<Case> {
        let case = self.format.as_ref()?.toward_limits(seed, step)?;
        Some(Case { doubt: self.is_guess().then(|| self.doubt.clone()), ..case })
    }

    fn reduce(&self, driver: &mut dyn ShrinkDriver) -> Result<()> {
        let start = driver.best().clone();
        let is_trusted = self.is_guess() && start.doubt.is_none();
        if !is_trusted {
            return match self.reading(&start.text) {
                Some(format) => format.reduce(driver),
                None => self.programs.reduce(driver),
            };
        } else if !self.shrinks_valid_input || start.size <= self.scale().small {
            return if self.format.is_some() { Ok(()) } else { self.programs.reduce(driver) };
        }
        let inferred = || Format::parse(&infer(&[&start.text])?, "").ok();
        let doubt = match self.reading(&start.text) {
            Some(format) => format.reduce(driver).map(|()| (*self.doubt).clone())?,
            None if let Some(format) = inferred() => {
                format.reduce(driver).map(|()| cut_by_guess())?
            }
            None => return self.programs.reduce(driver),
        };
        if *driver.best() != start {
            driver.set_validity_question(doubt);
        }
        Ok(())
    }

    fn notes(&self) -> Vec<Message> {
        self.programs.notes()
    }
}

fn cut_by_guess() -> ValidityQuestion {
    ValidityQuestion {
        question: say!("Does the statement allow this input?"),
        reason: say!(
            "The solution fails on the input that was given. This one was cut from it, by a layout \
             that banrye inferred."
        ),
        advice: say!("Give --statement, --format or --validator, and each step is checked."),
    }
}
