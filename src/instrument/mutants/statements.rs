//! Mutants of a statement: left out, moved, of another kind, or with wider variables.

use std::ops::Range;

use tree_sitter::Node;

use super::types::TypedName;
use super::{Mutator, ancestors, assignment, function_around, is_field_of};
use crate::engine::text::pattern;
use crate::instrument::syntax::{children, descendants, inner_declarator, is_loop};

/// What has to change with an `int` in Java.
const WIDER_WORDS: [(&str, &str); 4] = [
    ("int", "long"),
    ("nextInt", "nextLong"),
    ("Integer.parseInt", "Long.parseLong"),
    ("ni", "nl"),
];

impl Mutator<'_> {
    pub(super) fn mutate_statement(&mut self, node: Node<'_>) {
        let (text, end) = (self.text(node), if self.is_python() { "" } else { ";" });
        let keyword = node.child(0);
        match (node.kind(), keyword) {
            ("expression_statement", Some(expression)) => {
                self.mutate_assignment(node, expression);
                if self.may_break(node) && self.ends_a_branch(node) {
                    self.append(3, node, &format!("break{end}"));
                }
            }
            ("break_statement", _) if self.may_break(node) => {
                self.replace(2, node, format!("continue{end}"))
            }
            ("continue_statement", _) if self.may_break(node) => {
                self.replace(2, node, format!("break{end}"))
            }
            ("elif_clause", Some(keyword)) => self.replace(2, keyword, "if"),
            ("if_statement", Some(keyword)) => self.mutate_if(node, keyword),
            ("while_statement", Some(keyword))
                if !text.contains("break") && !text.contains("continue") =>
            {
                self.replace(4, keyword, "if")
            }
            ("local_variable_declaration" | "declaration" | "field_declaration", _) => {
                self.mutate_declaration(node)
            }
            ("preproc_def", _) => self.enlarge_definition(node),
            _ => {}
        }
        if self.is_movable(node) {
            let is_print = ["print", "cout", "puts"].iter().any(|it| text.contains(it));
            self.remove(
                if is_print && node.kind() == "expression_statement" { 2 } else { 3 },
                node,
            );
            self.move_around(node);
        }
    }

    fn mutate_if(&mut self, node: Node<'_>, keyword: Node<'_>) {
        let has_else = node.child_by_field_name("alternative").is_some();
        let jumps = descendants(node).any(|it| {
            matches!(it.kind(), "break_statement" | "continue_statement" | "return_statement")
        });
        if !has_else && !jumps {
            self.replace(3, keyword, "while");
        }
        let chained = node.child_by_field_name("alternative").map(|it| {
            if it.kind() == "else_clause" { it.named_child(0).unwrap_or(it) } else { it }
        });
        let before = node.child_by_field_name("consequence").map_or(0, |it| it.end_byte());
        if let Some(next) = chained.filter(|it| it.kind() == "if_statement" && !jumps) {
            let start = before + self.syntax.text[before..].find("else").unwrap_or(0);
            self.add(3, vec![(start..next.start_byte(), String::new())]);
        }
        let follows_if = node.prev_named_sibling().is_some_and(|it| {
            it.kind() == "if_statement" && it.child_by_field_name("alternative").is_none()
        });
        if follows_if && self.is_python() {
            self.replace(3, keyword, "elif");
        }
    }

    fn mutate_assignment(&mut self, statement: Node<'_>, expression: Node<'_>) {
        if let Some([_, sign, _]) = super::operation(expression).filter(|it| it[1].kind() == "==") {
            return self.replace(1, sign, "=");
        }
        let target = assignment(expression).map(|it| it[0]).or_else(|| {
            children(expression).next().filter(|_| expression.kind() == "update_expression")
        });
        let Some(target) = target.filter(|it| self.has_value(*it)) else { return };
        let rough_type = self.types.of_expression(target);
        if target.kind() == "identifier" {
            let mut names = self.variables_like(target, &rough_type);
            let takes_it = |it: &TypedName<'_>| it.rough_type == rough_type && !it.is_constant;
            names.retain(|name| self.types.find(name, target).is_some_and(takes_it));
            names.into_iter().for_each(|name| self.replace(4, target, name));
        } else if let Some((first, second)) = target
            .named_child(0)
            .zip(target.named_child(1))
            .filter(|_| target.kind() == "pattern_list")
        {
            self.add(
                3,
                vec![
                    (first.byte_range(), self.text(second).into()),
                    (second.byte_range(), self.text(first).into()),
                ],
            );
        }
        let Some([_, sign, value]) = assignment(expression).filter(|_| rough_type.is_number())
        else {
            return;
        };
        let others: &[&str] = match sign.kind() {
            "=" => &["+="],
            "+=" => &["=", "-="],
            _ => &["+=", "="],
        };
        others.iter().for_each(|other| self.replace(3, sign, *other));
        let (name, end) = (self.text(target), if self.is_python() { "" } else { ";" });
        if sign.kind() == "=" && self.syntax.language != crate::instrument::Language::C {
            let math = if self.is_java() { "Math." } else { "" };
            ["max", "min"].into_iter().for_each(|it| {
                self.replace(3, value, format!("{math}{it}({name}, {})", self.text(value)))
            });
        }
        let moduli = self
            .types
            .visible(statement)
            .filter(|it| it.name.to_lowercase().contains("mod") && it.rough_type.is_integer());
        for modulus in Vec::from_iter(moduli.map(|it| it.name)) {
            self.append(3, statement, &(self.joined(statement, name, "%=", modulus) + end));
        }
    }

    fn mutate_declaration(&mut self, node: Node<'_>) {
        let Some(written) = node.child_by_field_name("type") else { return };
        let declarators =
            Vec::from_iter(node.children_by_field_name("declarator", &mut node.walk()));
        let is_local = function_around(node).is_some() && !self.is_java();
        for &declarator in declarators.iter().filter(|it| is_local && it.kind() == "identifier") {
            let zeroed = self.joined(node, self.text(declarator), "=", "0");
            if self.types.of_expression(declarator).is_number() {
                self.replace(4, declarator, zeroed);
            }
        }
        if self.text(written).trim_end_matches(['[', ']']) != "int"
            || !self.context.has_large_numbers
        {
            return;
        }
        let names = declarators
            .iter()
            .flat_map(|it| std::iter::successors(Some(*it), |it| inner_declarator(*it)).last());
        let names =
            Vec::from_iter(names.map(|it| self.text(it.child_by_field_name("name").unwrap_or(it))));
        if self.is_java() && self.is_an_index(node, &names) {
            return;
        }
        let mut edits = vec![(
            written.start_byte()..written.start_byte() + "int".len(),
            if self.is_java() { "long" } else { "long long" }.to_owned(),
        )];
        if self.is_java() {
            edits.extend(self.wider_words(written.end_byte()..node.end_byte()));
        } else {
            edits.extend(
                node.parent().into_iter().flat_map(|scope| self.wider_conversions(scope, &names)),
            );
        }
        edits.sort_by_key(|it| it.0.start);
        self.add(2, edits);
    }

    /// Java takes no `long` between brackets.
    fn is_an_index(&self, declaration: Node<'_>, names: &[&str]) -> bool {
        let is_bracketed =
            |it: Node<'_>| it.kind() == "dimensions_expr" || is_field_of(it, "index");
        let scope = declaration.parent().into_iter().flat_map(descendants);
        scope
            .filter(|it| is_bracketed(*it))
            .flat_map(descendants)
            .any(|it| names.contains(&self.text(it)))
    }

    fn wider_words(&self, bytes: Range<usize>) -> Vec<(Range<usize>, String)> {
        let (text, word) = (&self.syntax.text[bytes.clone()], pattern(r"Integer\.parseInt|\w+"));
        let wider = word.find_iter(text).filter_map(|found| {
            let (_, new) = WIDER_WORDS.iter().find(|it| it.0 == found.as_str())?;
            let is_cast =
                text[..found.start()].ends_with('(') && text[found.end()..].starts_with(')');
            (!is_cast).then(|| {
                (bytes.start + found.start()..bytes.start + found.end(), (*new).to_owned())
            })
        });
        wider.collect()
    }

    /// The `%d` of each `scanf` or `printf` argument that names one of `names`.
    fn wider_conversions(&self, scope: Node<'_>, names: &[&str]) -> Vec<(Range<usize>, String)> {
        let (conversion, mut edits) = (pattern(r"%[-+ 0#]*[\d.]*([a-zA-Z]+|\[)"), Vec::new());
        for list in descendants(scope).filter(|it| it.kind() == "argument_list") {
            let mut arguments = children(list);
            let Some(format) = arguments.next().filter(|it| it.kind() == "string_literal") else {
                continue;
            };
            for (found, argument) in conversion.captures_iter(self.text(format)).zip(arguments) {
                let is_named = descendants(argument).any(|it| {
                    names.contains(&self.text(it))
                        && !is_field_of(it, "index")
                        && it.parent().is_none_or(|it| it.kind() != "subscript_argument_list")
                });
                let at = found
                    .get(1)
                    .filter(|it| is_named && it.as_str().starts_with(['d', 'i']))
                    .map(|it| format.start_byte() + it.start());
                edits.extend(at.map(|at| (at..at, "ll".to_owned())));
            }
        }
        edits
    }

    /// The value of a `#define` is not parsed.
    fn enlarge_definition(&mut self, node: Node<'_>) {
        let Some(value) = node.child_by_field_name("value") else { return };
        let digits = self.text(value).trim_end();
        for larger in
            digits.parse::<u32>().into_iter().flat_map(|it| [u64::from(it) + 1, 10 * u64::from(it)])
        {
            self.add(
                3,
                vec![(value.start_byte()..value.start_byte() + digits.len(), larger.to_string())],
            );
        }
    }

    /// Whether Java's flow analysis cannot mind if the statement is gone, or elsewhere.
    fn is_movable(&self, node: Node<'_>) -> bool {
        let is_listed = node
            .parent()
            .is_some_and(|it| matches!(it.kind(), "module" | "block" | "compound_statement"));
        let is_kind = match node.kind() {
            "expression_statement" | "if_statement" | "for_statement" => true,
            "break_statement" | "continue_statement" => self.may_break(node),
            "return_statement" => self.is_python(),
            _ => false,
        };
        let minds = |it: Node<'_>| match assignment(it) {
            Some([target, ..]) => !self.has_value(target),
            None => {
                self.is_java()
                    && it != node
                    && matches!(
                        it.kind(),
                        "return_statement" | "break_statement" | "throw_statement"
                    )
                    && node.child_by_field_name("alternative").is_some()
                    || self.is_java() && it.kind() == "break_statement" && !self.may_break(it)
            }
        };
        is_listed && is_kind && !descendants(node).any(minds)
    }

    fn has_value(&self, target: Node<'_>) -> bool {
        !self.is_java()
            || self.types.find(self.text(target), target).is_none_or(|it| it.has_initializer)
    }

    /// Java wants a `return` after a `while (true)` that can be left.
    fn may_break(&self, node: Node<'_>) -> bool {
        let within = ancestors(node).take_while(|it| {
            Some(*it) != function_around(node) && !it.kind().starts_with("switch")
        });
        within.into_iter().find(|it| is_loop(*it)).is_some_and(|it| {
            let condition = it.child_by_field_name("condition").or(it.child_by_field_name("value"));
            !self.is_java() || condition.is_some_and(|it| !self.text(it).contains("true"))
        })
    }

    fn ends_a_branch(&self, node: Node<'_>) -> bool {
        let is_last = node.parent().and_then(|it| children(it).last()) == Some(node);
        is_last && ancestors(node).nth(1).is_some_and(|it| it.kind() == "if_statement")
    }

    /// The indentation of a statement that has its lines to itself, and the bytes of those lines.
    fn own_lines(&self, node: Node<'_>) -> Option<(&str, Range<usize>)> {
        let (text, start) = (self.syntax.text, node.start_byte() - node.start_position().column);
        let (indentation, rest) = (
            &text[start..node.start_byte()],
            text[node.end_byte()..].split_inclusive('\n').next().unwrap_or_default(),
        );
        (indentation.trim().is_empty() && rest.trim().is_empty())
            .then(|| (indentation, start..node.end_byte() + rest.len()))
    }

    fn remove(&mut self, cost: u8, node: Node<'_>) {
        let is_alone =
            self.is_python() && node.parent().is_some_and(|it| children(it).count() == 1);
        match self.own_lines(node).filter(|_| !is_alone && self.is_python()) {
            Some((_, lines)) => self.add(cost, vec![(lines, String::new())]),
            None => self.replace(cost, node, if self.is_python() { "pass" } else { "" }),
        }
    }

    /// Puts a new statement after `node`, in its block.
    fn append(&mut self, cost: u8, node: Node<'_>, new: &str) {
        let is_listed = node
            .parent()
            .is_some_and(|it| matches!(it.kind(), "module" | "block" | "compound_statement"));
        let gap = match self.own_lines(node) {
            Some((indentation, _)) => format!("\n{indentation}"),
            None => if self.is_python() { "; " } else { " " }.to_owned(),
        };
        let both = format!("{}{gap}{new}", self.text(node));
        self.replace(cost, node, if is_listed { both } else { format!("{{ {both} }}") });
    }

    /// Swaps it with the next statement, moves it out of its block if it is the last there, and in
    /// Python into the block before it.
    fn move_around(&mut self, node: Node<'_>) {
        let Some(block) = node.parent() else { return };
        let siblings = Vec::from_iter(children(block));
        let at = siblings.iter().position(|it| *it == node).unwrap_or(0);
        let is_jump = |it: Node<'_>| {
            !matches!(it.kind(), "expression_statement" | "if_statement" | "for_statement")
        };
        if let Some(&next) = siblings
            .get(at + 1)
            .filter(|it| self.is_movable(**it) && !is_jump(**it) && !is_jump(node))
        {
            self.add(
                4,
                vec![
                    (node.byte_range(), self.text(next).into()),
                    (next.byte_range(), self.text(node).into()),
                ],
            );
        }
        let Some((own, lines)) = self.own_lines(node).map(|(own, lines)| (own.to_owned(), lines))
        else {
            return;
        };
        let reindented = |to: &str| {
            String::from_iter(
                self.syntax.text[lines.clone()]
                    .split_inclusive('\n')
                    .map(|it| it.replacen(&own, to, 1)),
            )
        };
        let indentation_of = |it: Node<'_>| Some(self.own_lines(it)?.0.to_owned());
        let owner = block.parent().filter(|it| {
            at > 0 && at + 1 == siblings.len() && it.end_byte() <= block.end_byte().max(lines.end)
        });
        let outer = owner
            .filter(|it| is_loop(*it) || it.kind() == "if_statement")
            .and_then(|it| Some((it, indentation_of(it)?)));
        let inner = descendants(siblings[at.saturating_sub(1)]).filter(|it| {
            at > 0 && it.kind() == "block" && it.end_byte() == siblings[at - 1].end_byte()
        });
        let inner = inner.filter_map(|it| indentation_of(children(it).next()?));
        let moves = match (self.is_python(), outer) {
            (true, outer) => Vec::from_iter(
                outer
                    .map(|it| it.1)
                    .into_iter()
                    .chain(inner)
                    .map(|to| vec![(lines.clone(), reindented(&to))]),
            ),
            (false, Some((owner, to)))
                if !is_jump(node) && !self.types.needs_scope_of(node, owner) =>
            {
                let end = owner.end_byte()..owner.end_byte();
                vec![vec![
                    (lines.clone(), String::new()),
                    (end, format!("\n{}", reindented(&to).trim_end())),
                ]]
            }
            _ => Vec::new(),
        };
        moves.into_iter().for_each(|edits| self.add(3, edits));
    }
}
