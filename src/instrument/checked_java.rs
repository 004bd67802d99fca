//! A copy of a Java reference that throws on integer overflow, as C++ does under a sanitizer.
//!
//! `a * b` becomes `BanryeExact.mul(a, b)`, and `a += b` becomes `a += BanryeExact.addTo(a, b)`.
//! Overloading finds the operands' types, so this needs only the syntax. Line numbers stay.

use tree_sitter::Node;

use super::edits::Edits;
use super::syntax::{Syntax, children};
use super::{Instrumentation, Language};

pub(crate) const INSTRUMENTATION: Instrumentation = Instrumentation { rewrite, files: &[] };

const METHODS: [(&str, &str); 4] = [("+", "add"), ("-", "sub"), ("*", "mul"), ("<<", "shl")];

fn rewrite(_: Language, text: &str) -> String {
    let Some(syntax) = Syntax::parse(Language::Java, text) else { return text.into() };
    let mut edits = Edits::default();
    add_checks(&syntax, syntax.root(), &mut edits);
    edits.apply(text) + "\n" + include_str!("BanryeExact.java")
}

fn add_checks(syntax: &Syntax<'_>, node: Node<'_>, edits: &mut Edits) {
    let field = |name| node.child_by_field_name(name);
    let text = |name| field(name).map_or("", |it| syntax.text_of(it));
    // A label has to stay a constant, and a hash code is meant to wrap.
    if node.kind() == "switch_label" || text("name") == "hashCode" {
        return;
    }
    let sign = text("operator").trim_end_matches('=');
    let method = METHODS.iter().find(|it| it.0 == sign).map(|it| it.1);
    // The part that becomes the last argument of a call, and the start of that call.
    let wrapped = match (node.kind(), method, field("operator")) {
        ("cast_expression", ..) if text("type") == "int" => {
            field("value").map(|it| (it, "BanryeExact.fit(".to_owned()))
        }
        ("binary_expression", Some(method), Some(operator)) if !is_small_constant(node) => {
            edits.before(node, format!(" BanryeExact.{method}("));
            field("left").into_iter().for_each(|left| add_checks(syntax, left, edits));
            edits.replace(operator.byte_range(), ",");
            field("right").into_iter().for_each(|right| add_checks(syntax, right, edits));
            return edits.after(node, ")");
        }
        ("assignment_expression", Some(method), _) if can_be_repeated(text("left")) => {
            field("right").map(|it| (it, format!("BanryeExact.{method}To({}, ", text("left"))))
        }
        _ => None,
    };
    for child in children(node) {
        let call = wrapped.as_ref().filter(|(part, _)| *part == child);
        call.iter().for_each(|(_, start)| edits.before(child, start));
        add_checks(syntax, child, edits);
        call.iter().for_each(|_| edits.after(child, ")"));
    }
}

/// Whether a second copy of an expression would add no side effect and no line.
fn can_be_repeated(expression: &str) -> bool {
    !["(", "=", "\n", "++", "--"].iter().any(|it| expression.contains(it))
}

/// Such as `'a' + 1`, which fits a `char` only as long as it is a constant.
fn is_small_constant(node: Node<'_>) -> bool {
    let mut operands = ["left", "right"].into_iter().filter_map(|it| node.child_by_field_name(it));
    operands.all(|it| it.kind().ends_with("_literal") && it.byte_range().len() <= 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_becomes_calls_that_nest_as_it_did() {
        for (plain, checked) in [
            ("x=a*b+c;", "x= E.add( E.mul(a,b),c);"),
            ("x+=(int)(a<<b);", "x+=E.addTo(x, (int)E.fit(( E.shl(a,b))));"),
            ("v[i+1]-=a-b;", "v[ E.add(i,1)]-=E.subTo(v[i+1],  E.sub(a,b));"),
            ("v[i++]*=2;c='a'+1;", "v[i++]*=2;c='a'+1;"),
        ] {
            let copy = rewrite(Language::Java, plain).replace("BanryeExact", "E");
            assert_eq!(copy.lines().next(), Some(checked));
        }
    }
}
