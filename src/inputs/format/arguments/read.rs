//! From lines of JSON to a table, which [`check`] then holds to the constraints.

use serde_json::Value;

use super::{Arguments, JsonShape, JsonSpelling, tree};
use crate::i18n::{Message, say};
use crate::inputs::format::domain::Domain;
use crate::inputs::format::expr::Int;
use crate::inputs::format::interval::{Interval, IntervalEvaluator};
use crate::inputs::format::read::{Violation, check, quote, wrong_word};
use crate::inputs::format::schema::{Id, Schema};
use crate::inputs::format::value_table::{Column, ValueTable};

/// No list is longer.
const LENGTHS: Interval = Interval { low: 0, high: 1 << 40 };

pub(in crate::inputs::format) fn read(
    schema: &Schema,
    arguments: &Arguments,
    source: &str,
    text: &str,
) -> Result<ValueTable, Violation> {
    let mut reader =
        JsonReader { schema, source, table: vec![Column::default(); schema.nodes.len()] };
    let values = values_of(arguments, text)?;
    let parts = arguments.parameters.iter().chain(&arguments.calls);
    let line = |at: usize| if arguments.calls.is_some() { 2 } else { at + 1 };
    let mut lines = vec![1; schema.nodes.len()];
    for (at, ((_, shape), value)) in parts.zip(&values).enumerate() {
        reader.read(shape, value).map_err(|why| Violation { line: line(at), why })?;
        if let JsonShape::Value(id, _)
        | JsonShape::Text(id)
        | JsonShape::List(id, _)
        | JsonShape::Tree { values: id, .. } = *shape
        {
            lines[id] = line(at);
        }
    }
    // A helper that no length gives is a bound, or a number of vertices. Any value that works will do.
    let numbers = (0..schema.nodes.len())
        .filter(|&id| matches!(schema.nodes[id].domain(), Some(Domain::Number { .. })));
    let largest = || numbers.clone().flat_map(|id| reader.table[id].since(0)).max().unwrap_or(0);
    let guesses: [&dyn Fn() -> Int; 4] = [&|| Int::MAX, &|| Int::MIN, &largest, &|| largest() + 1];
    let mut attempts = guesses.into_iter().map(|guess| {
        check(schema, source, &reader.with_helpers(&arguments.helpers, guess), &lines)
    });
    let first = attempts.next().expect("there are guesses");
    first.or_else(|why| attempts.find_map(Result::ok).ok_or(why))
}

/// One for each parameter, and then any calls.
fn values_of(arguments: &Arguments, text: &str) -> Result<Vec<Value>, Violation> {
    let values: Result<Vec<Value>, _> =
        serde_json::Deserializer::from_str(text).into_iter().collect();
    let values = values.map_err(|error| {
        let found = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        Violation { line: error.line(), why: wrong_word("JSON", found) }
    })?;
    let is_design = arguments.calls.is_some();
    let count = arguments.parameters.len() + usize::from(is_design);
    let values = if is_design { regrouped(values) } else { Some(values) };
    values.filter(|it| it.len() == count).ok_or_else(|| {
        let why = if is_design {
            say!("expected two lines of JSON: the names of the calls, and the arguments of each")
        } else {
            let names = Vec::from_iter(arguments.parameters.iter().map(|it| &*it.0)).join(", ");
            say!("expected a line of JSON for each of {names}", names)
        };
        Violation { line: 1, why }
    })
}

/// From the two lines of a design: the constructor's arguments, and then a list of the calls.
fn regrouped(lines: Vec<Value>) -> Option<Vec<Value>> {
    let [names, lists]: [Value; 2] = lines.try_into().ok()?;
    let names: Vec<Value> = serde_json::from_value(names).ok()?;
    let lists: Vec<Vec<Value>> = serde_json::from_value(lists).ok()?;
    let mut pairs = (names.len() == lists.len()).then(|| names.into_iter().zip(lists))?;
    let (_, mut values) = pairs.next()?;
    values
        .push(pairs.map(|(name, list)| Value::from_iter([name].into_iter().chain(list))).collect());
    Some(values)
}

struct JsonReader<'a> {
    schema: &'a Schema,
    source: &'a str,
    table: ValueTable,
}

impl JsonReader<'_> {
    fn read(&mut self, shape: &JsonShape, value: &Value) -> Result<(), Message> {
        let unexpected = |expected: Message| Err(wrong_word(expected, &value.to_string()));
        match (shape, value) {
            (&JsonShape::Value(id, spelling), _) => self.value(id, spelling, value),
            (&JsonShape::Text(id), Value::String(text)) => {
                self.table[id].push(text.chars().count() as Int);
                text.chars().try_for_each(|it| self.word(id + 1, it.encode_utf8(&mut [0; 4])))
            }
            (JsonShape::List(id, item), Value::Array(items)) => {
                self.table[*id].push(items.len() as Int);
                items.iter().try_for_each(|it| self.read(item, it))
            }
            (JsonShape::Record(fields), Value::Array(items)) if fields.len() == items.len() => {
                fields.iter().zip(items).try_for_each(|(field, it)| self.read(field, it))
            }
            (JsonShape::Words(fields), Value::String(text))
                if fields.len() == text.split(' ').count() =>
            {
                fields
                    .iter()
                    .zip(text.split(' '))
                    .try_for_each(|(field, it)| self.read(field, &it.into()))
            }
            (JsonShape::Choice(id, branches), _) => self.choice(*id, branches, value),
            (&JsonShape::Tree { values, depths }, Value::Array(items)) => {
                let is_node = Vec::from_iter(items.iter().map(|it| !it.is_null()));
                let Some(nodes) = tree::left_to_right(&is_node) else {
                    return unexpected(say!("a tree"));
                };
                [values, depths].into_iter().for_each(|id| self.table[id].push(nodes.len() as Int));
                nodes.into_iter().try_for_each(|(at, depth)| {
                    self.table[depths + 1].push(depth);
                    self.value(values + 1, JsonSpelling::Bare, &items[at])
                })
            }
            (JsonShape::Text(_), _) => unexpected(say!("a string")),
            (JsonShape::List(..) | JsonShape::Tree { .. }, _) => unexpected(say!("a list")),
            (JsonShape::Record(fields) | JsonShape::Words(fields), _) => {
                unexpected(say!("{count} {count|value|values}", count = fields.len()))
            }
        }
    }

    /// The first branch whose values are within their widest ranges.
    fn choice(&mut self, id: Id, branches: &[JsonShape], value: &Value) -> Result<(), Message> {
        let inner = id + 1..self.schema.nodes[id].end;
        let starts = Vec::from_iter(inner.map(|id| (id, self.table[id].len())));
        for (number, branch) in branches.iter().enumerate() {
            let is_read = self.read(branch, value).is_ok();
            let is_within = |&(id, start): &(Id, usize)| {
                self.table[id].since(start).all(|it| self.schema.ranges[id].contains(it))
            };
            if is_read && starts.iter().all(is_within) {
                self.table[id].push(number as Int);
                return Ok(());
            }
            starts.iter().for_each(|&(id, start)| self.table[id].truncate(start));
        }
        Err(wrong_word(self.constraint(id), &value.to_string()))
    }

    fn value(&mut self, id: Id, spelling: JsonSpelling, value: &Value) -> Result<(), Message> {
        match (spelling, value, self.schema.nodes[id].domain()) {
            (JsonSpelling::Quoted, Value::String(word), _) => self.word(id, word),
            (JsonSpelling::Truth, &Value::Bool(truth), _) => {
                self.word(id, if truth { "1" } else { "0" })
            }
            (JsonSpelling::Bare, _, Some(Domain::Number { digits: 0 }))
                if let Some(number) = value.as_i64() =>
            {
                self.table[id].push(number.into());
                Ok(())
            }
            // Unlike JSON's own text, this has no exponent.
            (JsonSpelling::Bare, _, Some(Domain::Number { digits: 1.. }))
                if let Some(number) = value.as_f64() =>
            {
                self.word(id, &(number + 0.0).to_string())
            }
            (JsonSpelling::Bare, ..) => self.word(id, &value.to_string()),
            (JsonSpelling::Quoted, ..) => Err(wrong_word(say!("a string"), &value.to_string())),
            (JsonSpelling::Truth, ..) => Err(wrong_word("true, false", &value.to_string())),
        }
    }

    fn word(&mut self, id: Id, word: &str) -> Result<(), Message> {
        let value = self.schema.nodes[id].domain().and_then(|it| it.read(word));
        let value = value.ok_or_else(|| wrong_word(self.constraint(id), word))?;
        self.table[id].push(value);
        Ok(())
    }

    fn constraint(&self, id: Id) -> String {
        quote(&self.source[self.schema.nodes[id].span.clone()])
    }

    fn with_helpers(&self, helpers: &[Id], guess: impl Fn() -> Int) -> ValueTable {
        let (mut table, mut ranges) = (self.table.clone(), self.schema.ranges.clone());
        for (id, node) in self.schema.nodes.iter().enumerate() {
            if let Some(value) = table[id].get(0).filter(|_| node.ancestry.is_empty()) {
                ranges[id] = Interval::point(value);
            }
        }
        for &id in helpers {
            let range = IntervalEvaluator::without_input(self.schema, &ranges).range(id);
            // Outside its range too, so that the error is about that.
            let by_length =
                [range, LENGTHS].into_iter().find_map(|it| self.solve(id, it, &mut ranges));
            let value = by_length.unwrap_or_else(|| range.nearest(guess()));
            ranges[id] = Interval::point(value);
            table[id].push(value);
        }
        table
    }

    /// By bisection, the value of `helper` at which a count such as `n-1` is its list's length.
    fn solve(&self, helper: Id, range: Interval, ranges: &mut [Interval]) -> Option<Int> {
        self.schema.nodes.iter().zip(&self.table).find_map(|(node, column)| {
            let is_counted = node.repeat().is_some() && !node.is_undetermined;
            let length = column
                .get(0)
                .filter(|_| is_counted && node.low.names(self.schema).contains(&helper))?;
            let mut count = |value| {
                ranges[helper] = Interval::point(value);
                IntervalEvaluator::without_input(self.schema, ranges).of(&node.low).exact()
            };
            if range.contains(length) && count(length) == Some(length) {
                return Some(length);
            }
            let Interval { mut low, mut high } = range;
            while low < high {
                let middle = low.midpoint(high).min(high - 1);
                (low, high) =
                    if count(middle)? < length { (middle + 1, high) } else { (low, middle) };
            }
            (count(low)? == length).then_some(low)
        })
    }
}
