//! A source in Python, Java, C or C++ as a tree: its functions, loops and blocks.

use std::iter;
use std::ops::RangeInclusive;

use tree_sitter::{Node, Parser, Tree};

use super::Language;

/// A range of more lines than this is too vague to help the user.
pub(crate) const BLOCK_LINES: usize = 30;

/// A line of the user's source, and the part of the program that it belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    /// Raw: escape it before it reaches a terminal or a page.
    pub text: String,
    /// Nothing for code outside any function.
    pub function: Option<String>,
    /// The function, or in a long one the block around the line.
    pub lines: RangeInclusive<usize>,
}

pub(crate) struct Syntax<'a> {
    pub language: Language,
    pub text: &'a str,
    tree: Tree,
}

impl<'a> Syntax<'a> {
    /// Nothing for another language. Parts that a macro disguises come out as error nodes.
    pub fn parse(language: Language, text: &'a str) -> Option<Self> {
        let grammar = match language {
            Language::Python => tree_sitter_python::LANGUAGE,
            Language::Java => tree_sitter_java::LANGUAGE,
            Language::C | Language::Cpp => tree_sitter_cpp::LANGUAGE,
            _ => return None,
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).ok()?;
        Some(Self { language, text, tree: parser.parse(text, None)? })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text_of(&self, node: Node<'_>) -> &'a str {
        &self.text[node.byte_range()]
    }

    pub fn name_of(&self, function: Node<'_>) -> Option<&'a str> {
        let declarators = iter::successors(Some(function), |it| inner_declarator(*it));
        let name = function.child_by_field_name("name").or(declarators.skip(1).last());
        name.map(|name| self.text_of(name))
    }

    /// The text of `line`, and the function and the block around it.
    pub fn place(&self, line: usize) -> Place {
        let text = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim();
        let around: Vec<Node<'_>> = iter::successors(Some(self.root()), |node| {
            children(*node).find(|child| lines_of(*child).contains(&line))
        })
        .collect();
        let function = around.iter().rposition(|node| is_function(*node));
        let within = &around[function.unwrap_or(1).min(around.len())..];
        let mut spans = within.iter().map(|node| lines_of(*node));
        Place {
            line,
            text: text.to_owned(),
            function: function.and_then(|at| self.name_of(around[at])).map(str::to_owned),
            lines: spans.find(|it| it.clone().count() <= BLOCK_LINES).unwrap_or(line..=line),
        }
    }
}

/// The named children, without comments.
pub(crate) fn children(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let all: Vec<Node<'_>> = node.named_children(&mut node.walk()).collect();
    all.into_iter().filter(|child| !child.is_extra() || child.is_error())
}

/// `node` and all below it, in the order of the text.
pub(crate) fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut pending = vec![node];
    iter::from_fn(move || {
        let node = pending.pop()?;
        let first = pending.len();
        pending.extend(children(node));
        pending[first..].reverse();
        Some(node)
    })
}

/// Counted from 1.
pub(crate) fn lines_of(node: Node<'_>) -> RangeInclusive<usize> {
    let (start, end) = (node.start_position(), node.end_position());
    let takes_line_break = end.column == 0 && end.row > start.row;
    start.row + 1..=end.row + usize::from(!takes_line_break)
}

pub(crate) fn is_function(node: Node<'_>) -> bool {
    matches!(node.kind(), "function_definition" | "method_declaration" | "constructor_declaration")
        && !is_macro_block(node)
}

/// `FOR(i, n) { ... }` reads like a function, but C has none within a block.
pub(crate) fn is_macro_block(node: Node<'_>) -> bool {
    node.kind() == "function_definition"
        && node.parent().is_some_and(|it| it.kind().ends_with("_statement"))
}

pub(crate) fn is_loop(node: Node<'_>) -> bool {
    matches!(
        node.kind(),
        "for_statement"
            | "while_statement"
            | "do_statement"
            | "for_range_loop"
            | "enhanced_for_statement"
    )
}

/// One step toward the name in a C declarator: from `*a[3]` to `a[3]`, and from there to `a`.
pub(crate) fn inner_declarator(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        "reference_declarator" | "parenthesized_declarator" => children(node).last(),
        _ => node.child_by_field_name("declarator"),
    }
}
