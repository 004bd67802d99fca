//! A bound on a sum or a count, shared out among its terms as they are chosen.

use crate::inputs::format::expr::{Expr, Int, Op};
use crate::inputs::format::interval::{Interval, IntervalEvaluator};
use crate::inputs::format::schema::{AggregateOp, Id, Schema};

pub(in crate::inputs::format) struct SumBudget {
    pub aggregate: usize,
    /// The choices that make up one term.
    pub nodes: Vec<Id>,
    /// Whether the number of terms to come is known.
    pub is_exact: bool,
    least: Expr,
    pub most: Expr,
}

/// How much of an even share a term gets, and where the division is rounded.
#[derive(Clone, Copy)]
pub(in crate::inputs::format) struct BudgetShare {
    pub percent: Int,
    /// Below the number of terms to come.
    pub rounding: Int,
}

/// A budget while its repeat runs.
#[derive(Clone, Copy)]
pub(super) struct OpenQuota {
    total: Interval,
    each: Interval,
    /// What the term at hand must be, and what it should be for an even split.
    pub allowed: [Interval; 2],
}

impl SumBudget {
    pub(super) fn all(schema: &Schema) -> Vec<Self> {
        let sums = schema
            .aggregates
            .iter()
            .enumerate()
            .filter(|(_, aggregate)| aggregate.fold == AggregateOp::Sum);
        let budgets = sums.filter_map(|(number, aggregate)| {
            let (outer, any) = (aggregate.over[0], Interval::ANY);
            let (mut least, mut most) = (Expr::Const(any.low), Expr::Const(any.high));
            let beside =
                schema.conditions.iter().filter(|it| it.ancestry == schema.nodes[outer].ancestry);
            for condition in beside.flat_map(|condition| condition.expr.conjuncts()) {
                let Expr::Binary(op @ (Op::AtMost | Op::Equal), sides) = condition else {
                    continue;
                };
                for (side, other, is_left) in
                    [(&sides[0], &sides[1], true), (&sides[1], &sides[0], false)]
                {
                    let Some(bound) = solve(side, number, other) else { continue };
                    if is_left || *op == Op::Equal {
                        most = Op::Min.of(most, &bound);
                    }
                    if !is_left || *op == Op::Equal {
                        least = Op::Max.of(least, bound);
                    }
                }
            }
            let mut nodes = aggregate.term.names(schema);
            nodes.retain(|&id| {
                schema.nodes[id].ancestry == schema.nodes[aggregate.node].ancestry
                    && schema.nodes[id].is_undetermined
            });
            let is_exact = schema.is_rectangular(aggregate.node, outer);
            let is_bounded = least != any.low.into() || most != any.high.into();
            is_bounded.then_some(Self { aggregate: number, nodes, is_exact, least, most })
        });
        budgets.collect()
    }

    /// `evaluator` is from the repeat that the sum runs over.
    pub(super) fn open(&self, evaluator: IntervalEvaluator<'_>) -> OpenQuota {
        let total = Interval::new(evaluator.of(&self.least).low, evaluator.of(&self.most).high);
        OpenQuota {
            total,
            each: evaluator.of(&evaluator.schema.aggregates[self.aggregate].term),
            ..OpenQuota::CLOSED
        }
    }
}

/// What the aggregate is when `side`, which is the aggregate or that minus something, equals
/// `other`.
fn solve(side: &Expr, aggregate: usize, other: &Expr) -> Option<Expr> {
    match side {
        Expr::Binary(Op::Sub, parts) => solve(&parts[0], aggregate, &Op::Add.of(other, &parts[1])),
        _ => (*side == Expr::Aggregate(aggregate)).then(|| other.clone()),
    }
}

impl OpenQuota {
    pub(super) const CLOSED: Self =
        Self { total: Interval::ANY, each: Interval::ANY, allowed: [Interval::ANY; 2] };

    /// Sets what the next of the `remaining` terms is allowed, when those before it came to
    /// `spent`.
    pub(super) fn allow(&mut self, spent: Int, remaining: Int, share: Option<BudgetShare>) {
        let left = |bound: Int, terms: Int, each: Int| {
            Interval::ANY
                .nearest(bound.saturating_sub(spent).saturating_sub(terms.saturating_mul(each)))
        };
        let Self { total, each, .. } = *self;
        let must = Interval::new(
            left(total.low, remaining - 1, each.high),
            left(total.high, remaining - 1, each.low),
        );
        let should = share.map_or(must, |BudgetShare { percent, rounding }| {
            let share = |bound: Int| match left(bound, remaining, each.simplest()) {
                _ if bound.abs() == Interval::ANY.high => bound,
                left => {
                    each.simplest()
                        + (left.saturating_mul(percent) / 100 + rounding).div_euclid(remaining)
                }
            };
            Interval::new(must.nearest(share(total.low)), must.nearest(share(total.high)))
        });
        self.allowed = [must, should];
    }
}
