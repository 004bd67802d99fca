//! From a format's text to its [`Schema`]: `grammar` reads it, and this module gives it meaning.

mod advice;
mod alphabet;
mod ambiguity;
mod declare;
mod flaw;
mod grammar;
mod names;
mod resolve;
mod structure;
mod syntax;
mod terms;
mod tokens;

use std::ops::Range;

pub(super) use self::flaw::Flaw;
use self::names::Binding;
use self::syntax::{Paragraph, Phrase, Placed, Term};
use super::MAX_VALUE;
use super::expr::Expr;
use super::interval::Outlook;
use super::read::quote;
use super::schema::{Ancestry, Bookmark, Clause, Condition, Id, Node, NodeKind, Schema};
use crate::lang::{Message, say};

const MAX_NODES: usize = 500;

type Lowered<T = ()> = Result<T, Flaw>;

pub(super) fn parse(source: &str) -> Lowered<Schema> {
    let lowering = lower(source).map_err(|flaw| advice::improved(flaw, source))?;
    // Many languages start a comment with `//`. It is doubted if the format does without the rest.
    for &at in &lowering.possible_comments {
        let end = source[at..].find('\n').map_or(source.len(), |length| at + length);
        if !source[at..end].contains(':')
            && lower(&[&source[..at], &source[end..]].concat()).is_ok()
        {
            let advice = say!("write `/` to divide and round down, or `#` to start a comment");
            return Err(Flaw::new(&(at..at + 2), advice));
        }
    }
    Ok(lowering.schema)
}

fn lower(source: &str) -> Lowered<Lowering<'_>> {
    let paragraph = grammar::parse(source)?;
    let mut lowering = Lowering { source, ..Lowering::default() };
    lowering.schema.body = lowering.paragraph(&paragraph, false)?.closed();
    if lowering.schema.nodes.is_empty() {
        return Err(Flaw::new(&(0..source.len()), say!("this describes no input")));
    }
    Ok(lowering)
}

#[derive(Default)]
struct Lowering<'a> {
    source: &'a str,
    schema: Schema,
    ancestry: Ancestry,
    bindings: Vec<Binding>,
    /// The numbers that the condition at hand names.
    shown: Vec<(String, Expr, u32)>,
    /// Inside `sum( )` and its like, a name may stand for each value of an array.
    is_in_aggregate: bool,
    /// Whether the line goes on after the braces that are being lowered.
    is_inline: bool,
    /// Where a `//` looks as much like a comment as like a division.
    possible_comments: Vec<usize>,
}

/// Clauses, of which the last may leave a line of the input unfinished.
#[derive(Default)]
struct Fragment {
    clauses: Vec<Clause>,
    is_open: bool,
}

impl Fragment {
    fn end_line(&mut self) {
        if std::mem::take(&mut self.is_open) {
            self.clauses.push(Clause::EndLine);
        }
    }

    fn closed(mut self) -> Vec<Clause> {
        self.end_line();
        self.clauses
    }

    fn add_to_line(&mut self, id: Id) {
        self.clauses.push(Clause::Node(id));
        self.is_open = true;
    }
}

impl Lowering<'_> {
    /// With `is_open`, its first line continues one.
    fn paragraph(&mut self, paragraph: &Paragraph, is_open: bool) -> Lowered<Fragment> {
        let mut fragment = Fragment { clauses: Vec::new(), is_open };
        for (number, line) in paragraph.iter().enumerate() {
            if number > 0 && takes_room(line) {
                fragment.end_line();
            }
            self.line(line, &mut fragment)?;
        }
        Ok(fragment)
    }

    fn line(&mut self, line: &[Placed<Phrase>], into: &mut Fragment) -> Lowered {
        line.windows(2).try_for_each(|pair| self.check_neighbours(pair))?;
        for (number, Placed { it: phrase, place }) in line.iter().enumerate() {
            let goes_on = takes_room(&line[number + 1..]);
            match phrase {
                Phrase::Declaration(declaration) => self.declare(declaration, into)?,
                Phrase::Literal(text) => self.literal(text, place, into)?,
                Phrase::Condition(condition) => into.clauses.push(self.check(condition)?),
                Phrase::Repeat { count, inline, body, distinct, until } => {
                    self.repeat(count, *inline, body, distinct.as_deref(), until.as_deref(), into)?;
                }
                Phrase::Either(branches) => self.fork(None, branches, place, goes_on, into)?,
                Phrase::If { condition, branches } => {
                    self.fork(Some(condition), branches, place, goes_on, into)?;
                }
                Phrase::Graph { vertices, edges, flags, with } => {
                    self.graph(vertices, edges.as_ref(), flags, with, into)?;
                }
            }
            if goes_on && !into.is_open && takes_room(&line[number..=number]) {
                let advice =
                    say!("this takes whole lines, so put `;` after it, or make it `inline`");
                return Err(Flaw::new(place, advice));
            }
        }
        Ok(())
    }

    /// Without `high`, the node is always `low`.
    fn add_node(
        &mut self,
        place: &Range<usize>,
        (low, high): (Expr, Option<Expr>),
        kind: NodeKind,
    ) -> Lowered<Id> {
        let id = self.schema.nodes.len();
        if id == MAX_NODES {
            return Err(Flaw::new(
                place,
                say!("a format may have {most} parts at most", most = MAX_NODES),
            ));
        }
        self.schema.nodes.push(Node {
            name: String::new(),
            indices: 0,
            place: place.clone(),
            ancestry: self.ancestry.clone(),
            end: id + 1,
            is_free: high.as_ref().is_some_and(|high| *high != low),
            high: high.unwrap_or_else(|| low.clone()),
            low,
            kind,
            series: None,
            feeds: Vec::new(),
            resets: Vec::new(),
            bookmarks: Vec::new(),
        });
        let node = &self.schema.nodes[id];
        if self.outlook().of(&node.low).low > self.outlook().of(&node.high).high {
            return Err(Flaw::new(place, say!("this range is always empty")));
        }
        if [&node.low, &node.high].iter().any(|end| {
            end.names(&self.schema).is_empty() && self.outlook().of(end).low.abs() > MAX_VALUE
        }) {
            return Err(Flaw::new(
                place,
                say!("a number may have 36 digits at most; use `str` for longer ones"),
            ));
        }
        let range = self.outlook().range(id);
        self.schema.ranges.push(range);
        Ok(id)
    }

    fn outlook(&self) -> Outlook<'_> {
        Outlook::blind(&self.schema, &self.schema.ranges)
    }

    fn add_bookmark(&mut self, repeat: Id, node: Id) -> usize {
        let bookmarks = &mut self.schema.nodes[repeat].bookmarks;
        if let Some(bookmark) = bookmarks.iter().find(|bookmark| bookmark.node == node) {
            return bookmark.number;
        }
        bookmarks.push(Bookmark { number: self.schema.bookmarks, node });
        self.schema.bookmarks += 1;
        self.schema.bookmarks - 1
    }

    fn check(&mut self, condition: &Placed<Term>) -> Lowered<Clause> {
        self.shown.clear();
        let expr = self.truth(condition)?;
        Ok(self.add_condition(expr, &condition.place, None))
    }

    /// One that is implied brings its own `complaint`.
    fn add_condition(
        &mut self,
        expr: Expr,
        place: &Range<usize>,
        complaint: Option<Message>,
    ) -> Clause {
        let is_implied = complaint.is_some();
        let stated =
            || say!("{condition} does not hold", condition = quote(&self.source[place.clone()]));
        let complaint = complaint.unwrap_or_else(stated);
        let (place, ancestry, shown) = (place.clone(), self.ancestry.clone(), self.shown.clone());
        self.schema.conditions.push(Condition {
            expr,
            place,
            ancestry,
            is_implied,
            complaint,
            shown,
        });
        Clause::Check(self.schema.conditions.len() - 1)
    }
}

/// Whether these phrases stand for any text, which conditions do not.
fn takes_room(phrases: &[Placed<Phrase>]) -> bool {
    phrases.iter().any(|phrase| !matches!(phrase.it, Phrase::Condition(_)))
}
