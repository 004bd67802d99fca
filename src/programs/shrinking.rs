//! Shrinking a case whose structure is known only to its generator and its validator.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Generated;
use super::fresh::{Fresh, Stamina};
use super::validator::{Validator, with_plain_line_ends};
use crate::engine::decode::read_verbatim;
use crate::engine::inputs::Reducer;
use crate::reducer::{UncheckedRules, reduce};

/// No problem's valid input.
const GARBAGE: &str = "\u{1}? -\n\n\u{7f}\t1e\n \n\u{2}";

/// How many generated cases show what the generators' inputs have in common.
const SAMPLES: u64 = 20;
const MAX_SAMPLE_BYTES: usize = 1 << 20;

/// Editing a text of more tokens is slow enough to look for a smaller failure first.
const LARGE_SIZE: usize = 1000;

impl Generated {
    pub(super) fn shrink(&self, reducer: &mut dyn Reducer) -> Result<()> {
        let mut fresh = Fresh::new(self);
        let validator = match self.trusted_validator() {
            Ok(validator) => validator,
            Err(reason) => {
                reducer.concede(format!(
                    "This case is only the smallest seen: {reason}. One that exits with 0 for valid \
                     input only lets it be shrunk."
                ));
                while fresh.find_smaller(reducer, Stamina::LONG)? {}
                return Ok(());
            }
        };
        if reducer.best().size > LARGE_SIZE {
            fresh.find_smaller(reducer, Stamina::BRIEF)?;
        }
        let is_valid = |text: &str| validator.accepts(text);
        let unchecked = UncheckedRules::learn(self.samples(reducer), &is_valid);
        if let Some(rule) = unchecked.oversight() {
            self.notes
                .add(format!("{} does not check that {rule}; shrinking kept it so", validator.0));
        }
        loop {
            reduce(reducer, &is_valid, &unchecked)?;
            if !fresh.find_smaller(reducer, Stamina::BRIEF)? {
                return Ok(());
            }
        }
    }

    /// The failing case, and some that are generated or come with the problem.
    fn samples(&self, reducer: &dyn Reducer) -> Vec<String> {
        let (seed, end) = (reducer.sampling().seed, Instant::now() + Duration::from_secs(2));
        let generated = (0..SAMPLES).take_while(|_| Instant::now() < end && !reducer.is_spent());
        let generated = generated.map_while(|index| self.generate_unchecked(seed, index));
        let generated = generated.map(|case| case.text).filter(|it| it.len() < MAX_SAMPLE_BYTES);
        let examples = self.examples.iter().flat_map(|file| read_verbatim(file, MAX_SAMPLE_BYTES));
        let examples = examples.map(|text| with_plain_line_ends(&text).into_owned());
        generated.chain(examples).chain([reducer.best().text.clone()]).collect()
    }

    /// The validator that lets text be edited, or why there is none.
    fn trusted_validator(&self) -> Result<&Validator, String> {
        let validator = self.validator.as_ref().ok_or("there is no validator")?;
        match validator.accepts(GARBAGE) && validator.accepts("") {
            true => Err(format!("the validator {} accepts even garbage", validator.0)),
            false => Ok(validator),
        }
    }
}
