//! Goes through the statements of a source, and puts a probe after each.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::declarations::{declared_by, python_locals, python_parameters};
use super::effects::EffectAnalysis;
use super::node_kinds::{BRANCHES, CLAUSES, CONTAINERS, JUMPS, LISTS, SIMPLE};
use super::scopes::Scopes;
use super::{Effects, ProbeRole, ProbeSite, Probes, Variable, Watchpoints, codegen};
use crate::instrument::Language;
use crate::instrument::edits::Edits;
use crate::instrument::syntax::{
    Syntax, children, descendants, is_function, is_loop, is_macro_block, lines_of,
};

pub(super) fn insert_probes(syntax: &Syntax<'_>, watchpoints: Option<&Watchpoints>) -> Probes {
    let (scopes, edits, sites, context) = Default::default();
    let mut inserter = ProbeInserter { syntax, scopes, edits, sites, context, watchpoints };
    let (offset, import) = codegen::import(syntax);
    inserter.edits.insert(offset, import);
    inserter.scopes.enter();
    if inserter.is_python() {
        inserter.declare_locals(syntax.root());
        inserter.list(syntax.root());
    } else {
        inserter.container(syntax.root());
    }
    Probes {
        text: inserter.edits.apply(syntax.text),
        sites: inserter.sites,
        variables: inserter.scopes.variables,
    }
}

struct ProbeInserter<'a> {
    syntax: &'a Syntax<'a>,
    scopes: Scopes,
    edits: Edits,
    sites: Vec<ProbeSite>,
    /// What the sites at this point have in common.
    context: ProbeSite,
    watchpoints: Option<&'a Watchpoints>,
}

impl ProbeInserter<'_> {
    fn container(&mut self, node: Node<'_>) {
        for child in children(node) {
            match child.kind() {
                _ if is_function(child) => self.function(child),
                "declaration" => {
                    self.container(child);
                    self.analyse(|it| it.declare(child));
                }
                "class_body" | "field_declaration_list" | "block" => {
                    self.scopes.enter();
                    for (field, _) in children(child).flat_map(|it| declared_by(self.syntax, it)) {
                        self.scopes.declare(field);
                    }
                    self.container(child);
                    self.scopes.leave();
                }
                kind if CONTAINERS.contains(&kind) => self.container(child),
                _ => {}
            }
        }
    }

    fn function(&mut self, node: Node<'_>) {
        let Some(body) = node.child_by_field_name("body") else { return };
        let head = &self.syntax.text[node.start_byte()..body.start_byte()];
        if head.contains("constexpr") || is_strict_constructor(node) {
            return;
        }
        let function_name = self.syntax.name_of(node).map(str::to_owned);
        let is_main = function_name.as_deref() == Some("main") && !self.is_python();
        let inner =
            ProbeSite { function: Some(lines_of(node)), function_name, ..ProbeSite::default() };
        let outer = std::mem::replace(&mut self.context, inner);
        let globals = 0..if is_main { self.scopes.variables.len() } else { 0 };
        self.scopes.enter();
        let mut entry = if self.is_python() {
            self.declare_locals(node);
            self.analyse(|it| {
                python_parameters(node).into_iter().for_each(|name| it.assign(name, None))
            })
        } else {
            let list = descendants(node)
                .find(|it| matches!(it.kind(), "parameter_list" | "formal_parameters"));
            self.analyse(|it| list.into_iter().flat_map(children).for_each(|one| it.declare(one)))
        };
        entry.passed.extend(globals.filter(|&it| self.is_static(it)));
        self.body(body, Some((ProbeRole::Entry, node, &entry)));
        self.scopes.leave();
        self.context = outer;
    }

    fn list(&mut self, node: Node<'_>) {
        let statements: Vec<Node<'_>> = children(node).collect();
        for (index, &statement) in statements.iter().enumerate() {
            self.statement(statement, index + 1 < statements.len());
        }
    }

    fn statement(&mut self, node: Node<'_>, has_next: bool) {
        let kind = node.kind();
        if self.is_python() && is_function(node) {
            self.function(node);
        } else if CONTAINERS.contains(&kind) {
            self.container(node);
        } else if LISTS.contains(&kind) {
            self.body(node, None);
        } else if JUMPS.contains(&kind) {
            let effects = self.analyse(|it| it.visit(node));
            let probe = self.probe(ProbeRole::Jump, node, &effects);
            self.edits.before(node, format!("{probe}; "));
        } else if SIMPLE.contains(&kind) && !node.has_error() {
            // A parse error is a macro such as `FOR(i, n)`, which a probe would separate from its
            // body.
            let effects = self.analyse(|it| it.visit(node));
            let probe = self.probe(ProbeRole::Statement, node, &effects);
            self.edits.after(
                node,
                if self.is_python() { format!("; {probe}") } else { format!(" {probe};") },
            );
        } else if is_loop(node)
            || BRANCHES.contains(&kind)
            || CLAUSES.contains(&kind)
            || is_macro_block(node)
        {
            let first_inside = self.sites.len();
            let head = self.compound(node);
            let is_reachable = self.syntax.language != Language::Java
                || has_next
                || codegen::can_complete(self.syntax, node);
            if is_reachable && !CLAUSES.contains(&kind) {
                let mut probe = String::new();
                if is_loop(node) && matches!(self.syntax.language, Language::C | Language::Cpp) {
                    // A hot site inside the loop skips its dumps, and the C runtime cannot defer
                    // those of locals.
                    let inside = self.sites[first_inside..].iter().map(|it| &it.effects);
                    let changed =
                        self.readable(inside.flat_map(Effects::changes), ProbeRole::Compound);
                    probe = self.dumps(&changed, codegen::dump);
                }
                probe += &self.probe(ProbeRole::Compound, node, &head);
                let line = codegen::new_line_at(self.syntax, node);
                self.edits.after(
                    node,
                    if self.is_python() { line + &probe } else { format!(" {probe};") },
                );
            }
        }
    }

    /// Returns the effects of its head.
    fn compound(&mut self, node: Node<'_>) -> Effects {
        let field = |name: &str| node.child_by_field_name(name);
        let is_body = |child: &Node<'_>| {
            LISTS.contains(&child.kind())
                || CLAUSES.contains(&child.kind())
                || ["body", "consequence", "alternative"].iter().any(|it| field(it) == Some(*child))
                || (matches!(node.kind(), "else_clause" | "labeled_statement")
                    && !child.kind().ends_with("identifier"))
        };
        let (bodies, heads): (Vec<Node<'_>>, Vec<Node<'_>>) = children(node).partition(is_body);
        self.scopes.enter();
        let head = self.analyse(|analysis| match (node.kind(), field("left")) {
            ("enhanced_for_statement" | "for_range_loop", _) => analysis.declare(node),
            ("for_statement", Some(target)) => {
                heads.iter().filter(|it| **it != target).for_each(|it| analysis.visit(*it));
                analysis.assign(target, field("right"));
            }
            _ => heads.iter().for_each(|it| analysis.visit(*it)),
        });
        for body in bodies {
            let is_chained = body.kind() == "if_statement"
                && field("consequence") != Some(body)
                && !is_loop(node);
            if is_chained
                || CLAUSES.contains(&body.kind())
                || (node.kind() == "labeled_statement" && is_loop(body))
            {
                self.compound(body);
            } else {
                // The head of a `do` has not run yet.
                let known = if node.kind() == "do_statement" { &Effects::default() } else { &head };
                self.body(body, is_loop(node).then_some((ProbeRole::Iteration, node, known)));
            }
        }
        self.scopes.leave();
        // A Python loop over nothing leaves its variable without a value.
        let is_unsure = self.is_python() && node.kind() == "for_statement";
        Effects { writes: if is_unsure { Vec::new() } else { head.writes }, ..head }
    }

    /// `opening` is a probe for its start: the role, and the statement with the effects of its
    /// head.
    fn body(&mut self, node: Node<'_>, opening: Option<(ProbeRole, Node<'_>, &Effects)>) {
        let opening = opening.map(|(role, owner, head)| self.probe(role, owner, head));
        self.scopes.enter();
        if self.is_python() {
            if let (Some(probe), Some(first)) = (opening, children(node).next()) {
                let line = codegen::new_line_at(self.syntax, first);
                let gap = if line.trim().is_empty() { &line } else { "; " };
                self.edits.before(first, probe + gap);
            }
            self.list(node);
        } else if LISTS.contains(&node.kind()) {
            self.edits
                .insert(node.start_byte() + 1, opening.map(|it| it + ";").unwrap_or_default());
            self.list(node);
        } else if !node.has_error() {
            self.edits
                .before(node, format!("{{ {} ", opening.map(|it| it + ";").unwrap_or_default()));
            self.statement(node, false);
            self.edits.after(node, " }");
        }
        self.scopes.leave();
    }

    fn probe(&mut self, role: ProbeRole, node: Node<'_>, effects: &Effects) -> String {
        let (line, last_line) = lines_of(node).into_inner();
        let number = self.sites.len();
        let changed = self.readable(effects.changes().filter(|_| role != ProbeRole::Jump), role);
        let mut watched = self.watched(number);
        watched.retain(|it| !changed.contains(it));
        self.sites.push(ProbeSite {
            role,
            line,
            last_line,
            effects: effects.clone(),
            dumped: [&changed[..], &watched].concat(),
            ..self.context.clone()
        });
        self.dumps(&changed, codegen::dump)
            + &self.dumps(&watched, codegen::peek)
            + &codegen::site_marker(self.syntax.language, number, effects.prints)
    }

    /// Those of `variables` that a probe of this `role` can and should dump, each once.
    fn readable(&self, variables: impl Iterator<Item = usize>, role: ProbeRole) -> Vec<usize> {
        let is_readable = |&number: &usize| {
            let Some(variable) = self.scopes.variables.get(number) else { return false };
            variable.is_watched
                && (variable.has_value || role == ProbeRole::Statement)
                && self.scopes.is_visible(number)
                && self.watchpoints.is_none_or(|it| it.variables.contains(&number))
        };
        variables.filter(is_readable).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The variables that are read at `site` whatever its statement does.
    fn watched(&self, site: usize) -> Vec<usize> {
        let Some(watchpoints) = self.watchpoints else { return Vec::new() };
        let here = watchpoints.variables.iter().filter(|_| watchpoints.sites.contains(&site));
        let mut watched =
            self.readable(here.copied().chain(watchpoints.everywhere), ProbeRole::Compound);
        let is_local = |variable: usize| {
            let line = self.scopes.variables[variable].line;
            self.context.function.as_ref().is_some_and(|it| it.contains(&line))
        };
        watched.retain(|&it| self.is_static(it) || is_local(it));
        watched
    }

    fn dumps(
        &self,
        variables: &[usize],
        spell: fn(Language, usize, &Variable) -> String,
    ) -> String {
        let dump = |&it: &usize| spell(self.syntax.language, it, &self.scopes.variables[it]);
        variables.iter().map(dump).collect()
    }

    fn analyse(&mut self, work: impl FnOnce(&mut EffectAnalysis<'_>)) -> Effects {
        let mut analysis = EffectAnalysis::new(self.syntax, &mut self.scopes);
        work(&mut analysis);
        analysis.finish()
    }

    fn declare_locals(&mut self, scope: Node<'_>) {
        for variable in python_locals(self.syntax, scope) {
            self.scopes.declare(variable);
        }
    }

    /// Java's `main` cannot name the fields of an instance.
    fn is_static(&self, variable: usize) -> bool {
        let line = self.syntax.text.lines().nth(self.scopes.variables[variable].line - 1);
        self.syntax.language != Language::Java || line.is_some_and(|it| it.contains("static"))
    }

    fn is_python(&self) -> bool {
        self.syntax.language == Language::Python
    }
}

/// Java lets nothing come before `super(...)`, nor read a final field that has no value yet.
fn is_strict_constructor(node: Node<'_>) -> bool {
    let has =
        |node: Node<'_>, word: &str| node.children(&mut node.walk()).any(|it| it.kind() == word);
    let is_final_field = |member: Node<'_>| {
        member.kind() == "field_declaration"
            && children(member).any(|it| has(it, "final") && !has(it, "static"))
    };
    node.kind() == "constructor_declaration"
        && (descendants(node).any(|it| it.kind() == "explicit_constructor_invocation")
            || node.parent().is_some_and(|class| children(class).any(is_final_field)))
}
