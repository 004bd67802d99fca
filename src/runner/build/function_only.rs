//! Files for a judge that calls `solution(...)` itself, as Programmers does. Here nothing calls it.

use super::Language;
use super::source::Source;
use crate::lang::{Message, say};

const NAME: &str = "solution";
/// How the linkers of GNU, LLVM and Apple say that there is no `main`.
const NO_MAIN: [&str; 3] =
    ["undefined reference to `main'", "undefined symbol: main\n", "\"_main\", referenced"];

/// The error for such a file.
pub(in crate::runner) fn advice(name: &str) -> Message {
    say!(
        "{name} only defines solution(...), and nothing calls it. banrye feeds standard input and \
         reads standard output: add code that reads the input, calls solution and prints the \
         answer",
        name
    )
}

/// For a source that is known to have no `main`: the error, if it has that function instead.
pub(super) fn in_place_of_main(source: &Source) -> Option<Message> {
    let (code, _) = source.code_and_literals();
    let is_function = |at: usize| code[at + NAME.len()..].trim_start().starts_with('(');
    mentions(&code).any(is_function).then(|| advice(&source.name))
}

pub(super) fn lacks_main(linker_says: &str) -> bool {
    NO_MAIN.iter().any(|words| linker_says.contains(words))
}

/// Whether a script defines the function and names it nowhere else, not even in a string. That it
/// has no other way to answer, only a run can show.
pub(super) fn is_never_called(source: &Source) -> bool {
    let (code, literals) = source.code_and_literals();
    let Some(first) = mentions(&code).next() else { return false };
    let (before, after) = (&code[..first], &code[first + NAME.len()..]);
    let body = match (source.language, before.split_whitespace().next_back()) {
        (Language::Python, Some("def")) if !is_decorated(before) => indented_body(before, after),
        (Language::JavaScript, Some("function")) if !is_expression(before) => braced_body(after),
        (Language::JavaScript, Some("const" | "let" | "var")) => 0,
        _ => return false,
    };
    let strings = literals.into_iter().map(|place| &source.text[place]);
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

    fn never_calls(language: Language, text: &str) -> bool {
        let (name, built_as, folder) = Default::default();
        is_never_called(&Source { name, built_as, folder, language, text: text.to_owned() })
    }

    #[test]
    fn neither_recursion_nor_a_comment_is_a_call() {
        for (language, text) in [
            (Python, "def solution(n):\n\n    return solution(n - 1)\n# print(solution(3))\n"),
            (Python, "class Solution:\n    def solution(self): return my_solution()\n"),
            (JavaScript, "function solution(n) { if (n) { return 1; } return solution(1); }"),
            (JavaScript, "const solution = (n) => n; // solution(3)"),
        ] {
            assert!(never_calls(language, text), "{text}");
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
            assert!(!never_calls(language, text), "{text}");
        }
    }
}
