//! The variables that a piece of source declares.

use std::iter;

use tree_sitter::Node;

use super::Variable;
use crate::instrument::Language;
use crate::instrument::syntax::{Syntax, children, descendants, inner_declarator, is_function};

/// The most dimensions that the runtime for C takes.
const MAX_RANK: usize = 3;

/// Those that a declaration, a parameter or the head of a `for` loop names in Java, C or C++, each
/// with what it is set to.
pub(super) fn declared_by<'t>(
    syntax: &Syntax<'_>,
    node: Node<'t>,
) -> Vec<(Variable, Option<Node<'t>>)> {
    let is_parameter = node.kind().contains("parameter");
    let declarators: Vec<Node<'t>> = match node.kind() {
        "formal_parameter" | "enhanced_for_statement" => vec![node],
        "local_variable_declaration" | "field_declaration" | "declaration" | "for_range_loop" => {
            node.children_by_field_name("declarator", &mut node.walk()).collect()
        }
        _ if is_parameter => node.child_by_field_name("declarator").into_iter().collect(),
        _ => Vec::new(),
    };
    let mut found = Vec::new();
    for declarator in declarators {
        let value = declarator.child_by_field_name("value").or(node.child_by_field_name("right"));
        if syntax.language == Language::Java {
            let has_value = value.is_some() || node.kind() != "local_variable_declaration";
            let name = declarator.child_by_field_name("name");
            found.extend(name.map(|it| (Variable { has_value, ..named(syntax, it) }, value)));
        } else {
            let variables = native(syntax, node, declarator).into_iter();
            found.extend(variables.map(|it| (it, value)));
        }
    }
    found
}

fn named(syntax: &Syntax<'_>, name: Node<'_>) -> Variable {
    Variable {
        name: syntax.text_of(name).to_owned(),
        line: name.start_position().row + 1,
        is_watched: true,
        has_value: true,
        ..Variable::default()
    }
}

fn native(syntax: &Syntax<'_>, declaration: Node<'_>, declarator: Node<'_>) -> Vec<Variable> {
    let layers: Vec<Node<'_>> =
        iter::successors(Some(declarator), |it| inner_declarator(*it)).collect();
    let name = layers[layers.len() - 1];
    if name.kind() == "structured_binding_declarator" {
        return children(name).map(|name| named(syntax, name)).collect();
    }
    let is_prototype = |it: &Node<'_>| it.kind() == "function_declarator" && !is_constructed(*it);
    if !name.kind().ends_with("identifier") || layers.iter().any(is_prototype) {
        return Vec::new();
    }

    let mut variable = named(syntax, name);
    let inside_out = layers.iter().rev().skip(1).filter(|it| it.kind() != "init_declarator");
    let arrays: Vec<_> = inside_out.take_while(|it| it.kind() == "array_declarator").collect();
    let length = |dimension| {
        let array = format!("{}{}", variable.name, "[0]".repeat(dimension));
        format!("sizeof({array}) / sizeof({array}[0])")
    };
    let mut lengths: Vec<String> = (0..arrays.len()).map(length).collect();
    if declaration.kind().contains("parameter") && !arrays.is_empty() {
        // It is only a pointer. A board whose height is not given is taken to be square.
        let given = arrays[0].child_by_field_name("size").map(|it| syntax.text_of(it).to_owned());
        lengths[0] = given.or(lengths.get(1).cloned()).unwrap_or("0".to_owned());
    }
    let words = syntax.text[declaration.start_byte()..declarator.start_byte()].split_whitespace();
    let is_fixed = words.into_iter().any(|it| matches!(it, "register" | "constexpr" | "const"));
    let is_reference = layers.iter().any(|it| it.kind() == "reference_declarator");
    variable.is_watched = lengths.len() <= MAX_RANK
        && declaration.kind() != "field_declaration"
        && (!is_fixed || is_reference || declaration.kind() == "for_range_loop");
    vec![Variable { lengths, ..variable }]
}

/// `vector<int> row(n)` reads like a function that takes an `n`.
fn is_constructed(declarator: Node<'_>) -> bool {
    let is_a_name = |parameter: Node<'_>| {
        parameter.child_by_field_name("declarator").is_none()
            && parameter
                .child_by_field_name("type")
                .is_some_and(|it| it.kind() == "type_identifier")
    };
    let is_template = |it: Node<'_>| descendants(it).any(|it| it.kind() == "template_type");
    let first = declarator.child_by_field_name("parameters").and_then(|it| children(it).next());
    first.is_some_and(is_a_name)
        && declarator
            .parent()
            .and_then(|it| it.child_by_field_name("type"))
            .is_some_and(is_template)
}

/// The names that belong to a Python function or module: its parameters, and all that it assigns.
pub(super) fn python_locals(syntax: &Syntax<'_>, scope: Node<'_>) -> Vec<Variable> {
    let is_module = !is_function(scope);
    let (mut names, mut outer) = (python_parameters(scope), Vec::new());
    let mut pending: Vec<Node<'_>> = children(scope).collect();
    while let Some(node) = pending.pop() {
        match node.kind() {
            "function_definition" | "class_definition" | "lambda" => continue,
            "global_statement" | "nonlocal_statement" => outer.extend(children(node)),
            "assignment" | "augmented_assignment" | "for_statement" => {
                names.extend(node.child_by_field_name("left").into_iter().flat_map(bound_names));
            }
            _ => {}
        }
        pending.extend(children(node));
    }
    if is_module {
        let globals = descendants(scope).filter(|it| it.kind() == "global_statement");
        names.extend(globals.flat_map(children));
    }
    names.sort_by_key(Node::start_byte);
    let is_outer =
        |name: &Node<'_>| outer.iter().any(|it| syntax.text_of(*it) == syntax.text_of(*name));
    names.into_iter().filter(|it| is_module || !is_outer(it)).map(|it| named(syntax, it)).collect()
}

pub(super) fn python_parameters(function: Node<'_>) -> Vec<Node<'_>> {
    let parameters = function.child_by_field_name("parameters").into_iter().flat_map(children);
    parameters.filter_map(|it| descendants(it).find(|it| it.kind() == "identifier")).collect()
}

/// `a` and `b` of `a, (b, c[0])`.
pub(super) fn bound_names(target: Node<'_>) -> Vec<Node<'_>> {
    match target.kind() {
        "identifier" => vec![target],
        kind if kind.contains("pattern") => children(target).flat_map(bound_names).collect(),
        _ => Vec::new(),
    }
}
