//! All the single edits of an input, as lazy lists. A built-in problem's shrinker takes these in
//! place of the passes, since it orders cases by their board, and mixes the edits with its own
//! search.

use super::edits::{changed, chunks, filled, ranked};
use super::parsed::ParsedInput;
use crate::engine::case::Case;
use crate::engine::shrink::halvings;
use crate::inputs::format::expr::Int;
use crate::inputs::format::write::to_case;

impl ParsedInput<'_> {
    pub(crate) fn to_case(&self) -> Case {
        to_case(&self.format.schema, &self.table)
    }

    /// All that the format declares under `name`. A word or a character is its place in its list.
    pub(crate) fn values(&self, name: &str) -> impl Iterator<Item = Int> {
        let nodes = self.format.schema.nodes.iter().zip(&self.table);
        let named = nodes.filter(move |(node, _)| node.name == name && node.domain().is_some());
        named.flat_map(|(_, column)| column.since(0))
    }

    /// Inputs with fewer items, the biggest cuts first.
    pub(crate) fn shorter(&self) -> impl Iterator<Item = Case> {
        let mut cuts = Vec::new();
        for size in self.sizes() {
            for instance in self.longest(size, usize::MAX / 2) {
                cuts.extend(
                    halvings(self.removable(size, instance))
                        .flat_map(|len| self.cuts(size, instance, len)),
                );
            }
        }
        cuts.sort_by_key(|cut| -cut.len);
        cuts.into_iter().filter_map(|cut| self.repair(&cut.apply(self.format, &self.table), None))
    }

    /// Inputs with many values lower at once, in ways that keep their order or their differences.
    /// Values that matter only by how they compare cannot be lowered one by one.
    pub(crate) fn lower_alike(&self) -> impl Iterator<Item = Case> {
        let nodes = self.plain_values();
        let mut groups = Vec::from_iter(nodes.iter().map(|&id| vec![id]));
        groups.retain(|group| self.reducible(group).len() > 1);
        groups.extend((nodes.len() > 1).then_some(nodes));
        let tables = groups.into_iter().flat_map(move |group| {
            let origin = group.iter().map(|&id| self.simplest(id)).min().unwrap_or(0);
            let values = group.iter().flat_map(|&id| self.table[id].since(0));
            let decrements = halvings(values.max().unwrap_or(0) - origin).map(|by| (1, by));
            let in_order = ranked(&self.table, &group, origin);
            let scaled =
                [(10, 0), (2, 0)].into_iter().chain(decrements).map(move |(divisor, by)| {
                    changed(&self.table, &group, |id, _, it| {
                        (it / divisor - by).max(self.simplest(id))
                    })
                });
            std::iter::once(in_order).chain(scaled)
        });
        tables.filter_map(|table| self.repair(&table, None))
    }

    /// Inputs with a chunk of values at their simplest, and then with one value lower.
    pub(crate) fn lower(&self) -> impl Iterator<Item = Case> {
        let edits = self.plain_values().into_iter().flat_map(|id| {
            let (reducible, simplest) = (self.reducible(&[id]), self.simplest(id));
            let chunks = halvings(reducible.len()).flat_map(|len| chunks(&reducible, len, true));
            let mut edits: Vec<_> = chunks.map(|chunk| (id, chunk, simplest)).collect();
            for &(_, at) in &reducible {
                let value = self.value((id, at));
                let steps = halvings((value - simplest).abs() / 2);
                edits.extend(
                    steps.map(|step| (id, at..=at, value - step * (value - simplest).signum())),
                );
            }
            edits
        });
        edits
            .filter_map(|(id, chunk, new)| self.repair(&filled(&self.table, id, &chunk, new), None))
    }
}
