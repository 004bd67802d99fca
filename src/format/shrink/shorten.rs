//! Fewer things: tests, elements, rows, columns, characters, vertices and edges.

use std::cmp::Reverse;

use anyhow::Result;

use super::cut::{Cut, CutVariant, followers};
use super::{Shrinking, starts};
use crate::format::expr::Int;
use crate::format::schema::Id;

/// Of a size with many instances, this many are cut one by one.
const INSTANCES: usize = 24;

/// Outer sizes come first, so that a test is alone before its arrays are cut.
pub(super) fn cut_things(shrinking: &mut Shrinking<'_>) -> Result<()> {
    loop {
        let before = shrinking.items();
        for size in shrinking.sizes() {
            if shrinking.table[size].len() > 2 {
                shrinking.cap_all(size)?;
            }
            for instance in shrinking.longest(size, INSTANCES) {
                shrinking.cut_down(size, instance)?;
            }
        }
        // One size often holds another up, as edges do vertices.
        if shrinking.items() > before * 9 / 10
            || shrinking.items() == before
            || shrinking.sizes().len() < 2
        {
            return Ok(());
        }
    }
}

impl Shrinking<'_> {
    pub(super) fn sizes(&self) -> Vec<Id> {
        let is_size =
            |&id: &Id| self.format.duties[id].is_size() && self.format.schema.nodes[id].is_free;
        (0..self.table.len()).filter(is_size).collect()
    }

    /// The instances of a size that have the most to lose.
    pub(super) fn longest(&self, size: Id, count: usize) -> Vec<usize> {
        let mut instances: Vec<usize> =
            (0..self.table[size].len()).filter(|&at| self.spare(size, at) > 0).collect();
        instances.sort_by_key(|&instance| Reverse(self.spare(size, instance)));
        instances.truncate(if self.is_small() { count } else { count.div_ceil(8) });
        instances
    }

    fn spare(&self, size: Id, instance: usize) -> Int {
        self.table[size]
            .get(instance)
            .map_or(0, |len| len - self.format.schema.ranges[size].low.max(0))
    }

    /// The ways to cut `len` things from one instance of a size.
    pub(super) fn cuts(&self, size: Id, instance: usize, len: Int) -> Vec<Cut> {
        let nodes = self.format.schema.nodes.iter().zip(followers(self.format, size));
        let (repeats, indices): (Vec<_>, Vec<_>) =
            nodes.filter(|&(_, follows)| follows).partition(|(node, _)| node.repeat().is_some());
        let variants = [
            (CutVariant::Merge, true),
            (CutVariant::Plain, !indices.is_empty()),
            (CutVariant::Skewed, repeats.len() > 1),
        ];
        let variants =
            variants.into_iter().filter_map(|(variant, applies)| applies.then_some(variant));
        let starts = starts(self.table[size].get(instance).unwrap_or(len), len, self.is_small());
        let cut = |variant| {
            starts.iter().map(move |&start| Cut {
                size,
                instance: Some(instance),
                start,
                len,
                variant,
            })
        };
        variants.flat_map(cut).collect()
    }

    /// Cuts as much as it can, then half of that, and so on. Where only the number of things
    /// matters, this is a bisection.
    fn cut_down(&mut self, size: Id, instance: usize) -> Result<()> {
        let format = self.format;
        let (mut len, mut successes) = (self.spare(size, instance), 0);
        while len > 0 {
            let cuts = self.cuts(size, instance, len);
            let has_cut = self.first_of(cuts, |table, cut| cut.apply(format, table))?.is_some();
            successes = if has_cut { successes + 1 } else { 0 };
            len = match successes {
                0 if len == 3 => 2,
                0 => len / 2,
                1 if !self.is_small() => (len + 1) / 2,
                1 | 2 => len,
                _ => 2 * len,
            };
            len = len.min(self.spare(size, instance));
        }
        Ok(())
    }

    /// Cuts the tails of all instances of a size at once.
    fn cap_all(&mut self, size: Id) -> Result<()> {
        let (format, least) = (self.format, self.format.schema.ranges[size].low.max(0));
        let longest = self.table[size].since(0).max().unwrap_or(least);
        self.bisect(longest - least, |table, kept| {
            Cut { size, instance: None, start: least + kept, len: 0, variant: CutVariant::Merge }
                .apply(format, table)
        })
    }
}
