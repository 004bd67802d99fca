//! From facts to the text of a format: the order of its declarations, and their shapes.

mod records;
mod values;

use super::arguments::{Quantity, StatedArguments};
use super::facts::ArgumentFact;
use super::links::OpenLinks;
use super::terms::{StatedTerm, TermPiece};
use crate::inputs::statement::rules::WrittenFormat;

/// `sentences` has the facts of each. Nothing if a format cannot state them all.
pub(super) fn write_format(
    arguments: &StatedArguments,
    sentences: &[&[ArgumentFact]],
) -> Option<WrittenFormat> {
    let facts = sentences.iter().copied().flatten();
    let links = facts
        .clone()
        .filter_map(|it| if let ArgumentFact::Link(link) = it { Some(link.clone()) } else { None });
    let has_twins = facts.clone().any(|it| *it == ArgumentFact::Twins);
    let properties = facts.filter_map(|it| {
        if let ArgumentFact::Property(of, name) = it { Some((of.clone(), &**name)) } else { None }
    });
    let mut writer = ArgumentWriter {
        arguments,
        sentences,
        links: OpenLinks::new(links.collect(), arguments, has_twins),
        properties: properties.collect(),
        declared: Vec::new(),
        gaps: Vec::new(),
        row: None,
    };
    let mut text = writer.own_arguments()?;
    if !arguments.methods.is_empty() {
        text = format!("{}\n{}", text.trim_end(), writer.calls()?);
    }
    let is_complete =
        writer.links.open.is_empty() && writer.properties.iter().all(|it| it.1 == "rectangular");
    writer.gaps.dedup();
    is_complete.then(|| WrittenFormat { text: text.trim().to_owned(), gaps: writer.gaps })
}

#[derive(Clone)]
struct ArgumentWriter<'a> {
    arguments: &'a StatedArguments,
    sentences: &'a [&'a [ArgumentFact]],
    links: OpenLinks,
    /// Those that the format does not state yet.
    properties: Vec<(Quantity, &'a str)>,
    declared: Vec<Quantity>,
    /// The names whose values only the examples bound.
    gaps: Vec<String>,
    /// The list that is being declared.
    row: Option<usize>,
}

impl ArgumentWriter<'_> {
    /// Each comes after what bounds it from above, as far as that can be had.
    fn own_arguments(&mut self) -> Option<String> {
        let (lists, numbers): (Vec<_>, Vec<_>) =
            (0..self.arguments.own).partition(|&at| self.arguments.all[at].dimensions() > 0);
        lists.iter().for_each(|&at| self.prepare_records(at));
        let lengths = lists.iter().flat_map(|&at| {
            (0..self.arguments.all[at].dimensions()).map(move |depth| Quantity::Length(at, depth))
        });
        let defining = self.links.definitions.iter().flat_map(|it| it.1.quantities()).cloned();
        let mut singles = Vec::from_iter(lengths.filter(|it| {
            self.is_single(it) && self.links.definition(it).is_none() && !self.is_of_a_word(it)
        }));
        singles.extend(
            defining
                .filter(|it| matches!(it, Quantity::Helper(_)))
                .chain(numbers.into_iter().map(Quantity::Item)),
        );
        singles.sort();
        singles.dedup();
        let (mut text, mut lists) = (String::new(), &lists[..]);
        while !singles.is_empty() || !lists.is_empty() {
            let is_known = |it: &Quantity| self.declared.contains(it) && self.is_single(it);
            let is_bounded = |it: &Quantity| !self.links.direct_bounds(it, 1, &is_known).is_empty();
            let needs_a_list = |it: &Quantity| {
                let bounds = self.links.direct_bounds(it, 1, &|_| true);
                matches!(it, Quantity::Item(_))
                    && bounds
                        .iter()
                        .flat_map(|it| &it.0.0)
                        .any(|it| matches!(it, TermPiece::Whole(_)))
            };
            let next = singles
                .iter()
                .position(is_bounded)
                .or(singles.iter().position(|it| !needs_a_list(it) || lists.is_empty()));
            if let Some(single) = next.map(|at| singles.remove(at)) {
                text += if text.is_empty() || text.ends_with('\n') { "" } else { ", " };
                text += &match single {
                    Quantity::Item(at) => self.declaration(at)?,
                    _ => format!("{}:{}", self.name(&single), self.range(&single)?),
                };
            } else {
                let at = *lists.split_off_first()?;
                text = format!("{}\n{}\n", text.trim_end(), self.declaration(at)?);
            }
            if let Some(conditions) = self.conditions()?.filter(|it| !it.is_empty()) {
                text = format!("{}\n{conditions}\n", text.trim_end());
            }
        }
        Some(text)
    }

    /// Each method states the links among its own arguments.
    fn calls(&mut self) -> Option<String> {
        let count = Quantity::Length(self.arguments.all.len() - 1, 0);
        let count = self.range(&count)?;
        let (mut branches, start) = (Vec::new(), self.clone());
        for (name, positions) in &self.arguments.methods {
            let (mut branch, mut items) = (start.clone(), vec![format!("\"{name}\"")]);
            for &at in positions {
                items.push(branch.declaration(at)?);
                items.extend(branch.conditions()?);
            }
            self.links.open.retain(|it| branch.links.open.contains(it));
            self.properties.retain(|it| branch.properties.contains(it));
            branch.gaps.retain(|it| !self.gaps.contains(it));
            self.gaps.extend(branch.gaps);
            branches.push(items.join(", "));
        }
        Some(format!("repeat {count} {{ either {{\n  {}\n}} }}", branches.join(" |\n  ")))
    }

    /// Whether it has one value in an input.
    fn is_single(&self, quantity: &Quantity) -> bool {
        match *quantity {
            Quantity::Helper(_) => true,
            Quantity::Item(at) => self.arguments.all[at].depth() == 0,
            Quantity::Length(at, _) if at >= self.arguments.own => false,
            Quantity::Length(_, 0) => true,
            Quantity::Length(at, depth) => {
                let pieces =
                    || self.links.open.iter().flat_map(|it| &it.sides).flat_map(|it| &it.0);
                let is_summed =
                    pieces().any(|it| matches!(it, TermPiece::Whole(its) if its == quantity));
                self.properties.contains(&(quantity.clone(), "rectangular"))
                    || self.links.definitions.iter().any(|it| it.1.has_each(quantity))
                    || self.arguments.all[at].is_rectangular(depth) && !is_summed
            }
            Quantity::Field(..) => false,
        }
    }

    /// The statement's own where the solution leaves it free.
    fn name(&self, quantity: &Quantity) -> String {
        let all = &self.arguments.all;
        let mut name = match *quantity {
            Quantity::Item(at) => return all[at].parameter.clone(),
            Quantity::Helper(ref name) => name.clone(),
            Quantity::Length(at, 0) => format!("{}_length", all[at].parameter),
            Quantity::Length(at, depth) => {
                format!("{}_width{}", all[at].parameter, "_".repeat(depth - 1))
            }
            Quantity::Field(at, field) if all[at].fields[field].is_empty() => {
                format!("{}_{field}", all[at].parameter)
            }
            Quantity::Field(at, field) => all[at].fields[field].clone(),
        };
        while all.iter().any(|it| it.parameter == name) {
            name.push('_');
        }
        name
    }

    fn text_of(&self, term: &StatedTerm) -> Option<String> {
        let pieces = term.0.iter().map(|piece| match piece {
            TermPiece::Text(text) => Some(text.clone()),
            &TermPiece::Whole(Quantity::Length(at, _)) => {
                Some(format!("len({})", self.name(&Quantity::Item(at))))
            }
            TermPiece::Whole(quantity) => Some(self.name(quantity)),
            TermPiece::Each(quantity) => match *quantity {
                _ if self.is_single(quantity) => Some(self.name(quantity)),
                Quantity::Item(at) | Quantity::Field(at, _) if self.row == Some(at) => {
                    Some(self.name(quantity))
                }
                Quantity::Length(at, 0) => Some(format!("len({})", self.name(&Quantity::Item(at)))),
                // As in `1 ≤ a[i] ≤ b[i]`.
                Quantity::Item(at)
                    if self.arguments.all[at].dimensions() == 1
                        && self.count(at)? == self.count(self.row?)? =>
                {
                    Some(format!("{}[_i]", self.name(quantity)))
                }
                _ => None,
            },
        });
        pieces.collect()
    }

    /// The length of a list that is an argument of the function itself.
    fn count(&self, at: usize) -> Option<String> {
        let length = Quantity::Length(at, 0);
        self.text_of(self.links.definition(&length).unwrap_or(&StatedTerm::of(length.clone())))
    }

    /// Takes those that the format has not stated about `quantity`.
    fn take_properties(&mut self, is_of: impl Fn(&Quantity) -> bool) -> Vec<&str> {
        let taken = self.properties.extract_if(.., |it| is_of(&it.0) && it.1 != "rectangular");
        let mut names = Vec::from_iter(taken.map(|it| it.1));
        names.sort_unstable();
        names.dedup();
        names
    }
}
