//! Mutants of a condition as a whole: its opposite, or a further condition.

use tree_sitter::Node;

use super::types::RoughType;
use super::{Mutator, is_field_of, operation, precedence, precedence_of};
use crate::instrument::syntax::descendants;

/// A further condition is on one of so many values, or on two of the first few.
const MOST_VALUES: usize = 8;
const MOST_PAIRED: usize = 5;
/// Only the boundaries that programs forget. Any other constant would special-case a test.
const AND_ALSO: [(&str, &str); 4] = [("!=", "0"), (">", "0"), (">", "1"), (">=", "0")];
const OR_ELSE: [(&str, &str); 2] = [("==", "0"), ("==", "1")];

impl Mutator<'_> {
    pub(super) fn mutate_condition(&mut self, node: Node<'_>) {
        if !self.is_condition(node) {
            return;
        }
        let (and, or, not, truths) = match self.is_python() {
            true => ("and", "or", "not ", ["True", "False"]),
            false if self.is_java() => ("&&", "||", "!", ["true", "false"]),
            false => ("&&", "||", "!", ["1", "0"]),
        };
        for truth in truths {
            self.replace(2, node, truth);
            self.mutants.last_mut().into_iter().for_each(|it| it.is_experiment = true);
        }
        if precedence_of(node) == 10 {
            self.replace(3, node, format!("{not}{}", self.text(node)));
        }
        let values = self.values_near(node);
        let mut further = Vec::new();
        for (at, value) in values.iter().enumerate() {
            further.extend(
                AND_ALSO.map(|(sign, bound)| (5, and, self.joined(node, value, sign, bound))),
            );
            further.extend(
                OR_ELSE.map(|(sign, bound)| (5, or, self.joined(node, value, sign, bound))),
            );
            further.push((
                6,
                and,
                self.joined(node, &self.joined(node, value, "%", "2"), "==", "0"),
            ));
            for other in values.iter().take(MOST_PAIRED).skip(at + 1) {
                let relations = ["<", "<=", ">", ">=", "!=", "=="]
                    .map(|sign| self.joined(node, value, sign, other));
                further.push((6, or, relations[5].clone()));
                further.extend(relations.map(|relation| (6, and, relation)));
            }
        }
        for (cost, sign, other) in further {
            let new = self.joined(node, &self.operand(node, sign), sign, &other);
            self.replace_in_parentheses(cost, node, precedence(sign), new);
        }
    }

    /// Not one that is constant, since Java's flow analysis depends on that.
    fn is_condition(&self, node: Node<'_>) -> bool {
        let Some(parent) = node.parent() else { return false };
        let is_bracket =
            |it: Node<'_>| matches!(it.kind(), "parenthesized_expression" | "condition_clause");
        let owner = if is_bracket(parent) { parent } else { node };
        let is_tested = is_field_of(owner, "condition")
            && owner.parent().is_some_and(|it| {
                !it.kind().starts_with("switch")
                    && (self.is_python() || it.kind() != "for_statement")
            })
            || self.is_python()
                && parent.kind() == "conditional_expression"
                && parent.named_child(1) == Some(node);
        is_tested && !is_bracket(node) && !["true", "True", "1"].contains(&self.text(node))
    }

    /// The integers that the condition compares, and then the variables around it.
    fn values_near(&self, node: Node<'_>) -> Vec<String> {
        let sides =
            descendants(node).filter_map(operation).flat_map(|[left, _, right]| [left, right]);
        let is_named = |it: &Node<'_>| {
            precedence_of(*it) == 10
                && self.text(*it).starts_with(char::is_alphabetic)
                && self.types.of_expression(*it).is_integer()
        };
        let variables = self
            .types
            .visible(node)
            .filter(|it| it.rough_type <= RoughType::Long)
            .map(|it| it.name);
        let mut values: Vec<String> = Vec::new();
        for value in sides.filter(is_named).map(|it| self.text(it)).chain(variables) {
            if values.len() < MOST_VALUES && !values.iter().any(|it| it == value) {
                values.push(value.to_owned());
            }
        }
        values
    }
}
