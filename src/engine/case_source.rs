//! The sources that a search takes its cases from: a list, an iterator, or the endless [`Stream`].

use std::collections::{HashSet, VecDeque};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::case::Case;
use super::inputs::{Enumeration, Inputs, Sampling};
use super::shard::Shard;
use super::workers::Workers;

/// A sequence of cases, handed out in batches. The sequence never depends on the batches' lengths.
pub(crate) trait CaseSource {
    /// The next batch, which may be empty, or `None` at the end.
    fn next_batch(
        &mut self,
        workers: &Workers,
        deadline: Option<Instant>,
    ) -> Result<Option<Vec<Case>>>;

    /// Takes back the end of a batch that there was no time for, if the source will be used again.
    fn put_back(&mut self, _cases: Vec<Case>) {}

    /// Leaves only the cases that it holds already.
    fn stop_generating(&mut self) {}
}

/// Just these cases.
impl CaseSource for Vec<Case> {
    fn next_batch(&mut self, _: &Workers, _: Option<Instant>) -> Result<Option<Vec<Case>>> {
        Ok((!self.is_empty()).then(|| std::mem::take(self)))
    }
}

/// Cases that are made one by one, a few ahead of their use. A `None` is a try that gave no case.
pub(crate) struct LazyCases<I> {
    pub tries: I,
    pub per_worker: usize,
}

impl LazyCases<Enumeration> {
    /// A shard's share of every input.
    pub(crate) fn exhaustive(all: Enumeration, shard: Shard) -> Self {
        let mut positions = 0..;
        let mut is_ours = move || positions.next().is_some_and(|position| shard.owns(position));
        Self { tries: Box::new(all.map(move |case| case.filter(|_| is_ours()))), per_worker: 2048 }
    }
}

impl<I: Iterator<Item = Option<Case>>> CaseSource for LazyCases<I> {
    fn next_batch(&mut self, workers: &Workers, _: Option<Instant>) -> Result<Option<Vec<Case>>> {
        let tries: Vec<_> = self.tries.by_ref().take(self.per_worker * workers.count()).collect();
        Ok((!tries.is_empty()).then(|| tries.into_iter().flatten().collect()))
    }

    fn stop_generating(&mut self) {
        self.per_worker = 0;
    }
}

/// Generated blocks that come before the large fixed cases, so that a slow subject shows a wrong
/// answer on small boards before it spends its time on large ones.
const OPENING_BLOCKS: u64 = 2;
/// Every shard generates these first blocks and takes every Nth case of them, so that a tiny case,
/// which many blocks repeat, goes to one shard only. Each later block goes to one shard whole.
const SHARED_BLOCKS: u64 = 128;
/// A generator counts as exhausted when it repeats itself, in a row, this many times for each
/// different case so far. A case as likely as the others is then missed once in 9 million runs.
const REPEATS_PER_CASE: usize = 16;
const LEAST_REPEATS: usize = 512;
/// Without a deadline, this many cases in a row that are too large end the stream.
const MOST_OVERSIZED: usize = 10_000;
/// Bounds the memory of a long run. By then the cases that tend to repeat have all been seen.
const MAX_REMEMBERED: usize = 200_000;

/// Saved cases, the problem's fixed cases, and then generated ones without end.
pub(crate) struct Stream<'a> {
    inputs: &'a dyn Inputs,
    sampling: Sampling,
    shard: Shard,
    /// Saved and fixed cases, each group with the number of the block that it precedes.
    pending: VecDeque<(u64, Vec<Case>)>,
    /// How many saved cases the stream starts with.
    pub saved: usize,
    /// The same with the small fixed ones.
    pub given: usize,
    next_block: u64,
    blocks_per_worker: usize,
    seen: HashSet<u64>,
    position: u64,
    repeats: usize,
    oversized: usize,
    is_exhausted: bool,
}

impl<'a> Stream<'a> {
    /// `samples` come with the problem, like its fixed cases.
    pub(crate) fn new(
        inputs: &'a dyn Inputs,
        saved: &[Case],
        samples: Vec<Case>,
        sampling: Sampling,
        shard: Shard,
    ) -> Result<Self> {
        let mut fixed = [inputs.fixed_cases()?, samples].concat();
        fixed.sort();
        let small = inputs.scale().small;
        let is_small = |case: &Case| case.size <= small;
        let mut first: Vec<_> =
            saved.iter().filter(|case| is_small(case) || !fixed.contains(case)).cloned().collect();
        first.sort();
        let large = fixed.split_off(fixed.partition_point(is_small));
        // The simplest case of the largest size comes early, so that even a short run has one.
        let sizes = large.iter().map(|case| case.size);
        let largest = sizes.filter(|&size| size <= sampling.max_size).max();
        fixed.extend(large.iter().find(|case| Some(case.size) == largest).cloned());

        let mut stream = Self {
            inputs,
            sampling,
            shard,
            pending: VecDeque::new(),
            saved: 0,
            given: 0,
            next_block: 0,
            blocks_per_worker: 1,
            seen: HashSet::new(),
            position: 0,
            repeats: 0,
            oversized: 0,
            is_exhausted: false,
        };
        let (first, fixed) = (stream.ours(first), stream.ours(fixed));
        (stream.saved, stream.given) = (first.len(), first.len() + fixed.len());
        stream.pending = [(0, first), (0, fixed), (OPENING_BLOCKS, stream.ours(large))].into();
        Ok(stream)
    }

    /// Those of the saved or fixed cases that this run is to try.
    fn ours(&mut self, mut cases: Vec<Case>) -> Vec<Case> {
        cases.retain(|case| self.admits(case) && self.owns_next_case());
        cases
    }

    /// Whether a case from elsewhere is new, and not too large.
    pub(super) fn admits(&mut self, case: &Case) -> bool {
        case.size <= self.sampling.max_size && self.is_new(case)
    }

    fn is_new(&mut self, case: &Case) -> bool {
        // A text that had a doubt is new when it comes again without one.
        let key = case.fingerprint() ^ u64::from(case.doubt.is_some());
        match self.seen.len() < MAX_REMEMBERED {
            true => self.seen.insert(key),
            false => !self.seen.contains(&key),
        }
    }

    fn owns_next_case(&mut self) -> bool {
        self.position += 1;
        self.shard.owns(self.position - 1)
    }

    fn generate(&mut self, workers: &Workers, deadline: Option<Instant>) -> Result<Vec<Case>> {
        let end = self.pending.front().map_or(u64::MAX, |&(block, _)| block);
        let numbers: Vec<u64> = (self.next_block..end)
            .filter(|&block| block < SHARED_BLOCKS || self.shard.owns(block))
            .take(self.blocks_per_worker * workers.count())
            .collect();
        let started = Instant::now();
        let blocks = workers
            .map(&numbers, deadline, |&block| self.inputs.generate(&self.sampling, block))?;
        self.adjust_batches(started.elapsed(), &blocks);

        let mut batch = Vec::new();
        for (number, mut block) in numbers.into_iter().zip(blocks) {
            self.next_block = number + 1;
            self.repeats += usize::from(block.is_empty());
            block.retain(|case| self.is_useful(case));
            batch.extend(
                block.into_iter().filter(|_| number >= SHARED_BLOCKS || self.owns_next_case()),
            );
            self.is_exhausted = self.repeats >= LEAST_REPEATS + REPEATS_PER_CASE * self.seen.len()
                || (deadline.is_none() && self.oversized >= MOST_OVERSIZED);
            if self.is_exhausted {
                break;
            }
        }
        Ok(batch)
    }

    fn is_useful(&mut self, case: &Case) -> bool {
        // In process, running a repeat is cheaper than recognizing it.
        let is_new = !self.sampling.runs_are_expensive || self.is_new(case);
        let fits = case.size <= self.sampling.max_size;
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
        self.oversized = if fits && is_new { 0 } else { self.oversized + usize::from(!fits) };
        is_new && fits
    }

    /// Long batches keep the workers busy; short ones bound the memory and the wasted work.
    fn adjust_batches(&mut self, took: Duration, blocks: &[Vec<Case>]) {
        let bytes: usize = blocks.iter().flatten().map(|case| case.text.len()).sum();
        let is_light = took < Duration::from_millis(50) && bytes < 1 << 20;
        let blocks = if is_light { self.blocks_per_worker * 2 } else { self.blocks_per_worker / 2 };
        self.blocks_per_worker = blocks.clamp(1, 64);
    }
}

impl CaseSource for Stream<'_> {
    fn next_batch(
        &mut self,
        workers: &Workers,
        deadline: Option<Instant>,
    ) -> Result<Option<Vec<Case>>> {
        let is_due = |(block, _): &mut (u64, _)| *block <= self.next_block || self.is_exhausted;
        if let Some((block, mut cases)) = self.pending.pop_front_if(is_due) {
            if block > 0 && self.sampling.runs_are_expensive {
                // In a slow language one long case can take all the time that is left.
                cases.sort_by_cached_key(|case| self.inputs.work(case));
            }
            return Ok(Some(cases));
        }
        (!self.is_exhausted).then(|| self.generate(workers, deadline)).transpose()
    }

    fn put_back(&mut self, cases: Vec<Case>) {
        self.pending.push_front((0, cases));
    }

    fn stop_generating(&mut self) {
        self.is_exhausted = true;
    }
}
