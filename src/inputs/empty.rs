//! The inputs of a problem that has none: its one case is the empty text.

use anyhow::Result;

use crate::engine::case::Case;
use crate::engine::inputs::{Inputs, SampleSize, Sampling, Scale, ShrinkDriver, Validity};
use crate::i18n::say;

pub(crate) struct NoInput;

fn empty() -> Case {
    Case::of_tokens(String::new())
}

impl Inputs for NoInput {
    fn scale(&self) -> Scale {
        Scale::TOKENS
    }

    fn validate(&self, text: &str) -> Result<Validity> {
        Ok(match text.trim() {
            "" => Validity::Valid(empty()),
            _ => Validity::Invalid(say!("this problem has no input").to_string()),
        })
    }

    fn fixed_cases(&self) -> Result<Vec<Case>> {
        Ok(self.shipped_cases())
    }

    fn shipped_cases(&self) -> Vec<Case> {
        vec![empty()]
    }

    fn generate(&self, _: &Sampling, _: u64) -> Result<Vec<Case>> {
        Ok(Vec::new())
    }

    fn sample(&self, _: u64, _: u64, _: SampleSize) -> Result<Case> {
        Ok(empty())
    }

    fn reduce(&self, _: &mut dyn ShrinkDriver) -> Result<()> {
        Ok(())
    }
}
