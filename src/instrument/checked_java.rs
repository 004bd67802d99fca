//! A copy of a Java reference in which arithmetic that overflows throws, as the checks of C++ trap.
//!
//! `a * b` becomes `BanryeExact.mul(a, b)`, and `a += b` becomes `a += BanryeExact.addTo(a, b)`.
//! Overloading finds the operands' types, so this needs only the syntax. Line numbers stay.

use tree_sitter::{Node, Parser};

use crate::runner::{Instrumentation, Language};

pub(crate) const INSTRUMENTATION: Instrumentation = Instrumentation { rewrite, files: &[] };

const METHODS: [(&str, &str); 4] = [("+", "add"), ("-", "sub"), ("*", "mul"), ("<<", "shl")];

fn rewrite(_: Language, text: &str) -> String {
    let mut parser = Parser::new();
    let tree = parser.set_language(&tree_sitter_java::LANGUAGE.into()).ok();
    let Some(tree) = tree.and_then(|()| parser.parse(text, None)) else { return text.into() };
    let root = tree.root_node();
    let (before, exact) = (&text[..root.start_byte()], include_str!("BanryeExact.java"));
    format!("{before}{}\n{exact}", checked(root, text))
}

fn checked(node: Node<'_>, text: &str) -> String {
    let source = |node: Node<'_>| &text[node.byte_range()];
    let field = |name| node.child_by_field_name(name);
    // A label has to stay a constant, and a hash code is meant to wrap.
    if node.kind() == "switch_label" || field("name").is_some_and(|it| source(it) == "hashCode") {
        return source(node).into();
    }
    let sign = field("operator").map_or("", source);
    let method = METHODS.iter().find(|it| it.0 == sign.trim_end_matches('=')).map(|it| it.1);
    let (left, right) = (field("left"), field("right"));
    let is_cast = node.kind() == "cast_expression" && field("type").map(source) == Some("int");
    let is_pure = |node| {
        !source(node).contains(['(', '=', '\n'])
            && !source(node).contains("++")
            && !source(node).contains("--")
    };

    let (mut copy, mut done) = (String::new(), node.start_byte());
    for child in node.children(&mut node.walk()) {
        copy += &text[done..child.start_byte()];
        done = child.end_byte();
        let (part, is) = (checked(child, text), |it| Some(child) == it);
        copy += &match (node.kind(), method, left) {
            _ if is_cast && is(field("value")) => format!("BanryeExact.fit({part})"),
            ("binary_expression", Some(method), _) if !is_small_constant(node, text) => match () {
                () if is(left) => format!(" BanryeExact.{method}({part}"),
                () if is(right) => format!("{part})"),
                () if is(field("operator")) => ",".into(),
                () => part,
            },
            ("assignment_expression", Some(method), Some(left)) if is(right) && is_pure(left) => {
                format!("BanryeExact.{method}To({}, {part})", source(left))
            }
            _ => part,
        };
    }
    copy + &text[done..node.end_byte()]
}

/// Such as `'a' + 1`, which fits a `char` only as long as it is a constant.
fn is_small_constant(node: Node<'_>, text: &str) -> bool {
    let mut operands = ["left", "right"].into_iter().filter_map(|it| node.child_by_field_name(it));
    operands.all(|it| it.kind().ends_with("_literal") && text[it.byte_range()].len() <= 3)
}
