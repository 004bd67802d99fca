//! A valid input in memory, and the places where it could be simpler.

use std::cmp::Reverse;

use super::cut::{Cut, CutVariant, dependents};
use super::replay::{ForcedBranch, TableReplay};
use crate::engine::case::Case;
use crate::inputs::format::build::build;
use crate::inputs::format::expr::Int;
use crate::inputs::format::schema::Id;
use crate::inputs::format::value_table::ValueTable;
use crate::inputs::format::write::to_case;
use crate::inputs::format::{Format, MAX_INPUT};

/// With no more items than this, an input is worth a run for each.
const FEW_ITEMS: usize = 150;

/// So many chunks are worth a run each, in an input of any size.
pub(super) const FEW_CHUNKS: Int = 12;

/// With no more edges than this, each is contracted in both directions.
const FEW_EDGES: usize = 16;

/// A value: its node, and its position in that node's column.
pub(in crate::inputs::format) type ValueAddress = (Id, usize);

pub(crate) struct ParsedInput<'a> {
    pub(in crate::inputs::format) format: &'a Format,
    pub(in crate::inputs::format) table: ValueTable,
}

impl ParsedInput<'_> {
    /// Its values and counts, a character of a string being one value.
    pub(in crate::inputs::format) fn items(&self) -> usize {
        self.table.iter().map(|column| column.len()).sum()
    }

    pub(in crate::inputs::format) fn is_small(&self) -> bool {
        self.items() <= FEW_ITEMS
    }

    /// The valid input that is nearest to an edit of this one.
    pub(in crate::inputs::format) fn repair(
        &self,
        edited: &ValueTable,
        forced_branch: Option<ForcedBranch>,
    ) -> Option<Case> {
        let Format { schema, propagation, .. } = self.format;
        let max_rounds = (8 * self.items() + 400).min(MAX_INPUT);
        let table = build(
            schema,
            propagation,
            TableReplay::new(schema, edited, forced_branch),
            0,
            max_rounds,
        )
        .ok()?;
        Some(to_case(schema, &table))
    }

    /// The nodes whose values can change without changing the input's structure.
    pub(in crate::inputs::format) fn plain_values(&self) -> Vec<Id> {
        let nodes = self.format.schema.nodes.iter().enumerate();
        let is_plain = |id: Id| !self.format.roles[id].is_size() && self.table[id].len() > 0;
        nodes
            .filter(|&(id, node)| node.is_undetermined && node.domain().is_some() && is_plain(id))
            .map(|(id, _)| id)
            .collect()
    }

    pub(in crate::inputs::format) fn simplest(&self, id: Id) -> Int {
        self.format.schema.ranges[id].simplest()
    }

    pub(in crate::inputs::format) fn value(&self, (id, position): ValueAddress) -> Int {
        self.table[id].get(position).unwrap_or(self.simplest(id))
    }

    /// The values that are not the simplest of their range, in order.
    pub(in crate::inputs::format) fn reducible(&self, nodes: &[Id]) -> Vec<ValueAddress> {
        let addresses = nodes
            .iter()
            .flat_map(|&id| (0..self.table[id].len()).map(move |position| (id, position)));
        addresses.filter(|&address| self.value(address) != self.simplest(address.0)).collect()
    }

    pub(in crate::inputs::format) fn sizes(&self) -> Vec<Id> {
        let is_size = |&id: &Id| {
            self.format.roles[id].is_size() && self.format.schema.nodes[id].is_undetermined
        };
        (0..self.table.len()).filter(is_size).collect()
    }

    /// Where a size is repeated, as in each of several tests, its occurrences with the most items.
    pub(in crate::inputs::format) fn longest(&self, size: Id, count: usize) -> Vec<usize> {
        let mut instances: Vec<usize> =
            (0..self.table[size].len()).filter(|&at| self.removable(size, at) > 0).collect();
        instances.sort_by_key(|&instance| Reverse(self.removable(size, instance)));
        instances.truncate(if self.is_small() { count } else { count.div_ceil(8) });
        instances
    }

    pub(in crate::inputs::format) fn removable(&self, size: Id, instance: usize) -> Int {
        self.table[size]
            .get(instance)
            .map_or(0, |len| len - self.format.schema.ranges[size].low.max(0))
    }

    /// The ways to cut `len` items from one instance of a size.
    pub(in crate::inputs::format) fn cuts(&self, size: Id, instance: usize, len: Int) -> Vec<Cut> {
        let starts = starts(self.table[size].get(instance).unwrap_or(len), len, self.is_small());
        self.cuts_at(size, instance, len, &starts)
    }

    pub(super) fn cuts_at(&self, size: Id, instance: usize, len: Int, starts: &[Int]) -> Vec<Cut> {
        let nodes = self.format.schema.nodes.iter().zip(dependents(self.format, size));
        let (repeats, indices): (Vec<_>, Vec<_>) =
            nodes.filter(|&(_, follows)| follows).partition(|(node, _)| node.repeat().is_some());
        let variants = [
            (CutVariant::Merge, true),
            (CutVariant::Plain, !indices.is_empty()),
            (CutVariant::Skewed, repeats.len() > 1),
        ];
        let variants =
            variants.into_iter().filter_map(|(variant, applies)| applies.then_some(variant));
        let ends = (0..self.table.len()).filter(|&id| self.format.schema.graph_of(id).is_some());
        let edges = ends
            .map(|end| self.table[end].len())
            .max()
            .filter(|&edges| len == 1 && edges <= FEW_EDGES);
        let variants = variants.chain((1..edges.unwrap_or(0)).map(CutVariant::MergeFrom));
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
}

/// Where to try a change of `chunk` out of `len` items: everywhere if that takes few runs or the
/// input is small, and otherwise at the ends.
pub(in crate::inputs::format) fn starts(len: Int, chunk: Int, is_small: bool) -> Vec<Int> {
    let last = len - chunk;
    let is_thorough = len <= chunk * FEW_CHUNKS || is_small && len <= chunk * FEW_ITEMS as Int;
    let inner = (1..).map(|number| number * chunk).take_while(|&start| is_thorough && start < last);
    let mut starts: Vec<Int> = [last, 0].into_iter().chain(inner).collect();
    starts.dedup();
    starts
}
