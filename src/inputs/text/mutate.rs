//! Leaving a local minimum: a text with one item fewer may fail after all, given other values.

use anyhow::Result;

use super::document::Document;
use super::letters::{letters, with_bytes};
use super::shrinker::TextShrinker;
use super::values::{Number, free_numbers};
use crate::engine::choices::{Choices, Seeded};

/// This many smaller texts take turns, and share this many random changes.
const MOST_MISSES: usize = 10;
const MUTATIONS: usize = 300;

/// A valid text that is smaller than the best, and what can change in it.
struct NearMiss {
    document: Document,
    numbers: Vec<Number>,
    letters: Vec<usize>,
}

pub(super) fn mutate_near_misses(shrinker: &mut TextShrinker) -> Result<()> {
    let best = shrinker.document();
    let misses = valid_misses(shrinker);
    if misses.is_empty() {
        return Ok(());
    }
    let values: Vec<_> = (0..best.token_count()).filter_map(|token| best.value(token)).collect();
    let mut choices = Seeded::new(shrinker.seed(), best.text.len() as u64);
    let with_same_total =
        misses.iter().flat_map(|miss| miss.with_same_total(&values)).take(MUTATIONS / 3);
    let mutated =
        misses.iter().cycle().take(MUTATIONS).map(|miss| miss.mutated(&values, &mut choices));
    shrinker.attempt(with_same_total.chain(mutated)).map(drop)
}

fn valid_misses(shrinker: &mut TextShrinker) -> Vec<NearMiss> {
    let mut texts = std::mem::take(&mut shrinker.near_misses);
    texts.retain(|text| text.split_ascii_whitespace().count() < shrinker.best().size);
    texts.sort();
    texts.dedup();
    let choices: &mut dyn Choices = &mut Seeded::new(shrinker.seed(), 0);
    choices.shuffle(&mut texts);
    let valid = texts.into_iter().filter_map(|text| {
        shrinker.is_valid(&text).then(|| {
            let document = Document::new(text);
            let numbers = free_numbers(shrinker, &document);
            let letters = letters(&document, |token| document.value(token).is_none());
            NearMiss { document, numbers, letters }
        })
    });
    valid.take(MOST_MISSES).collect()
}

impl NearMiss {
    /// One number takes up what the lost item held, which keeps a total.
    fn with_same_total(&self, values: &[i64]) -> impl Iterator<Item = String> {
        let kept = (0..self.document.token_count()).filter_map(|token| self.document.value(token));
        let total = |sum: i64, value: i64| sum.wrapping_add(value);
        // The count is one lower too.
        let lost = values.iter().copied().fold(-1, total).wrapping_sub(kept.fold(0, total));
        let numbers = self.numbers.iter();
        numbers
            .map(move |&(token, value)| self.document.with([(token, value.saturating_add(lost))]))
    }

    /// A few numbers changed, or one character; `values` are those of the best text.
    fn mutated(&self, values: &[i64], choices: &mut dyn Choices) -> String {
        let document = &self.document;
        if !self.letters.is_empty() && (self.numbers.is_empty() || choices.chance(50)) {
            let letter = document.text.as_bytes()[choices.pick(&self.letters)];
            return with_bytes(document, [choices.pick(&self.letters)], letter);
        }
        let changes = if self.numbers.is_empty() { 0 } else { choices.count(1..=3) };
        document.with((0..changes).map(|_| {
            let (token, value) = choices.pick(&self.numbers);
            let (small, other) = (i64::from(choices.int(1..=5)), choices.pick(values));
            let (up, down) = (value.saturating_add(1), value - 1);
            let large = [
                value.saturating_add(other),
                value.saturating_mul(small),
                10_i64.pow(small as u32),
            ];
            let large = choices.pick(&large);
            // What is listed twice is picked twice as often: a small value, one that the failing
            // text has, and a large one, which may make up for the lost item.
            (token, choices.pick(&[0, small, small, other, other, up, down, -value, large, large]))
        }))
    }
}
