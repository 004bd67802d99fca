//! From a table to lines of JSON.

use super::{Arguments, JsonShape, JsonSpelling, tree};
use crate::engine::case::Case;
use crate::inputs::format::expr::Int;
use crate::inputs::format::schema::{Id, Schema};
use crate::inputs::format::value_table::ValueTable;
use crate::inputs::format::write::TextWriter;

/// A bracket or a `null` weighs as much as a character of a string.
pub(in crate::inputs::format) fn to_case(
    schema: &Schema,
    arguments: &Arguments,
    table: &ValueTable,
) -> Case {
    let mut writer = TextWriter::new(schema, table);
    let parameters = arguments.parameters.iter().map(|it| &it.1);
    match &arguments.calls {
        Some((class, JsonShape::List(calls, call))) => {
            let mut names = format!("[\"{class}\"");
            writer.text.push('[');
            writer.list(parameters, TextWriter::json);
            for _ in 0..writer.cursor.next(*calls) {
                let start = writer.text.len();
                writer.json(call);
                let call = writer.text.split_off(start);
                let (name, rest) = call[1..].split_at(call.find([',', ']']).unwrap_or(1) - 1);
                names.extend([",", name]);
                writer.text.extend([",[", rest.trim_start_matches(',')]);
            }
            writer.text = format!("{names}]\n{}]\n", writer.text);
        }
        _ => parameters.for_each(|shape| {
            writer.json(shape);
            writer.text.push('\n');
        }),
    }
    writer.into_case()
}

impl TextWriter<'_> {
    fn json(&mut self, shape: &JsonShape) {
        match *shape {
            JsonShape::Value(_, JsonSpelling::Quoted)
            | JsonShape::Text(_)
            | JsonShape::Words(_) => {
                self.text.push('"');
                let start = self.text.len();
                self.unquoted(shape);
                if self.text[start..].contains(['"', '\\']) {
                    let escaped =
                        self.text.split_off(start).replace('\\', "\\\\").replace('"', "\\\"");
                    self.text += &escaped;
                }
                self.text.push('"');
            }
            JsonShape::Value(id, JsonSpelling::Bare) => self.next_value(id),
            JsonShape::Value(id, JsonSpelling::Truth) => {
                self.next_value(id);
                let truth = if self.text.pop() == Some('0') { "false" } else { "true" };
                self.text += truth;
            }
            JsonShape::List(id, ref item) => {
                let count = self.cursor.next(id);
                self.list(0..count, |this, _| this.json(item));
            }
            JsonShape::Record(ref fields) => self.list(fields, Self::json),
            JsonShape::Choice(id, ref branches) => {
                let branch = self.cursor.next(id);
                self.weigh(branch);
                self.json(&branches[branch as usize]);
            }
            JsonShape::Tree { values, depths } => {
                let [values_in_order, depths] =
                    [values, depths].map(|id| Vec::from_iter(self.cursor.table[id + 1].since(0)));
                self.list(tree::level_order(&depths), |this, node| match node {
                    Some(at) => this.value(values + 1, values_in_order[at]),
                    None => {
                        this.characters += 1;
                        this.text += "null";
                    }
                });
            }
        }
    }

    fn unquoted(&mut self, shape: &JsonShape) {
        match *shape {
            JsonShape::Value(id, _) => self.next_value(id),
            JsonShape::Text(id) => {
                let length = self.cursor.next(id);
                self.string(id + 1, length as usize);
            }
            JsonShape::Words(ref fields) => {
                for (at, field) in fields.iter().enumerate() {
                    self.text += if at > 0 { " " } else { "" };
                    self.unquoted(field);
                }
            }
            JsonShape::Choice(id, ref branches) => {
                let branch = self.cursor.next(id);
                self.unquoted(&branches[branch as usize]);
            }
            _ => unreachable!("no list is bound inside a string"),
        }
    }

    fn next_value(&mut self, id: Id) {
        let value: Int = self.cursor.next(id);
        self.value(id, value);
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        self.characters += 1;
        self.text.push('[');
        for (at, item) in items.into_iter().enumerate() {
            self.text += if at > 0 { "," } else { "" };
            write(self, item);
        }
        self.text.push(']');
    }
}
