//! C and C++ as a flat list of tokens. A macro such as `FOR(i, n)` confuses the syntax tree, but
//! leaves its tokens intact.

use std::collections::BTreeMap;
use std::ops::Range;

use tree_sitter::Node;

use crate::engine::text::pattern;
use crate::instrument::mask;
use crate::instrument::syntax::Syntax;

const DIRECTIVE: &str = r"(?m)^[ \t]*#(?:.*\\\n)*.*";
const DEFINITION: &str = r"(?s)^\s*#\s*define\s+(\w+)(\([^)]*\))?(.*)";

pub(super) struct Tokens<'a> {
    text: &'a str,
    /// Without comments and directives.
    pub nodes: Vec<Node<'a>>,
    loop_macros: BTreeMap<String, LoopMacro>,
}

/// A macro that stands for the header of a loop.
struct LoopMacro {
    takes_arguments: bool,
    /// As `FOR(i, n)` does, and `until(done)` does not.
    counts: bool,
}

impl<'a> Tokens<'a> {
    pub fn of(syntax: &'a Syntax<'a>) -> Self {
        let (text, code) = (syntax.text, mask(syntax.language, syntax.text).code);
        let directives: Vec<_> = pattern(DIRECTIVE).find_iter(&code).map(|it| it.range()).collect();
        let (mut nodes, mut pending) = (Vec::new(), vec![syntax.root()]);
        while let Some(node) = pending.pop() {
            if node.child_count() > 0 && !node.kind().ends_with("_literal") {
                let children: Vec<_> = node.children(&mut node.walk()).collect();
                pending.extend(children.into_iter().rev());
            } else if node.kind() != "comment"
                && !syntax.text_of(node).trim().is_empty()
                && !directives.iter().any(|it| it.contains(&node.start_byte()))
            {
                nodes.push(node);
            }
        }
        Self { text, nodes, loop_macros: loop_macros(&code, &directives) }
    }

    /// Empty beyond either end.
    pub fn word(&self, at: usize) -> &'a str {
        self.nodes.get(at).map_or("", |node| &self.text[node.byte_range()])
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.word(at.wrapping_sub(1))
    }

    pub fn line(&self, at: usize) -> usize {
        self.nodes[at].start_position().row + 1
    }

    /// The token that starts at a byte.
    pub fn at(&self, offset: usize) -> Option<usize> {
        self.nodes.binary_search_by_key(&offset, Node::start_byte).ok()
    }

    pub fn text(&self, first: usize, last: usize) -> &'a str {
        &self.text[self.nodes[first].start_byte()..self.nodes[last].end_byte()]
    }

    /// The bracket that closes the one at `open`.
    pub fn closing(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        (open..self.nodes.len()).find(|&at| {
            depth += i32::from(matches!(self.word(at), "(" | "{"));
            depth -= i32::from(matches!(self.word(at), ")" | "}"));
            depth == 0
        })
    }

    /// The first `;` from `first` on that is in no brackets, or the end of the first block.
    pub fn end_of_statement(&self, first: usize) -> Option<usize> {
        let mut at = first;
        loop {
            match self.word(at) {
                "" | "}" | ")" => return None,
                ";" => return Some(at),
                "{" => return self.closing(at),
                "(" => at = self.closing(at)? + 1,
                _ => at += 1,
            }
        }
    }

    pub fn is_counting_macro(&self, at: usize) -> bool {
        self.loop_macros.get(self.word(at)).is_some_and(|it| it.counts)
    }

    /// The last token before the body, if a loop starts at `first`.
    pub fn end_of_loop_header(&self, first: usize) -> Option<usize> {
        let (word, has_brackets) = (self.word(first), self.word(first + 1) == "(");
        let is_macro = |takes_arguments| {
            self.loop_macros.get(word).is_some_and(|it| it.takes_arguments == takes_arguments)
        };
        if word == "do" || is_macro(false) {
            Some(first)
        } else if has_brackets && (matches!(word, "for" | "while") || is_macro(true)) {
            self.closing(first + 1)
        } else {
            None
        }
    }
}

fn loop_macros(code: &str, directives: &[Range<usize>]) -> BTreeMap<String, LoopMacro> {
    let (definition, brackets) = (pattern(DEFINITION), pattern(r"\([^()]*\)|\\\n"));
    let mut macros: BTreeMap<String, LoopMacro> = BTreeMap::new();
    for found in directives.iter().filter_map(|it| definition.captures(&code[it.clone()])) {
        // With all brackets gone, only the keywords of loops and other such macros may be left.
        let mut body = found[3].to_owned();
        while brackets.is_match(&body) {
            body = brackets.replace_all(&body, " ").into_owned();
        }
        let counts = body.split_whitespace().map(|word| match word {
            "for" | "while" => Some(word == "for"),
            _ => macros.get(word).map(|it| it.counts),
        });
        if let Some(counts) = counts.collect::<Option<Vec<bool>>>()
            && found[3].contains('(')
            && let (Some(name), Some(&outermost)) = (found.get(1), counts.first())
        {
            let takes_arguments = found.get(2).is_some();
            let counts = takes_arguments && outermost;
            macros.insert(name.as_str().to_owned(), LoopMacro { takes_arguments, counts });
        }
    }
    macros
}
