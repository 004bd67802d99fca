//! Shrinking a case whose structure is known only to its generator and its validator.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::draws::{self, Start};
use super::fresh::{Fresh, Stamina};
use super::{Generated, doubt};
use crate::engine::decode::read_verbatim;
use crate::engine::inputs::Reducer;
use crate::inputs::text::{UncheckedRules, reduce};
use crate::inputs::validator::{Validator, with_plain_line_ends};
use crate::lang::{Message, say};

/// How many generated cases show what the generators' inputs have in common.
const SAMPLES: u64 = 20;
const MAX_SAMPLE_BYTES: usize = 1 << 20;

/// Editing a text of more tokens is slow enough to look for a smaller failure first.
const LARGE_SIZE: usize = 1000;

impl Generated {
    /// Shrinks the generator's draws, and then the text if a validator can vouch for it.
    pub(super) fn shrink(&self, reducer: &mut dyn Reducer) -> Result<()> {
        // The question about a stored case is not the question about any other.
        if reducer.best().doubt.is_some() && reducer.best().origin.is_none() {
            return Ok(());
        }
        let validator = self.validator.as_ref();
        let out_of_reach = self.shrink_draws(reducer, validator)?;
        // A search among fresh cases is part of shrinking draws.
        let mut fresh =
            self.generators.iter().any(|it| !it.is_within_reach()).then(|| Fresh::new(self));
        let mut find_smaller = |reducer: &mut dyn Reducer, stamina| {
            fresh.as_mut().map_or(Ok(false), |fresh| fresh.find_smaller(reducer, stamina))
        };
        let validator = match (validator, out_of_reach) {
            (Some(validator), _) => validator,
            (None, None) => return Ok(()),
            (None, Some(out_of_reach)) => {
                reducer.note_shortfall(say!(
                    "This case is only the smallest seen: {out_of_reach}, and there is no \
                     validator. One that exits with 0 for valid input only lets it be shrunk.",
                    out_of_reach
                ));
                while find_smaller(reducer, Stamina::LONG)? {}
                return Ok(());
            }
        };
        if reducer.best().size > LARGE_SIZE {
            find_smaller(reducer, Stamina::BRIEF)?;
        }
        let is_valid = |text: &str| validator.accepts(text);
        let unchecked = UncheckedRules::learn(self.samples(reducer), &is_valid);
        if let Some((line, place)) = unchecked.oversight() {
            self.notes.add(say!(
                "{validator} does not check that number {place} of line {line} matches what it \
                 seems to count; shrinking kept it so",
                place,
                line,
                validator = validator.part
            ));
        }
        loop {
            reduce(reducer, &is_valid, &unchecked)?;
            if !find_smaller(reducer, Stamina::BRIEF)? {
                return Ok(());
            }
        }
    }

    /// Returns what kept that from being done in full, if anything did.
    fn shrink_draws(
        &self,
        reducer: &mut dyn Reducer,
        validator: Option<&Validator>,
    ) -> Result<Option<Message>> {
        let is_valid = validator.map(|it| move |text: &str| it.accepts(text));
        let is_valid = is_valid.as_ref().map(|it| it as _);
        // A case that was saved or brought has no author, so any generator may stand in.
        let authors: Vec<_> = match reducer.best().origin {
            Some(index) => vec![self.turn(index).map(|(author, turn)| (author, Some(turn)))?],
            None => self.generators.iter().map(|generator| (generator, None)).collect(),
        };
        let mut hindrance = say!("there is no generator");
        for (author, turn) in authors {
            let name = &author.part;
            // A generator that is broken must not cost the user the failure in hand.
            let Some((generator, survey)) = author.prepare().ok().filter(|it| it.1.is_reached())
            else {
                hindrance = say!("the randomness of {name} is out of banrye's reach", name);
                continue;
            };
            let origin = turn.map(|turn| survey.steering(reducer.sampling().seed, turn));
            let doubt = &|liberty| doubt(name, liberty);
            if !draws::shrink(Start { generator, survey, origin, is_valid, doubt }, reducer)? {
                hindrance = say!("{name} printed no other input that fails in this way", name);
                continue;
            }
            let partly = || say!("some of the randomness of {name} is out of banrye's reach", name);
            return Ok(survey.has_another_source().then(partly));
        }
        Ok(Some(hindrance))
    }

    /// The failing case, and some that are generated or come with the problem.
    fn samples(&self, reducer: &dyn Reducer) -> Vec<String> {
        let (seed, end) = (reducer.sampling().seed, Instant::now() + Duration::from_secs(2));
        let generated =
            (0..SAMPLES).take_while(|_| Instant::now() < end && !reducer.is_out_of_time());
        let generated = generated.map_while(|index| self.generate_unchecked(seed, index));
        let generated = generated.map(|case| case.text).filter(|it| it.len() < MAX_SAMPLE_BYTES);
        let examples = self.examples.iter().flat_map(|file| read_verbatim(file, MAX_SAMPLE_BYTES));
        let examples = examples.map(|text| with_plain_line_ends(&text).into_owned());
        generated.chain(examples).chain([reducer.best().text.clone()]).collect()
    }
}
