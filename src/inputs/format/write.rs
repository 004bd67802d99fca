//! From a table to its one text, and to its place in the order of simplicity.

use super::expr::Int;
use super::schema::{Clause, Id, Joining, NodeKind, Schema};
use super::value_table::{Column, Cursor, ValueTable};
use super::{arguments, size_parameters};
use crate::engine::case::Case;

/// Simpler is: fewer tokens, then shorter strings, then values nearer to 0 or to the start of
/// their list, then the text that sorts first.
pub(super) fn to_case(schema: &Schema, table: &ValueTable) -> Case {
    if let Some(arguments) = &schema.arguments {
        return arguments::to_case(schema, arguments, table);
    }
    let mut writer = TextWriter::new(schema, table);
    writer.clauses(&schema.body);
    writer.into_case()
}

pub(super) struct TextWriter<'a> {
    pub cursor: Cursor<'a>,
    pub text: String,
    tokens: usize,
    pub characters: u64,
    magnitude: u128,
}

impl<'a> TextWriter<'a> {
    pub(super) fn new(schema: &'a Schema, table: &'a ValueTable) -> Self {
        let cursor = Cursor::new(schema, table);
        Self { cursor, text: String::new(), tokens: 0, characters: 0, magnitude: 0 }
    }

    pub(super) fn into_case(self) -> Case {
        let Cursor { schema, table, .. } = self.cursor;
        let weight = vec![self.characters, (self.magnitude >> 64) as u64, self.magnitude as u64];
        Case {
            parsed_size_parameters: Some(size_parameters::of(schema, table).into()),
            ..Case::new(self.tokens, weight, self.text)
        }
    }

    fn clauses(&mut self, clauses: &[Clause]) {
        let nodes = &self.cursor.schema.nodes;
        for clause in clauses {
            let id = match *clause {
                Clause::Node(id) => id,
                Clause::Check(_) => continue,
                Clause::EndLine => {
                    self.text.push('\n');
                    continue;
                }
            };
            let value = self.cursor.next(id);
            match &nodes[id].kind {
                NodeKind::Value(_) => {
                    self.separate();
                    self.value(id, value);
                }
                NodeKind::Repeat(repeat) if repeat.joining == Joining::Characters && value > 0 => {
                    self.separate();
                    self.string(id + 1, value as usize);
                }
                NodeKind::Repeat(repeat) => (0..value).for_each(|_| self.clauses(&repeat.body)),
                NodeKind::BranchPoint(branches) => {
                    self.weigh(if nodes[id].is_undetermined { value } else { 0 });
                    self.clauses(&branches[value as usize]);
                }
            }
        }
    }

    #[inline]
    pub(super) fn value(&mut self, id: Id, value: Int) {
        self.tokens += 1;
        self.weigh(value);
        self.cursor.schema.nodes[id].domain().expect("it is a value").write(value, &mut self.text);
    }

    pub(super) fn string(&mut self, id: Id, len: usize) {
        let alphabet = self.cursor.schema.nodes[id].domain().expect("a string holds characters");
        self.tokens += 1;
        self.characters += len as u64;
        if let (Column::Narrow(column), Some(bytes)) = (&self.cursor.table[id], alphabet.bytes()) {
            let string = &column[self.cursor.passed[id]..][..len];
            self.cursor.passed[id] += len;
            let ranks: u64 = string.iter().map(|&at| 2 * at as u64).sum();
            self.magnitude = self.magnitude.saturating_add(ranks.into());
            return self.text.extend(string.iter().map(|&at| char::from(bytes[at as usize] & 127)));
        }
        for _ in 0..len {
            let character = self.cursor.next(id);
            self.weigh(character);
            alphabet.write(character, &mut self.text);
        }
    }

    fn separate(&mut self) {
        if self.text.as_bytes().last().is_some_and(|&last| last != b'\n') {
            self.text.push(' ');
        }
    }

    /// In the order 0, 1, -1, 2, -2.
    pub(super) fn weigh(&mut self, value: Int) {
        let rank = 2 * value.unsigned_abs() + u128::from(value < 0);
        self.magnitude = self.magnitude.saturating_add(rank);
    }
}
