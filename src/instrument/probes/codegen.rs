//! The code of a probe in each language, and the runtime that it calls.

use tree_sitter::Node;

use super::Variable;
use crate::instrument::syntax::{Syntax, children};
use crate::instrument::{Instrumentation, Language};

pub(crate) const INSTRUMENTATION: Instrumentation = Instrumentation {
    rewrite: |language, text| match language {
        Language::Java => format!("{text}\n{}", include_str!("runtime/BanryeWatch.java")),
        _ => text.to_owned(),
    },
    files: &[
        ("banrye_watch.py", include_str!("runtime/banrye_watch.py")),
        ("banrye_watch.h", include_str!("runtime/banrye_watch.h")),
        ("banrye_watch.hpp", include_str!("runtime/banrye_watch.hpp")),
    ],
};

/// Where to import the runtime, and the text that does it.
pub(crate) fn import(syntax: &Syntax<'_>) -> (usize, &'static str) {
    match syntax.language {
        Language::Python => {
            let first = children(syntax.root()).find(|it| it.kind() != "future_import_statement");
            let offset = first.map_or(0, |it| it.start_byte());
            (offset, "from banrye_watch import banrye_at, banrye_peek, banrye_dump\n")
        }
        Language::Java => (0, ""),
        _ => (0, "#include \"banrye_watch.h\"\n"),
    }
}

/// A statement that dumps a variable.
pub(crate) fn dump(language: Language, number: usize, variable: &Variable) -> String {
    let Variable { name, lengths, is_global, .. } = variable;
    if matches!(language, Language::Python | Language::Java) {
        return format!("{}dump({number}, {name}); ", prefix(language));
    }
    let (rank, element) = (lengths.len(), format!("{name}{}", "[0]".repeat(lengths.len())));
    let [a, b, c] = [0, 1, 2].map(|i| lengths.get(i).map_or("0", String::as_str));
    format!("BANRYE_DUMP({number}, {element}, {}, {rank}, {a}, {b}, {c}); ", u8::from(*is_global))
}

/// The same where the variable has not just been given a value, and in Python may have none.
pub(crate) fn peek(language: Language, number: usize, variable: &Variable) -> String {
    match language {
        Language::Python => {
            format!("banrye_dump({number}, banrye_peek(lambda: {})); ", variable.name)
        }
        _ => dump(language, number, variable),
    }
}

/// A statement, without its `;`, that logs that a site is reached. From a site that `prints` on,
/// the log is flushed at every line, since the program may end in any way.
pub(crate) fn site_marker(language: Language, site: usize, prints: bool) -> String {
    format!("{}at({site}, {})", prefix(language), u8::from(prints))
}

fn prefix(language: Language) -> &'static str {
    if language == Language::Java { "BanryeWatch." } else { "banrye_" }
}

/// A line break, and the indentation of the Python statement `node`.
pub(crate) fn new_line_at(syntax: &Syntax<'_>, node: Node<'_>) -> String {
    let before = &syntax.text[..node.start_byte()];
    format!("\n{}", &before[before.rfind('\n').map_or(0, |end| end + 1)..])
}

/// Whether Java surely takes code after `statement` to be reachable.
pub(crate) fn can_complete(syntax: &Syntax<'_>, statement: Node<'_>) -> bool {
    let part = |name| statement.child_by_field_name(name);
    let completes = |part: Node<'_>| can_complete(syntax, part);
    match statement.kind() {
        "expression_statement" | "local_variable_declaration" | "enhanced_for_statement" => true,
        "for_statement" | "while_statement" => {
            part("condition").is_some_and(|it| !syntax.text_of(it).contains("true"))
        }
        "if_statement" => {
            part("alternative").is_none_or(completes) || part("consequence").is_some_and(completes)
        }
        "block" => children(statement).last().is_none_or(completes),
        _ => false,
    }
}
