//! The order in which a stress run meets its cases.

use std::collections::{HashSet, VecDeque};
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::case::Case;
use super::judge::{Draw, Judge};
use super::workers::Workers;

/// A series of cases, handed out in batches. The series never depends on the batches' lengths.
pub(crate) trait Feed {
    /// The next batch, which may be empty, or `None` at the end.
    fn next_batch(
        &mut self,
        workers: &Workers,
        deadline: Option<Instant>,
    ) -> Result<Option<Vec<Case>>>;
}

/// One of several equal parts of a run, written `I/N` with `I` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };

    /// Whether the item at `position` is dealt to this shard.
    pub(crate) fn owns(self, position: u64) -> bool {
        position % self.count == self.index
    }

    /// How many of `total` items are dealt to this shard.
    pub(crate) fn share_of(self, total: u64) -> u64 {
        total / self.count + u64::from(self.index < total % self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(i, n)| (i.parse::<u64>(), n.parse())) {
            Some((Ok(i), Ok(count))) if (1..=count).contains(&i) => {
                Ok(Self { index: i - 1, count })
            }
            _ => Err("write it as I/N with I from 1 to N, for example 2/4"),
        }
    }
}

/// Generated blocks that come before the large fixed cases, so that a slow subject shows a wrong
/// answer on small boards before it spends its time on large ones.
const OPENING_BLOCKS: u64 = 2;
/// Every shard builds these first blocks and takes its turn of their cases, so that the tiny cases,
/// which many blocks repeat, go to one shard each. Later blocks are dealt out whole.
const SHARED_BLOCKS: u64 = 128;
/// After this many blocks in a row with nothing new, the generator has no more to give.
const BARREN_BLOCKS: u32 = 32;
/// Bounds the memory of a long run. By then the cases that tend to repeat have all been seen.
const MAX_REMEMBERED: usize = 200_000;

/// Saved cases, the problem's fixed cases, and then generated ones without end.
pub(crate) struct Stream<'a> {
    judge: &'a dyn Judge,
    draw: Draw,
    shard: Shard,
    /// Stored cases, each group with the number of the block that it precedes.
    stored: VecDeque<(u64, Vec<Case>)>,
    next_block: u64,
    blocks_per_worker: usize,
    seen: HashSet<u64>,
    position: u64,
    barren: u32,
}

impl<'a> Stream<'a> {
    pub(crate) fn new(
        judge: &'a dyn Judge,
        saved: &[Case],
        draw: Draw,
        shard: Shard,
    ) -> Result<Self> {
        let mut fixed = judge.fixed_cases()?;
        fixed.sort();
        let is_small = |case: &Case| case.size <= judge.small_size();
        let mut first: Vec<_> =
            saved.iter().filter(|case| is_small(case) || !fixed.contains(case)).cloned().collect();
        first.sort();
        let large = fixed.split_off(fixed.partition_point(is_small));
        // The simplest case of the largest size comes early, so that even a short run has one.
        let largest =
            large.iter().map(|case| case.size).filter(|&size| size <= draw.max_size).max();
        fixed.extend(large.iter().find(|case| Some(case.size) == largest).cloned());
        Ok(Self {
            judge,
            draw,
            shard,
            stored: [(0, first), (0, fixed), (OPENING_BLOCKS, large)].into(),
            next_block: 0,
            blocks_per_worker: 1,
            seen: HashSet::new(),
            position: 0,
            barren: 0,
        })
    }

    fn is_new(&mut self, case: &Case) -> bool {
        match self.seen.len() < MAX_REMEMBERED {
            true => self.seen.insert(case.fingerprint()),
            false => !self.seen.contains(&case.fingerprint()),
        }
    }

    fn take_turn(&mut self) -> bool {
        self.position += 1;
        self.shard.owns(self.position - 1)
    }

    fn generate(&mut self, workers: &Workers, deadline: Option<Instant>) -> Result<Vec<Case>> {
        let end = self.stored.front().map_or(u64::MAX, |&(block, _)| block);
        let numbers: Vec<u64> = (self.next_block..end)
            .filter(|&block| block < SHARED_BLOCKS || self.shard.owns(block))
            .take(self.blocks_per_worker * workers.count())
            .collect();
        let started = Instant::now();
        let blocks =
            workers.map(&numbers, deadline, |&block| self.judge.generate(&self.draw, block))?;
        self.adjust_batches(started.elapsed(), &blocks);

        let mut batch = Vec::new();
        for (number, mut block) in numbers.into_iter().zip(blocks) {
            self.next_block = number + 1;
            // In process, running a repeat is cheaper than recognizing it.
            if self.draw.screened {
                block.retain(|case| self.is_new(case));
            }
            self.barren = if block.is_empty() { self.barren + 1 } else { 0 };
            if self.barren >= BARREN_BLOCKS {
                break;
            }
            batch.extend(block.into_iter().filter(|_| number >= SHARED_BLOCKS || self.take_turn()));
        }
        Ok(batch)
    }

    /// Long batches keep the workers busy; short ones bound the memory and the wasted work.
    fn adjust_batches(&mut self, took: Duration, blocks: &[Vec<Case>]) {
        let bytes: usize = blocks.iter().flatten().map(|case| case.text.len()).sum();
        let is_light = took < Duration::from_millis(20) && bytes < 1 << 20;
        let blocks = if is_light { self.blocks_per_worker * 2 } else { self.blocks_per_worker / 2 };
        self.blocks_per_worker = blocks.clamp(1, 32);
    }
}

impl Feed for Stream<'_> {
    fn next_batch(
        &mut self,
        workers: &Workers,
        deadline: Option<Instant>,
    ) -> Result<Option<Vec<Case>>> {
        let next_block = self.next_block;
        if let Some((_, mut cases)) = self.stored.pop_front_if(|(block, _)| *block <= next_block) {
            cases.retain(|case| {
                case.size <= self.draw.max_size && self.is_new(case) && self.take_turn()
            });
            return Ok(Some(cases));
        }
        (self.barren < BARREN_BLOCKS).then(|| self.generate(workers, deadline)).transpose()
    }
}
