//! From a sentence to facts, by rewriting it with the tables that `phrases/functions.txt` explains.

use std::cell::Cell;

use super::arguments::{Quantity, StatedArguments};
use super::links::{Link, Relation};
use super::terms::{POSITION, StatedTerm, TermPiece};
use crate::engine::text::pattern;
use crate::inputs::statement::phrases::PhraseTable;

/// Far more than any sentence takes. It bounds the search among the ways to split one.
const MOST_REWRITES: u32 = 400;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ArgumentFact {
    Link(Link),
    /// A word of the format, such as `distinct`, or `rectangular`.
    Property(Quantity, String),
    /// A character, word or number that the argument may hold.
    Symbol(usize, String),
    /// Some lists have the same length, and the examples show which.
    Twins,
}

pub(super) struct FactReader<'a> {
    pub arguments: &'a StatedArguments,
    pub is_korean: bool,
}

impl FactReader<'_> {
    /// Nothing unless all of it is understood.
    pub fn constraint(&self, sentence: &str) -> Option<Vec<ArgumentFact>> {
        let has = |table: PhraseTable| !table.search_text(sentence, self.is_korean).is_empty();
        let facts = self.read(&self.respelled(sentence), &Cell::new(MOST_REWRITES));
        facts.or_else(|| (has(PhraseTable::Remarks) && !has(PhraseTable::Doubts)).then(Vec::new))
    }

    /// What each phrase in a sentence of the story says, and whether that was a promise. Also the
    /// promises in the rest of it, each as the word with which a format would keep it.
    pub fn hints(&self, sentence: &str) -> (Vec<(Vec<ArgumentFact>, bool)>, Vec<String>) {
        let sentence = self.respelled(sentence);
        let promises = |text: &str| PhraseTable::Promises.search_text(text, self.is_korean);
        let (mut hints, mut rest) = (Vec::new(), sentence.clone());
        for (found, parts) in PhraseTable::Hints.rewrites(&sentence, self.is_korean) {
            if let Some(facts) = self.all_of(&parts, &Cell::new(MOST_REWRITES)) {
                let before = promises(&rest);
                rest.replace_range(found.clone(), &" ".repeat(found.len()));
                hints.push((facts, promises(&rest) != before));
            }
        }
        (hints, promises(&rest))
    }

    fn respelled(&self, sentence: &str) -> String {
        PhraseTable::Spellings.replace_all(sentence, self.is_korean)
    }

    fn read(&self, text: &str, fuel: &Cell<u32>) -> Option<Vec<ArgumentFact>> {
        fuel.set(fuel.get().checked_sub(1)?);
        let text = text.trim();
        if let Some(group) = ["_nodes", "_strings"].into_iter().find(|it| text.contains(it)) {
            let names =
                self.arguments.named(group).into_iter().map(|at| &self.arguments.all[at].name);
            let each = Vec::from_iter(names.map(|name| text.replace(group, name)));
            return self.all_of(&each, fuel).filter(|_| !each.is_empty());
        } else if let Some(fact) = text.strip_prefix('!') {
            return self.primitive(fact);
        }
        self.chain(text).or_else(|| {
            let mut rewrites = PhraseTable::Constraints.rewrites(text, self.is_korean);
            rewrites.find_map(|(_, parts)| self.all_of(&parts, fuel))
        })
    }

    fn all_of(&self, parts: &[String], fuel: &Cell<u32>) -> Option<Vec<ArgumentFact>> {
        let facts: Option<Vec<_>> = parts.iter().map(|it| self.read(it, fuel)).collect();
        Some(facts?.concat())
    }

    fn primitive(&self, fact: &str) -> Option<Vec<ArgumentFact>> {
        let (verb, rest) = fact.split_once(' ').unwrap_or((fact, ""));
        match verb {
            "skip" => return Some(Vec::new()),
            "twins" => return Some(vec![ArgumentFact::Twins]),
            "holds" => {
                let sides = [StatedTerm::parse(rest, self.arguments)?, StatedTerm::default()];
                return Some(vec![ArgumentFact::Link(Link { sides, relation: Relation::Holds })]);
            }
            _ => {}
        }
        let (subject, symbols) = rest.split_once(' ').unwrap_or((rest, ""));
        let quantity = StatedTerm::parse(subject, self.arguments)?.alone()?.clone();
        let (Quantity::Length(at, _) | Quantity::Item(at) | Quantity::Field(at, _)) = quantity
        else {
            return None;
        };
        let quantity = if verb == "rows" { Quantity::Length(at, 0) } else { quantity };
        let symbol = |text: String| ArgumentFact::Symbol(at, text);
        Some(match (verb, &Vec::from_iter(symbols.chars())[..]) {
            ("known", _) => Vec::new(),
            ("includes", _)
                if self.arguments.all[at].depth() > 0 && !self.arguments.all[at].is_text() =>
            {
                let list = StatedTerm(vec![TermPiece::Whole(Quantity::Item(at))]);
                let sides = [StatedTerm::parse(symbols, self.arguments)?, list];
                vec![ArgumentFact::Link(Link { sides, relation: Relation::Among })]
            }
            ("rows", _) => vec![ArgumentFact::Property(quantity, "distinct".into())],
            (_, [_, ..]) if matches!(quantity, Quantity::Field(..)) => return None,
            ("symbol", ['\'' | '"', inner @ .., _] | inner) => vec![symbol(inner.iter().collect())],
            ("symbols", &[first, last]) => (first..=last).map(|it| symbol(it.into())).collect(),
            (_, []) => vec![ArgumentFact::Property(quantity, verb.into())],
            _ => return None,
        })
    }

    /// Such as `1 ≤ a, b < n`.
    fn chain(&self, text: &str) -> Option<Vec<ArgumentFact>> {
        let sign = pattern("[≤<≥>≠]|==?");
        let sides: Vec<_> = sign.split(text).map(|it| self.terms(it)).collect::<Option<_>>()?;
        let is_list = |it: &Quantity| matches!(*it, Quantity::Item(at) if self.arguments.all[at].dimensions() > 0);
        let mut facts = Vec::new();
        for (pair, sign) in sides.windows(2).zip(sign.find_iter(text)) {
            for (left, right) in
                pair[0].iter().flat_map(|left| pair[1].iter().map(move |it| (left, it)))
            {
                // `a[i] ≠ b[j]` is about all pairs, which a format cannot say.
                if text.contains("[j]")
                    && [left, right].iter().all(|it| it.quantities().any(is_list))
                {
                    return None;
                }
                facts.push(self.link(left, sign.as_str(), right)?);
            }
        }
        (!facts.is_empty()).then_some(facts)
    }

    /// A number among several shows that the comma starts another chain.
    fn terms(&self, side: &str) -> Option<Vec<StatedTerm>> {
        if side.contains(" or ") || side.contains(" and ") {
            return None;
        }
        let mut depth = 0;
        let items = side.split(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ',' && depth == 0
        });
        let terms: Vec<_> =
            items.map(|it| StatedTerm::parse(it, self.arguments)).collect::<Option<_>>()?;
        (terms.len() == 1 || terms.iter().all(|it| it.quantities().next().is_some()))
            .then_some(terms)
    }

    fn link(&self, left: &StatedTerm, sign: &str, right: &StatedTerm) -> Option<ArgumentFact> {
        let (mut sides, relation) = match sign {
            "≤" => ([left, right].map(Clone::clone), Relation::AtMost),
            "<" => ([left, right].map(Clone::clone), Relation::Below),
            "≥" => ([right, left].map(Clone::clone), Relation::AtMost),
            ">" => ([right, left].map(Clone::clone), Relation::Below),
            "≠" => ([left, right].map(Clone::clone), Relation::Differs),
            _ => ([left, right].map(Clone::clone), Relation::Equals),
        };
        let has = |side: &StatedTerm, start| {
            side.0.iter().any(|it| matches!(it, TermPiece::Text(it) if it.starts_with(start)))
        };
        let is_in_a_list = |it: &Quantity| matches!(*it, Quantity::Item(at) if self.arguments.all[at].depth() == 1);
        if sides.iter().any(|it| it.0.contains(&TermPiece::Text(POSITION.into())))
            && !sides.iter().flat_map(StatedTerm::alone).any(is_in_a_list)
        {
            return None;
        } else if left == right {
            // As in `words[i].length == words[j].length`.
            let length = left
                .alone()
                .filter(|it| matches!(it, Quantity::Length(..)) && relation == Relation::Equals);
            return Some(ArgumentFact::Property(length?.clone(), "rectangular".into()));
        } else if has(&sides[0], '/') && relation == Relation::AtMost {
            // A format rounds down, which would loosen it.
            return None;
        }
        // A string that is compared with a number stands for its length.
        let is_about_numbers = matches!(relation, Relation::AtMost | Relation::Below)
            && !sides.iter().any(|it| has(it, '"'));
        for side in sides.iter_mut().filter(|_| is_about_numbers) {
            if let Some(&Quantity::Item(at)) = side.alone()
                && let argument = &self.arguments.all[at]
                && argument.dimensions() > argument.depth()
            {
                *side = StatedTerm::of(Quantity::Length(at, argument.depth()));
            }
        }
        Some(ArgumentFact::Link(Link { sides, relation }))
    }
}
