//! Recognizes a source for a judge that calls `solution(...)` itself, as the site Programmers does.
//! banrye does not call it, so such a program would print nothing.

use super::{Language, Masked, mask};

const NAME: &str = "solution";

/// Whether the code defines or calls a function of that name.
pub(crate) fn has_function(language: Language, text: &str) -> bool {
    let code = mask(language, text).code;
    mentions(&code).any(|at| code[at + NAME.len()..].trim_start().starts_with('('))
}

/// Whether a script defines the function and names it nowhere else, not even in a string. It may
/// still print an answer in another way, which only a run can show.
pub(crate) fn is_never_called(language: Language, text: &str) -> bool {
    let Masked { code, literals, .. } = mask(language, text);
    let Some(first) = mentions(&code).next() else { return false };
    let (before, after) = (&code[..first], &code[first + NAME.len()..]);
    let body = match (language, before.split_whitespace().next_back()) {
        (Language::Python, Some("def")) if !is_decorated(before) => indented_body(before, after),
        (Language::JavaScript, Some("function")) if !is_expression(before) => braced_body(after),
        (Language::JavaScript, Some("const" | "let" | "var")) => 0,
        _ => return false,
    };
    let strings = literals.into_iter().map(|place| &text[place]);
    strings.chain([&after[body..]]).all(|text| mentions(text).next().is_none())
}

/// Where the name stands as a whole word.
fn mentions(text: &str) -> impl Iterator<Item = usize> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let is_whole = move |&at: &usize| {
        !text[..at].ends_with(is_in_name) && !text[at + NAME.len()..].starts_with(is_in_name)
    };
    text.match_indices(NAME).map(|(at, _)| at).filter(is_whole)
}

/// A decorator may call what it is given.
fn is_decorated(before: &str) -> bool {
    let line = before.lines().map(str::trim).filter(|line| !line.is_empty()).nth_back(1);
    line.is_some_and(|line| line.starts_with('@'))
}

/// As in `(function solution() { ... })()`, which needs no name to be called by.
fn is_expression(before: &str) -> bool {
    let head = before.trim_end().trim_end_matches("function").trim_end();
    head.trim_end_matches("async").trim_end().ends_with(['(', '!', '=', ','])
}

/// The length of what is left of a Python function, `after` its name.
fn indented_body(before: &str, after: &str) -> usize {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let own = before.lines().next_back().map_or(0, indent);
    let is_inside = |&(number, line): &(usize, &str)| {
        number == 0 || line.trim().is_empty() || indent(line) > own
    };
    after.split_inclusive('\n').enumerate().take_while(is_inside).map(|(_, line)| line.len()).sum()
}

/// The same up to the brace that closes the first one.
fn braced_body(after: &str) -> usize {
    let mut depth = 0;
    let closes = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == '}' && depth == 0
    };
    after.find(closes).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::Language::{JavaScript, Python};
    use super::*;

    #[test]
    fn neither_recursion_nor_a_comment_is_a_call() {
        for (language, text) in [
            (Python, "def solution(n):\n\n    return solution(n - 1)\n# print(solution(3))\n"),
            (Python, "class Solution:\n    def solution(self): return my_solution()\n"),
            (JavaScript, "function solution(n) { if (n) { return 1; } return solution(1); }"),
            (JavaScript, "const solution = (n) => n; // solution(3)"),
        ] {
            assert!(is_never_called(language, text), "{text}");
        }
    }

    #[test]
    fn any_other_use_of_the_name_may_be_a_call() {
        for (language, text) in [
            (Python, "solution = 3\n"),
            (Python, "def solution():\n    pass\nsolution()"),
            (Python, "def solution():\n    pass\nif __name__ == '__main__':\n    solution()\n"),
            (Python, "if True:\n    def solution():\n        pass\n    solution()\n"),
            (Python, "def main():\n    solution()\ndef solution():\n    pass\nmain()\n"),
            (Python, "def solution():\n    pass\nThread(target=solution).start()\n"),
            (Python, "def solution():\n    pass\nglobals()['solution']()\n"),
            (Python, "@atexit.register\ndef solution():\n    pass\n"),
            (JavaScript, "function solution() {} solution();"),
            (JavaScript, "solution();\nfunction solution() {}"),
            (JavaScript, "(function solution() {})();"),
            (JavaScript, "const solution = n => n; if (1) { `${solution(1)}`; }"),
        ] {
            assert!(!is_never_called(language, text), "{text}");
        }
    }
}
