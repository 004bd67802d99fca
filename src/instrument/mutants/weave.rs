//! Puts many mutants into one copy, each behind a switch (a *mutant schema*), since a build takes
//! as long as a thousand runs. The copy also has the probes of [`coverage`](super::super::coverage).
//!
//! A switch replaces a mutant's *host*: the smallest condition, initial value or statement around
//! its edits. Those leave the types of the original as they are. Each mutant has lines of its own,
//! so a compiler's error says which to leave out.
//!
//! ```text
//! if (banrye_mutant == 7 ?
//!     !!(r <= n)
//!     : !!(r < n))
//! ```

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use tree_sitter::Node;

use super::{Mutant, ancestors, function_around, is_field_of};
use crate::engine::text::pattern;
use crate::instrument::Language;
use crate::instrument::coverage::CoverageCopy;
use crate::instrument::syntax::{Syntax, is_loop};

/// A Java method may have 64 KiB of code, which is more than this much text makes.
const MOST_BYTES_PER_FUNCTION: usize = 60_000;
/// Marks where the text of a mutant starts and ends.
const MARK: &str = "/*banrye";

pub(crate) struct WovenCopy {
    pub coverage: CoverageCopy,
    /// The lines of the copy that each woven mutant has, by its index. That plus 1 turns it on.
    pub lines: BTreeMap<usize, RangeInclusive<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum HostKind {
    Statement,
    Condition,
    Value,
}

/// Whether a mutant has no host, as one of a global constant in C has not. It needs its own build.
pub(crate) fn needs_own_build(syntax: &Syntax<'_>, mutant: &Mutant) -> bool {
    syntax.language != Language::Python && host(syntax, mutant).is_none()
}

impl WovenCopy {
    /// With as many of the first `mutants` as fit. Each comes with its index.
    pub(crate) fn of<'m>(
        syntax: &Syntax<'_>,
        mutants: impl Iterator<Item = (usize, &'m Mutant)>,
    ) -> Self {
        let is_java = syntax.language == Language::Java;
        let (switch, step) = match is_java {
            true => ("BanryeProbes.mutant", "$0 BanryeProbes.block(-1) &&"),
            false => ("banrye_mutant", "$0 banrye_block(-1) &&"),
        };
        let (mut arms, mut bytes) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
        // The text of a mutant has no probes, so its loops count their steps themselves.
        let loop_head = pattern(r"\bwhile\s*\(|\bfor\s*\([^;:{]*;");
        for (index, mutant) in mutants {
            let Some((kind, node)) = host(syntax, mutant) else { continue };
            let mut text = mutant.applied_within(syntax.text, node.byte_range());
            if !text.contains("true") && !text.contains(";;") {
                text = loop_head.replace_all(&text, step).into_owned();
            }
            let used = bytes.entry(function_around(node).map(|it| it.id())).or_insert(0);
            if *used + text.len() <= MOST_BYTES_PER_FUNCTION {
                *used += text.len() + "if (m == 1000)".len();
                let Range { start, end } = node.byte_range();
                arms.entry((start, usize::MAX - end, kind)).or_default().push((index, text));
            }
        }
        let coverage = CoverageCopy::with_edits(syntax, false, |edits| {
            for ((start, end, kind), arms) in arms {
                let arm = |(index, text): &(usize, String)| {
                    let (is_on, text) = (
                        format!("{switch} == {}", index + 1),
                        format!("{MARK} {index}*/{text}\n{MARK}*/"),
                    );
                    match kind {
                        HostKind::Statement => format!("\nif ({is_on}) {{ {text} }} else "),
                        HostKind::Condition => format!("\n{is_on} ? !!({text}) : "),
                        HostKind::Value => format!("\n{is_on} ? ({text}) : "),
                    }
                };
                let [open, original, close] = match kind {
                    HostKind::Statement => ["{", "\n", "}"],
                    HostKind::Condition => ["(", "\n!!(", "))"],
                    HostKind::Value => ["(", "\n(", "))"],
                };
                edits.insert(
                    start,
                    format!("{open}{}{original}", String::from_iter(arms.iter().map(arm))),
                );
                edits.insert(usize::MAX - end, close);
            }
        });
        Self { lines: marked_lines(&coverage.text), coverage }
    }
}

fn marked_lines(text: &str) -> BTreeMap<usize, RangeInclusive<usize>> {
    let (mut lines, mut open) = (BTreeMap::new(), None);
    for (number, line) in (1..).zip(text.lines()) {
        let Some((_, after)) = line.split_once(MARK) else { continue };
        match after.split('*').next().and_then(|it| it.trim().parse().ok()) {
            Some(index) => open = Some((index, number)),
            None => lines.extend(open.take().map(|(index, first)| (index, first..=number))),
        }
    }
    lines
}

fn host<'t>(syntax: &'t Syntax<'_>, mutant: &Mutant) -> Option<(HostKind, Node<'t>)> {
    let Range { start, end } = mutant.span();
    let smallest = syntax.root().descendant_for_byte_range(start, end)?;
    let is_constant = |it: Node<'_>| {
        let words = ["const ", "constexpr ", "static "];
        it.kind() == "declaration"
            && (function_around(it).is_none()
                || words.iter().any(|word| syntax.text_of(it).starts_with(word)))
    };
    if ancestors(smallest)
        .chain([smallest])
        .any(|it| is_constant(it) && function_around(it).is_none())
    {
        return None;
    }
    let kind = |node: Node<'t>| {
        let parent = node.parent()?;
        let is_list = node.kind().contains("initializer") || node.kind() == "argument_list";
        let is_declared =
            parent.kind().ends_with("declarator") && is_field_of(node, "value") && !is_list;
        let starts_loop = is_field_of(node, "right") && parent.parent().is_some_and(is_loop);
        let is_statement = (node.kind().ends_with("_statement") || node.kind() == "block")
            && node.kind() != "case_statement";
        if is_field_of(node, "condition") && (is_loop(parent) || parent.kind() == "if_statement") {
            Some(HostKind::Condition)
        } else if is_declared && !parent.parent().is_some_and(is_constant) || starts_loop {
            Some(HostKind::Value)
        } else {
            (is_statement && parent.kind() != "labeled_statement" && !node.has_error())
                .then_some(HostKind::Statement)
        }
    };
    [smallest].into_iter().chain(ancestors(smallest)).find_map(|node| Some((kind(node)?, node)))
}
