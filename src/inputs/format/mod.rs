//! Formats: one line of constraints that reads, writes, generates and shrinks inputs.
//!
//! For example, `n:1..5; a[n]:0..9` has three *nodes*: the value `n`, a *repeat* (a loop of `n`
//! *rounds*), and the value `a` inside that. The third kind of node is a *branch point*, which
//! `either` and `if` make. An input is a [`ValueTable`] with a column of integers for each node, so
//! `2 / 7 4` is `[2], [2], [7, 4]`.
//!
//! `parse` turns the format's text into a [`Schema`] of nodes. `read` makes a table from an input's
//! text, and checks every constraint. `build` makes one from proposed values, which come from
//! `generate`, `mutate` or `shrink`, and moves each to the nearest that is valid. `write` turns a
//! table into a case. For a function, `arguments` reads and writes the same table as JSON.

mod arguments;
mod big_integers;
mod build;
mod cheat_sheet;
mod domain;
mod expr;
mod generate;
mod graph;
mod inputs;
mod integer_set;
mod interval;
mod mutate;
mod parse;
mod partial;
pub(crate) mod properties;
mod read;
mod same_string;
mod schema;
mod sequence_rule;
mod shrink;
mod size_parameters;
#[cfg(test)]
mod tests;
mod value_table;
mod write;

use anyhow::{Result, ensure};

use self::arguments::{Arguments, depths_of_trees};
use self::build::Propagation;
pub(crate) use self::cheat_sheet::cheat_sheet;
use self::expr::{Expr, Int};
use self::generate::{NodeRole, SamplingKind};
pub(crate) use self::graph::Components;
use self::parse::FormatError;
pub(crate) use self::parse::spelling;
pub(crate) use self::read::Violation;
use self::schema::{Joining, Node, NodeKind, Schema};
pub(crate) use self::shrink::ParsedInput;
use self::value_table::ValueTable;
use crate::engine::case::Case;
use crate::engine::decode::{tidy, too_large};
use crate::engine::inputs::Scale;
use crate::i18n::{Message, say};
use crate::instrument::function::Signature;

/// The limits on a format and on an input, in bytes.
const MAX_FORMAT: usize = 16 << 10;
const MAX_INPUT: usize = Scale::TOKENS.max_bytes;
/// The largest magnitude of a value, counting the digits after its point.
const MAX_VALUE: Int = Int::pow(10, 36);

/// A description of a problem's inputs that at least one input satisfies.
pub(crate) struct Format {
    source: String,
    schema: Schema,
    propagation: Propagation,
    roles: Vec<NodeRole>,
    sampling_kinds: Vec<SamplingKind>,
    /// Whether a text that was built may be read as something else.
    is_ambiguous: bool,
    example: Case,
}

impl Format {
    /// An error shows the place in `text`, under the heading `source_name`.
    pub(crate) fn parse(text: &str, source_name: &str) -> Result<Self> {
        Self::parse_for(None, text, source_name)
    }

    /// With a `function`, its inputs are the arguments of that.
    pub(crate) fn parse_for(
        function: Option<&Signature>,
        text: &str,
        source_name: &str,
    ) -> Result<Self> {
        ensure!(
            text.len() <= MAX_FORMAT,
            say!(
                "{source_name}: a format may have {limit} KiB at most",
                source_name,
                limit = MAX_FORMAT >> 10
            )
        );
        let mut source = tidy(text).trim_end().to_owned();
        let schema = schema_for(function, &mut source)
            .map_err(|error| error.render(&source, source_name))?;
        let roles = NodeRole::of_all(&schema);
        let mut format = Self {
            propagation: Propagation::new(&schema),
            sampling_kinds: (0..roles.len())
                .map(|id| SamplingKind::of(&schema, &roles, id))
                .collect(),
            is_ambiguous: match &schema.arguments {
                Some(arguments) => arguments.is_ambiguous,
                None => schema.nodes.iter().any(|node| is_ambiguous(&schema, node)),
            },
            example: Case::new(0, Vec::new(), String::new()),
            source,
            schema,
            roles,
        };
        format.example =
            format.find_example().map_err(|error| error.render(&format.source, source_name))?;
        Ok(format)
    }

    /// Whether `text` is a format that reads all the `examples`. That is told at once, where
    /// [`parse`](Self::parse) may search for long before it gives up on one that has no input.
    pub(crate) fn reads_all(function: Option<&Signature>, text: &str, examples: &[&str]) -> bool {
        let mut source = text.to_owned();
        schema_for(function, &mut source).is_ok_and(|schema| {
            examples.iter().all(|it| read::read(&schema, &source, &tidy(it)).is_ok())
        })
    }

    /// Gives each condition that the text states, in order, the message for when it is broken.
    pub(crate) fn with_messages(mut self, complaints: Vec<Message>) -> Self {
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

    pub(crate) fn read(&self, text: &str) -> Result<ParsedInput<'_>, Violation> {
        if text.len() > MAX_INPUT {
            return Err(Violation { line: 1, why: too_large(MAX_INPUT) });
        }
        Ok(ParsedInput {
            format: self,
            table: read::read(&self.schema, &self.source, &tidy(text))?,
        })
    }

    /// The case of a table that was built. Fails with the length of its text.
    fn finish(&self, table: &ValueTable) -> Result<Case, usize> {
        let case = write::to_case(&self.schema, table);
        match case.text.len() {
            len if len > MAX_INPUT => Err(len),
            len if self.is_ambiguous => self.check(&case.text).map_err(|_| len),
            _ => Ok(case),
        }
    }
}

/// Adds to `source` what the function's types imply.
fn schema_for(function: Option<&Signature>, source: &mut String) -> Result<Schema, FormatError> {
    let schema = parse::parse(source)?;
    let Some(function) = function else { return Ok(schema) };
    *source += &depths_of_trees(&schema, source, function)?;
    let mut schema = parse::parse(source)?;
    schema.arguments = Some(Arguments::bind(&mut schema, source, function)?);
    Ok(schema)
}

/// Whether the reader has to guess where a node ends, or which branch it takes.
fn is_ambiguous(schema: &Schema, node: &Node) -> bool {
    match &node.kind {
        NodeKind::Value(domain) => domain.has_space(),
        NodeKind::Repeat(repeat) if repeat.joining == Joining::Characters => {
            node.is_undetermined && !matches!(node.low, Expr::Const(1..))
        }
        NodeKind::Repeat(_) => node.is_undetermined,
        NodeKind::BranchPoint(branches) => {
            let keywords = branches.iter().filter_map(|branch| schema.keyword(branch));
            node.is_undetermined
                && keywords.collect::<std::collections::HashSet<_>>().len() < branches.len()
        }
    }
}
