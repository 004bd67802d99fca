//! Shares the fuzzer's time among problems, sizes and ways to make a case.
//!
//! libFuzzer gives every input about as many runs, and favours the large ones, which cover most. A
//! large case can cost a thousand small ones, so it would soon run little else. Here each kind of
//! case has a share of the time instead, and the cheap ones get the most runs out of theirs.

use std::ops::RangeInclusive;
use std::time::Instant;

use crate::builtin::kit::entry::Entry;

/// The part of a problem's time that goes to whichever of its shares makes the most runs a second.
const PRIZE: f64 = 0.55;

/// 0 for a problem's small sizes, and one more for each doubling.
pub(super) fn band(entry: &Entry, size: usize) -> usize {
    size.div_ceil(entry.info.small_size).next_power_of_two().ilog2() as usize
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tactic {
    /// A new case from the generator.
    Generate,
    /// A change to the input that libFuzzer has picked.
    Vary,
    /// A change to a recent case whose game was quick.
    Walk,
}

/// One tactic, on one band of one problem's sizes.
pub(super) struct Share {
    pub problem: usize,
    pub tactic: Tactic,
    pub sizes: RangeInclusive<usize>,
    /// Its part of the problem's time, without the prize.
    part: f64,
    /// The seconds that it has had, over its part. Shares that are level have had their due.
    level: f64,
    runs: f64,
    seconds: f64,
}

pub(super) struct Schedule {
    shares: Vec<Share>,
    /// Whose turn it is, and since when.
    turn: Option<(usize, Instant)>,
}

impl Schedule {
    pub(super) fn new(entries: &[&Entry]) -> Self {
        let mut shares = Vec::new();
        for (problem, entry) in entries.iter().enumerate() {
            let sizes: Vec<usize> = entry.model.sizes.clone().collect();
            let bands: Vec<_> = sizes.chunk_by(|&a, &b| band(entry, a) == band(entry, b)).collect();
            let mut add = |tactic, sizes: &[usize], part| {
                let sizes = sizes[0]..=sizes[sizes.len() - 1];
                shares.push(Share {
                    problem,
                    tactic,
                    sizes,
                    part,
                    level: 0.0,
                    runs: 0.0,
                    seconds: 0.0,
                });
            };
            let (small, larger) = (bands[0], &bands[1..]);
            add(Tactic::Walk, small, 0.05);
            for (tactic, on_small) in [(Tactic::Generate, 0.15), (Tactic::Vary, 0.09)] {
                add(tactic, small, on_small);
                larger.iter().for_each(|sizes| add(tactic, sizes, 0.08 / larger.len() as f64));
            }
        }
        Self { shares, turn: None }
    }

    /// Ends the turn that is running, and says what it was for.
    pub(super) fn settle(&mut self, now: Instant) -> Option<Tactic> {
        let (index, since) = self.turn.take()?;
        let (seconds, prize) = ((now - since).as_secs_f64(), self.is_fastest(index));
        let share = &mut self.shares[index];
        share.level += seconds / (share.part + if prize { PRIZE } else { 0.0 });
        (share.runs, share.seconds) = (share.runs + 1.0, share.seconds + seconds);
        Some(share.tactic)
    }

    /// Starts a turn for varying a case of this size, unless those have had their due.
    pub(super) fn try_varying(&mut self, problem: usize, size: usize, now: Instant) -> bool {
        let due = self.shares[self.most_owed()].level;
        let is_owed = |share: &Share| {
            (share.problem, share.tactic) == (problem, Tactic::Vary)
                && share.sizes.contains(&size)
                && share.level <= due
        };
        self.turn = self.shares.iter().position(is_owed).map(|index| (index, now));
        self.turn.is_some()
    }

    /// Starts a turn for the share that is furthest behind, of those that need no input.
    pub(super) fn next(&mut self, now: Instant) -> &Share {
        let index = self.most_owed();
        self.turn = Some((index, now));
        &self.shares[index]
    }

    /// Varying cannot take the prize, as it has to wait for libFuzzer to pick a suitable input.
    fn is_fastest(&self, index: usize) -> bool {
        let share = &self.shares[index];
        let is_rival = |it: &&Share| it.problem == share.problem && it.tactic != Tactic::Vary;
        let is_faster = |it: &Share| it.runs * share.seconds > share.runs * it.seconds;
        share.tactic != Tactic::Vary
            && share.runs > 0.0
            && !self.shares.iter().filter(is_rival).any(is_faster)
    }

    fn most_owed(&self) -> usize {
        let shares = self.shares.iter().enumerate().filter(|(_, it)| it.tactic != Tactic::Vary);
        let lowest = shares.min_by(|(_, a), (_, b)| a.level.total_cmp(&b.level));
        lowest.expect("a fuzzer has a problem").0
    }
}
