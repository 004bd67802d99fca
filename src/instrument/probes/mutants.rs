//! Generates mutants: small edits that might fix a typo. All are compiled into one copy, each
//! behind a switch (a mutant schema), since a build takes as long as a thousand runs:
//!
//! ```text
//! if (banrye_mutant() == 7 ? (r <= n) : r < n)
//! ```
//!
//! So an edit must compile whatever the types are, or nearly always.

use std::iter;

use tree_sitter::Node;

use super::node_kinds::SIMPLE;
use super::scopes::Scopes;
use crate::instrument::Language;
use crate::instrument::syntax::{Syntax, children, descendants, is_function, is_loop};

/// What each operator is mistaken for.
const OPERATORS: [(&str, &[&str]); 14] = [
    ("<", &["<=", ">"]),
    ("<=", &["<", ">"]),
    (">", &[">=", "<"]),
    (">=", &[">", "<"]),
    ("==", &["!="]),
    ("!=", &["=="]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("+=", &["=", "-="]),
    ("-=", &["+="]),
];
/// Variables that are declared together and whose names differ only in one of these pairs, as `nx`
/// and `ny` do, are easily mixed up.
const NAME_PAIRS: [(&str, &str); 5] =
    [("x", "y"), ("r", "c"), ("i", "j"), ("n", "m"), ("row", "col")];

const OPERATIONS: [&str; 4] =
    ["binary_expression", "binary_operator", "boolean_operator", "comparison_operator"];
const ASSIGNMENTS: [&str; 3] = ["assignment", "assignment_expression", "augmented_assignment"];
const SUBSCRIPTS: [&str; 4] =
    ["subscript", "array_access", "subscript_expression", "subscript_argument_list"];
/// The contents of these have to be constant, or are not code.
const FIXED: [&str; 7] = [
    "array_declarator",
    "class_body",
    "field_declaration_list",
    "initializer_list",
    "sizeof_expression",
    "string",
    "template_argument_list",
];

/// One edit: each of some expressions, or of some statements, and the text in its place.
pub(super) type Rewrite<'t> = Vec<(Node<'t>, String)>;

pub(super) struct Mutator<'a> {
    pub syntax: &'a Syntax<'a>,
    pub scopes: &'a Scopes,
}

impl Mutator<'_> {
    /// The mutants that replace a simple statement or a jump as a whole.
    pub fn of_statement<'t>(&self, node: Node<'t>) -> Vec<Rewrite<'t>> {
        if !self.is_movable(node) {
            return Vec::new();
        }
        let (text, end) = (self.syntax.text_of(node), if self.is_python() { "" } else { ";" });
        let mut texts = vec![String::new()];
        match node.kind() {
            "break_statement" if innermost_loop(node).is_some() => {
                texts.push(format!("continue{end}"));
            }
            "continue_statement" if self.may_break(node) => texts.push(format!("break{end}")),
            "expression_statement" => {
                let assignments = children(node).filter(|it| ASSIGNMENTS.contains(&it.kind()));
                texts.extend(assignments.flat_map(|it| self.with_other_operators(node, it)));
                if self.may_break(node) && ends_a_branch(node) {
                    texts.push(self.sequence(text, &format!("break{end}")));
                }
            }
            _ => {}
        }
        let mut rewrites: Vec<_> = texts.into_iter().map(|text| vec![(node, text)]).collect();
        let is_step = |it: &Node<'_>| SIMPLE.contains(&it.kind()) && self.is_movable(*it);
        let next = siblings_after(node).next().filter(|it| is_step(it) && is_step(&node));
        rewrites.extend(next.map(|next| {
            vec![(node, self.sequence(self.syntax.text_of(next), text)), (next, String::new())]
        }));
        rewrites
    }

    /// The mutants inside a statement or its head, the outermost first.
    pub fn of_expressions<'t>(&self, root: Node<'t>) -> Vec<Rewrite<'t>> {
        let mut words = self.syntax.text_of(root).split_whitespace();
        if root.has_error()
            || words.any(|it| ["const", "constexpr", "final", "static"].contains(&it))
        {
            return Vec::new();
        }
        let is_free = |node: &Node<'t>| !within(*node, root).any(|it| FIXED.contains(&it.kind()));
        let texts = |node: Node<'t>| {
            let texts = self.in_place_of(node, root).into_iter().chain(self.off_by_one(node));
            texts.map(move |text| vec![(node, text)])
        };
        descendants(root).filter(is_free).flat_map(texts).collect()
    }

    fn in_place_of(&self, node: Node<'_>, root: Node<'_>) -> Vec<String> {
        let (text, parent) = (self.syntax.text_of(node), node.parent().unwrap_or(node));
        match node.kind() {
            // C takes a 0 for a pointer too, as in `cin.tie(0)`.
            "number_literal" if text == "0" && parent.kind() == "argument_list" => Vec::new(),
            "integer" | "number_literal" | "decimal_integer_literal" => {
                let others = text
                    .parse::<i32>()
                    .into_iter()
                    .flat_map(|it| [it.checked_add(1), it.checked_sub(1)].into_iter().flatten());
                others.map(|it| it.to_string()).collect()
            }
            "identifier" if is_read(node, parent) => self.similar_names(node, root),
            "unary_operator" | "not_operator" => {
                children(node).map(|it| self.syntax.text_of(it).to_owned()).collect()
            }
            kind if OPERATIONS.contains(&kind) && is_plain_arithmetic(self.syntax, node) => {
                let mut texts = self.with_other_operators(node, node);
                let operator = node.child_by_field_name("operator").map(|it| it.kind());
                let sides: Vec<&str> = children(node).map(|it| self.syntax.text_of(it)).collect();
                match (operator, &sides[..]) {
                    (Some("&&" | "||" | "and" | "or"), &[left, right]) => {
                        texts.extend([left, right].map(str::to_owned));
                    }
                    (Some("-"), &[left, right]) if parent.kind() == "return_statement" => {
                        texts.push(format!("{right} - {left}"));
                    }
                    (Some("%" | "/"), &[left, _]) => texts.push(left.to_owned()),
                    _ => {}
                }
                texts
            }
            "call" | "call_expression" | "method_invocation" => {
                let call = text.split_once('(').and_then(|(callee, rest)| {
                    let swap = |(a, b)| Some(format!("{}{b}({rest}", callee.strip_suffix(a)?));
                    [("max", "min"), ("min", "max")].into_iter().find_map(swap)
                });
                call.into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// Plus and minus one, for the bound of a `range` and for a value that an integer is set to.
    fn off_by_one(&self, node: Node<'_>) -> Vec<String> {
        let Some(parent) = node.parent() else { return Vec::new() };
        let part = |name| parent.child_by_field_name(name);
        let callee = parent.parent().and_then(|it| it.child_by_field_name("function"));
        let is_bound = self.is_python()
            && parent.kind() == "argument_list"
            && callee.is_some_and(|it| self.syntax.text_of(it) == "range");
        let target = part("left").or(part("name")).or(part("declarator"));
        let target = target.and_then(|it| self.scopes.find(self.syntax.text_of(it)));
        let is_value = (ASSIGNMENTS.contains(&parent.kind())
            || parent.kind().ends_with("declarator"))
            && part("right").or(part("value")) == Some(node)
            && target.is_some_and(|it| self.is_python() || self.scopes.variables[it].kind == "int");
        let kind = node.kind();
        let is_sum =
            kind == "identifier" || OPERATIONS.contains(&kind) || SUBSCRIPTS.contains(&kind);
        let text = self.syntax.text_of(node);
        let signs = ['+', '-'].into_iter().filter(|_| is_sum && (is_bound || is_value));
        signs.map(|sign| format!("{text} {sign} 1")).collect()
    }

    /// The text of `whole`, with one operator of its `part` changed.
    fn with_other_operators(&self, whole: Node<'_>, part: Node<'_>) -> Vec<String> {
        let text = self.syntax.text;
        let tokens: Vec<Node<'_>> = part.children(&mut part.walk()).collect();
        let changed = |token: Node<'_>| {
            let others = OPERATORS.iter().filter(|it| it.0 == token.kind()).flat_map(|it| it.1);
            let before = &text[whole.start_byte()..token.start_byte()];
            let after = &text[token.end_byte()..whole.end_byte()];
            others.map(|other| format!("{before}{other}{after}")).collect::<Vec<_>>()
        };
        tokens.into_iter().flat_map(changed).collect()
    }

    /// The variables that are easily taken for this one: `ny` and `x` for `nx`.
    fn similar_names(&self, node: Node<'_>, root: Node<'_>) -> Vec<String> {
        let name = self.syntax.text_of(node);
        let find = |name: &str| self.scopes.find(name).map(|it| &self.scopes.variables[it]);
        let is_captured = within(node, root).any(|it| it.kind() == "lambda_expression");
        let Some(variable) = find(name).filter(|_| !is_captured) else { return Vec::new() };
        let usable = |other: &str| {
            find(other).filter(|it| {
                let is_declared_here = root.kind().ends_with("declaration")
                    && it.line == root.start_position().row + 1;
                it.kind == variable.kind && it.has_value && !is_declared_here
            })
        };
        let pairs = NAME_PAIRS.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let spellings = |(a, b): (&str, &str)| {
            [(a.to_owned(), b.to_owned()), (a.to_uppercase(), b.to_uppercase())]
        };
        let mut siblings = pairs.flat_map(spellings).filter_map(|(a, b)| {
            let at = name.rfind(&a)?;
            Some(format!("{}{b}{}", &name[..at], &name[at + a.len()..]))
        });
        let sibling =
            siblings.find(|it| usable(it).is_some_and(|it| it.line.abs_diff(variable.line) <= 2));
        let next = name.strip_prefix('n').map_or_else(|| format!("n{name}"), str::to_owned);
        sibling.into_iter().chain(Some(next).filter(|it| usable(it).is_some())).collect()
    }

    /// Whether it can be left out or put behind a switch. Java has to see that a variable gets a
    /// value, and Python has no `if` in the middle of a line.
    fn is_movable(&self, node: Node<'_>) -> bool {
        let targets = descendants(node).filter_map(|it| {
            it.child_by_field_name("left").filter(|_| ASSIGNMENTS.contains(&it.kind()))
        });
        let mut targets = targets.filter_map(|it| self.scopes.find(self.syntax.text_of(it)));
        let line = &self.syntax.text[node.start_byte() - node.start_position().column..];
        let starts_line = line[..node.start_position().column].trim().is_empty();
        let ends_line = siblings_after(node)
            .next()
            .is_none_or(|it| it.start_position().row > node.end_position().row);
        matches!(node.kind(), "expression_statement" | "break_statement" | "continue_statement")
            && !node.has_error()
            && targets.all(|it| self.scopes.variables[it].has_value)
            && (!self.is_python() || (starts_line && ends_line))
    }

    /// Java wants a `return` after a `while (true)` that can be left.
    fn may_break(&self, node: Node<'_>) -> bool {
        innermost_loop(node).is_some_and(|it| {
            let condition = it.child_by_field_name("condition").map(|it| self.syntax.text_of(it));
            self.syntax.language != Language::Java
                || it.kind() == "enhanced_for_statement"
                || condition.is_some_and(|it| !it.contains("true"))
        })
    }

    fn sequence(&self, first: &str, second: &str) -> String {
        format!("{first}{} {second}", if self.is_python() { ";" } else { "" })
    }

    fn is_python(&self) -> bool {
        self.syntax.language == Language::Python
    }
}

/// `node` and all that holds it, up to `root`.
fn within<'t>(node: Node<'t>, root: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    iter::successors(Some(node), move |it| it.parent().filter(|_| *it != root))
}

/// Whether a name is surely a value here, and not a target or a member.
fn is_read(name: Node<'_>, parent: Node<'_>) -> bool {
    let kind = parent.kind();
    OPERATIONS.contains(&kind)
        || SUBSCRIPTS.contains(&kind)
        || matches!(kind, "argument_list" | "tuple")
        || (ASSIGNMENTS.contains(&kind) && parent.child_by_field_name("right") == Some(name))
}

fn siblings_after(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let all = iter::successors(node.next_named_sibling(), Node::next_named_sibling);
    let is_listed = node.parent().is_some_and(|it| !is_loop(it) && it.kind() != "if_statement");
    all.filter(move |it| is_listed && !it.is_extra())
}

/// The loop that a `break` here would leave.
fn innermost_loop(node: Node<'_>) -> Option<Node<'_>> {
    let around = iter::successors(Some(node), Node::parent);
    // Python's `else` of a loop is outside it.
    let is_after_loop =
        |it: &Node<'_>| it.kind() == "else_clause" && it.parent().is_some_and(is_loop);
    let is_limit = |it: &Node<'_>| is_function(*it) || it.kind().starts_with("switch");
    around.take_while(|it| !is_limit(it) && !is_after_loop(it)).find(|it| is_loop(*it))
}

fn ends_a_branch(node: Node<'_>) -> bool {
    let mut around = iter::successors(node.parent(), Node::parent).take(2);
    siblings_after(node).next().is_none() && around.any(|it| it.kind() == "if_statement")
}

/// Not on text or iterators, which have only some operators, and with no assignment inside.
fn is_plain_arithmetic(syntax: &Syntax<'_>, node: Node<'_>) -> bool {
    let text = syntax.text_of(node);
    !["\"", "begin(", "_element(", "_bound("].iter().any(|it| text.contains(it))
        && !descendants(node).any(|it| ASSIGNMENTS.contains(&it.kind()))
}
