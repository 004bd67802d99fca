//! One change to the values of an input, which leaves its sizes as they are.

use crate::Choices;
use crate::engine::inputs::MutationHints;
use crate::inputs::format::ParsedInput;
use crate::inputs::format::domain::meaning;
use crate::inputs::format::expr::Int;
use crate::inputs::format::generate::uniform;
use crate::inputs::format::interval::Interval;
use crate::inputs::format::schema::Id;
use crate::inputs::format::shrink::edits::{changed, filled};
use crate::inputs::format::value_table::ValueTable;

pub(super) struct ValueMutation<'a> {
    pub input: &'a ParsedInput<'a>,
    pub hints: &'a MutationHints<'a>,
    pub choices: &'a mut dyn Choices,
}

impl ValueMutation<'_> {
    /// The result may break the format, for the builder to repair.
    pub(super) fn apply(mut self) -> Option<ValueTable> {
        let (nodes, table) = (self.input.plain_values(), &self.input.table);
        let weights = Vec::from_iter(nodes.iter().map(|&id| table[id].len().isqrt().min(8) as i32));
        let id = (!nodes.is_empty()).then(|| nodes[self.choices.weighted(&weights)])?;
        let at = self.position(id);
        let special = match self.choices.weighted(&[8, 4, 4, 2, 2, 1]) {
            1 => self.steered(&nodes),
            2 => self.reordered(&nodes, id, at),
            3 => Some(self.all_equal_ones(&nodes, id, at)),
            4 => self.with_word(id, at),
            5 => self.magnified(&nodes, id),
            _ => None,
        };
        Some(special.unwrap_or_else(|| {
            let last = if self.choices.chance(80) {
                at
            } else {
                self.choices.count(at..=table[id].len() - 1)
            };
            filled(table, id, &(at..=last), self.new_value(id, at))
        }))
    }

    /// In a sparse input, a change at a random place would hardly ever touch what matters.
    fn position(&mut self, id: Id) -> usize {
        let notable =
            if self.choices.chance(40) { self.input.reducible(&[id]) } else { Vec::new() };
        match notable.is_empty() {
            true => self.choices.index(self.input.table[id].len()),
            false => self.choices.pick(&notable).1,
        }
    }

    fn range(&self, id: Id) -> Interval {
        self.input.format.schema.ranges[id]
    }

    fn is_number(&self, id: Id) -> bool {
        self.input.format.schema.nodes[id].domain().is_some_and(|it| it.vocabulary().is_none())
    }

    /// A value of the same node, or for a number that of any other, sizes included.
    fn other_value(&mut self, id: Id) -> Int {
        let table = &self.input.table;
        let numbers = (0..table.len()).filter(|&it| self.is_number(it) && table[it].len() > 0);
        let numbers = Vec::from_iter(numbers);
        let id = if self.is_number(id) && self.choices.chance(50) {
            self.choices.pick(&numbers)
        } else {
            id
        };
        self.input.value((id, self.choices.index(table[id].len())))
    }

    fn new_value(&mut self, id: Id, at: usize) -> Int {
        let (old, range) = (self.input.value((id, at)), self.range(id));
        let nudge = self.choices.pick(&[0, 0, 0, -1, 1]);
        let constant = self.hints.constant(self.choices).filter(|&it| range.contains(it));
        match self.choices.weighted(&[5, 5, 3, 2, 2, 2, 3, 1]) {
            0 => old + self.choices.pick(&[-1, 1, -1, 1, -2, 2, -3, 3, -10, 10]),
            1 => self.other_value(id) + nudge,
            2 => range.simplest() + self.choices.pick(&[0, 0, 1, -1, 2]),
            3 => self.choices.pick(&[range.low, range.high]) + nudge,
            4 => {
                let (a, b) = (self.other_value(id), self.other_value(id));
                range.nearest(self.choices.pick(&[a + b, a - b, a.saturating_mul(b), old + a]))
                    + nudge
            }
            5 if let Some(constant) = constant => constant,
            6 if range.high - range.low < 100 => uniform(self.choices, range),
            7 => uniform(self.choices, range),
            _ => self.choices.pick(&[old / 2, old * 2, -old, old / 10, old * 10]),
        }
    }

    /// Every value that equals this one changes with it, which keeps their ties.
    fn all_equal_ones(&mut self, nodes: &[Id], id: Id, at: usize) -> ValueTable {
        let (old, new) = (self.input.value((id, at)), self.new_value(id, at));
        let alike = Vec::from_iter(
            nodes.iter().copied().filter(|&it| self.is_number(it) == self.is_number(id)),
        );
        changed(&self.input.table, &alike, |_, _, value| if value == old { new } else { value })
    }

    fn steered(&mut self, nodes: &[Id]) -> Option<ValueTable> {
        let (schema, table) = (&self.input.format.schema, &self.input.table);
        let addresses = Vec::from_iter(
            nodes.iter().flat_map(|&id| (0..table[id].len()).map(move |at| (id, at))),
        );
        let vocabulary = |id: Id| schema.nodes[id].domain()?.vocabulary();
        let as_compared = |&(id, at): &(Id, usize)| {
            let value = self.input.value((id, at));
            schema.nodes[id].domain().and_then(|it| it.meaning(value)).unwrap_or(value)
        };
        let (position, wanted) =
            self.hints.steer(&Vec::from_iter(addresses.iter().map(as_compared)), self.choices)?;
        let (id, at) = addresses[position];
        let value = match vocabulary(id) {
            Some(listed) => listed.words.iter().position(|word| meaning(word) == wanted)? as Int,
            None => wanted,
        };
        Some(filled(table, id, &(at..=at), value))
    }

    /// A span is reversed, rotated, sorted or copied over, in one field or in a whole record.
    fn reordered(&mut self, nodes: &[Id], id: Id, at: usize) -> Option<ValueTable> {
        let (schema, table) = (&self.input.format.schema, &self.input.table);
        let len = Some(table[id].len()).filter(|&len| len > 1)?;
        let (other, source) = (self.choices.index(len), self.choices.index(len));
        let (first, last) = (at.min(other), at.max(other));
        let mut order = Vec::from_iter(0..len);
        let span = &mut order[first..=last];
        match self.choices.index(6) {
            0 => span.reverse(),
            1 => span.rotate_left(1),
            2 => span.rotate_right(1),
            3 => span.sort_by_key(|&it| table[id].get(it)),
            4 => span.iter_mut().zip(source..).for_each(|(it, from)| *it = from % len),
            _ => order.swap(first, last),
        }
        let is_whole = self.choices.chance(60);
        let is_field = |&it: &Id| {
            it == id || is_whole && schema.nodes[it].ancestry == schema.nodes[id].ancestry
        };
        let fields = Vec::from_iter(nodes.iter().copied().filter(is_field));
        Some(changed(table, &fields, |id, at, _| self.input.value((id, order[at]))))
    }

    /// A word of the dictionary, or a piece of another string, is written over the characters.
    fn with_word(&mut self, id: Id, at: usize) -> Option<ValueTable> {
        let (schema, table) = (&self.input.format.schema, &self.input.table);
        let vocabulary = |id: Id| schema.nodes[id].domain()?.vocabulary();
        let (listed, words) = (vocabulary(id)?, &self.hints.dictionary.words);
        let word = if !words.is_empty() && self.choices.chance(50) {
            words[self.choices.index(words.len())].clone()
        } else {
            let strings = Vec::from_iter((0..table.len()).filter(|&it| vocabulary(it).is_some()));
            let other = self.choices.pick(&strings);
            let piece =
                table[other].since(self.choices.pick(&[0, at])).take(self.choices.count(1..=12));
            piece
                .filter_map(|it| Some(vocabulary(other)?.words.get(it as usize)?.as_str()))
                .collect()
        };
        let characters = || word.chars().map(|it| listed.position(&it.to_string())).collect();
        let values: Vec<usize> = listed.position(&word).map(|it| vec![it]).or_else(characters)?;
        let start = self.choices.pick(&[at, at, 0, table[id].len().saturating_sub(values.len())]);
        let new = |at: usize| Some(*values.get(at.checked_sub(start)?)? as Int);
        Some(changed(table, &[id], |_, at, old| new(at).unwrap_or(old)))
    }

    /// The numbers are shifted or scaled up to their limit, which keeps how they compare.
    fn magnified(&mut self, nodes: &[Id], id: Id) -> Option<ValueTable> {
        let (table, range) = (&self.input.table, self.range(id));
        let is_alike = |&it: &Id| self.is_number(it) && self.range(it).high >= range.high;
        let alike = Vec::from_iter(nodes.iter().copied().filter(is_alike));
        let group = if self.choices.chance(70) { &alike[..] } else { &[id] };
        let largest = group.iter().flat_map(|&it| table[it].since(0)).map(Int::abs).max()?.max(1);
        let top = if self.choices.chance(50) { range.high } else { uniform(self.choices, range) };
        let (factor, shift) =
            if self.choices.chance(50) { (top / largest, 0) } else { (1, top - largest) };
        Some(changed(table, group, |_, _, value| value * factor + shift))
    }
}
