//! What an expression or a simple statement writes and calls.

use tree_sitter::Node;

use super::declarations::{bound_names, declared_by};
use super::scopes::Scopes;
use super::{Effects, Variable};
use crate::instrument::syntax::{Syntax, children};

const PRINTS: [&str; 7] = ["print", "println", "printf", "puts", "putchar", "write", "cout"];
/// Functions that change nothing, so a board that is passed to one need not be dumped.
const PURE: [&str; 24] = [
    "abs",
    "back",
    "contains",
    "count",
    "deepcopy",
    "empty",
    "enumerate",
    "front",
    "get",
    "index",
    "int",
    "isEmpty",
    "len",
    "list",
    "map",
    "max",
    "min",
    "peek",
    "range",
    "size",
    "sorted",
    "sum",
    "top",
    "zip",
];

pub(super) struct EffectAnalysis<'a> {
    syntax: &'a Syntax<'a>,
    scopes: &'a mut Scopes,
    found: Effects,
    /// Names that a comprehension binds, which hide the variables.
    hidden: Vec<&'a str>,
}

impl<'a> EffectAnalysis<'a> {
    pub fn new(syntax: &'a Syntax<'a>, scopes: &'a mut Scopes) -> Self {
        Self { syntax, scopes, found: Effects::default(), hidden: Vec::new() }
    }

    pub fn finish(self) -> Effects {
        self.found
    }

    /// Also declares what `node` declares.
    pub fn visit(&mut self, node: Node<'_>) {
        let part = |name| node.child_by_field_name(name);
        match node.kind() {
            "identifier" => {
                self.found.prints |= self.syntax.text_of(node) == "cout";
                return;
            }
            "lambda" | "lambda_expression" | "class_body" | "field_declaration_list" => return,
            "attribute" | "field_access" => {
                return part("object").into_iter().for_each(|it| self.visit(it));
            }
            "keyword_argument" => return part("value").into_iter().for_each(|it| self.visit(it)),
            "local_variable_declaration" | "declaration" => return self.declare(node),
            // A name that is only given a type, as in `board: list`, has no value to look at.
            "assignment" if part("right").is_none() => return,
            "assignment" | "augmented_assignment" | "assignment_expression" => {
                part("left").into_iter().for_each(|target| self.assign(target, part("right")));
            }
            "update_expression" => children(node).for_each(|target| self.assign(target, None)),
            // Nor has one that is deleted.
            "delete_statement" => {
                let parts = children(node).filter(|it| it.kind() == "subscript");
                parts.for_each(|target| self.assign(target, None));
            }
            "binary_expression" if part("operator").is_some_and(|it| it.kind() == ">>") => {
                self.found
                    .passed
                    .extend(part("right").map(|it| self.changed(it)).unwrap_or_default());
            }
            "call" | "call_expression" | "method_invocation" => self.call(node),
            _ => {}
        }
        let binders = children(node).filter(|it| it.kind() == "for_in_clause");
        let bound = binders.filter_map(|it| it.child_by_field_name("left")).flat_map(bound_names);
        let hidden = self.hidden.len();
        self.hidden.extend(bound.map(|name| self.syntax.text_of(name)));
        let name = part("name").filter(|_| node.kind() == "method_invocation");
        children(node).filter(|it| Some(*it) != name).for_each(|child| self.visit(child));
        self.hidden.truncate(hidden);
    }

    /// Takes a declaration, a parameter or the head of a `for` loop.
    pub fn declare(&mut self, node: Node<'_>) {
        for (variable, value) in declared_by(self.syntax, node) {
            value.into_iter().for_each(|it| self.visit(it));
            let origins = value.map(|it| self.roots(it)).unwrap_or_default();
            let has_value = variable.has_value;
            let number = self.scopes.declare(Variable { origins, ..variable });
            self.found.writes.extend(has_value.then_some(number));
        }
    }

    pub fn assign(&mut self, target: Node<'_>, value: Option<Node<'_>>) {
        if target.kind().contains("pattern") || target.kind() == "expression_list" {
            return children(target).for_each(|target| self.assign(target, value));
        }
        let Some(variable) = self.variable(target) else {
            let changed = self.changed(target);
            return self.found.writes.extend(changed);
        };
        self.found.writes.push(variable);
        let mut origins = value.map(|it| self.roots(it)).unwrap_or_default();
        origins.retain(|&origin| self.scopes.variables[origin].has_value);
        self.scopes.variables[variable].origins.extend(origins);
    }

    fn call(&mut self, call: Node<'_>) {
        let callee = call.child_by_field_name("function").unwrap_or(call);
        let name =
            ["name", "attribute", "field"].iter().find_map(|it| callee.child_by_field_name(it));
        let name = self.syntax.text_of(name.unwrap_or(callee));
        self.found.calls.push(name.to_owned());
        self.found.prints |= PRINTS.contains(&name);
        if PRINTS.contains(&name) || PURE.contains(&name) {
            return;
        }
        let receiver = ["object", "argument"].iter().find_map(|it| callee.child_by_field_name(it));
        self.found.writes.extend(receiver.map(|it| self.changed(it)).unwrap_or_default());
        for argument in call.child_by_field_name("arguments").into_iter().flat_map(children) {
            let changed = self.changed(argument);
            self.found.passed.extend(changed);
        }
    }

    /// The variables that change along with a part of `place`.
    fn changed(&self, place: Node<'_>) -> Vec<usize> {
        self.scopes.with_origins(self.roots(place))
    }

    /// `board` of `board[r].get(c).size`.
    fn roots(&self, node: Node<'_>) -> Vec<usize> {
        let inner = match node.kind() {
            "identifier" => return self.variable(node).into_iter().collect(),
            "method_invocation" => node.child_by_field_name("object"),
            "call" | "call_expression" => match node.child_by_field_name("function") {
                Some(name) if matches!(self.syntax.text_of(name), "enumerate" | "reversed") => {
                    node.child_by_field_name("arguments").and_then(|it| children(it).next())
                }
                callee => callee.filter(|it| it.kind() != "identifier"),
            },
            "subscript"
            | "attribute"
            | "array_access"
            | "field_access"
            | "subscript_expression"
            | "field_expression"
            | "pointer_expression"
            | "parenthesized_expression" => children(node).next(),
            _ => None,
        };
        inner.map(|it| self.roots(it)).unwrap_or_default()
    }

    fn variable(&self, name: Node<'_>) -> Option<usize> {
        let text = self.syntax.text_of(name);
        self.scopes
            .find(text)
            .filter(|_| name.kind() == "identifier" && !self.hidden.contains(&text))
    }
}
