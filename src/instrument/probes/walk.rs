//! Goes through the statements of a source, and puts a probe after each.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::declarations::{declared_by, python_locals, python_parameters};
use super::effects::Analysis;
use super::kinds::{BRANCHES, CLAUSES, CONTAINERS, JUMPS, LISTS, SIMPLE};
use super::scopes::Scopes;
use super::tweaks::{Rewrite, Tweaker};
use super::{Effects, Pins, Probes, Role, Site, Tweak, Variable, dialect};
use crate::instrument::Language;
use crate::instrument::edits::Edits;
use crate::instrument::syntax::{
    Syntax, children, descendants, is_function, is_loop, is_macro_block, lines_of,
};

pub(super) fn walk(
    syntax: &Syntax<'_>,
    may_tweak: &dyn Fn(usize) -> bool,
    pins: Option<&Pins>,
) -> Probes {
    let (scopes, edits, sites, around, tweaks, switches) = Default::default();
    let mut walk = Walk { syntax, scopes, edits, sites, around, may_tweak, pins, tweaks, switches };
    let (offset, import) = dialect::import(syntax);
    walk.edits.insert(offset, import);
    walk.scopes.enter();
    if walk.is_python() {
        walk.declare_locals(syntax.root());
        walk.list(syntax.root());
    } else {
        walk.container(syntax.root());
    }
    Probes {
        text: walk.edits.apply(syntax.text),
        sites: walk.sites,
        variables: walk.scopes.variables,
        tweaks: walk.tweaks,
    }
}

struct Walk<'a> {
    syntax: &'a Syntax<'a>,
    scopes: Scopes,
    edits: Edits,
    sites: Vec<Site>,
    /// What the sites at this point have in common.
    around: Site,
    may_tweak: &'a dyn Fn(usize) -> bool,
    pins: Option<&'a Pins>,
    tweaks: Vec<Tweak>,
    /// The switches of the statements that are yet to come, by where those start.
    switches: Vec<(usize, usize, String)>,
}

impl Walk<'_> {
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
        let inner = Site { function: Some(lines_of(node)), function_name, ..Site::default() };
        let outer = std::mem::replace(&mut self.around, inner);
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
        entry.lends.extend(globals.filter(|&it| self.is_static(it)));
        self.body(body, Some((Role::Entry, node, &entry)));
        self.scopes.leave();
        self.around = outer;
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
            self.tweak(node);
            let probe = self.probe(Role::Jump, node, &effects);
            self.edits.before(node, format!("{probe}; "));
        } else if SIMPLE.contains(&kind) && !node.has_error() {
            // An error is a macro such as `FOR(i, n)`, which a probe would part from its body.
            let effects = self.analyse(|it| it.visit(node));
            self.tweak(node);
            let probe = self.probe(Role::Statement, node, &effects);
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
                || dialect::can_complete(self.syntax, node);
            if is_reachable && !CLAUSES.contains(&kind) {
                let mut probe = String::new();
                if is_loop(node) && matches!(self.syntax.language, Language::C | Language::Cpp) {
                    // The locals that its busy sites have left out.
                    let inside = self.sites[first_inside..].iter().map(|it| &it.effects);
                    let changed = self.readable(inside.flat_map(Effects::changes), Role::Compound);
                    probe = self.sights(&changed, dialect::sight);
                }
                probe += &self.probe(Role::Compound, node, &head);
                let line = dialect::line_like(self.syntax, node);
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
        if !is_macro_block(node) {
            heads.iter().for_each(|it| self.tweak(*it));
        }
        let outer = self.around.clone();
        self.around.guards.add(&head);
        self.around.depth += 1;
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
                self.body(body, is_loop(node).then_some((Role::Turn, node, known)));
            }
        }
        self.around = outer;
        self.scopes.leave();
        // A Python loop over nothing leaves its variable without a value.
        let is_unsure = self.is_python() && node.kind() == "for_statement";
        Effects { writes: if is_unsure { Vec::new() } else { head.writes }, ..head }
    }

    /// `opening` is a probe for its start: the role, and the statement with the effects of its head.
    fn body(&mut self, node: Node<'_>, opening: Option<(Role, Node<'_>, &Effects)>) {
        let opening = opening.map(|(role, owner, head)| self.probe(role, owner, head));
        self.scopes.enter();
        if self.is_python() {
            if let (Some(probe), Some(first)) = (opening, children(node).next()) {
                let line = dialect::line_like(self.syntax, first);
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

    fn probe(&mut self, role: Role, node: Node<'_>, effects: &Effects) -> String {
        let (line, last_line) = lines_of(node).into_inner();
        let number = self.sites.len();
        let changed = self.readable(effects.changes().filter(|_| role != Role::Jump), role);
        let mut pinned = self.pinned(number);
        pinned.retain(|it| !changed.contains(it));
        self.sites.push(Site {
            role,
            line,
            last_line,
            effects: effects.clone(),
            seen: [&changed[..], &pinned].concat(),
            ..self.around.clone()
        });
        self.sights(&changed, dialect::sight)
            + &self.sights(&pinned, dialect::peek)
            + &dialect::arrival(self.syntax.language, number, effects.prints)
    }

    /// Weaves in the tweaks of a statement, or of a part of its head.
    fn tweak(&mut self, node: Node<'_>) {
        let is_allowed = |rewrite: &Rewrite<'_>| {
            rewrite.iter().flat_map(|(it, _)| lines_of(*it)).all(self.may_tweak)
        };
        let tweaks = &mut self.tweaks;
        let (syntax, tweaker) =
            (self.syntax, Tweaker { syntax: self.syntax, scopes: &self.scopes });
        let mut number = |rewrite: &Rewrite<'_>| {
            tweaks.push(Tweak::of(syntax, rewrite));
            tweaks.len() - 1
        };
        for rewrite in tweaker.of_statement(node).into_iter().filter(is_allowed) {
            let tweak = number(&rewrite);
            self.switches
                .extend(rewrite.into_iter().map(|(it, text)| (it.start_byte(), tweak, text)));
        }
        let own = self.switches.extract_if(.., |it| it.0 == node.start_byte());
        let own: Vec<(usize, String)> = own.map(|(_, tweak, text)| (tweak, text)).collect();
        self.edits.before(node, dialect::statement_switch(syntax, node, &own));
        for rewrite in tweaker.of_expressions(node).into_iter().filter(is_allowed) {
            let (tweak, (node, text)) = (number(&rewrite), &rewrite[0]);
            self.edits.before(*node, dialect::expression_switch(syntax.language, tweak, text));
            self.edits.after(*node, ")");
        }
    }

    /// Those of `variables` that a probe of this `role` can name, and is to, each once.
    fn readable(&self, variables: impl Iterator<Item = usize>, role: Role) -> Vec<usize> {
        let is_readable = |&number: &usize| {
            let Some(variable) = self.scopes.variables.get(number) else { return false };
            variable.is_watched
                && (variable.has_value || role == Role::Statement)
                && self.scopes.is_visible(number)
                && self.pins.is_none_or(|it| it.variables.contains(&number))
        };
        variables.filter(is_readable).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The variables that are read at `site` whatever its statement does.
    fn pinned(&self, site: usize) -> Vec<usize> {
        let Some(pins) = self.pins else { return Vec::new() };
        let here = pins.variables.iter().filter(|_| pins.sites.contains(&site));
        let mut pinned = self.readable(here.copied().chain(pins.everywhere), Role::Compound);
        let is_local = |variable: usize| {
            let line = self.scopes.variables[variable].line;
            self.around.function.as_ref().is_some_and(|it| it.contains(&line))
        };
        pinned.retain(|&it| self.is_static(it) || is_local(it));
        pinned
    }

    fn sights(
        &self,
        variables: &[usize],
        spell: fn(Language, usize, &Variable) -> String,
    ) -> String {
        let sight = |&it: &usize| spell(self.syntax.language, it, &self.scopes.variables[it]);
        variables.iter().map(sight).collect()
    }

    fn analyse(&mut self, work: impl FnOnce(&mut Analysis<'_>)) -> Effects {
        let mut analysis = Analysis::new(self.syntax, &mut self.scopes);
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
