//! What the text of a loop says about it.

use crate::engine::text::pattern;
use crate::instrument::syntax::{Syntax, descendants, is_loop, lines_of};

/// A counter that moves toward its bound, or a walk through a collection.
const COUNTED: &str = concat!(
    r"(?s)^for\b.*\bin\s+(?:range|enumerate|reversed|zip|sorted|[\w.]*(?:permutations|combinations|product))\b",
    r"|^for\s*\([^;]*[^:;]:[^:;][^;]*$",
    r"|^while\s*\(\s*\w+\s*--",
    r"|^while\s*\(\s*(?:std::)?(?:next|prev)_permutation",
);
const COUNTER: &str =
    r"^for\s*\([^;]*;\s*(\w+)[\w\s*]*([<>])[^;]*;\s*(?:(\+\+|--)\s*)?(\w+)\s*(\+|-)?";
const READS: &str = r"\b(?:input|readline|read|scanf|getchar|getc|fgetc|gets|fgets|getline|readLine|nextToken|hasNext\w*)\s*\(|\bcin\s*(?:>>|\.)";

pub(crate) struct Loop {
    pub line: usize,
    /// Whether its header guarantees that it ends, as that of `for (i = 0; i < n; i++)` does.
    pub is_counted: bool,
    pub reads_input: bool,
}

impl Loop {
    /// `header` runs from the keyword to the body, and `whole` to the end of that.
    pub fn new(line: usize, header: &str, whole: &str) -> Self {
        let approaches_bound = pattern(COUNTER).captures(header).is_some_and(|found| {
            let step = found.get(3).or(found.get(5)).map_or("", |it| &it.as_str()[..1]);
            found[1] == found[4] && matches!((&found[2], step), ("<", "+") | (">", "-"))
        });
        Self {
            line,
            is_counted: approaches_bound || pattern(COUNTED).is_match(header),
            reads_input: pattern(READS).is_match(whole),
        }
    }
}

/// In the order of the text.
pub(super) fn in_tree(syntax: &Syntax<'_>) -> Vec<Loop> {
    let loops = descendants(syntax.root()).filter(|node| is_loop(*node)).map(|node| {
        let body = node.child_by_field_name("body").unwrap_or(node);
        let header = &syntax.text[node.start_byte()..body.start_byte()];
        Loop::new(*lines_of(node).start(), header, syntax.text_of(node))
    });
    loops.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_is_counted_only_if_its_header_leads_to_its_end() {
        let is_counted = |header| Loop::new(1, header, "").is_counted;
        for header in [
            "for (int i = 0; i < n; i++)",
            "for (i = n; i >= 0; --i)",
            "for (long i = 2; i * i <= n; i += 2)",
            "for (std::string word : words)",
            "for i, x in enumerate(a):",
            "while (t--)",
        ] {
            assert!(is_counted(header), "{header}");
        }
        for header in [
            "for (int j = 0; j < n; i++)",
            "for (i = n; i >= 0; i++)",
            "for (std::size_t i = 0;; i++)",
            "for cell in queue:",
            "while (i < n)",
        ] {
            assert!(!is_counted(header), "{header}");
        }
    }
}
