//! The declaration of one argument, with its ranges and conditions.

use std::collections::BTreeSet;

use super::ArgumentWriter;
use crate::inputs::format::spelling;
use crate::inputs::statement::function::arguments::Quantity;
use crate::inputs::statement::function::facts::ArgumentFact;
use crate::inputs::statement::function::links::{Link, Relation, StatedBound};
use crate::inputs::statement::function::terms::{POSITION, TermPiece};
use crate::instrument::function::ValueType;

/// LeetCode's examples have up to so many digits after the point.
const DIGITS: i32 = 6;
/// As many as there are directions.
const FEW_LETTERS: usize = 4;

impl ArgumentWriter<'_> {
    pub(super) fn declaration(&mut self, at: usize) -> Option<String> {
        let (argument, item) = (&self.arguments.all[at], Quantity::Item(at));
        self.row = Some(at);
        let has_words =
            argument.is_text() && self.is_of_a_word(&Quantity::Length(at, argument.depth()));
        let dimensions = if has_words { argument.depth() } else { argument.dimensions() };
        let mut counts: Vec<_> =
            (0..dimensions).map(|depth| self.length(at, depth)).collect::<Option<_>>()?;
        if self.is_record(at) {
            return self.records(at, &counts[0]);
        }
        let content = match (argument.leaf(), self.symbols(at)) {
            (_, words) if has_words => {
                format!(
                    "{{{}}}",
                    Vec::from_iter(words.iter().map(|it| format!("{it:?}"))).join(", ")
                )
            }
            (ValueType::Text, symbols) => {
                format!("str({}, \"{}\")", counts.pop()?, self.alphabet(at, symbols))
            }
            (ValueType::Char, symbols) => format!("char(\"{}\")", self.alphabet(at, symbols)),
            (ValueType::Bool, _) => "{false, true}".into(),
            (ValueType::Float, _) => format!("real({}, {DIGITS})", self.range(&item)?),
            (ValueType::Integer, numbers) if numbers.is_empty() => self.range(&item)?,
            (ValueType::Integer, numbers) => {
                let numbers = BTreeSet::from_iter(numbers.iter().map(|it| it.parse::<i64>().ok()));
                let numbers: Vec<_> = numbers.into_iter().collect::<Option<_>>()?;
                match numbers[..] {
                    [low, .., high] if high.abs_diff(low) < numbers.len() as u64 => {
                        format!("{low}..{high}")
                    }
                    _ => format!(
                        "{{{}}}",
                        Vec::from_iter(numbers.iter().map(i64::to_string)).join(", ")
                    ),
                }
            }
            _ => return None,
        };
        let is_one_string = argument.value_type == ValueType::Text;
        let properties = self.take_properties(
            |it| matches!(*it, Quantity::Item(of) | Quantity::Length(of, _) if of == at),
        );
        let spelled = |name| if is_one_string && name == "distinct" { "occurs 0..1" } else { name };
        let mut text = String::from_iter(
            [&*content]
                .into_iter()
                .chain(properties.into_iter().map(spelled))
                .flat_map(|it| [it, " "]),
        );
        self.declared.push(item.clone());
        if argument.depth() > 0
            && let Some(conditions) =
                self.take_conditions(|it| it.sides.iter().any(|it| it.has_each(&item)))?
        {
            text += &format!("where {conditions}");
        }
        if text.contains("[_i]") || text.contains(POSITION) {
            *counts.first_mut()? += " as _i";
        }
        self.row = None;
        let counts = String::from_iter(counts.iter().map(|it| format!("[{it}]")));
        Some(format!("{}{counts}:{}", argument.parameter, text.trim_end()))
    }

    fn length(&mut self, at: usize, depth: usize) -> Option<String> {
        let length = Quantity::Length(at, depth);
        match self.links.definition(&length) {
            Some(term) => self.text_of(term),
            None if self.declared.contains(&length) => Some(self.name(&length)),
            // Without the brackets, `1..n` would be refused as a count.
            None => Some(match self.range(&length)?.split_once("..")? {
                (low, high) if high.contains(char::is_alphabetic) => format!("{low}..({high})"),
                (low, high) => format!("{low}..{high}"),
            }),
        }
    }

    /// Whether it is the length of a string that is one of some listed words.
    pub(super) fn is_of_a_word(&self, length: &Quantity) -> bool {
        let &Quantity::Length(at, depth) = length else { return false };
        depth == self.arguments.all[at].depth()
            && self.symbols(at).iter().any(|it| it.chars().count() != 1)
    }

    /// Those that every sentence about them allows.
    fn symbols(&self, at: usize) -> Vec<String> {
        let lists = self.sentences.iter().map(|facts| {
            Vec::from_iter(facts.iter().filter_map(|fact| match fact {
                ArgumentFact::Symbol(of, symbol) if *of == at => Some(symbol.clone()),
                _ => None,
            }))
        });
        let common = |all: Vec<String>, more: Vec<String>| {
            all.into_iter().filter(|it| more.contains(it)).collect()
        };
        lists.filter(|it| !it.is_empty()).reduce(common).unwrap_or_default()
    }

    fn alphabet(&mut self, at: usize, symbols: Vec<String>) -> String {
        let (argument, mut characters) = (&self.arguments.all[at], symbols.concat());
        if characters.is_empty() {
            self.gaps.push(argument.name.clone());
            characters.extend(argument.parts(argument.depth()).iter().flat_map(|it| it.as_str()));
            // A few letters are likely the alphabet, and more only a part of it.
            let is_varied = BTreeSet::from_iter(characters.chars()).len() > FEW_LETTERS;
            for class in ['0'..='9', 'a'..='z', 'A'..='Z'] {
                if is_varied && characters.contains(|it| class.contains(&it)) {
                    characters.extend(class);
                }
            }
        }
        spelling(&Vec::from_iter(characters.chars()))
    }

    /// Declares it. An end that is not stated is taken from the examples.
    pub(super) fn range(&mut self, quantity: &Quantity) -> Option<String> {
        let is_known = |it: &Quantity| self.declared.contains(it);
        let [lows, highs] = [0, 1].map(|side| self.links.bounds(quantity, side, &is_known));
        let is_length = matches!(quantity, Quantity::Length(..) | Quantity::Helper(_));
        let is_float = matches!(*quantity, Quantity::Item(at) if *self.arguments.all[at].leaf() == ValueType::Float);
        let step = if is_float { 10f64.powi(-DIGITS) } else { 1.0 };
        let seen = self.seen(quantity);
        let low = match self.end(&lows, -step) {
            _ if lows.is_empty() && is_length && !highs.is_empty() => {
                seen.into_iter().fold(1.0, f64::min).to_string()
            }
            _ if lows.is_empty() => seen.into_iter().reduce(f64::min)?.to_string(),
            end => end?,
        };
        let high = match self.end(&highs, step) {
            _ if highs.is_empty() => self.seen(quantity).into_iter().reduce(f64::max)?.to_string(),
            end => end?,
        };
        // Any length between two that the examples have will do.
        if !is_length && (lows.is_empty() || highs.is_empty()) {
            self.gaps.push(self.name(quantity));
        }
        let is_stated = |link: &Link| {
            (0..2).any(|side| {
                link.bound(quantity, side)
                    .is_some_and(|it| it.0.quantities().all(|it| self.declared.contains(it)))
            })
        };
        self.links.open.retain(|it| !is_stated(it));
        self.declared.push(quantity.clone());
        Some(format!("{low}..{high}"))
    }

    /// The tightest of `bounds`, which are upper ones if the `step` is positive.
    fn end(&self, bounds: &[StatedBound], step: f64) -> Option<String> {
        let text = |(term, steps): &StatedBound| {
            let (text, by) = (self.text_of(term)?, -step * f64::from(*steps));
            Some(match text.parse::<i64>() {
                _ if *steps == 0 => text,
                Ok(number) if by.fract() == 0.0 => (number + by as i64).to_string(),
                _ => format!("{text}{by:+}"),
            })
        };
        let mut texts: Vec<_> = bounds.iter().map(text).collect::<Option<_>>()?;
        texts.sort();
        texts.dedup();
        let function = if step > 0.0 { "min" } else { "max" };
        if texts.len() > 1 {
            Some(format!("{function}({})", texts.join(", ")))
        } else {
            texts.pop()
        }
    }

    fn seen(&self, quantity: &Quantity) -> Vec<f64> {
        let all = &self.arguments.all;
        match *quantity {
            Quantity::Length(at, depth) => {
                all[at].lengths(depth).into_iter().map(|it| it as f64).collect()
            }
            Quantity::Item(at) => {
                all[at].parts(all[at].depth()).iter().flat_map(|it| it.as_f64()).collect()
            }
            Quantity::Field(at, field) => {
                all[at].parts(1).iter().flat_map(|it| it[field].as_f64()).collect()
            }
            Quantity::Helper(_) => {
                let lengths =
                    self.links.definitions.iter().filter(|it| it.1.alone() == Some(quantity));
                lengths.flat_map(|it| self.seen(&it.0)).collect()
            }
        }
    }

    /// The links that can be stated now, and that are about no one value of a list.
    pub(super) fn conditions(&mut self) -> Option<Option<String>> {
        self.take_conditions(|_| true)
    }

    /// Nothing if one of them cannot be written, and no text if there are none.
    pub(super) fn take_conditions(
        &mut self,
        is_wanted: impl Fn(&Link) -> bool,
    ) -> Option<Option<String>> {
        let is_due = |link: &mut Link| {
            is_wanted(link) && link.quantities().all(|it| self.declared.contains(it))
        };
        let due = Vec::from_iter(self.links.open.extract_if(.., is_due));
        let text = |Link { sides: [left, right], relation }: &Link| {
            let sign = match relation {
                Relation::AtMost => "<=",
                Relation::Below => "<",
                Relation::Equals => "==",
                Relation::Differs => "!=",
                Relation::Among => {
                    return Some(format!(
                        "count({} == {}) >= 1",
                        self.text_of(right)?,
                        self.text_of(left)?
                    ));
                }
                Relation::Holds => return Some(format!("({})", self.text_of(left)?)),
            };
            Some(format!("{} {sign} {}", self.text_of(left)?, self.text_of(right)?))
        };
        // The examples have shown that one without names holds.
        let has_names = |it: &&Link| {
            it.sides.iter().flat_map(|it| &it.0).any(|it| !matches!(it, TermPiece::Text(_)))
        };
        let texts: Vec<_> = due.iter().filter(has_names).map(text).collect::<Option<_>>()?;
        Some((!texts.is_empty()).then(|| texts.join(" and ")))
    }
}
