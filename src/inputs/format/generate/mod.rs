//! Valid inputs that break programs: small ones to compare, and large ones to run.

mod corners;
mod fixed_prefix;
mod graphs;
mod limits;
mod sampler;
mod sizes;
mod values;

use std::ops::Range;

pub(super) use self::sampler::SamplingKind;
use self::sampler::{InputSampler, QuotaSplit, SamplerConfig, ValueStyle};
pub(super) use self::sizes::NodeRole;
use self::sizes::{Growth, SizeEstimator, UNBOUNDED};
pub(super) use self::values::uniform;
use super::build::{BuildFailure, build};
use super::expr::Int;
use super::parse::FormatError;
use super::{Format, MAX_INPUT};
use crate::Choices;
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::i18n::say;

/// A block has so many cases, or ends early at so many bytes.
const BLOCK_LEN: u64 = 32;
const BLOCK_BYTES: usize = 4 << 20;
/// The most items that a case of the stream has, beyond those of the smallest input.
const MAX_EXTRA_ITEMS: Int = 4000;
/// The block that also has short inputs with values at their limits. Those before it keep to small
/// values, which a brute force answers at once.
const LIMITS_BLOCK: u64 = 4;
/// After it, and up to the end of this range, one block in so many enumerates the tiniest inputs.
const ENUMERATING: (Range<u64>, u64) = (6..1500, 6);
/// How many cases in a hundred are of middling length, with two or three different values. Ties,
/// repeats and overlaps need both.
const MIDDLING_PERCENT: i32 = 15;

impl Format {
    fn estimator(&self) -> SizeEstimator<'_> {
        SizeEstimator { schema: &self.schema, propagation: &self.propagation, roles: &self.roles }
    }

    fn least_items(&self) -> f64 {
        self.estimator().estimate(&vec![0; self.roles.len()]).items
    }

    /// About how many bytes the largest input has.
    pub(super) fn largest_bytes(&self) -> f64 {
        self.estimator().estimate(&vec![UNBOUNDED; self.roles.len()]).bytes
    }

    /// One try.
    fn sample_once(
        &self,
        choices: &mut dyn Choices,
        config: &SamplerConfig,
        retries: u32,
        max_rounds: usize,
    ) -> Result<Case, BuildFailure> {
        let proposer = InputSampler::new(self, config, choices);
        let table =
            build(&self.schema, &self.propagation, proposer, retries, max_rounds.min(MAX_INPUT))?;
        self.finish(&table).map_err(|work| BuildFailure { span: 0..self.source.len(), work })
    }

    /// The most rounds that an input of this configuration may need, with plenty to spare for what
    /// the conditions force.
    fn max_rounds(&self, config: &SamplerConfig) -> usize {
        (4.0 * self.estimator().estimate(&config.headroom).items) as usize
            + 8 * self.example.text.len()
            + 1000
    }

    /// Sizes go up to `length` above their least, as long as that adds no more than `items`.
    fn small_config(
        &self,
        choices: &mut dyn Choices,
        length: Int,
        items: Int,
        style: ValueStyle,
    ) -> SamplerConfig {
        let growths: Vec<_> = self.roles.iter().map(|&role| Growth::any(choices, role)).collect();
        let mut headroom = vec![0; growths.len()];
        self.estimator().grow(&mut headroom, &growths, length, self.least_items() + items as f64);
        let split = choices.pick(&[
            QuotaSplit::Even,
            QuotaSplit::Uneven,
            QuotaSplit::Uneven,
            QuotaSplit::Greedy,
        ]);
        SamplerConfig { headroom, is_full: false, style, shape: None, split, branch: None }
    }

    /// A case for a brute force. The further `stage` is from 0, the larger it and its values may
    /// be.
    pub(super) fn small_case(
        &self,
        choices: &mut dyn Choices,
        stage: u64,
        max_size: usize,
    ) -> Option<Case> {
        let length = match (stage, choices.weighted(&[160, 30, 8, 2])) {
            (0..4, _) => stage as i32 + 2,
            (4..8, _) | (_, 0) => choices.int(2..=7),
            (8..16, _) | (_, 1) => choices.int(8..=16),
            (16..32, _) | (_, 2) => choices.int(17..=100),
            _ => choices.int(101..=MAX_EXTRA_ITEMS as i32),
        };
        let style = match (stage, choices.weighted(&[11, 4, 5])) {
            (0..2, _) => ValueStyle::Small(stage as Int + 2),
            (2..4, _) | (_, 0) => ValueStyle::Small(choices.pick(&[2, 3, 5, 9, length.into()])),
            (_, 1) => ValueStyle::Small(choices.pick(&[20, 100, 1000])),
            _ => ValueStyle::Mixed,
        };
        let is_middling = stage >= LIMITS_BLOCK && choices.chance(MIDDLING_PERCENT);
        let (length, style) = match is_middling {
            true => (choices.int(5..=40), ValueStyle::FewValues(choices.pick(&[2, 3]))),
            false => (length, style),
        };
        let length = Int::from(length);
        let mut items = (4 * length * length).min(MAX_EXTRA_ITEMS);
        (0..12).find_map(|retries| {
            let config = self.small_config(choices, length, items, style);
            let case =
                self.sample_once(choices, &config, retries / 2, self.max_rounds(&config)).ok()?;
            items = items.min(case.size as Int).min(max_size as Int) * 2 / 3;
            Some(case).filter(|case| case.size <= max_size)
        })
    }

    /// Simplest first, and never empty.
    pub(super) fn block(&self, seed: u64, block: u64, max_size: usize) -> Vec<Case> {
        let (mut cases, mut bytes) = (Vec::new(), 0);
        let (enumerating, period) = ENUMERATING;
        let enumerates = enumerating.contains(&block) && block.is_multiple_of(period);
        if self.example.text.len() < BLOCK_BYTES / 1000 {
            cases = match block {
                LIMITS_BLOCK => self.at_limits(&mut Seeded::new(!seed, block)),
                _ if enumerates => self.tiniest(block / period - 1),
                _ => Vec::new(),
            };
            cases.retain(|case| case.size <= max_size);
        }
        for index in 0..if enumerates && !cases.is_empty() { 0 } else { BLOCK_LEN } {
            let choices = &mut Seeded::new(seed, block.wrapping_mul(BLOCK_LEN).wrapping_add(index));
            if bytes < BLOCK_BYTES
                && let Some(case) = self.small_case(choices, block, max_size)
            {
                bytes += case.text.len();
                cases.push(case);
            }
        }
        if block == 0 || cases.is_empty() {
            cases.push(self.example.clone());
        }
        cases.sort();
        cases.dedup();
        cases
    }

    /// A small input, which proves that there is one.
    pub(super) fn find_example(&self) -> Result<Case, FormatError> {
        const TRIES: u64 = 400;
        const WORK: usize = 3_000_000;
        let mut error = FormatError::new(
            &(0..self.source.len()),
            say!("no input was found that satisfies this"),
        );
        if self.least_items() > MAX_INPUT as f64 {
            error.message = say!(
                "even the smallest input is over the limit of {limit} MiB",
                limit = MAX_INPUT >> 20
            );
            return Err(error);
        }
        let mut work = 0;
        for index in 0..TRIES {
            let choices: &mut dyn Choices = &mut Seeded::new(0, index);
            let style = if index % 4 == 3 {
                ValueStyle::Mixed
            } else {
                ValueStyle::Small(index as Int / 4)
            };
            let config = self.small_config(choices, index as Int / 8, index.into(), style);
            match self.sample_once(choices, &config, index as u32 % 32 / 4, MAX_INPUT) {
                Ok(case) => return Ok(case),
                Err(failure) => {
                    work += failure.work;
                    error.span = if index == 0 { failure.span } else { error.span };
                }
            }
            if work > WORK {
                break;
            }
        }
        Err(error)
    }
}
