//! What a format means: a tree of nodes, each of which stands for one integer at a time.
//!
//! That integer is a value, the number of rounds (iterations) of a repeat, or the branch that a
//! branch point (`either` or `if`) takes. Arrays, grids, strings and graphs are all repeats:
//! `g[n]:str(m, ".#")` is `n` rounds of `m` rounds of a character.

use std::cmp::Ordering;
use std::ops::Range;

use super::arguments::Arguments;
use super::domain::Domain;
use super::expr::{Expr, Int, Op};
use super::graph::GraphRules;
use super::interval::Interval;
use super::sequence_rule::SequenceRule;
use crate::i18n::Message;

/// A node's position in [`Schema::nodes`], which is its order in the format's text.
pub(super) type Id = usize;

/// The repeats and branch points around a place in the format, outermost first, each with its
/// branch.
pub(super) type Ancestry = Vec<(Id, usize)>;

#[derive(Default)]
pub(super) struct Schema {
    pub body: Vec<Clause>,
    pub nodes: Vec<Node>,
    /// What each node can be in any input.
    pub ranges: Vec<Interval>,
    pub conditions: Vec<Condition>,
    pub aggregates: Vec<Aggregate>,
    pub rules: Vec<SequenceRule>,
    /// How many [`ArrayStart`]s there are.
    pub array_starts: usize,
    /// How it is written, if it is the input of a function.
    pub arguments: Option<Arguments>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clause {
    Node(Id),
    /// A position in [`Schema::conditions`].
    Check(usize),
    EndLine,
}

pub(super) struct Node {
    pub name: String,
    /// How many indices follow the name in a message.
    pub indices: usize,
    /// Where the format gives its range.
    pub span: Range<usize>,
    pub ancestry: Ancestry,
    /// The nodes inside it are those after it and before this one.
    pub end: Id,
    pub low: Expr,
    pub high: Expr,
    /// False if earlier nodes decide it, as they do the rounds of `repeat n`.
    pub is_undetermined: bool,
    pub kind: NodeKind,
    pub sequence: Option<ValueSequence>,
    /// Positions in [`Schema::rules`]: those that a value keeps, or that a repeat begins and ends.
    pub rules: Vec<usize>,
    /// The sums and other aggregates to which it adds a term whenever it is complete.
    pub aggregates: Vec<usize>,
    /// Of a repeat: the aggregates that start anew with each round.
    pub resets: Vec<usize>,
    /// Of a repeat: the array starts that are set when it begins.
    pub array_starts: Vec<ArrayStart>,
}

pub(super) enum NodeKind {
    Value(Domain),
    Repeat(Repetition),
    BranchPoint(Vec<Vec<Clause>>),
}

#[derive(Default)]
pub(super) struct Repetition {
    pub body: Vec<Clause>,
    pub joining: Joining,
    /// The words that end it, if its count is not given in the input.
    pub until: Vec<String>,
    /// No two rounds are the same.
    pub distinct: bool,
    /// If there are any, rounds count as the same when these values or strings of theirs are.
    pub key: Vec<Id>,
    /// If its rounds are edges. The next two nodes are then their ends.
    pub graph: Option<GraphRules>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Joining {
    #[default]
    Lines,
    Inline,
    /// A string: the next node is its character.
    Characters,
}

/// The values of a node that belong together: an array, or one field of a list of records.
#[derive(Clone, Copy)]
pub(super) struct ValueSequence {
    pub repeat: Id,
    pub array_start: usize,
    pub distinct: bool,
    /// How a value may differ from the next.
    pub order: Option<Ordering>,
}

/// Remembers how many values `node` had when a repeat began, which is where `a[1]` is.
#[derive(Clone, Copy)]
pub(super) struct ArrayStart {
    pub number: usize,
    pub node: Id,
}

pub(super) struct Condition {
    pub expr: Expr,
    pub span: Range<usize>,
    pub ancestry: Ancestry,
    /// Whether it follows from something else, as the number of edges does from `simple`.
    pub is_implied: bool,
    /// What to say when it is broken.
    pub complaint: Message,
    /// The numbers in it, as they are written, each with its digits after the point.
    pub shown: Vec<(String, Expr, u32)>,
}

/// A running `sum`, `min` or `max`.
#[derive(PartialEq)]
pub(super) struct Aggregate {
    pub fold: AggregateOp,
    pub term: Expr,
    /// The last node that the term names.
    pub node: Id,
    /// The repeats and branch points that it runs over, outermost first. There is at least one.
    pub over: Vec<Id>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AggregateOp {
    Sum,
    Min,
    Max,
}

impl AggregateOp {
    pub(super) fn start(self) -> Int {
        match self {
            Self::Sum => 0,
            Self::Min => Interval::ANY.high,
            Self::Max => Interval::ANY.low,
        }
    }

    pub(super) fn add(self, total: Int, term: Int) -> Int {
        match self {
            Self::Sum => total.saturating_add(term),
            Self::Min => total.min(term),
            Self::Max => total.max(term),
        }
    }
}

impl Node {
    pub(super) fn repeat(&self) -> Option<&Repetition> {
        if let NodeKind::Repeat(repeat) = &self.kind { Some(repeat) } else { None }
    }

    pub(super) fn domain(&self) -> Option<&Domain> {
        if let NodeKind::Value(domain) = &self.kind { Some(domain) } else { None }
    }

    pub(super) fn is_string(&self) -> bool {
        self.repeat().is_some_and(|repeat| repeat.joining == Joining::Characters)
    }

    pub(super) fn is_distinct(&self) -> bool {
        self.sequence.is_some_and(|sequence| sequence.distinct)
    }

    /// The repeats and branch points around it, from `outer` inward.
    pub(super) fn within(&self, outer: Id) -> impl DoubleEndedIterator<Item = Id> + Clone {
        self.ancestry.iter().map(|&(id, _)| id).filter(move |&id| id >= outer)
    }
}

impl Schema {
    /// The nodes that the range of `id` names.
    pub(super) fn bounded_by(&self, id: Id) -> Vec<Id> {
        [self.nodes[id].low.names(self), self.nodes[id].high.names(self)].concat()
    }

    /// Whether the range of `id` stays the same while the repeat `outer` runs.
    pub(super) fn has_fixed_range(&self, id: Id, outer: Id) -> bool {
        self.bounded_by(id).iter().all(|&named| named < outer)
    }

    /// Whether the values of `id` fill a rectangle, of which `outer` is the first dimension.
    pub(super) fn is_rectangular(&self, id: Id, outer: Id) -> bool {
        self.nodes[id].within(outer).all(|around| {
            let node = &self.nodes[around];
            node.repeat().is_some()
                && (around == outer || !node.is_undetermined && self.has_fixed_range(around, outer))
        })
    }

    /// How many values `id` has in `outer`, if they fill a rectangle.
    pub(super) fn count_of(&self, id: Id, outer: Id) -> Option<Expr> {
        let counts = self.nodes[id].within(outer).map(Expr::Node);
        counts.reduce(|a, b| Op::Mul.of(a, b)).filter(|_| self.is_rectangular(id, outer))
    }

    /// The repeat of edges of which `id` is an end.
    pub(super) fn graph_of(&self, id: Id) -> Option<Id> {
        let &(edges, _) = self.nodes[id].ancestry.last()?;
        (self.nodes[edges].repeat()?.graph.is_some() && id <= edges + 2).then_some(edges)
    }

    /// The word with which these clauses always start.
    pub(super) fn keyword(&self, clauses: &[Clause]) -> Option<&str> {
        let &Clause::Node(id) = clauses.first()? else { return None };
        self.nodes[id].domain()?.only_word()
    }
}
