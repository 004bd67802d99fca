//! The words for what is wrong with an input.

use super::{Reading, quote};
use crate::format::domain::Domain;
use crate::format::expr::Int;
use crate::format::interval::Interval;
use crate::format::schema::{Clause, Condition, Id, Joining};

const INTEGER: Domain = Domain::Number { digits: 0 };
const NO_VALUE: &str = "divides by zero, overflows or has an index outside its array";

impl Reading<'_> {
    /// Such as `b[2][3]`.
    pub(super) fn label(&self, id: Id) -> String {
        let node = &self.schema.nodes[id];
        let repeats = &node.ancestry[node.ancestry.len() - node.indices..];
        let indices =
            repeats.iter().map(|&(repeat, _)| format!("[{}]", self.ledger.rounds[repeat]));
        node.name.clone() + &indices.collect::<String>()
    }

    fn constraint(&self, id: Id) -> String {
        quote(&self.source[self.schema.nodes[id].place.clone()])
    }

    pub(super) fn has_no_value(&self, id: Id) -> String {
        format!("{} {NO_VALUE}", self.constraint(id))
    }

    pub(super) fn breaks_an_aggregate(&self, id: Id) -> String {
        format!("a sum, count, min or max over {} {NO_VALUE}", self.label(id))
    }

    pub(super) fn unexpected(&self, id: Id, domain: &Domain, word: Option<&str>) -> String {
        let (label, found) = (self.label(id), self.scanner.describe(word));
        let expected = match (domain, domain.only_word()) {
            (_, Some(word)) => quote(word),
            (Domain::Number { digits: 0 }, _) => format!("an integer for {label}"),
            (Domain::Number { digits }, _) => {
                format!("a number with at most {digits} digits after the point for {label}")
            }
            (Domain::Listed(_), _) => format!("one of {} for {label}", self.constraint(id)),
        };
        format!("expected {expected}, found {found}")
    }

    pub(super) fn outside(
        &self,
        id: Id,
        what: &str,
        domain: &Domain,
        value: Int,
        range: Interval,
    ) -> String {
        let (bound, side) = match value < range.low {
            _ if range.low == range.high => (range.low, ""),
            true => (range.low, "at least "),
            false => (range.high, "at most "),
        };
        let (value, bound, constraint) =
            (domain.show(value), domain.show(bound), self.constraint(id));
        format!("{what} is {value}, but must be {side}{bound} ({constraint})")
    }

    pub(super) fn miscounted(&self, id: Id, count: Int, counts: Interval) -> String {
        let what = match self.schema.nodes[id].repeat().map(|repeat| repeat.joining) {
            Some(Joining::Glued) => format!("the length of {}", self.label(id)),
            _ => "the number of items".to_owned(),
        };
        self.outside(id, &what, &INTEGER, count, counts)
    }

    pub(super) fn repeated(&self, id: Id, value: &str) -> String {
        format!("{} is {value} again, but the values must be distinct", self.label(id))
    }

    pub(super) fn broken(&self, condition: &Condition) -> String {
        if self.ledger.value(&condition.expr).is_none() {
            return format!("{} {NO_VALUE}", quote(&self.source[condition.place.clone()]));
        }
        let values = condition.shown.iter().filter_map(|(name, expr, digits)| {
            let value = Domain::Number { digits: *digits }.show(self.ledger.value(expr)?);
            Some(format!("{name} is {value}"))
        });
        match values.collect::<Vec<_>>().join(", ") {
            values if values.is_empty() => condition.complaint.clone(),
            values => format!("{}: {values}", condition.complaint),
        }
    }

    pub(super) fn no_keyword(&mut self, branches: &[Vec<Clause>]) -> String {
        let keywords = branches.iter().filter_map(|branch| self.schema.keyword(branch).map(quote));
        let expected = keywords.collect::<Vec<_>>().join(" or ");
        let found = self.scanner.word(false);
        format!("expected {expected}, found {}", self.scanner.describe(found))
    }
}
