//! The inputs of a problem that has none: its one case is the empty text.

use anyhow::Result;

use crate::engine::case::Case;
use crate::engine::inputs::{Admission, Inputs, Reducer, Sampling, Scale, Wanted};
use crate::lang::say;

pub(super) struct NoInput;

fn empty() -> Case {
    Case::of_tokens(String::new())
}

impl Inputs for NoInput {
    fn scale(&self) -> Scale {
        Scale::TOKENS
    }

    fn admit(&self, text: &str) -> Result<Admission> {
        Ok(match text.trim() {
            "" => Admission::Valid(empty()),
            _ => Admission::Invalid(say!("this problem has no input").to_string()),
        })
    }

    fn fixed_cases(&self) -> Result<Vec<Case>> {
        Ok(self.stored_cases())
    }

    fn stored_cases(&self) -> Vec<Case> {
        vec![empty()]
    }

    fn generate(&self, _: &Sampling, _: u64) -> Result<Vec<Case>> {
        Ok(Vec::new())
    }

    fn sample(&self, _: u64, _: u64, _: Wanted) -> Result<Case> {
        Ok(empty())
    }

    fn reduce(&self, _: &mut dyn Reducer) -> Result<()> {
        Ok(())
    }
}
