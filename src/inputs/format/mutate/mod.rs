//! Mutants of an input, for a guided search: a few changes, after which the builder moves each value
//! to the nearest that is valid.
//!
//! With `n:1..9; a[n]:1..n`, the input `2 / 2 1` may grow to `3 / 2 1 2`, and a change of one of its
//! [`values`] may then make that `3 / 2 3 2`.

mod values;

use self::values::ValueMutation;
use super::ParsedInput;
use super::build::{Proposer, build};
use super::expr::Int;
use super::interval::Interval;
use super::partial::PartialInput;
use super::schema::{Id, NodeKind};
use super::shrink::replay::{ForcedBranch, TableReplay};
use super::value_table::ValueTable;
use super::write::to_case;
use crate::Choices;
use crate::engine::case::Case;
use crate::engine::inputs::MutationHints;

/// A mutant has at most so many rounds more than its parent, so that it stays quick to run.
const MOST_GROWTH: usize = 1100;

/// One occurrence of a size, and what is added to it.
#[derive(Clone, Copy)]
struct SizeChange {
    size: Id,
    instance: usize,
    by: Int,
}

/// Replays a table, and fills what is new with values from it.
struct MutantProposer<'a> {
    replay: TableReplay<'a>,
    table: &'a ValueTable,
    change: Option<SizeChange>,
    /// Whether new items repeat the old ones in their order.
    is_periodic: bool,
    choices: &'a mut dyn Choices,
}

impl Proposer for MutantProposer<'_> {
    const VARY: bool = false;

    fn propose(
        &mut self,
        partial: &PartialInput<'_>,
        id: Id,
        range: Interval,
        retries: u32,
    ) -> Int {
        let (column, position) = (&self.table[id], partial.table[id].len());
        if !self.replay.has_diverged() {
            let change = self.change.filter(|it| (it.size, it.instance) == (id, position));
            return self.replay.propose(partial, id, range, retries) + change.map_or(0, |it| it.by);
        } else if partial.schema.graph_of(id) == id.checked_sub(2) && self.choices.chance(70) {
            // A new vertex needs an edge.
            return range.high;
        }
        let len = column.len().max(1);
        let from = if self.is_periodic { position % len } else { self.choices.index(len) };
        column.get(from).unwrap_or(range.low)
    }

    fn enter(&mut self, id: Id, part: Int) {
        self.replay.enter(id, part);
    }

    fn leave(&mut self, id: Id, taken: Int) {
        self.replay.leave(id, taken);
    }
}

impl ParsedInput<'_> {
    pub(crate) fn mutated(
        mut self,
        hints: &MutationHints<'_>,
        choices: &mut dyn Choices,
    ) -> Option<Case> {
        for _ in 0..1 + choices.weighted(&[6, 3, 2, 1]) {
            let table = match choices.weighted(&[14, 3, 2, 1]) {
                1 => self.grown(hints, choices),
                2 => self.cut(choices),
                3 => self.with_another_branch(choices),
                _ => None,
            };
            if let Some(table) = table.or_else(|| self.with_other_values(hints, choices)) {
                self.table = table;
            }
        }
        // The builder leaves the rules of a graph to whoever proposes its edges.
        self.format.check(&to_case(&self.format.schema, &self.table).text).ok()
    }

    /// A mutant with the same sizes. It may break the rules of a graph.
    pub(crate) fn with_a_value_changed(&self, choices: &mut dyn Choices) -> Option<Case> {
        let table = self.with_other_values(&MutationHints::NONE, choices)?;
        Some(to_case(&self.format.schema, &table))
    }

    fn with_other_values(
        &self,
        hints: &MutationHints<'_>,
        choices: &mut dyn Choices,
    ) -> Option<ValueTable> {
        let edited = ValueMutation { input: self, hints, choices }.apply()?;
        self.rebuilt(&edited, None, None, choices)
    }

    /// By an item or a few, to twice the size, or to a constant of the sources.
    fn grown(&self, hints: &MutationHints<'_>, choices: &mut dyn Choices) -> Option<ValueTable> {
        let (size, instance) = self.any_instance(&self.sizes(), choices)?;
        let now = self.table[size].get(instance)?;
        let by = match choices.weighted(&[10, 4, 2, 1]) {
            0 => 1,
            1 => choices.int(2..=5).into(),
            2 => now,
            _ => hints.constant(choices)? - now,
        };
        self.rebuilt(&self.table, Some(SizeChange { size, instance, by }), None, choices)
    }

    fn cut(&self, choices: &mut dyn Choices) -> Option<ValueTable> {
        let (size, instance) = self.any_instance(&self.sizes(), choices)?;
        let removable = Some(self.removable(size, instance)).filter(|&it| it > 0)?;
        let len = if choices.chance(75) { 1 } else { choices.count(1..=removable as usize) };
        let cut = choices.pick(&self.cuts(size, instance, len as Int));
        self.rebuilt(&cut.apply(self.format, &self.table), None, None, choices)
    }

    fn with_another_branch(&self, choices: &mut dyn Choices) -> Option<ValueTable> {
        let nodes = &self.format.schema.nodes;
        let is_free = |&id: &Id| {
            nodes[id].is_undetermined && matches!(nodes[id].kind, NodeKind::BranchPoint(_))
        };
        let (branch_point, instance) =
            self.any_instance(&Vec::from_iter((0..nodes.len()).filter(is_free)), choices)?;
        let branch =
            choices.count(0..=self.format.schema.ranges[branch_point].high as usize) as Int;
        self.rebuilt(
            &self.table,
            None,
            Some(ForcedBranch { branch_point, instance, branch }),
            choices,
        )
    }

    /// One of `nodes`, and a position in its column.
    fn any_instance(&self, nodes: &[Id], choices: &mut dyn Choices) -> Option<(Id, usize)> {
        let id = (!nodes.is_empty()).then(|| choices.pick(nodes))?;
        (self.table[id].len() > 0).then(|| (id, choices.index(self.table[id].len())))
    }

    fn rebuilt(
        &self,
        table: &ValueTable,
        change: Option<SizeChange>,
        branch: Option<ForcedBranch>,
        choices: &mut dyn Choices,
    ) -> Option<ValueTable> {
        let (schema, is_periodic) = (&self.format.schema, choices.chance(50));
        let replay = TableReplay::new(schema, table, branch);
        let proposer = MutantProposer { replay, table, change, is_periodic, choices };
        build(schema, &self.format.propagation, proposer, 0, self.items() + MOST_GROWTH).ok()
    }
}
