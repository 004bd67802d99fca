//! Fewer items: tests, elements, rows, columns, characters, vertices and edges.

use anyhow::Result;

use super::FormatShrinker;
use super::cut::{Cut, CutVariant};
use super::parsed::FEW_CHUNKS;
use crate::engine::shrink::halvings;
use crate::inputs::format::expr::Int;
use crate::inputs::format::schema::Id;

/// A *size* is a count such as `n`. In a repeat it has an *instance* in each round, and this many of
/// those are cut one by one.
const INSTANCES: usize = 24;

/// Outer sizes come first, so that a test is alone before its arrays are cut.
pub(super) fn remove_items(shrinker: &mut FormatShrinker<'_>) -> Result<()> {
    loop {
        let before = shrinker.best.items();
        for size in shrinker.best.sizes() {
            if shrinker.best.table[size].len() > 2 {
                shrinker.cap_all(size)?;
            }
            for instance in shrinker.best.longest(size, INSTANCES) {
                shrinker.cut_down(size, instance)?;
            }
        }
        // One size often bounds another, as the edges do the vertices.
        if shrinker.best.items() > before * 9 / 10
            || shrinker.best.items() == before
            || shrinker.best.sizes().len() < 2
        {
            return Ok(());
        }
    }
}

/// Short chunks of a large input have been cut only at its ends. A failure that needs a few items far
/// apart loses those between them here. One that needs the size has none to spare, and costs few runs.
pub(super) fn remove_inner_items(shrinker: &mut FormatShrinker<'_>) -> Result<()> {
    for size in shrinker.best.sizes() {
        for instance in shrinker.best.longest(size, 1) {
            for len in halvings(shrinker.count(size, instance) / FEW_CHUNKS) {
                let count = shrinker.count(size, instance);
                let probes = [count / 2, count / 3, count * 2 / 3];
                if shrinker.best.is_small() || shrinker.cut(size, instance, 1, &probes)?.is_none() {
                    break;
                }
                shrinker.sweep(size, instance, len)?;
            }
        }
    }
    Ok(())
}

impl FormatShrinker<'_> {
    fn count(&self, size: Id, instance: usize) -> Int {
        self.best.table[size].get(instance).unwrap_or(0)
    }

    /// Cuts `len` items at the first of `starts` that keeps the failure, and returns that one.
    fn cut(&mut self, size: Id, instance: usize, len: Int, starts: &[Int]) -> Result<Option<Int>> {
        let format = self.best.format;
        let starts = if len <= self.best.removable(size, instance) { starts } else { &[] };
        let cuts = self.best.cuts_at(size, instance, len, starts);
        Ok(self.first_of(cuts, |table, cut| cut.apply(format, table))?.map(|cut| cut.start))
    }

    /// Tries each chunk of `len` once, from the last to the first.
    fn sweep(&mut self, size: Id, instance: usize, len: Int) -> Result<()> {
        let mut end = Some(Int::MAX);
        while let Some(last) = end.map(|end| end.min(self.count(size, instance))) {
            let starts = Vec::from_iter((1..=last / len).map(|chunks| last - chunks * len));
            end = self.cut(size, instance, len, &starts)?;
        }
        Ok(())
    }

    /// Cuts as much as it can, then half of that, and so on. Where only the number of items
    /// matters, this is a bisection.
    fn cut_down(&mut self, size: Id, instance: usize) -> Result<()> {
        let format = self.best.format;
        let (mut len, mut successes) = (self.best.removable(size, instance), 0);
        while len > 0 {
            let cuts = self.best.cuts(size, instance, len);
            let has_cut = self.first_of(cuts, |table, cut| cut.apply(format, table))?.is_some();
            successes = if has_cut { successes + 1 } else { 0 };
            len = match successes {
                0 if len == 3 => 2,
                0 => len / 2,
                1 if !self.best.is_small() => (len + 1) / 2,
                1 | 2 => len,
                _ => 2 * len,
            };
            len = len.min(self.best.removable(size, instance));
        }
        Ok(())
    }

    /// Cuts the tails of all instances of a size at once.
    fn cap_all(&mut self, size: Id) -> Result<()> {
        let (format, least) = (self.best.format, self.best.format.schema.ranges[size].low.max(0));
        let longest = self.best.table[size].since(0).max().unwrap_or(least);
        self.bisect(longest - least, |table, kept| {
            Cut { size, instance: None, start: least + kept, len: 0, variant: CutVariant::Merge }
                .apply(format, table)
        })
    }
}
