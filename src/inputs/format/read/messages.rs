//! The messages for what is wrong with an input.

use std::cmp::Ordering;
use std::ops::Range;

use super::{InputReader, quote};
use crate::i18n::{Argument, Message, ToArgument, say};
use crate::inputs::format::big_integers::Undefined;
use crate::inputs::format::domain::Domain;
use crate::inputs::format::expr::{Expr, Int};
use crate::inputs::format::interval::Interval;
use crate::inputs::format::schema::{Clause, Condition, Id, Joining, Repetition};
use crate::inputs::format::sequence_rule::{Breach, SequenceRule};

const INTEGER: Domain = Domain::Number { digits: 0 };

impl InputReader<'_> {
    /// Such as `b[2][3]`.
    pub(super) fn label(&self, id: Id) -> Argument {
        let node = &self.schema.nodes[id];
        // The ends of an edge are the only numbers that have no name.
        if node.name.is_empty() && matches!(node.domain(), Some(Domain::Number { .. })) {
            return say!("a vertex").to_argument();
        }
        let repeats = &node.ancestry[node.ancestry.len() - node.indices..];
        let indices =
            repeats.iter().map(|&(repeat, _)| format!("[{}]", self.partial.rounds[repeat]));
        Argument::Text(node.name.clone() + &indices.collect::<String>())
    }

    fn constraint(&self, id: Id) -> String {
        quote(&self.source[self.schema.nodes[id].span.clone()])
    }

    /// For the expression at this place in the format.
    pub(super) fn has_no_value(&self, expr: &Expr, span: &Range<usize>) -> Message {
        let why = self.partial.exact(expr).expect_err("it has no value");
        why.message(quote(&self.source[span.clone()]))
    }

    pub(super) fn breaks_an_aggregate(&self, id: Id, why: Undefined) -> Message {
        why.message(say!("a sum, count, min or max over {label}", label = self.label(id)))
    }

    pub(super) fn unexpected(&self, id: Id, domain: &Domain, word: Option<&str>) -> Message {
        let label = self.label(id);
        let expected = match (domain, domain.only_word()) {
            (_, Some(only)) => return self.scanner.mismatch(quote(only), word),
            (Domain::Number { digits: 0 }, _) => say!("an integer for {label}", label),
            (Domain::Number { digits }, _) => say!(
                "a number with at most {digits} digits after the point for {label}",
                digits,
                label
            ),
            (Domain::Listed(_), _) => {
                say!("one of {list} for {label}", label, list = self.constraint(id))
            }
        };
        self.scanner.mismatch(expected, word)
    }

    pub(super) fn outside(
        &self,
        id: Id,
        what: impl ToArgument,
        domain: &Domain,
        value: Int,
        range: Interval,
    ) -> Message {
        let is_low = value < range.low;
        let bound = if is_low { range.low } else { range.high };
        if bound.unsigned_abs() == Interval::ANY.high as u128 {
            return Undefined::TooLarge.message(self.constraint(id));
        }
        let bound = domain.show(bound);
        let (value, constraint) = (domain.show(value), self.constraint(id));
        if range.low == range.high {
            say!(
                "{what} is {value}, but must be {bound} ({constraint})",
                what,
                value,
                bound,
                constraint
            )
        } else if is_low {
            say!(
                "{what} is {value}, but must be at least {bound} ({constraint})",
                what,
                value,
                bound,
                constraint
            )
        } else {
            say!(
                "{what} is {value}, but must be at most {bound} ({constraint})",
                what,
                value,
                bound,
                constraint
            )
        }
    }

    pub(super) fn miscounted(&self, id: Id, count: Int, counts: Interval) -> Message {
        let what = match self.schema.nodes[id].repeat().map(|repeat| repeat.joining) {
            Some(Joining::Characters) => say!("the length of {label}", label = self.label(id)),
            _ => say!("the number of items"),
        };
        self.outside(id, what, &INTEGER, count, counts)
    }

    /// `order` is how the value compares with the one before it.
    pub(super) fn out_of_order(
        &self,
        id: Id,
        [before, value]: [String; 2],
        order: Ordering,
    ) -> Message {
        let label = self.label(id);
        match order.is_lt() {
            true => say!(
                "{label} is {value} after {before}, but the values must be sorted",
                label,
                value,
                before
            ),
            false => say!(
                "{label} is {value} after {before}, but the values must be descending",
                label,
                value,
                before
            ),
        }
    }

    pub(super) fn repeated(&self, id: Id, value: &str) -> Message {
        say!(
            "{label} is {value} again, but the values must be distinct",
            value,
            label = self.label(id)
        )
    }

    pub(super) fn repeated_round(&self, repeat: &Repetition) -> Message {
        let key = Message::joined(", ", repeat.key.iter().map(|&id| self.label(id)));
        match repeat.key.is_empty() {
            true => say!("this was given before, but must be distinct"),
            false => say!("({key}) is as on an earlier line, but must be distinct", key),
        }
    }

    pub(super) fn breached(&self, rule: &SequenceRule, breach: Breach) -> Message {
        let node = &self.schema.nodes[rule.node];
        let show = |value| match node.domain() {
            Some(listed @ Domain::Listed(_)) => quote(&listed.show(value)),
            number => number.unwrap_or(&INTEGER).show(value),
        };
        let (label, name) = (self.label(rule.node), &node.name);
        let how = match breach {
            Breach::TooOften { value, most } => say!(
                "with {label}, the count of {value} is above {most}",
                label,
                value = show(value),
                most = INTEGER.show(most)
            ),
            Breach::TooSeldom { value, count, least } => say!(
                "the count of {value} in {name} is {count}, below {least}",
                value = show(value),
                name,
                count = INTEGER.show(count),
                least = INTEGER.show(least)
            ),
            Breach::Unopened(value) => {
                say!("{label} is {value}, which closes no bracket here", label, value = show(value))
            }
            Breach::Unclosed(value) => {
                say!("{name} ends where {value} is due", name, value = show(value))
            }
            Breach::Unmirrored([left, right]) => {
                say!("{name} differs at positions {left} and {right}", name, left, right)
            }
            Breach::Shared { value, with } => say!(
                "{label} is {value}, which {other} already has",
                label,
                value = show(value),
                other = &self.schema.nodes[with].name
            ),
        };
        let condition = quote(&self.source[rule.span.clone()]);
        let complaint = say!("{condition} does not hold", condition);
        say!("{complaint}: {values}", complaint, values = how)
    }

    pub(super) fn broken(&self, condition: &Condition) -> Message {
        if self.partial.value(&condition.expr).is_none() {
            return self.has_no_value(&condition.expr, &condition.span);
        }
        let values = condition.shown.iter().filter_map(|(name, expr, digits)| {
            let value =
                Domain::Number { digits: *digits }.show(self.partial.exact(expr).ok()?.to_int()?);
            Some(say!("{name} is {value}", name, value))
        });
        let (complaint, values) = (&condition.complaint, Vec::from_iter(values));
        match values.is_empty() {
            true => complaint.clone(),
            false => say!("{complaint}: {values}", complaint, values),
        }
    }

    pub(super) fn wrong_branch(&self, id: Id) -> Message {
        say!("this does not fit the branch that {condition} takes", condition = self.constraint(id))
    }

    pub(super) fn no_keyword(&mut self, branches: &[Vec<Clause>]) -> Message {
        let keywords = branches.iter().filter_map(|branch| self.schema.keyword(branch).map(quote));
        let either = |one, other| say!("{one} or {other}", one, other).to_argument();
        let expected = keywords.map(Argument::Text).reduce(either).expect("a fork has a branch");
        let found = self.scanner.word(false);
        self.scanner.mismatch(expected, found)
    }
}
