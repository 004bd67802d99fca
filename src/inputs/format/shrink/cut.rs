//! Takes some of the items that a size counts out of an input, wherever they appear.
//!
//! Cutting the third of `n` items drops the third element of every array of `n`, the third row and
//! column of a square, and vertex 3 of a graph, and renumbers the indices above 3.

use std::ops::Range;

use crate::inputs::format::Format;
use crate::inputs::format::expr::{Expr, Int};
use crate::inputs::format::generate::NodeRole;
use crate::inputs::format::graph::{Components, GraphRules};
use crate::inputs::format::partial::PartialInput;
use crate::inputs::format::schema::{Clause, Id, Node, NodeKind, Repetition, Schema};
use crate::inputs::format::value_table::{Cursor, ValueTable};

#[derive(Clone, Copy)]
pub(in crate::inputs::format) struct Cut {
    /// A size, or a repeat whose count is not in the input.
    pub size: Id,
    /// Which of its integers; with none, each is cut down to `start` items.
    pub instance: Option<usize>,
    /// The first item that goes, from 0.
    pub start: Int,
    pub len: Int,
    pub variant: CutVariant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::inputs::format) enum CutVariant {
    /// An index follows its item, and a vertex that goes is merged into a neighbour.
    Merge,
    /// The same, with the neighbour that the edges name first from this one on.
    MergeFrom(usize),
    /// Numbers up to the size stay as they are, and a vertex that goes takes its edges along.
    Plain,
    /// Every second repeat is cut from the other end, as when a square keeps its top right corner.
    Skewed,
}

impl Cut {
    /// The result may break the format, for the builder to repair.
    pub(in crate::inputs::format) fn apply(
        self,
        format: &Format,
        table: &ValueTable,
    ) -> ValueTable {
        let (schema, dependents) = (&format.schema, dependents(format, self.size));
        let (old, new) = (Cursor::new(schema, table), PartialInput::new(schema));
        let mut writer =
            CutWriter { cut: self, schema, dependents, old, new, gone: 0..0, before: 0 };
        writer.clauses(&schema.body);
        writer.new.table
    }
}

/// For each node, whether it counts to `size` or is an index up to it. Another size that depends
/// on it, such as `m:n-1..2e5`, is left to the builder.
pub(in crate::inputs::format) fn dependents(format: &Format, size: Id) -> Vec<bool> {
    let nodes = format.schema.nodes.iter().zip(&format.roles);
    let follows = |(node, role): (&Node, &NodeRole)| {
        let can_follow = if node.repeat().is_some() {
            !node.is_undetermined
        } else {
            node.domain().is_some() && !role.is_size()
        };
        can_follow && node.high.names(&format.schema).contains(&size)
    };
    nodes.map(follows).collect()
}

struct CutWriter<'a> {
    cut: Cut,
    schema: &'a Schema,
    dependents: Vec<bool>,
    old: Cursor<'a>,
    new: PartialInput<'a>,
    /// The items that go from the size's latest instance, and how many there were.
    gone: Range<Int>,
    before: Int,
}

impl CutWriter<'_> {
    fn clauses(&mut self, clauses: &[Clause]) {
        for clause in clauses {
            let &Clause::Node(id) = clause else { continue };
            let had = self.old.next(id);
            if id == self.cut.size {
                self.before = had;
                self.gone = match self.cut.instance {
                    None => self.cut.start..had.max(self.cut.start),
                    Some(instance) if instance + 1 == self.old.passed[id] => {
                        self.cut.start..self.cut.start + self.cut.len
                    }
                    Some(_) => 0..0,
                };
            }
            let value = match &self.schema.nodes[id].kind {
                NodeKind::Value(_) if id == self.cut.size => had - self.lost(),
                NodeKind::Value(_) => self.renumber(id, had),
                NodeKind::Repeat(repeat) => self.repeat(id, repeat, had),
                NodeKind::BranchPoint(branches) => {
                    self.clauses(&branches[had as usize]);
                    had
                }
            };
            let _ = self.new.record(id, value);
        }
    }

    fn lost(&self) -> Int {
        self.gone.end - self.gone.start
    }

    fn is_index(&self, id: Id) -> bool {
        self.dependents[id] && self.lost() > 0 && self.cut.variant != CutVariant::Plain
    }

    /// An index of an item that goes moves inward: `l` to the next, and `r:l..n` to the one before.
    fn renumber(&self, id: Id, index: Int) -> Int {
        let (node, range) = (&self.schema.nodes[id], self.schema.ranges[id]);
        if !self.is_index(id) || node.is_distinct() || range.low < 0 {
            return index;
        }
        let first = range.low.min(1);
        match index - first {
            item if item >= self.gone.end => index - self.lost(),
            item if item < self.gone.start => index,
            _ => self.gone.start + first - Int::from(!matches!(node.low, Expr::Const(_))),
        }
    }

    /// Returns how many rounds are left.
    fn repeat(&mut self, id: Id, repeat: &Repetition, had: Int) -> Int {
        let node = &self.schema.nodes[id];
        if let Some(rules) = &repeat.graph
            && self.lost() > 0
            && rules.vertices.names(self.schema).contains(&self.cut.size)
        {
            return self.edges(id, repeat, rules, had);
        }
        let lost = match self.dependents[id] && self.lost() > 0 {
            _ if id == self.cut.size => self.lost(),
            true => had - self.new.value(&node.low).unwrap_or(had).clamp(0, had),
            false => 0,
        };
        let mut start = (self.gone.start.saturating_mul(lost) / self.lost().max(1))
            .clamp(0, (had - lost).max(0));
        let earlier = (0..id)
            .filter(|&other| self.dependents[other] && self.schema.nodes[other].repeat().is_some());
        if self.cut.variant == CutVariant::Skewed && earlier.count() % 2 == 1 {
            start = had - lost - start;
        }
        let lengths: Vec<usize> =
            self.new.table[id..node.end].iter().map(|column| column.len()).collect();
        for round in 0..had {
            if (start..start + lost).contains(&round) {
                self.old.skip(&repeat.body)
            } else {
                self.clauses(&repeat.body)
            }
        }
        for (inner, length) in (id..node.end).zip(lengths) {
            let sequence = self.schema.nodes[inner].sequence;
            if self.is_index(inner)
                && sequence.is_some_and(|sequence| sequence.distinct && sequence.repeat == id)
            {
                self.renumber_distinct(inner, length);
            }
        }
        had - lost
    }

    /// Keeps the order of distinct indices, such as a permutation, as their range shrinks.
    fn renumber_distinct(&mut self, id: Id, start: usize) {
        let (node, column) = (&self.schema.nodes[id], &mut self.new.table[id]);
        let (Some(_), Expr::Const(first)) = (node.domain(), &node.low) else { return };
        let values: Vec<Int> = column.since(start).collect();
        let mut sorted = values.clone();
        sorted.sort_unstable();
        column.truncate(start);
        for value in values {
            let rank = sorted.partition_point(|&other| other < value) as Int;
            let shifted =
                value - (value - first - self.gone.start).clamp(0, self.gone.end - self.gone.start);
            let highest =
                first + self.before - (self.gone.end - self.gone.start) - sorted.len() as Int
                    + rank;
            column.push(shifted.min(highest).max(first + rank));
        }
    }

    /// Contracts or deletes the edges of the vertices that go, and returns how many are left.
    fn edges(&mut self, id: Id, repeat: &Repetition, rules: &GraphRules, had: Int) -> Int {
        let ends = |end: Id| {
            self.old.table[end]
                .since(self.old.passed[end])
                .map(|vertex| (vertex - rules.first) as u32)
        };
        let edges: Vec<[u32; 2]> =
            ends(id + 1).zip(ends(id + 2)).take(had as usize).map(Into::into).collect();
        let vertices = edges.iter().flatten().max().map_or(0, |&last| last as usize + 1);
        let gone = self.gone.clone();
        let goes = |vertex: u32| gone.contains(&vertex.into());
        let mut components = Components::new(vertices);
        let mut contract = |&[u, v]: &[u32; 2]| match (components.root(u), components.root(v)) {
            _ if self.cut.variant == CutVariant::Plain => false,
            (u, v) if goes(v) => components.join(v, u),
            (u, v) => goes(u) && components.join(u, v),
        };
        let first = if let CutVariant::MergeFrom(edge) = self.cut.variant { edge } else { 0 };
        let mut contracted = vec![false; edges.len()];
        for edge in (0..edges.len()).map(|edge| (first + edge) % edges.len()) {
            contracted[edge] = contract(&edges[edge]);
        }
        let (mut seen, mut left) = (std::collections::HashSet::new(), 0);
        for (edge, is_contracted) in edges.into_iter().zip(contracted) {
            let mut edge @ [u, v] = edge.map(|end| components.root(end));
            if rules.ordered {
                edge.sort_unstable();
            }
            let is_forbidden =
                rules.loopless && u == v || rules.simple && !seen.insert(rules.key(vertices, edge));
            if is_contracted || goes(u) || goes(v) || is_forbidden {
                self.old.skip(&repeat.body);
                continue;
            }
            for (end, vertex) in [id + 1, id + 2].into_iter().zip(edge.map(Int::from)) {
                self.old.next(end);
                let _ = self.new.record(
                    end,
                    rules.first + vertex - if vertex < gone.start { 0 } else { self.lost() },
                );
            }
            self.clauses(&repeat.body[2..]);
            left += 1;
        }
        if let Expr::Node(count) = self.schema.nodes[id].low
            && count != self.cut.size
            && self.schema.nodes[count].domain().is_some()
        {
            let column = &mut self.new.table[count];
            column.truncate(column.len() - 1);
            column.push(left);
        }
        left
    }
}
