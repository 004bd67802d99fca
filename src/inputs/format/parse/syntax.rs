//! A format as it is written, before its names are looked up.

use std::ops::Range;

use crate::inputs::format::expr::Int;

/// Something with its place in the format's text.
#[derive(Clone, Debug)]
pub(super) struct Placed<T> {
    pub it: T,
    pub place: Range<usize>,
}

/// Input lines, each with the phrases that commas join.
pub(super) type Paragraph = Vec<Vec<Placed<Phrase>>>;

pub(super) enum Phrase {
    Declaration(Box<Declaration>),
    /// Text that stands in the input as it is.
    Literal(String),
    Repeat {
        count: Placed<Stretch>,
        inline: bool,
        body: Paragraph,
        /// The names that tell rounds apart, or none for all.
        distinct: Option<Vec<Placed<String>>>,
        until: Option<String>,
    },
    Either(Vec<Paragraph>),
    If {
        condition: Placed<Term>,
        branches: [Paragraph; 2],
    },
    /// A tree has no count of `edges`.
    Graph {
        vertices: Placed<Term>,
        edges: Option<Placed<Term>>,
        flags: Vec<Placed<GraphFlag>>,
        with: Vec<Placed<Phrase>>,
    },
    Condition(Placed<Term>),
}

pub(super) struct Declaration {
    pub name: Placed<String>,
    pub dimensions: Vec<Placed<Stretch>>,
    pub content: Placed<Content>,
    pub modifiers: Vec<Modifier>,
    pub condition: Option<Placed<Term>>,
}

/// What follows the colon.
pub(super) enum Content {
    Integer(Stretch),
    Real(Placed<Stretch>, Placed<Term>),
    Words(Vec<Placed<String>>),
    Character(Placed<String>),
    Text(Placed<Stretch>, Placed<String>),
    Permutation(Placed<Term>, Int),
}

/// `n` or `1..n`, with the name that `as` gives to the number of the round.
#[derive(Clone)]
pub(super) struct Stretch {
    pub low: Placed<Term>,
    pub high: Option<Placed<Term>>,
    pub counter: Option<Placed<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Modifier {
    Distinct,
    Sorted,
    Descending,
    Inline,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GraphFlag {
    Simple,
    Loopless,
    Connected,
    Acyclic,
    Directed,
    Ordered,
    Rooted,
    From(Int),
}

#[derive(Clone, Debug)]
pub(super) enum Term {
    /// The digits as an integer, and how many of them are after the point.
    Number(Int, u32),
    Quoted(String),
    /// With its indices.
    Name(String, Vec<Placed<Term>>),
    /// Also `-x` and `not x`.
    Call(String, Vec<Placed<Term>>),
    /// Operators of one rank, each with the operand after it.
    Chain(Box<Placed<Term>>, Vec<(&'static str, Placed<Term>)>),
}

impl Placed<Term> {
    /// Itself and all that is inside it.
    pub(super) fn parts(&self) -> Vec<&Self> {
        let inner = match &self.it {
            Term::Number(..) | Term::Quoted(_) => Vec::new(),
            Term::Name(_, terms) | Term::Call(_, terms) => terms.iter().collect(),
            Term::Chain(first, links) => {
                links.iter().map(|link| &link.1).chain([&**first]).collect()
            }
        };
        inner.into_iter().flat_map(Self::parts).chain([self]).collect()
    }
}
