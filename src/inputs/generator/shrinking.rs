//! Shrinking a case whose structure is known only to its generator and its validator.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::draws::{self, TapeShrinkStart};
use super::resample::{FreshBudget, FreshSearch};
use super::{CaseOrigin, Generated, doubt};
use crate::engine::decode::read_verbatim;
use crate::engine::inputs::ShrinkDriver;
use crate::i18n::{Message, say};
use crate::inputs::text::{UncheckedRules, reduce};
use crate::inputs::validator::{Validator, with_plain_line_ends};

/// How many generated cases show what the generators' inputs have in common.
const SAMPLES: u64 = 20;
const MAX_SAMPLE_BYTES: usize = 1 << 20;

/// Editing a text of more tokens is slow enough to look for a smaller failure first.
const LARGE_SIZE: usize = 1000;

impl Generated {
    /// Shrinks the generator's draws, and then the text if a validator can check it.
    pub(super) fn shrink(&self, driver: &mut dyn ShrinkDriver) -> Result<()> {
        // A stored case that is unconfirmed stays as it is, since its question is about that very
        // input.
        if driver.best().doubt.is_some() && driver.best().origin.is_none() {
            return Ok(());
        }
        let validator = self.validator.as_ref();
        let out_of_reach = self.shrink_draws(driver, validator)?;
        // A search among fresh cases is part of shrinking draws.
        let mut fresh = self
            .generators
            .iter()
            .any(|it| !it.is_fully_controllable())
            .then(|| FreshSearch::new(self));
        let mut find_smaller = |driver: &mut dyn ShrinkDriver, budget| {
            fresh.as_mut().map_or(Ok(false), |fresh| fresh.find_smaller(driver, budget))
        };
        let validator = match (validator, out_of_reach) {
            (Some(validator), _) => validator,
            (None, None) => return Ok(()),
            (None, Some(out_of_reach)) => {
                driver.note_shortfall(say!(
                    "This case is only the smallest seen: {out_of_reach}, and there is no \
                     validator. One that exits with 0 for valid input only lets it be shrunk.",
                    out_of_reach
                ));
                while find_smaller(driver, FreshBudget::LONG)? {}
                return Ok(());
            }
        };
        if driver.best().size > LARGE_SIZE {
            find_smaller(driver, FreshBudget::BRIEF)?;
        }
        let samples = self.samples(driver);
        let samples = Vec::from_iter(samples.iter().map(String::as_str));
        // Rules that all samples keep but the validator does not enforce, such as a count matching
        // its list. Shrinking keeps them too.
        let known = [&samples[..], &[&driver.best().text]].concat();
        let unchecked = UncheckedRules::learn(&known, &|text| validator.accepts(text));
        if let Some((line, place)) = unchecked.count {
            self.notes.add(say!(
                "{validator} does not check that number {place} of line {line} matches what it \
                 seems to count; shrinking kept it so",
                place,
                line,
                validator = validator.part
            ));
        }
        loop {
            reduce(driver, &samples, &unchecked)?;
            if !find_smaller(driver, FreshBudget::BRIEF)? {
                return Ok(());
            }
        }
    }

    /// Returns what kept that from being done in full, if anything did.
    fn shrink_draws(
        &self,
        driver: &mut dyn ShrinkDriver,
        validator: Option<&Validator>,
    ) -> Result<Option<Message>> {
        let is_valid = validator.map(|it| move |text: &str| it.accepts(text));
        let is_valid = is_valid.as_ref().map(|it| it as _);
        // A case that was saved or brought came from no known generator, so each one is tried.
        let sources: Vec<_> = match CaseOrigin::of(driver.best()) {
            Some(origin) => vec![(&self.generators[origin.generator], Some(origin.plan.clone()))],
            None => self.generators.iter().map(|generator| (generator, None)).collect(),
        };
        let mut obstacle = say!("there is no generator");
        for (source, origin) in sources {
            let name = &source.part;
            // A generator that is broken must not cost the user the failure in hand.
            let Some((generator, profile)) =
                source.prepare().ok().filter(|it| it.1.is_controllable())
            else {
                obstacle = say!("the randomness of {name} is out of banrye's reach", name);
                continue;
            };
            let doubt = &|risk| doubt(name, risk);
            if !draws::shrink(
                TapeShrinkStart { generator, profile, origin, is_valid, doubt },
                driver,
            )? {
                obstacle = say!("{name} printed no other input that fails in this way", name);
                continue;
            }
            let partly = || say!("some of the randomness of {name} is out of banrye's reach", name);
            return Ok(profile.has_another_source().then(partly));
        }
        Ok(Some(obstacle))
    }

    /// Some cases that are generated or come with the problem.
    fn samples(&self, driver: &dyn ShrinkDriver) -> Vec<String> {
        let (seed, end) = (driver.sampling().seed, Instant::now() + Duration::from_secs(2));
        let generated =
            (0..SAMPLES).take_while(|_| Instant::now() < end && !driver.is_out_of_time());
        let generated = generated.map_while(|index| self.generate_unchecked(seed, index));
        let generated = generated.map(|case| case.text).filter(|it| it.len() < MAX_SAMPLE_BYTES);
        let examples = self.examples.iter().flat_map(|file| read_verbatim(file, MAX_SAMPLE_BYTES));
        let examples = examples.map(|text| with_plain_line_ends(&text).into_owned());
        generated.chain(examples).collect()
    }
}
