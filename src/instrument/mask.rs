//! Tells code from comments and string literals, in every supported language.
//!
//! ```text
//! puts("rand()"); rand(); // rand()       the source
//! puts("      "); rand();                 its code
//! ```
//!
//! This is a lexer and not tree-sitter, because half of the languages have no grammar here, macros
//! confuse the one for C++, and it runs before every build.

use std::ops::Range;

use super::Language;
use crate::engine::text::pattern;

/// A source with parts replaced by spaces. Byte offsets and line numbers are those of the source.
pub(crate) struct Masked {
    /// Without comments and without the contents of literals. The outermost quotes stay.
    pub code: String,
    /// Without comments only.
    pub without_comments: String,
    /// Where the contents of the string and character literals are.
    pub literals: Vec<Range<usize>>,
}

pub(crate) fn mask(language: Language, text: &str) -> Masked {
    const DOUBLE_QUOTED: &str = r#""(?:\\.|[^"\\\n])*""#;
    let others = match language {
        Language::Python => r#"#[^\n]*|""".*?"""|'''.*?'''|'(?:\\.|[^'\\\n])*'"#,
        Language::JavaScript | Language::Go => r"//[^\n]*|/\*.*?\*/|'(?:\\.|[^'\\\n])*'|`[^`]*`",
        // Only one character goes between single quotes, which spares `1'000` and Rust's `&'a`.
        Language::C | Language::Cpp | Language::Java | Language::Kotlin | Language::Rust => {
            r#"//[^\n]*|/\*.*?\*/|""".*?"""|'(?:\\.|[^'\\\n])'"#
        }
    };
    let mut masked =
        Masked { code: text.to_owned(), without_comments: text.to_owned(), literals: Vec::new() };
    for token in pattern(&format!("(?s){others}|{DOUBLE_QUOTED}")).find_iter(text) {
        if token.as_str().starts_with(['#', '/']) {
            blank(&mut masked.code, token.range());
            blank(&mut masked.without_comments, token.range());
            continue;
        }
        let contents = token.start() + 1..token.end() - 1;
        // From its first `${` on, a JavaScript template may hold code.
        let is_template = language == Language::JavaScript && token.as_str().starts_with('`');
        let code_at = token.as_str().find("${").filter(|_| is_template);
        let end = code_at.map_or(contents.end, |at| token.start() + at);
        blank(&mut masked.code, contents.start..end);
        masked.literals.push(contents);
    }
    masked
}

fn blank(text: &mut String, range: Range<usize>) {
    let spaces = text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    text.replace_range(range, &String::from_iter(spaces));
}

#[cfg(test)]
mod tests {
    use super::Language::*;
    use super::*;

    #[test]
    fn only_code_is_left_and_it_stays_in_its_place() {
        for (language, source, code) in [
            (Cpp, r#"f("a\"//", '"'); // b"#, r#"f("     ", ' ');     "#),
            (Cpp, "/* 상\n*/ 1'000'000;", "      \n   1'000'000;"),
            (Python, "a // 2 + '#' # b", "a // 2 + ' '    "),
            (Java, "\"\"\"\n\"a\"\n\"\"\";", "\"  \n   \n  \";"),
            (Rust, "f::<'a, 'b>('c')", "f::<'a, 'b>(' ')"),
            (Go, "`a ${b}`", "`      `"),
            (JavaScript, "`a ${f({})}` + 'bc'", "`  ${f({})}` + '  '"),
        ] {
            assert_eq!(mask(language, source).code, code);
        }
    }

    #[test]
    fn literals_can_be_kept_or_looked_up() {
        let source = r#"open("a//b"); /* "c" */"#;
        let Masked { without_comments, literals, .. } = mask(C, source);
        assert_eq!(without_comments.trim_end(), r#"open("a//b");"#);
        assert_eq!(Vec::from_iter(literals.into_iter().map(|it| &source[it])), ["a//b"]);
    }
}
