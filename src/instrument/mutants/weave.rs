//! Puts many mutants into one copy, each behind a switch (a *mutant schema*), since a build takes
//! as long as a thousand runs. The copy also has the probes of [`coverage`](super::super::coverage).
//!
//! A switch replaces a mutant's *host*: the smallest condition, initial value or statement around
//! its edits. Those leave the types of the original as they are. Each mutant has lines of its own,
//! so a compiler's error says which to leave out. In Python only an expression can be a host.
//!
//! ```text
//! if (7 <= banrye_mutant && banrye_mutant <= 8 ? (
//!     banrye_mutant == 7 ? !!(r <= n) :
//!     !!(r > n)
//! ) : !!(r < n))
//! ```

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use tree_sitter::Node;

use super::{Mutant, ancestors, function_around, is_field_of};
use crate::engine::text::pattern;
use crate::instrument::Language;
use crate::instrument::coverage::CoverageCopy;
use crate::instrument::syntax::{Syntax, children, is_function, is_loop};

/// C++ takes over a second for this much text, and a Java method may have little more code.
const MOST_BYTES: usize = 60_000;
const BYTES_PER_SWITCH: usize = 24;
/// Marks where the text of a mutant starts and ends.
const MARK: &str = "/*banrye";

/// An optimizer would take long over so many branches, and let a mutant's undefined behaviour reach
/// the others.
const UNOPTIMIZED: &str = "\n#pragma GCC optimize(\"O0\")\n#pragma clang optimize off\n";

pub(crate) struct WovenCopy {
    pub coverage: CoverageCopy,
    /// The lines of the copy that each woven mutant has, by its index.
    pub lines: BTreeMap<usize, RangeInclusive<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum HostKind {
    Statement,
    Condition,
    Value,
    PythonValue,
}

impl HostKind {
    /// What comes before the original. Each of the `arms` is a number, an index and a text.
    fn opening(self, switch: &str, arms: &[(usize, usize, String)]) -> String {
        let (first, last) = (arms[0].0, arms[arms.len() - 1].0);
        let is_here = format!("{first} <= {switch} && {switch} <= {last}");
        let arm = |(number, index, text): &(usize, usize, String)| {
            let (is_on, marked) =
                (format!("{switch} == {number}"), format!("{MARK} {index}*/{text}\n{MARK}*/"));
            match (self, *number == last) {
                (Self::Statement, false) => format!("\nif ({is_on}) {{ {marked} }} else "),
                (Self::Statement, true) => format!("\n{{ {marked} }}"),
                (Self::Condition, false) => format!("\n{is_on} ? !!({marked}) : "),
                (Self::Condition, true) => format!("\n!!({marked})"),
                (Self::Value, false) => format!("\n{is_on} ? ({marked}) : "),
                (Self::Value, true) => format!("\n({marked})"),
                (Self::PythonValue, _) => format!("({text}) if {is_on} else "),
            }
        };
        let arms = String::from_iter(arms.iter().map(arm));
        match self {
            Self::Statement => format!("{{ if ({is_here}) {{ {arms} }} else\n"),
            Self::Condition => format!("({is_here} ? ({arms}) :\n!!("),
            Self::Value => format!("({is_here} ? ({arms}) :\n("),
            Self::PythonValue => format!("({arms}("),
        }
    }
}

impl WovenCopy {
    /// With as many of the first `mutants` as fit. Each comes with its index.
    pub(crate) fn of<'m>(
        syntax: &Syntax<'_>,
        mutants: impl Iterator<Item = (usize, &'m Mutant)>,
    ) -> Self {
        let (switch, step) = match syntax.language {
            Language::Python => ("banrye_mutant[0]", "$0"),
            Language::Java => ("BanryeProbes.mutant", "$0 BanryeProbes.block(-1) &&"),
            _ => ("banrye_mutant", "$0 banrye_block(-1) &&"),
        };
        let (mut arms, mut bytes) = (BTreeMap::<_, Vec<_>>::new(), 0);
        // The text of a mutant has no probes, so its loops count their steps themselves.
        let loop_head = pattern(r"\bwhile\s*\(|\bfor\s*\([^;:{]*;");
        for (index, mutant) in mutants {
            let Some(((kind, node), number)) = host(syntax, mutant).zip(mutant.switch) else {
                continue;
            };
            let mut text = mutant.applied_within(syntax.text, node.byte_range());
            if !text.contains("true") && !text.contains(";;") {
                text = loop_head.replace_all(&text, step).into_owned();
            }
            if bytes + text.len() <= MOST_BYTES || kind == HostKind::PythonValue {
                bytes += text.len() + BYTES_PER_SWITCH;
                let Range { start, end } = node.byte_range();
                arms.entry((start, usize::MAX - end, kind))
                    .or_default()
                    .push((number, index, text));
            }
        }
        let coverage = CoverageCopy::with_edits(syntax, false, |edits| {
            if matches!(syntax.language, Language::C | Language::Cpp)
                && let Some(first) = children(syntax.root()).find(|it| is_function(*it))
            {
                edits.before(first, UNOPTIMIZED);
            }
            for ((start, end, kind), mut arms) in arms {
                arms.sort();
                edits.insert(start, kind.opening(switch, &arms));
                edits.close(usize::MAX - end, if kind == HostKind::Statement { "}" } else { "))" });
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

/// Gives the mutants of each host a range of numbers, so that one test passes over them all.
pub(super) fn number(syntax: &Syntax<'_>, mutants: &mut [Mutant]) {
    let hosted = mutants.iter_mut().filter_map(|it| Some((host(syntax, it)?.1.id(), it)));
    let mut hosted = Vec::from_iter(hosted);
    hosted.sort_by_key(|it| it.0);
    (1..).zip(hosted).for_each(|(number, (_, mutant))| mutant.switch = Some(number));
}

/// Whether any expression in parentheses could stand in its place.
fn is_python_host(node: Node<'_>) -> bool {
    let is_expression = !["assignment", "augmented_assignment", "slice"].contains(&node.kind());
    is_expression
        && node.is_named()
        && node.parent().is_some_and(|parent| match parent.kind() {
            "expression_statement" | "return_statement" => true,
            "assignment" | "augmented_assignment" | "for_statement" => is_field_of(node, "right"),
            _ => is_field_of(node, "condition") || is_field_of(node, "subscript"),
        })
}

fn host<'t>(syntax: &'t Syntax<'_>, mutant: &Mutant) -> Option<(HostKind, Node<'t>)> {
    let Range { start, end } = mutant.span();
    let smallest = syntax.root().descendant_for_byte_range(start, end)?;
    if syntax.language == Language::Python {
        let is_host = |it: &Node<'_>| is_python_host(*it) && !mutant.is_of_statement;
        let host = [smallest].into_iter().chain(ancestors(smallest)).find(is_host)?;
        return Some((HostKind::PythonValue, host));
    }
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
    // Java wants to see a final field set exactly once, and a switch hides that.
    let is_constructor = |it: Node<'_>| it.kind() == "constructor_declaration";
    let may_set_final = function_around(smallest)
        .filter(|it| is_constructor(*it))
        .and_then(|it| it.parent())
        .is_some_and(|class| {
            let mut fields = children(class)
                .filter(|it| it.kind() == "field_declaration")
                .map(|it| syntax.text_of(it));
            fields.any(|it| it.contains("final ") && !it.contains('='))
        });
    let host = [smallest]
        .into_iter()
        .chain(ancestors(smallest))
        .find_map(|node| Some((kind(node)?, node)));
    host.filter(|it| it.0 != HostKind::Statement || !may_set_final)
}
