//! The cases that are worth mutating: for each *feature* that some run has shown, a case or two
//! that show it. The rarer a feature, the more often its cases are picked, as in libFuzzer's
//! entropic schedule.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Dictionary;
use crate::engine::case::{Case, fingerprint};
use crate::engine::choices::Seeded;
use crate::engine::feedback::{Compared, Feedback};
use crate::engine::text::tokens_of;

/// Added to every feature's count, so that a new one does not take a whole round.
const FIRST_COUNT: u64 = 16;
/// A pick counts this part of a hit, since about so many mutants are made for one that is measured.
const PICKS_PER_HIT: u64 = 4;
/// A case of this many bytes is picked half as often as an empty one.
const HALF_WEIGHT_BYTES: u64 = 64;
/// The tokens of an answer that say what kind of answer it is.
const ANSWER_TOKENS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Party {
    Oracle,
    Subject,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    /// It came with the problem, or has failed before.
    Given(u64),
    /// A block, and the class of its count.
    Block(Party, u32, u32),
    /// A comparison, and its outcomes.
    Outcomes(Party, u32, u8),
    /// A comparison, and whether its left side was the less. Nearer sides are better.
    Distance(Party, u32, bool),
    /// A quantity. More of it is better.
    Peak(usize),
    /// The class of a token of the answer, and of the input's length. `Yes` may be common on tiny
    /// inputs and yet never come up on longer ones.
    Answer(u64, u32),
}

/// A case, and the operands that a mutation of it might make equal.
#[derive(Clone)]
pub(super) struct Parent {
    pub case: Arc<Case>,
    pub operands: Arc<[(i64, i64)]>,
}

struct PoolEntry {
    /// Less is better. Only cases with the best score count as showing the feature.
    score: u64,
    hits: u64,
    picks: u64,
    shortest: Parent,
    /// It keeps changing, so that mutants wander among the cases with this feature.
    latest: Parent,
}

#[derive(Default)]
pub(super) struct CasePool {
    entries: BTreeMap<Feature, PoolEntry>,
}

impl CasePool {
    pub(super) fn add_given(&mut self, case: Case) {
        let feature = Feature::Given(case.fingerprint());
        self.hit(feature, 0, &Parent { case: case.into(), operands: [].into() });
    }

    pub(super) fn add(&mut self, case: Case, runs: &[(Party, Feedback)], dictionary: &Dictionary) {
        let length_class = case.text.len().max(1).ilog2();
        let comparisons = runs.iter().flat_map(|(_, feedback)| &feedback.comparisons);
        let operands = comparisons.map(|it| it.operands).filter(|(a, b)| a != b).collect();
        let parent = Parent { case: case.into(), operands };
        for &(party, ref feedback) in runs {
            for &(block, count) in &feedback.counts {
                self.hit(Feature::Block(party, block, count_class(count)), 0, &parent);
            }
            for &Compared { site, outcomes, operands: (left, right) } in &feedback.comparisons {
                self.hit(Feature::Outcomes(party, site, outcomes), 0, &parent);
                if left != right {
                    let aimed = Parent { operands: [(left, right)].into(), ..parent.clone() };
                    let feature = Feature::Distance(party, site, left < right);
                    self.hit(feature, left.abs_diff(right), &aimed);
                }
            }
            for (quantity, &peak) in feedback.peaks.iter().enumerate().filter(|it| *it.1 > 0) {
                self.hit(Feature::Peak(quantity), u64::from(!peak), &parent);
            }
        }
        let answer = runs.iter().find_map(|(_, feedback)| feedback.output.as_deref());
        let tokens = tokens_of(answer.unwrap_or_default()).take(ANSWER_TOKENS);
        for token in tokens {
            self.hit(Feature::Answer(token_class(token, dictionary), length_class), 0, &parent);
        }
    }

    fn hit(&mut self, feature: Feature, score: u64, parent: &Parent) {
        let bytes = |parent: &Parent| parent.case.text.len();
        match self.entries.get_mut(&feature) {
            Some(entry) if score > entry.score => {}
            Some(entry) if score == entry.score => {
                entry.hits += 1;
                if bytes(parent) < bytes(&entry.shortest) {
                    entry.shortest = parent.clone();
                } else if bytes(parent) <= 2 * bytes(&entry.shortest) {
                    entry.latest = parent.clone();
                }
            }
            _ => {
                let (shortest, latest) = (parent.clone(), parent.clone());
                let entry = PoolEntry { score, hits: 0, picks: 0, shortest, latest };
                self.entries.insert(feature, entry);
            }
        }
    }

    /// So many parents, or none if the pool is empty.
    pub(super) fn pick(&mut self, count: usize, rng: &mut Seeded) -> Vec<Parent> {
        let mut entries = Vec::from_iter(self.entries.values_mut());
        let mut total = 0;
        let ends = Vec::from_iter(entries.iter().map(|entry| {
            let commonness = FIRST_COUNT + entry.hits + entry.picks / PICKS_PER_HIT;
            let cost = HALF_WEIGHT_BYTES + entry.shortest.case.text.len() as u64;
            total += 1 + (1 << 40) / (commonness * cost);
            total
        }));
        let pick = |_| {
            let ticket = rng.below(total as i64) as u64;
            let entry = &mut entries[ends.partition_point(|&end| end <= ticket)];
            entry.picks += 1;
            if rng.below(3) == 0 { entry.shortest.clone() } else { entry.latest.clone() }
        };
        (0..if total == 0 { 0 } else { count }).map(pick).collect()
    }
}

/// As in AFL: 1, 2, 3, then by powers of two up to 128.
fn count_class(count: u32) -> u32 {
    if count < 4 { count } else { 2 + count.min(128).ilog2() }
}

/// A word that a source spells out is a class of its own. Numbers go by their sign and magnitude.
fn token_class(token: &str, dictionary: &Dictionary) -> u64 {
    match token.parse::<i64>() {
        Ok(number @ -1..=2) => number as u64,
        Ok(number) => (number.signum() * i64::from(3 + number.unsigned_abs().ilog2() / 4)) as u64,
        Err(_) => fingerprint(if dictionary.has_word(token) { token } else { "" }),
    }
}
