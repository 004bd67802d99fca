//! Mutants: small edits that might mend a program, taken from what real fixes look like.
//!
//! For `if a[i] < best:` they include `<=`, `a[i - 1]`, another variable for `best`, and a further
//! condition. [`expressions`], [`conditions`] and [`statements`] propose them, and [`types`] keeps
//! out most of those that could not compile. [`weave`] puts many of them into one copy.

mod conditions;
mod expressions;
mod statements;
#[cfg(test)]
mod tests;
mod types;
pub(crate) mod weave;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use tree_sitter::Node;

use self::types::TypeTable;
use super::Language;
use super::edits::Edits;
use super::function::Signature;
use super::syntax::{Syntax, children, is_function};
use crate::engine::guidance::Dictionary;
use crate::engine::text::pattern;

/// What is inside these is not code that runs, or is not worth an edit.
const LEFT_ALONE: [&str; 14] = [
    "ERROR",
    "annotation",
    "catch_clause",
    "decorator",
    "except_clause",
    "import_declaration",
    "import_from_statement",
    "import_statement",
    "preproc_if",
    "preproc_ifdef",
    "sizeof_expression",
    "switch_label",
    "template_argument_list",
    "type",
];
/// How the names of functions start that the language or its library calls.
const CALLBACKS: [&str; 8] =
    ["__", "compare", "equals", "hashCode", "main", "operator", "run", "toString"];
/// No edit may change which file or command a statement names, or what a stream is read into.
const TOUCHES_SYSTEM: &str = r"\b(?:f?open\s*\(\s*[^0\s]|freopen|system\s*\(|os\.|shutil|subprocess|Files?\b|File\w+\s*\(|Runtime|unlink|setrecursionlimit|new\s+Thread|cin\s*>>)";

/// How seldom a real fix looks like an edit, from 1 to 6. Cheaper ones are tried first, and are the
/// plainer. The values go by the fixes of about 300 public submissions.
pub(crate) type EditCost = u8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mutant {
    /// The line that it holds to be wrong.
    pub line: usize,
    pub cost: EditCost,
    /// It only shows whether a condition matters, by making that always true or false. It is no fix.
    pub is_experiment: bool,
    /// The number that turns it on in a [woven](weave) copy. Nothing if it cannot be in one, as a
    /// mutant of a global constant in C cannot.
    pub switch: Option<usize>,
    /// Its text may be a statement where the original has an expression.
    is_of_statement: bool,
    /// Byte ranges of the source, in order, and the text in their place.
    edits: Vec<(Range<usize>, String)>,
}

impl Mutant {
    pub(crate) fn applied_to(&self, source: &str) -> String {
        self.applied_within(source, 0..source.len())
    }

    /// How many bytes of `source` it removes and adds: `>=` for `>` is less than `4` for `5`.
    pub(crate) fn size(&self, source: &str) -> usize {
        let size = |(old, new): &(Range<usize>, String)| {
            let (old, new) = (source[old.clone()].bytes(), new.bytes());
            let start = old.clone().zip(new.clone()).take_while(|(a, b)| a == b).count();
            let ends = old.clone().skip(start).rev().zip(new.clone().skip(start).rev());
            old.len() + new.len() - 2 * (start + ends.take_while(|(a, b)| a == b).count())
        };
        self.edits.iter().map(size).sum()
    }

    fn span(&self) -> Range<usize> {
        self.edits[0].0.start..self.edits[self.edits.len() - 1].0.end
    }

    fn applied_within(&self, source: &str, part: Range<usize>) -> String {
        let mut edits = Edits::default();
        for (old, new) in &self.edits {
            edits.replace(old.start - part.start..old.end - part.start, new);
        }
        edits.apply(&source[part])
    }
}

/// What is known besides the source.
pub(crate) struct MutationContext<'a> {
    /// The constants of the source and the statement, and the words of the right answers.
    pub dictionary: &'a Dictionary,
    /// Whether the failure has numbers that are large enough to overflow.
    pub has_large_numbers: bool,
}

/// All of a source's mutants, the cheapest first.
pub(crate) fn mutants_of(syntax: &Syntax<'_>, context: &MutationContext<'_>) -> Vec<Mutant> {
    let types = TypeTable::of(syntax);
    let function = Signature::read(syntax.language, syntax.text);
    let mut mutator = Mutator { syntax, context, types: &types, function, mutants: Vec::new() };
    mutator.visit(syntax.root(), &pattern(TOUCHES_SYSTEM));
    mutator.repeat_along_lines();
    let (mut mutants, mut seen) = (mutator.mutants, HashSet::new());
    mutants.sort_by_key(|it| it.cost);
    mutants.retain(|it| {
        let start = syntax.text[..it.span().start].rfind('\n').map_or(0, |it| it + 1);
        let end =
            it.span().end + syntax.text[it.span().end..].lines().next().unwrap_or_default().len();
        let new = it.applied_within(syntax.text, start..end);
        new != syntax.text[start..end] && seen.insert((start, new))
    });
    weave::number(syntax, &mut mutants);
    mutants
}

struct Mutator<'a> {
    syntax: &'a Syntax<'a>,
    context: &'a MutationContext<'a>,
    types: &'a TypeTable<'a>,
    function: Option<Signature>,
    mutants: Vec<Mutant>,
}

impl<'a> Mutator<'a> {
    fn visit(&mut self, node: Node<'_>, touches_system: &regex_lite::Regex) {
        let is_simple =
            !node.kind().ends_with("block") && node.start_position().row == node.end_position().row;
        let is_statement =
            node.kind().ends_with("statement") || node.kind().ends_with("declaration");
        if LEFT_ALONE.contains(&node.kind())
            || self.is_exit_status(node)
            || self.is_never_called(node)
            || is_statement && is_simple && touches_system.is_match(self.text(node))
        {
            return;
        }
        if !node.has_error() {
            let first = self.mutants.len();
            self.mutate_statement(node);
            self.mutants[first..].iter_mut().for_each(|it| it.is_of_statement = true);
            self.mutate_expression(node);
            self.mutate_condition(node);
        }
        if !matches!(node.kind(), "string" | "string_literal") {
            children(node).for_each(|child| self.visit(child, touches_system));
        }
    }

    /// A slip is often made twice on one line: the same name, or two strict comparisons.
    fn repeat_along_lines(&mut self) {
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        let is_single = |it: &&Mutant| it.edits.len() == 1 && it.cost <= 3 && !it.is_of_statement;
        for mutant in self.mutants.iter().filter(is_single).filter(|it| !it.is_experiment) {
            let (bytes, new) = &mutant.edits[0];
            let old = &self.syntax.text[bytes.clone()];
            let is_strictness = mutant.cost == 1 && old.starts_with(['<', '>']);
            let change = (!is_strictness).then(|| (old, new.clone()));
            alike.entry((mutant.line, change)).or_default().push(mutant.clone());
        }
        for mut same in alike.into_values() {
            same.sort_by_key(|it| it.span().start);
            same.dedup_by(|later, earlier| later.span().start < earlier.span().end);
            if let [first, _, ..] = &same[..] {
                let cost = first.cost + 1;
                self.add(cost, same.into_iter().flat_map(|it| it.edits).collect());
            }
        }
    }

    fn add(&mut self, cost: EditCost, edits: Vec<(Range<usize>, String)>) {
        let line = 1 + self.syntax.text[..edits[0].0.start].matches('\n').count();
        let (is_experiment, switch, is_of_statement) = Default::default();
        self.mutants.push(Mutant { line, cost, is_experiment, switch, is_of_statement, edits });
    }

    fn replace(&mut self, cost: EditCost, node: Node<'_>, text: impl Into<String>) {
        self.add(cost, vec![(node.byte_range(), text.into())]);
    }

    /// Templates bring many such functions.
    fn is_never_called(&self, node: Node<'_>) -> bool {
        let is_callback = |name: &str| {
            CALLBACKS.iter().any(|it| name.starts_with(it))
                || self.function.as_ref().is_some_and(|it| it.calls(name))
        };
        let name = is_function(node).then(|| self.syntax.name_of(node)).flatten();
        name.is_some_and(|it| !is_callback(it) && self.syntax.text.matches(it).count() == 1)
    }

    fn is_exit_status(&self, node: Node<'_>) -> bool {
        let is_main = |it| self.syntax.name_of(it) == Some("main");
        node.kind() == "return_statement"
            && !self.is_python()
            && function_around(node).is_some_and(is_main)
    }

    fn text(&self, node: Node<'_>) -> &'a str {
        self.syntax.text_of(node)
    }

    fn is_python(&self) -> bool {
        self.syntax.language == Language::Python
    }

    fn is_java(&self) -> bool {
        self.syntax.language == Language::Java
    }

    /// The whole line on which `node` starts.
    fn line_of(&self, node: Node<'_>) -> &'a str {
        let start = node.start_byte() - node.start_position().column;
        self.syntax.text[start..].lines().next().unwrap_or_default()
    }

    /// `left`, a sign and `right`, spaced as the line of `node` is.
    fn joined(&self, node: Node<'_>, left: &str, sign: &str, right: &str) -> String {
        let line = self.line_of(node).trim();
        let is_sign = |it: &u8| b"=<>+*%&|".contains(it);
        let is_tight = |it: &[u8]| is_sign(&it[1]) && it[0].is_ascii_alphanumeric();
        let needs_space = sign.starts_with(char::is_alphabetic) || right.starts_with(['-', '+']);
        let space = if !needs_space && line.replace("++", "").as_bytes().windows(2).any(is_tight) {
            ""
        } else {
            " "
        };
        format!("{left}{space}{sign}{space}{right}")
    }
}

fn function_around(node: Node<'_>) -> Option<Node<'_>> {
    ancestors(node).find(|it| is_function(*it))
}

fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

/// The operands and the sign of a binary operation, in any of the grammars.
fn operation(node: Node<'_>) -> Option<[Node<'_>; 3]> {
    let kinds = ["binary_expression", "binary_operator", "boolean_operator", "comparison_operator"];
    (kinds.contains(&node.kind()) && node.child_count() == 3)
        .then(|| Some([node.child(0)?, node.child(1)?, node.child(2)?]))?
}

/// The target, the sign and the value of an assignment.
fn assignment(node: Node<'_>) -> Option<[Node<'_>; 3]> {
    let kinds = ["assignment", "assignment_expression", "augmented_assignment"];
    (kinds.contains(&node.kind()) && node.child_count() == 3)
        .then(|| Some([node.child(0)?, node.child(1)?, node.child(2)?]))?
}

fn is_field_of(node: Node<'_>, field: &str) -> bool {
    node.parent().and_then(|it| it.child_by_field_name(field)) == Some(node)
}

/// How tightly an operator holds its operands.
fn precedence(sign: &str) -> u8 {
    match sign {
        "**" => 9,
        "*" | "/" | "//" | "%" => 8,
        "+" | "-" => 7,
        "<<" | ">>" => 6,
        "&" | "|" | "^" => 5,
        "&&" | "and" => 3,
        "||" | "or" => 2,
        _ => 4,
    }
}

/// The same for a whole expression.
fn precedence_of(node: Node<'_>) -> u8 {
    match (operation(node), node.kind()) {
        (Some([_, sign, _]), _) => precedence(sign.kind()),
        (_, "comparison_operator" | "not_operator") => 4,
        (
            _,
            "conditional_expression" | "ternary_expression" | "lambda" | "assignment_expression",
        ) => 1,
        _ => 10,
    }
}
