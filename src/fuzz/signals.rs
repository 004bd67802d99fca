//! Tells libFuzzer what happened in the reference's game. The edges of a simulation are all covered
//! within a few cases, but rare rule events and higher extremes keep coming.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::schedule::band;
use crate::builtin::kit::entry::Entry;
use crate::engine::facts::Facts;

/// Turns one problem's facts into features. libFuzzer keeps an input that has a new one.
#[derive(Default)]
pub(super) struct Signals {
    /// The highest peaks so far in each band of sizes.
    records: HashMap<usize, Facts>,
}

impl Signals {
    /// There is a feature for each event in each band of sizes, for each rough level of a
    /// quantity, and for a band's record exactly, so that a climb goes on by the smallest step.
    pub(super) fn raise(
        &mut self,
        entry: &Entry,
        size: usize,
        facts: &Facts,
        counters: &[AtomicU8],
    ) {
        let problem = hash(entry.model.name.bytes().map(usize::from));
        let raise = |kind, [a, b, c]: [usize; 3]| set(counters, hash([problem, kind, a, b, c]));
        let band = band(entry, size);
        for event in (0..entry.reference.events.len()).filter(|&event| facts.happened(event)) {
            raise(0, [event, band, 0]);
        }
        let records = self.records.entry(band).or_default();
        records.merge(facts);
        for (quantity, &peak) in facts.peaks[..entry.reference.quantities.len()].iter().enumerate()
        {
            raise(1, [quantity, level(peak), 0]);
            if peak == records.peaks[quantity] {
                raise(2, [quantity, band, peak as usize]);
            }
        }
    }
}

/// `value` cut to its three highest bits: four levels to a doubling.
fn level(value: u32) -> usize {
    let dropped = (u32::BITS - value.leading_zeros()).saturating_sub(3);
    (value >> dropped << dropped) as usize
}

fn hash(parts: impl IntoIterator<Item = usize>) -> usize {
    let mix =
        |hash: u64, part| (hash ^ hash >> 29 ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (parts.into_iter().fold(1, mix) >> 32) as usize
}

/// libFuzzer reads every counter after every run, and tells eight ranges of a count apart. Using
/// them all takes an eighth of the counters.
fn set(counters: &[AtomicU8], feature: usize) {
    const COUNTS: [u8; 8] = [1, 2, 3, 4, 8, 16, 32, 128];
    counters[feature / 8 % counters.len()].store(COUNTS[feature % 8], Relaxed);
}
