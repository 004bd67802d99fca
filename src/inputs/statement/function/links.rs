//! The relations between quantities, sorted into definitions, bounds and conditions.

use super::arguments::{Quantity, StatedArguments};
use super::terms::{StatedTerm, TermPiece};
use crate::instrument::function::ValueType;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Link {
    pub sides: [StatedTerm; 2],
    pub relation: Relation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    AtMost,
    Below,
    Equals,
    Differs,
    /// The first side is one of the values of the second.
    Among,
    /// The first side is a condition of its own.
    Holds,
}

/// A term that a quantity may not pass, and how many steps short of it that has to stay.
pub(super) type StatedBound = (StatedTerm, u32);

/// The links that the format does not state yet.
#[derive(Clone)]
pub(super) struct OpenLinks {
    pub open: Vec<Link>,
    /// Lengths that are other names for these terms.
    pub definitions: Vec<(Quantity, StatedTerm)>,
}

impl Link {
    pub fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        self.sides.iter().flat_map(StatedTerm::quantities)
    }

    /// `side` is 0 for a lower bound.
    pub fn bound(&self, quantity: &Quantity, side: usize) -> Option<StatedBound> {
        let sides: &[usize] = match self.relation {
            Relation::AtMost | Relation::Below => &[side],
            Relation::Equals => &[0, 1],
            Relation::Differs | Relation::Among | Relation::Holds => &[],
        };
        let side = sides.iter().find(|&&it| self.sides[1 - it].alone() == Some(quantity))?;
        let term =
            Some(&self.sides[*side]).filter(|it| it.quantities().all(|it| it != quantity))?;
        Some((term.clone(), u32::from(self.relation == Relation::Below)))
    }
}

impl OpenLinks {
    pub fn new(open: Vec<Link>, arguments: &StatedArguments, has_twins: bool) -> Self {
        let mut links = Self { open, definitions: Vec::new() };
        let is_single = |term: &StatedTerm| {
            term.0.iter().all(|piece| match piece {
                TermPiece::Each(Quantity::Item(at)) => arguments.all[*at].dimensions() == 0,
                TermPiece::Each(Quantity::Field(..)) | TermPiece::Whole(_) => false,
                _ => true,
            })
        };
        let definition = |link: &Link| {
            let lengths = link.sides.iter().flat_map(StatedTerm::alone);
            let length = lengths.filter(|it| matches!(it, Quantity::Length(..))).max()?;
            let (term, _) = link.bound(length, 0).filter(|_| link.relation == Relation::Equals)?;
            is_single(&term).then(|| (length.clone(), term))
        };
        while let Some((length, term)) = links.open.iter().find_map(definition) {
            links.define(length, term);
        }
        links.tie_lengths(arguments, has_twins);
        links
    }

    pub fn define(&mut self, length: Quantity, term: StatedTerm) {
        let sides = self.open.iter_mut().flat_map(|it| &mut it.sides);
        sides
            .chain(self.definitions.iter_mut().map(|it| &mut it.1))
            .for_each(|it| it.substitute(&length, &term));
        self.open.retain(|it| {
            it.sides[0] != it.sides[1]
                || !matches!(it.relation, Relation::Equals | Relation::AtMost)
        });
        self.definitions.push((length, term));
    }

    pub fn definition(&self, length: &Quantity) -> Option<&StatedTerm> {
        self.definitions.iter().find(|it| it.0 == *length).map(|it| &it.1)
    }

    /// A length that nothing bounds stays equal to what it equals in all the examples. So does any
    /// length, if the story `has_twins`.
    fn tie_lengths(&mut self, arguments: &StatedArguments, has_twins: bool) {
        let own = &arguments.all[..arguments.own];
        let all = (0..own.len()).flat_map(|at| (0..own[at].dimensions()).map(move |it| (at, it)));
        for (at, depth) in all.filter(|&(at, depth)| own[at].is_rectangular(depth)) {
            let (length, lengths) = (Quantity::Length(at, depth), own[at].lengths(depth));
            let mut terms = self
                .open
                .iter()
                .flat_map(|it| &it.sides)
                .chain(self.definitions.iter().map(|it| &it.1));
            let is_stated = terms.any(|it| it.has_each(&length));
            let twin = own.iter().enumerate().find_map(|(other, it)| match it.value_type {
                ValueType::Integer if !is_stated && depth == 0 => {
                    it.examples.iter().eq(&lengths).then_some(Quantity::Item(other))
                }
                _ => (other < at && it.dimensions() > depth && it.lengths(depth) == lengths)
                    .then_some(Quantity::Length(other, depth)),
            });
            let is_evidence = !lengths.is_empty()
                && (has_twins || !is_stated)
                && self.definition(&length).is_none()
                && (depth == 0 || own[at].fields.iter().all(String::is_empty));
            if let Some(twin) = twin.filter(|_| is_evidence) {
                let term = self.definition(&twin).cloned().unwrap_or_else(|| StatedTerm::of(twin));
                if !term.has_each(&length) {
                    self.define(length, term);
                }
            }
        }
    }

    /// The bounds that name only what `is_known`.
    pub fn direct_bounds(
        &self,
        quantity: &Quantity,
        side: usize,
        is_known: &dyn Fn(&Quantity) -> bool,
    ) -> Vec<StatedBound> {
        let bounds = self.open.iter().filter_map(|it| it.bound(quantity, side));
        bounds.filter(|it| it.0.quantities().all(is_known)).collect()
    }

    /// Those, or else the bounds of its bounds: in `1 ≤ a < b ≤ 9`, `a` is at most 8.
    pub fn bounds(
        &self,
        quantity: &Quantity,
        side: usize,
        is_known: &dyn Fn(&Quantity) -> bool,
    ) -> Vec<StatedBound> {
        let (mut reached, mut next) = (vec![(quantity.clone(), 0)], 0);
        while let Some((through, steps)) = reached.get(next).cloned() {
            let direct = self.direct_bounds(&through, side, is_known);
            if !direct.is_empty() {
                return direct.into_iter().map(|(term, more)| (term, steps + more)).collect();
            }
            let among = self.open.iter().filter(|it| {
                it.relation == Relation::Among && it.sides[0].alone() == Some(&through)
            });
            let among = among
                .flat_map(|it| it.sides[1].quantities())
                .map(|it| (StatedTerm::of(it.clone()), 0));
            for (term, more) in
                self.direct_bounds(&through, side, &|_| true).into_iter().chain(among)
            {
                let new = term.alone().filter(|it| reached.iter().all(|old| old.0 != **it));
                reached.extend(new.map(|it| (it.clone(), steps + more)));
            }
            next += 1;
        }
        Vec::new()
    }
}
