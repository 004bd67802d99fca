//! Formats: one line of constraints that reads, writes, generates and shrinks inputs.
//!
//! `parse` turns the text into a [`Schema`], and an input is a [`Table`] of its nodes' integers.
//! `read` makes a table from a text and `build` one from wishes, which come from `generate` or from
//! `shrink`. `write` turns a table into a case.

mod build;
mod cheat_sheet;
mod domain;
mod exact;
mod expr;
mod figures;
mod generate;
mod graph;
mod inputs;
mod interval;
mod ledger;
mod parse;
pub(crate) mod properties;
mod read;
mod schema;
mod seen;
mod shrink;
mod table;
#[cfg(test)]
mod tests;
mod write;

use anyhow::{Result, ensure};

use self::build::Foresight;
pub(crate) use self::cheat_sheet::cheat_sheet;
use self::expr::{Expr, Int};
use self::generate::{Craft, Duty};
pub(crate) use self::read::Violation;
use self::schema::{Joining, Node, NodeKind, Schema};
pub(crate) use self::shrink::Specimen;
use self::table::Table;
use crate::engine::case::Case;
use crate::engine::decode::{tidy, too_large};
use crate::engine::inputs::Scale;
use crate::lang::{Message, say};

/// The limits on a format and on an input, in bytes.
const MAX_FORMAT: usize = 16 << 10;
const MAX_INPUT: usize = Scale::TOKENS.max_bytes;
/// The largest magnitude of a value, counting the digits after its point.
const MAX_VALUE: Int = Int::pow(10, 36);

/// A description of a problem's inputs that at least one input satisfies.
pub(crate) struct Format {
    source: String,
    schema: Schema,
    foresight: Foresight,
    duties: Vec<Duty>,
    crafts: Vec<Craft>,
    /// Whether a text that was built may be read as something else.
    is_ambiguous: bool,
    example: Case,
}

impl Format {
    /// An error shows the place in `text`, under the heading `source_name`.
    pub(crate) fn parse(text: &str, source_name: &str) -> Result<Self> {
        ensure!(
            text.len() <= MAX_FORMAT,
            say!(
                "{source_name}: a format may have {limit} KiB at most",
                source_name,
                limit = MAX_FORMAT >> 10
            )
        );
        let source = tidy(text).trim_end().to_owned();
        let schema = parse::parse(&source).map_err(|flaw| flaw.render(&source, source_name))?;
        let duties = Duty::of_all(&schema);
        let mut format = Self {
            foresight: Foresight::new(&schema),
            crafts: (0..duties.len()).map(|id| Craft::of(&schema, &duties, id)).collect(),
            is_ambiguous: schema.nodes.iter().any(|node| is_ambiguous(&schema, node)),
            example: Case::new(0, Vec::new(), String::new()),
            source,
            schema,
            duties,
        };
        format.example =
            format.find_example().map_err(|flaw| flaw.render(&format.source, source_name))?;
        Ok(format)
    }

    /// Gives each condition that the text states, in order, words for when it is broken.
    pub(crate) fn complaining(mut self, complaints: Vec<Message>) -> Self {
        let stated = Vec::from_iter(self.schema.conditions.iter_mut().filter(|it| !it.is_implied));
        assert_eq!(stated.len(), complaints.len(), "each condition needs one complaint");
        for (condition, complaint) in stated.into_iter().zip(complaints) {
            (condition.complaint, condition.shown) = (complaint, Vec::new());
        }
        self
    }

    /// The case that a text stands for, or the line and the constraint that it breaks.
    pub(crate) fn check(&self, text: &str) -> Result<Case, Violation> {
        let case = self.read(text)?.to_case();
        if case.text.len() <= MAX_INPUT {
            Ok(case)
        } else {
            Err(Violation { line: 1, why: too_large(MAX_INPUT) })
        }
    }

    pub(crate) fn read(&self, text: &str) -> Result<Specimen<'_>, Violation> {
        if text.len() > MAX_INPUT {
            return Err(Violation { line: 1, why: too_large(MAX_INPUT) });
        }
        Ok(Specimen { format: self, table: read::read(&self.schema, &self.source, &tidy(text))? })
    }

    /// The case of a table that was built. Fails with the length of its text.
    fn finish(&self, table: &Table) -> Result<Case, usize> {
        let case = write::to_case(&self.schema, table);
        match case.text.len() {
            len if len > MAX_INPUT => Err(len),
            len if self.is_ambiguous => self.check(&case.text).map_err(|_| len),
            _ => Ok(case),
        }
    }
}

/// Whether the reader has to guess where a node ends, or which branch it takes.
fn is_ambiguous(schema: &Schema, node: &Node) -> bool {
    match &node.kind {
        NodeKind::Value(domain) => domain.has_space(),
        NodeKind::Repeat(repeat) if repeat.joining == Joining::Glued => {
            node.is_free && !matches!(node.low, Expr::Const(1..))
        }
        NodeKind::Repeat(_) => node.is_free,
        NodeKind::Fork(branches) => {
            let keywords = branches.iter().filter_map(|branch| schema.keyword(branch));
            node.is_free
                && keywords.collect::<std::collections::HashSet<_>>().len() < branches.len()
        }
    }
}
