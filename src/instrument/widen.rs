//! A copy of a C or C++ solution with wider integers: `int` has 64 bits, and a product under `%`
//! 128.

use tree_sitter::Node;

use super::Language;
use super::edits::Edits;
use super::syntax::{Syntax, children, descendants};
use crate::engine::text::pattern;

/// `None` for a language without a grammar.
pub(crate) fn widened(language: Language, text: &str) -> Option<String> {
    let syntax = &Syntax::parse(language, text)?;
    let is_wide_already = pattern(r"#\s*define\s+int\s").is_match(syntax.text);
    let conversion = pattern(r"%%|%[-+ 0]*\d*([di])");
    let (mut edits, mut narrowed) = (Edits::default(), Vec::new());
    for node in descendants(syntax.root()) {
        let text = syntax.text_of(node);
        match node.kind() {
            "binary_expression" => {
                let products = products_under_remainder(syntax, node);
                if !products.is_empty() {
                    edits.before(node, "(long long)(");
                    products.into_iter().for_each(|it| edits.before(it, "(__int128)1 * "));
                    narrowed.push(node);
                }
            }
            _ if is_wide_already => {}
            "primitive_type" if text == "int" && is_plain_int(syntax, node) => {
                edits.before(node, "long long ");
            }
            // So that `max(0, x)` and `accumulate(first, last, 0)` follow.
            "number_literal"
                if text.trim_start_matches('-').bytes().all(|it| it.is_ascii_digit()) =>
            {
                edits.after(node, "LL");
            }
            "identifier" if ["INT_MAX", "INT_MIN"].contains(&text) => {
                edits.before(node, "(long long)");
            }
            "identifier" if text == "abs" && syntax.language == Language::C => {
                edits.before(node, "ll")
            }
            "string_literal" => {
                for letter in conversion.captures_iter(text).filter_map(|it| it.get(1)) {
                    edits.insert(node.start_byte() + letter.start(), "ll");
                }
            }
            _ => {}
        }
    }
    // After the suffix of a literal that ends there.
    narrowed.into_iter().for_each(|node| edits.after(node, ")"));
    Some(edits.apply(text))
}

/// Not the one in `long int`, and none of those that `main` has to be declared with.
fn is_plain_int(syntax: &Syntax<'_>, node: Node<'_>) -> bool {
    let function = std::iter::successors(node.parent(), Node::parent)
        .take_while(|it| it.kind() != "compound_statement")
        .find(|it| it.kind() == "function_definition");
    node.parent().is_none_or(|it| it.kind() != "sized_type_specifier")
        && function.is_none_or(|it| syntax.name_of(it) != Some("main"))
}

/// The `a * b` of `(a * b + c) % m`.
fn products_under_remainder<'t>(syntax: &Syntax<'_>, node: Node<'t>) -> Vec<Node<'t>> {
    let sign = |node: Node<'_>| node.child_by_field_name("operator").map(|it| syntax.text_of(it));
    let mut pending =
        Vec::from_iter(node.child_by_field_name("left").filter(|_| sign(node) == Some("%")));
    let mut products = Vec::new();
    while let Some(part) = pending.pop() {
        match (part.kind(), sign(part)) {
            ("binary_expression", Some("*")) => products.push(part),
            ("binary_expression", Some("+" | "-")) | ("parenthesized_expression", _) => {
                pending.extend(children(part));
            }
            _ => {}
        }
    }
    products
}
