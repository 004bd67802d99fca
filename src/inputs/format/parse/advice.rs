//! A better message for an error on a line that was written in another notation.

use super::FormatError;
use crate::engine::text::pattern;
use crate::i18n::say;

pub(super) fn improved(error: FormatError, source: &str) -> FormatError {
    let start = source[..error.span.start].rfind('\n').map_or(0, |at| at + 1);
    let line = source[start..].lines().next().unwrap_or_default();
    let line = line.split('#').next().unwrap_or_default();
    let message = if line.find("//").is_some_and(|at| start + at <= error.span.end) {
        say!("{flaw} (`//` divides; a comment starts with `#`)", flaw = error.message)
    } else if let Some(spelling) = declarations(line, source) {
        say!("a value is given by its name and its range: write `{spelling}`", spelling)
    } else {
        return error;
    };
    FormatError { message, ..error }
}

/// What a statement's `1 ≤ N, M ≤ 100,000` is in a format, if `source` declares none of its names.
fn declarations(line: &str, source: &str) -> Option<String> {
    const BOUND: &str =
        r"-?[\w.]+(?:,\d{3})*(?:[⁰¹²³⁴-⁹]| ?(?:\*\*|[-+*×·⋅/^]) ?(?:[\w.]+|\{\d+\}))*";
    const NAME: &str = r"(?:[A-Za-z](?:\w|\[\w+\])*|\|\w+\|)";
    let line = pattern(r"\\leq?|[≤≦]").replace_all(line, "<=");
    let line = line.replace(r"\times", "×").replace(r"\cdot", "×").replace(r"\,", "");
    let inequality = format!(r"(?:({BOUND}) *(<=?) *)?({NAME}(?: *, *{NAME})*) *(<=?) *({BOUND})");
    let (mut spelling, mut first) = (String::new(), None);
    for found in pattern(&inequality).captures_iter(&line) {
        let bound = |number, sign, step| {
            let bound = found.get(number).map_or("1", |it| it.as_str()).replace(',', "");
            if found.get(sign).is_some_and(|it| it.as_str() == "<") { bound + step } else { bound }
        };
        for name in found[3].split(',').map(str::trim) {
            let range = format!("{}..{}", bound(1, 2, "+1"), bound(5, 4, "-1"));
            let (name, content) = match name.trim_matches('|') {
                string if string != name => (string, format!("str({range}, \"a-z\")")),
                _ => (name, range),
            };
            // `A_i` and `A[i]` are an array, most likely as long as the first value says.
            let array = name.strip_suffix("_i").or_else(|| name.strip_suffix("[i]"));
            let stem = array.unwrap_or(name).split('[').next()?;
            if pattern(&format!(r"(?i)\b{stem} *(\[[^:;]*)?:|\bas +{stem}\b")).is_match(source) {
                return None;
            }
            let length = first.get_or_insert_with(|| array.map_or(name, |_| "n").to_owned());
            let (joint, name) = match array {
                Some(array) => ("; ", format!("{array}[{length}]")),
                None => (", ", name.to_owned()),
            };
            spelling += &format!("{joint}{name}:{content}");
        }
    }
    spelling.get(2..).map(str::to_owned)
}
