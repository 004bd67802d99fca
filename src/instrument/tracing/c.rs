//! The copy in C or C++, which counts loops and keeps the current line of every open call.
//!
//! Each edit goes before a token and needs no brace after it, so it holds whatever follows:
//!
//! ```c
//! BANRYE_AT(7); BANRYE_ENTER(0) FOR(i, n) BANRYE_ROUND(0) BANRYE_FIRST(BANRYE_AT(8)) a[i] = 0;
//! ```

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::c_tokens::Tokens;
use super::loops::Loop;
use crate::engine::text::pattern;
use crate::instrument::edits::Edits;
use crate::instrument::mask;
use crate::instrument::syntax::{Syntax, descendants, is_function};

const SHIM: &str = include_str!("shims/banrye_tracer.h");
/// The shim follows these, since a precompiled header has to come before any code.
const PREAMBLE: &str = r"\A(?:\s+|#\s*(?:include|pragma|define\s+_).*\n)*";

/// The tokens of a source, and what is known about them.
struct LoopStructure<'a> {
    tokens: Tokens<'a>,
    /// Whether each token may be evaluated at compile time, where nothing can be counted.
    is_constant: Vec<bool>,
    /// The first and the last token of each loop's header.
    headers: Vec<(usize, usize)>,
    /// The `while`s that end a `do`.
    tails: BTreeSet<usize>,
}

impl<'a> LoopStructure<'a> {
    fn of(syntax: &'a Syntax<'a>) -> Self {
        let tokens = Tokens::of(syntax);
        let mut is_constant = vec![false; tokens.nodes.len()];
        let (mut headers, mut tails) = (Vec::new(), BTreeSet::new());
        // The depth in braces of each `do` that waits for its `while`.
        let (mut depth, mut open) = (0, Vec::new());
        for at in 0..tokens.nodes.len() {
            match tokens.word(at) {
                "{" => depth += 1,
                "}" => depth -= 1,
                "do" => open.push(depth),
                "while"
                    if open.last() == Some(&depth) && matches!(tokens.before(at), "}" | ";") =>
                {
                    open.pop();
                    tails.insert(at);
                }
                "constexpr" | "consteval" | "constinit" if tokens.before(at) != "if" => {
                    is_constant[at..=end_of_definition(&tokens, at)].fill(true);
                }
                _ => {}
            }
            if !is_constant[at] && !tails.contains(&at) && !follows_pragma(syntax, tokens.line(at))
            {
                headers.extend(tokens.end_of_loop_header(at).map(|last| (at, last)));
            }
        }
        Self { tokens, is_constant, headers, tails }
    }

    /// The first token of each statement in a function.
    fn statements(&self, syntax: &Syntax<'_>) -> BTreeSet<usize> {
        let is_statement = |node: &Node<'_>| {
            let kind = node.kind();
            let is_local = || node.parent().is_some_and(|it| it.kind() == "compound_statement");
            (kind.ends_with("_statement")
                && !matches!(kind, "compound_statement" | "case_statement"))
                || kind == "for_range_loop"
                || (kind == "declaration" && is_local())
        };
        let nodes = bodies(syntax).flat_map(descendants).filter(is_statement);
        let mut starts: BTreeSet<_> =
            nodes.filter_map(|it| self.tokens.at(it.start_byte())).collect();
        // The grammar does not see these after a macro, and sees too many in the header of a loop.
        starts.extend(self.headers.iter().flat_map(|&(first, last)| [first, last + 1]));
        starts.retain(|&at| {
            !matches!(self.tokens.word(at), "" | "{" | ";" | "else" | "catch")
                && !self.is_constant[at]
                && !self.tails.contains(&at)
                && !follows_pragma(syntax, self.tokens.line(at))
                && !self.headers.iter().any(|&(first, last)| first < at && at <= last)
        });
        starts
    }

    /// The first token of the condition of the loop at `first`, if a comma may go before it.
    fn condition(&self, first: usize) -> Option<usize> {
        let tokens = &self.tokens;
        let at = match tokens.word(first) {
            "while" => first + 2,
            "for" => tokens.end_of_statement(first + 2).filter(|&it| tokens.word(it) == ";")? + 1,
            _ => return None,
        };
        let mut around = std::iter::successors(tokens.nodes.get(at).copied(), Node::parent).take(4);
        let declares = around.any(|it| it.kind() == "declaration");
        let is_range = tokens.word(first) == "for" && tokens.end_of_statement(at).is_none();
        (!declares && !is_range && tokens.word(at) != ";").then_some(at)
    }
}

/// Past the braces of initializers, as in `constexpr Point() : x{0}, y{0} { ... }`.
fn end_of_definition(tokens: &Tokens<'_>, first: usize) -> usize {
    let mut last = tokens.end_of_statement(first).unwrap_or(first);
    while tokens.word(last) == "}" && matches!(tokens.word(last + 1), "," | "{") {
        let Some(next) = tokens.end_of_statement(last + 1) else { break };
        last = next;
    }
    last
}

/// As in `#pragma GCC unroll`, which has to be followed by its loop.
fn follows_pragma(syntax: &Syntax<'_>, line: usize) -> bool {
    syntax.text.contains("#pragma")
        && syntax
            .text
            .lines()
            .nth(line.wrapping_sub(2))
            .is_some_and(|it| it.trim().starts_with("#pragma"))
}

/// The bodies of functions and lambdas.
fn bodies<'a>(syntax: &'a Syntax<'_>) -> impl Iterator<Item = Node<'a>> {
    descendants(syntax.root())
        .filter(|&it| it.kind() == "lambda_expression" || is_function(it))
        .filter_map(|it| it.child_by_field_name("body"))
        .filter(|body| body.kind() == "compound_statement")
}

/// In the order of the text.
pub(super) fn loops(syntax: &Syntax<'_>) -> Vec<Loop> {
    let LoopStructure { tokens, headers, .. } = LoopStructure::of(syntax);
    let loops = headers.iter().map(|&(first, last)| {
        let mut end = tokens.end_of_statement(last + 1).unwrap_or(last);
        if tokens.word(first) == "do" {
            end = tokens.end_of_statement(end + 1).unwrap_or(end);
        }
        let mut found =
            Loop::new(tokens.line(first), tokens.text(first, last), tokens.text(first, end));
        found.is_counted |= tokens.is_counting_macro(first);
        found
    });
    loops.collect()
}

pub(super) fn edit(syntax: &Syntax<'_>, waits: bool) -> String {
    let layout = LoopStructure::of(syntax);
    let LoopStructure { tokens, headers, .. } = &layout;
    let mut edits = Edits::default();
    let code = mask(syntax.language, syntax.text).code;
    let preamble = pattern(PREAMBLE).find(&code).map_or(0, |it| it.end());
    let (loops, waits) = (headers.len(), u8::from(waits));
    edits.insert(
        preamble,
        format!("\n#define BANRYE_LOOPS {loops}\n#define BANRYE_WAITS {waits}\n{SHIM}"),
    );

    // Edits at one place stay in the order of these steps.
    let mut statements = layout.statements(syntax);
    for open in bodies(syntax).filter_map(|body| tokens.at(body.start_byte())) {
        if !layout.is_constant[open] {
            edits.after(tokens.nodes[open], format!(" BANRYE_CALL({}) ", tokens.line(open)));
            // Destructors run at the closing brace.
            statements
                .extend(tokens.closing(open).filter(|&it| matches!(tokens.before(it), ";" | "}")));
        }
    }
    for (number, &(_, last)) in headers.iter().enumerate() {
        edits.after(tokens.nodes[last], format!(" BANRYE_ROUND({number}) "));
    }
    for at in statements {
        let mark = format!("BANRYE_AT({})", tokens.line(at));
        match tokens.before(at) {
            ";" | "{" | "}" | ":" => edits.before(tokens.nodes[at], format!(" {mark}; ")),
            ")" | "else" | "do" => {
                edits.before(tokens.nodes[at], format!(" BANRYE_FIRST({mark}) "))
            }
            _ => {}
        }
    }
    for (number, &(first, _)) in headers.iter().enumerate() {
        edits.before(tokens.nodes[first], format!(" BANRYE_ENTER({number}) "));
    }
    let loops = headers.iter().map(|&(first, _)| first);
    let tails = layout.tails.iter().copied().filter(|&at| !layout.is_constant[at]);
    for at in loops.chain(tails).filter_map(|first| layout.condition(first)) {
        edits.before(tokens.nodes[at], format!(" BANRYE_AT({}), ", tokens.line(at)));
    }
    edits.apply(syntax.text)
}
