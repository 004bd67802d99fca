//! Expressions as a statement writes them, such as `2 * nums.length - 1`, with their names looked up.

use super::arguments::{Quantity, StatedArguments};
use crate::engine::text::pattern;

/// The `i` of `parent[i] < i`. A format counts from 1.
pub(super) const POSITION: &str = "(_i-1)";
const TOKEN: &str = r#"^ *(?:(?<call>sum|min|max|abs|count|gcd) ?\(|(?<operator>[-+*/%^,(]|and\b|or\b|[=!<>]=)|(?<value>\d+(?:\.\d+)?|\)|'.'|"[^"]*")|(?<name>[A-Za-z_]\w*)(?<indices>(?:\[[^\[\]]+\])*)(?<length>\.length)?)"#;

/// Pieces of text in the format's language, and quantities between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct StatedTerm(pub Vec<TermPiece>);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum TermPiece {
    Text(String),
    /// Any one of its values.
    Each(Quantity),
    /// All of them, as in a sum, or the one that an index picks.
    Whole(Quantity),
}

impl StatedTerm {
    /// Nothing unless all of `text` is one.
    pub fn parse(text: &str, arguments: &StatedArguments) -> Option<Self> {
        let (token, mut rest) = (pattern(TOKEN), text.trim());
        // For each open bracket, whether an aggregate has opened it.
        let (mut pieces, mut open, mut ends_in_value) = (Vec::new(), Vec::new(), false);
        while !rest.is_empty() {
            let found = token.captures(rest)?;
            let (word, part) = (found[0].trim(), |name| found.name(name).map(|it| it.as_str()));
            rest = &rest[found[0].len()..];
            let wants_value_before = word == ")" || part("operator").is_some() && word != "(";
            if ends_in_value != wants_value_before && word != "-" || word == "," && open.is_empty()
            {
                return None;
            }
            ends_in_value = part("value").or(part("name")).is_some();
            match (part("name"), word) {
                (Some(name), _) => {
                    let indices = part("indices")?.split(['[', ']']).filter(|it| !it.is_empty());
                    let indices = Vec::from_iter(indices);
                    let is_whole = open.contains(&true);
                    pieces.extend(reference(
                        name,
                        &indices,
                        part("length").is_some(),
                        is_whole,
                        arguments,
                    )?);
                    continue;
                }
                (_, ")") => drop(open.pop()?),
                _ if word.ends_with('(') => {
                    let has_one_argument = !rest.split(')').next()?.contains(',');
                    open.push(part("call").is_some_and(|it| it != "abs" && has_one_argument));
                }
                _ => {}
            }
            pieces.push(TermPiece::Text(match word {
                "and" | "or" | "==" | "!=" | "<=" | ">=" => format!(" {word} "),
                "," => ", ".into(),
                _ if word.starts_with('\'') => format!("{:?}", &word[1..word.len() - 1]),
                _ => word.into(),
            }));
        }
        (ends_in_value && open.is_empty()).then_some(Self(pieces))
    }

    pub fn of(quantity: Quantity) -> Self {
        Self(vec![TermPiece::Each(quantity)])
    }

    /// The quantity, if it is nothing more.
    pub fn alone(&self) -> Option<&Quantity> {
        if let [TermPiece::Each(quantity)] = &self.0[..] { Some(quantity) } else { None }
    }

    pub fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        self.0.iter().filter_map(|piece| match piece {
            TermPiece::Text(_) => None,
            TermPiece::Each(quantity) | TermPiece::Whole(quantity) => Some(quantity),
        })
    }

    pub fn has_each(&self, quantity: &Quantity) -> bool {
        self.0.iter().any(|it| matches!(it, TermPiece::Each(its) if its == quantity))
    }

    pub fn substitute(&mut self, quantity: &Quantity, by: &Self) {
        let needs_brackets = self.0.len() > 1 && by.0.len() > 1;
        let bracket =
            |text: &str| Vec::from_iter(needs_brackets.then(|| TermPiece::Text(text.into())));
        let pieces = self.0.drain(..).flat_map(|piece| match piece {
            TermPiece::Each(its) if its == *quantity => {
                [bracket("("), by.0.clone(), bracket(")")].concat()
            }
            other => vec![other],
        });
        self.0 = pieces.collect();
    }
}

/// `nums[i]` and `grid[i].length` stand for each such value, and `grid[0][k]` for one.
fn reference(
    name: &str,
    indices: &[&str],
    is_length: bool,
    is_whole: bool,
    arguments: &StatedArguments,
) -> Option<Vec<TermPiece>> {
    let Some(&at) = arguments.named(name).first() else {
        if name == "i" && arguments.field(name).is_none() {
            return Some(vec![TermPiece::Text(POSITION.into())]);
        }
        let helper =
            || arguments.helpers.iter().find(|it| *it == name).cloned().map(Quantity::Helper);
        let quantity =
            arguments.field(name).or_else(helper).filter(|_| indices.is_empty() && !is_length)?;
        let is_whole = is_whole && matches!(quantity, Quantity::Field(..));
        return Some(vec![if is_whole {
            TermPiece::Whole(quantity)
        } else {
            TermPiece::Each(quantity)
        }]);
    };
    let argument = &arguments.all[at];
    let is_any = |index: &&str| {
        let is_free = arguments.named(index).is_empty() && arguments.field(index).is_none();
        ["i", "j", "k"].contains(index)
            || ["r", "c", "x", "y", "row", "col"].contains(index) && is_free
    };
    let (count, are_any) = (indices.len(), indices.iter().all(is_any));
    let quantity = match indices {
        // The first row's length is spoken of only where all rows have it.
        _ if is_length && (are_any || indices == ["0"]) && count < argument.dimensions() => {
            Quantity::Length(at, count)
        }
        _ if is_length => return None,
        _ if are_any && (argument.depth()..=argument.dimensions()).contains(&count)
            || is_whole && count == 0 =>
        {
            Quantity::Item(at)
        }
        // A list that is compared with a number stands for its length.
        _ if are_any && count < argument.depth() => Quantity::Length(at, count),
        [row, field] if is_any(row) => {
            Quantity::Field(at, field.parse().ok().filter(|it| *it < argument.fields.len())?)
        }
        _ if count == argument.dimensions() => {
            let mut pieces = vec![TermPiece::Whole(Quantity::Item(at))];
            for index in indices {
                if let Ok(index) = index.parse::<u32>() {
                    pieces.push(TermPiece::Text(format!("[{}]", u64::from(index) + 1)));
                    continue;
                }
                let index = StatedTerm::parse(index, arguments)?.0;
                pieces.extend(
                    [vec![TermPiece::Text("[".into())], index, vec![TermPiece::Text("+1]".into())]]
                        .concat(),
                );
            }
            return Some(pieces);
        }
        _ => return None,
    };
    let is_many = matches!(quantity, Quantity::Length(_, 1..) | Quantity::Field(..))
        || quantity == Quantity::Item(at) && argument.dimensions() > 0;
    Some(vec![if is_whole && is_many {
        TermPiece::Whole(quantity)
    } else {
        TermPiece::Each(quantity)
    }])
}
