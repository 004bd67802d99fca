//! A copy that counts how often each basic block runs, and reports the sides of its comparisons.
//!
//! ```text
//! {banrye_block(3); if ((banrye_compare(0, a[i], best) && a[i] < best)) {banrye_block(4); best = a[i];}}
//! ```
//!
//! The two functions belong to the servers that run batches: see `runner/program/batch.rs`. A
//! comparison's sides are evaluated twice, so one with a side effect is left alone.

#[cfg(test)]
mod tests;

use tree_sitter::Node;

use super::Language;
use super::edits::Edits;
use super::syntax::{Syntax, children, descendants, is_function, is_loop};
use crate::engine::text::pattern;

const C_PRELUDE: &str = include_str!("banrye_probes.h");
/// The warm server points the calls at methods of its own.
const JAVA_STUB: &str = "\nclass BanryeProbes { static int mutant; \
    static boolean block(int block) { return true; } \
    static boolean compare(int site, Object left, Object right) { return true; } }\n";

/// These hold statements, one after another.
const STATEMENT_LISTS: [&str; 6] = [
    "module",
    "block",
    "compound_statement",
    "constructor_body",
    "case_statement",
    "switch_block_statement_group",
];
/// Such a list may hold these too, and nothing may be put before them.
const NO_STATEMENTS: [&str; 5] =
    ["case_statement", "case_clause", "switch_label", "explicit_constructor_invocation", "ERROR"];
/// What is inside these is constant, or runs only on errors that no valid input causes.
const LEFT_ALONE: [&str; 7] = [
    "template_argument_list",
    "static_assert_declaration",
    "array_declarator",
    "switch_label",
    "string",
    "catch_clause",
    "except_clause",
];
const RELATIONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
/// Calls that change nothing, by their last name.
const GETTERS: [&str; 10] =
    ["len", "size", "length", "abs", "ord", "charAt", "top", "front", "back", "peek"];

/// Statements that run together.
#[derive(Debug)]
pub(crate) struct BasicBlock {
    /// Where each of them starts.
    pub lines: Vec<usize>,
    /// The first block of its function.
    pub entry: Option<usize>,
}

pub(crate) struct CoverageCopy {
    pub text: String,
    pub blocks: Vec<BasicBlock>,
    /// Lines with a statement that is in no block, and so is taken to run.
    pub unprobed_lines: Vec<usize>,
}

impl CoverageCopy {
    /// A macro can make a declaration look like a comparison, so a copy `with_comparisons` is less
    /// sure to compile.
    pub(crate) fn of(syntax: &Syntax<'_>, with_comparisons: bool) -> Self {
        Self::with_edits(syntax, with_comparisons, |_| {})
    }

    /// What `add` inserts at the start of a statement comes after the probe.
    pub(super) fn with_edits(
        syntax: &Syntax<'_>,
        with_comparisons: bool,
        add: impl FnOnce(&mut Edits),
    ) -> Self {
        let (edits, blocks, unprobed_lines) = Default::default();
        let mut walk =
            CoverageWalk { syntax, with_comparisons, edits, blocks, unprobed_lines, sites: 0 };
        walk.visit(syntax.root(), None);
        let CoverageWalk { mut edits, blocks, unprobed_lines, .. } = walk;
        add(&mut edits);
        Self {
            text: with_declarations(syntax.language, edits.apply(syntax.text)),
            blocks,
            unprobed_lines,
        }
    }

    /// The lines on which no statement has run. Those of a function that was never called count
    /// only `with_unused_functions`.
    pub(crate) fn unreached_lines(
        &self,
        has_run: impl Fn(usize) -> bool,
        with_unused_functions: bool,
    ) -> Vec<usize> {
        let (mut reached, mut missed) = (self.unprobed_lines.clone(), Vec::new());
        for (number, block) in self.blocks.iter().enumerate() {
            if has_run(number) {
                reached.extend(&block.lines);
            } else if with_unused_functions || block.entry.is_none_or(&has_run) {
                missed.extend(&block.lines);
            }
        }
        missed.retain(|line| !reached.contains(line));
        missed.sort_unstable();
        missed.dedup();
        missed
    }
}

fn with_declarations(language: Language, mut text: String) -> String {
    match language {
        Language::Java => text += JAVA_STUB,
        Language::C | Language::Cpp => {
            // A precompiled header is used only if no code comes before it.
            let header =
                pattern(r"\A(?:\s*//.*\n)*\s*#\s*include\s*<bits/stdc\+\+\.h>.*\n").find(&text);
            text.insert_str(header.map_or(0, |it| it.end()), C_PRELUDE);
        }
        _ => {}
    }
    text
}

struct CoverageWalk<'a> {
    syntax: &'a Syntax<'a>,
    with_comparisons: bool,
    edits: Edits,
    blocks: Vec<BasicBlock>,
    unprobed_lines: Vec<usize>,
    sites: usize,
}

impl CoverageWalk<'_> {
    /// `entry` is the first block of the function that `node` is in.
    fn visit(&mut self, node: Node<'_>, mut entry: Option<usize>) {
        let kind = node.kind();
        let head = self.syntax.text_of(node).split(['{', '=']).next().unwrap_or_default();
        let is_constant =
            (is_function(node) || kind == "declaration") && head.contains("constexpr");
        // Code under `#ifdef` may not be compiled at all.
        if LEFT_ALONE.contains(&kind)
            || kind.starts_with("preproc") && entry.is_some()
            || is_constant
        {
            return;
        } else if is_function(node) || kind == "lambda_expression" {
            entry = Some(self.blocks.len());
        }
        if STATEMENT_LISTS.contains(&kind) {
            return self.statements(node, entry);
        }
        let is_probed = (entry.is_some() || self.is_python()) && self.open_comparison(node);
        for child in children(node) {
            let is_wrapped = self.is_bare_body(node, child);
            if is_wrapped {
                let call = self.start_block(entry);
                self.edits.before(child, format!("{{{call}; "));
                self.add_line(child, Some(self.blocks.len() - 1));
            }
            self.visit(child, entry);
            if is_wrapped {
                self.edits.after(child, "}");
            }
        }
        if is_probed {
            self.edits.after(node, ")");
        }
    }

    fn statements(&mut self, list: Node<'_>, entry: Option<usize>) {
        // A script's first lines always run, and may have to come first.
        let (mut block, mut may_have_branched) = (None, list.kind() != "module");
        for statement in children(list).filter(|it| Some(*it) != list.child_by_field_name("value"))
        {
            let kind = statement.kind();
            let is_statement = !NO_STATEMENTS.contains(&kind) && !kind.starts_with("preproc");
            if is_statement && may_have_branched && self.can_precede(statement) {
                let call = self.start_block(entry);
                self.edits.before(statement, call + &self.separator(statement));
                (block, may_have_branched) = (Some(self.blocks.len() - 1), false);
            }
            if is_statement {
                self.add_line(statement, block);
            }
            let blocks = self.blocks.len();
            self.visit(statement, entry);
            may_have_branched |= self.blocks.len() > blocks && !is_function(statement);
        }
    }

    /// Returns the call that counts it.
    fn start_block(&mut self, entry: Option<usize>) -> String {
        self.blocks.push(BasicBlock { lines: Vec::new(), entry });
        format!("{}block({})", self.prefix(), self.blocks.len() - 1)
    }

    fn add_line(&mut self, statement: Node<'_>, block: Option<usize>) {
        let lines = block.map_or(&mut self.unprobed_lines, |it| &mut self.blocks[it].lines);
        lines.push(statement.start_position().row + 1);
    }

    /// What follows a macro such as `rep(i, n)` is its body, though it parses as the next statement.
    fn can_precede(&self, statement: Node<'_>) -> bool {
        let before = statement.prev_named_sibling().filter(|it| !it.is_extra());
        let is_complete = |it: Node<'_>| {
            it.kind().ends_with("label")
                || statement.parent().and_then(|list| list.child_by_field_name("value")) == Some(it)
                || self.syntax.text_of(it).ends_with([';', '}'])
                || it.kind().starts_with("preproc")
        };
        self.is_python() || before.is_none_or(is_complete)
    }

    /// Python has no `;` before an `if` or a loop.
    fn separator(&self, statement: Node<'_>) -> String {
        let start = statement.start_byte();
        let before = &self.syntax.text[start - statement.start_position().column..start];
        if self.is_python() && before.trim().is_empty() {
            format!("\n{before}")
        } else {
            "; ".into()
        }
    }

    /// Whether `child` is a branch or the body of a loop, with no braces around it.
    fn is_bare_body(&self, parent: Node<'_>, child: Node<'_>) -> bool {
        let is = |field| parent.child_by_field_name(field) == Some(child);
        let is_body = match parent.kind() {
            "if_statement" => {
                is("consequence") || is("alternative") && child.kind() != "else_clause"
            }
            "else_clause" => true,
            _ => is_loop(parent) && is("body"),
        };
        is_body
            && !self.is_python()
            && !STATEMENT_LISTS.contains(&child.kind())
            && !child.has_error()
    }

    /// Puts the calls and an opening parenthesis before `node`, if it is a comparison.
    fn open_comparison(&mut self, node: Node<'_>) -> bool {
        if !self.with_comparisons
            || !matches!(node.kind(), "binary_expression" | "comparison_operator")
        {
            return false;
        }
        let mut parts = Vec::from_iter(node.children(&mut node.walk()));
        parts.retain(|it| !it.is_extra());
        let (and, mut calls) = (if self.is_python() { "and" } else { "&&" }, String::new());
        for (position, part) in parts.windows(3).step_by(2).enumerate() {
            // In a chain such as `0 <= i < a[i]`, the earlier link may guard the later.
            let is_safe = position == 0 || part[2].child_count() == 0;
            if RELATIONS.contains(&part[1].kind()) && is_safe && self.is_pure(node) {
                let [left, right] = [part[0], part[2]].map(|it| self.syntax.text_of(it));
                calls +=
                    &format!("{}compare({}, {left}, {right}) {and} ", self.prefix(), self.sites);
                self.sites += 1;
            }
        }
        if !calls.is_empty() {
            self.edits.before(node, format!("({calls}"));
        }
        !calls.is_empty()
    }

    fn is_pure(&self, expression: Node<'_>) -> bool {
        let is_pure = |node: Node<'_>| match node.kind() {
            "call" | "call_expression" | "method_invocation" => {
                let callee =
                    node.child_by_field_name("function").or(node.child_by_field_name("name"));
                let name =
                    callee.and_then(|it| self.syntax.text_of(it).rsplit(['.', '>', ':']).next());
                name.is_some_and(|it| GETTERS.contains(&it) || it == "get" && self.is_java())
            }
            "update_expression" | "assignment_expression" | "named_expression" => false,
            _ => true,
        };
        let reads_a_stream = self.syntax.text_of(expression).contains("cin");
        !expression.has_error() && !reads_a_stream && descendants(expression).all(is_pure)
    }

    fn prefix(&self) -> &'static str {
        if self.is_java() { "BanryeProbes." } else { "banrye_" }
    }

    fn is_java(&self) -> bool {
        self.syntax.language == Language::Java
    }

    fn is_python(&self) -> bool {
        self.syntax.language == Language::Python
    }
}
