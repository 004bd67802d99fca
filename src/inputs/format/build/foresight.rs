//! What each choice has to heed, so that the choices after it are still possible.
//!
//! In `n:1..5, k:2..n` the range of `k` implies `2 <= n`, which is then a condition on `n`.

use std::collections::BTreeSet;
use std::ops::Range;

use super::quota::Quota;
use crate::inputs::format::expr::{Expr, Op};
use crate::inputs::format::interval::Outlook;
use crate::inputs::format::schema::{Ancestry, Clause, Folding, Id, Joining, NodeKind, Schema};

pub(in crate::inputs::format) struct Foresight {
    /// Stated and implied conditions, each true where the input never gets to it.
    pub(super) conditions: Vec<(Expr, Range<usize>)>,
    pub quotas: Vec<Quota>,
    pub(super) cautions: Vec<Caution>,
}

/// What one node has to heed.
#[derive(Clone, Default)]
pub(super) struct Caution {
    pub conditions: Vec<usize>,
    pub quotas: Vec<usize>,
    /// The later nodes whose ranges those depend on.
    pub ahead: BTreeSet<Id>,
    /// Whether the rest of its sorted series has the same range, and must find room in it.
    pub leaves_room: bool,
    /// Whether any value in its range will do.
    pub is_idle: bool,
    /// Whether it repeats just one value, whose range stays the same.
    pub is_row: bool,
}

impl Foresight {
    pub(in crate::inputs::format) fn new(schema: &Schema) -> Self {
        let cautions = vec![Caution::default(); schema.nodes.len()];
        let mut foresight = Self { conditions: Vec::new(), quotas: Quota::all(schema), cautions };
        for condition in &schema.conditions {
            for part in condition.expr.conjuncts() {
                foresight.add(schema, part.clone(), &condition.ancestry, &condition.place, Id::MAX);
            }
        }
        for (id, node) in schema.nodes.iter().enumerate() {
            if node.is_free && !is_never_empty(schema, id) {
                foresight.add(
                    schema,
                    Op::AtMost.of(&node.low, &node.high),
                    &node.ancestry,
                    &node.place,
                    id,
                );
            }
            if let Some((repeat, enough)) = enough_to_be_distinct(schema, id) {
                foresight.add(schema, enough, &schema.nodes[repeat].ancestry, &node.place, repeat);
            }
        }
        for (number, quota) in foresight.quotas.iter().enumerate() {
            for &id in &quota.nodes {
                let later = depends_on(schema, &schema.aggregates[quota.aggregate].term)
                    .split_off(&(id + 1));
                foresight.cautions[id].quotas.push(number);
                foresight.cautions[id].ahead.extend(later);
            }
        }
        for (id, caution) in foresight.cautions.iter_mut().enumerate() {
            let node = &schema.nodes[id];
            caution.leaves_room = node.series.is_some_and(|series| {
                series.distinct
                    && schema.is_steady(id, series.repeat)
                    && schema.is_rectangular(id, series.repeat)
            });
            caution.is_row = node.repeat().is_some_and(|repeat| {
                repeat.body == [Clause::Node(id + 1)] && !repeat.distinct && node.end == id + 2
            }) && schema.is_steady(id + 1, id);
            caution.is_idle = caution.conditions.is_empty()
                && caution.quotas.is_empty()
                && node.domain().is_none_or(|domain| {
                    !domain.has_space()
                        && node
                            .series
                            .is_none_or(|series| !series.distinct && series.order.is_none())
                });
        }
        foresight
    }

    /// Whether no condition, stated or implied, narrows the range of `id`.
    pub(in crate::inputs::format) fn leaves_free(&self, id: Id) -> bool {
        self.cautions[id].conditions.is_empty() && self.cautions[id].quotas.is_empty()
    }

    /// One that heeds nothing, so that every wish is granted as it is.
    pub(in crate::inputs::format) fn none(schema: &Schema) -> Self {
        let cautions = vec![Caution { is_idle: true, ..Caution::default() }; schema.nodes.len()];
        Self { conditions: Vec::new(), quotas: Vec::new(), cautions }
    }

    /// Has the nodes up to `last` on which a condition depends heed it.
    fn add(
        &mut self,
        schema: &Schema,
        mut expr: Expr,
        ancestry: &Ancestry,
        place: &Range<usize>,
        last: Id,
    ) {
        if Outlook::blind(schema, &schema.ranges).of(&expr).low > 0 {
            return;
        }
        for &(id, branch) in ancestry.iter().rev() {
            let is_passed_over = match schema.nodes[id].kind {
                NodeKind::Fork(_) => Op::Unequal.of(Expr::Node(id), branch as i128),
                _ if schema.ranges[id].low > 0 => continue,
                _ => Op::AtMost.of(Expr::Node(id), 0),
            };
            expr = Op::Or.of(is_passed_over, expr);
        }
        let nodes = depends_on(schema, &expr);
        for &id in nodes
            .range(..=last)
            .filter(|&&id| schema.nodes[id].is_free && matters(schema, &expr, id))
        {
            self.cautions[id].conditions.push(self.conditions.len());
            self.cautions[id].ahead.extend(nodes.range(id + 1..));
        }
        self.conditions.push((expr, place.clone()));
    }
}

/// The nodes that `expr` names, those that their ranges name, and so on.
fn depends_on(schema: &Schema, expr: &Expr) -> BTreeSet<Id> {
    let (mut found, mut waiting) = (BTreeSet::new(), expr.names(schema));
    while let Some(id) = waiting.pop() {
        if found.insert(id) {
            waiting.extend(schema.bounded_by(id));
        }
    }
    found
}

/// While a sum runs nothing is known of it, so a comparison of it is left to its quota.
fn matters(schema: &Schema, condition: &Expr, id: Id) -> bool {
    let Expr::Binary(Op::AtMost | Op::Equal, sides) = condition else { return true };
    !sides.iter().any(|side| {
        let &Expr::Aggregate(aggregate) = side else { return false };
        let aggregate = &schema.aggregates[aggregate];
        aggregate.fold == Folding::Sum
            && schema.nodes[id].within(0).any(|id| id == aggregate.over[0])
    })
}

/// Knows the common case `l:1..n, r:l..n`, which would otherwise cost time in every query.
fn is_never_empty(schema: &Schema, id: Id) -> bool {
    let node = &schema.nodes[id];
    matches!(node.low, Expr::Node(low) if schema.nodes[low].high == node.high)
        || matches!(node.high, Expr::Node(high) if schema.nodes[high].low == node.low)
}

/// The repeat in which `id` or its rounds are distinct, and that it is no longer than they allow.
fn enough_to_be_distinct(schema: &Schema, id: Id) -> Option<(Id, Expr)> {
    let node = &schema.nodes[id];
    if let Some(repeat) = node.repeat().filter(|repeat| repeat.distinct) {
        let key = Vec::from_iter(repeat.key.iter().copied().map(Clause::Node));
        let variety = variety_of_all(schema, if key.is_empty() { &repeat.body } else { &key })?;
        return Some((id, Op::AtMost.of(Expr::Node(id), variety)));
    }
    let repeat = node.series.filter(|series| series.distinct)?.repeat;
    let counts = node.within(repeat).map(Expr::Node);
    let count =
        counts.reduce(|a, b| Op::Mul.of(a, b)).filter(|_| schema.is_rectangular(id, repeat))?;
    Some((repeat, Op::AtMost.of(count, variety(schema, id)?)))
}

fn variety_of_all(schema: &Schema, clauses: &[Clause]) -> Option<Expr> {
    clauses.iter().try_fold(Expr::Const(1), |product, clause| match *clause {
        Clause::Node(id) => Some(Op::Mul.of(product, variety(schema, id)?)),
        _ => Some(product),
    })
}

/// No fewer than the number of different things that a node can be.
fn variety(schema: &Schema, id: Id) -> Option<Expr> {
    let node = &schema.nodes[id];
    match &node.kind {
        NodeKind::Value(_) => Some(Op::Max.of(Op::Add.of(Op::Sub.of(&node.high, &node.low), 1), 0)),
        NodeKind::Repeat(repeat) if repeat.joining == Joining::Glued => {
            let letters = Op::Add.of(variety(schema, id + 1)?, i128::from(node.is_free));
            Some(Op::Pow.of(letters, &node.high))
        }
        _ => None,
    }
}
