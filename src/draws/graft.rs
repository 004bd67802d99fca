//! Edits a generator's copy so that it draws from the shims. Every edit keeps the line numbers.

use regex_lite::Captures;

use crate::engine::text::pattern;
use crate::runner::{Graft, Language};

/// What a generator is built with.
pub(crate) const GRAFT: Graft = Graft {
    rewrite,
    files: &[
        ("sitecustomize.py", include_str!("shims/sitecustomize.py")),
        ("banrye_draws.h", include_str!("shims/banrye_draws.h")),
        ("banrye_engines.hpp", include_str!("shims/banrye_engines.hpp")),
        ("banrye_testlib.hpp", include_str!("shims/banrye_testlib.hpp")),
    ],
};

/// With these, C and C++ keep one call for each call in the source, and a chain of their frames.
pub(crate) const NATIVE_FLAGS: &str = "-Og -fno-omit-frame-pointer";

const ENGINES: &str = "mt19937_64|mt19937|minstd_rand|default_random_engine|random_device";

fn rewrite(language: Language, text: &str) -> String {
    match language {
        Language::C | Language::Cpp => native(text),
        Language::Java => java(text),
        Language::JavaScript => {
            math_random(text, "banryeScaled", "banryeRandom")
                + "\n"
                + include_str!("shims/banrye_random.js")
        }
        _ => text.into(),
    }
}

fn native(text: &str) -> String {
    let mentions = |words: &str| pattern(words).is_match(text);
    let headers = [
        // A precompiled header only serves if it comes first.
        ("bits/stdc++.h", mentions(r"(?m)^\s*#\s*include\s*<bits/stdc\+\+\.h>")),
        ("banrye_draws.h", true),
        ("banrye_engines.hpp", mentions(&format!(r"(?m)^[^/]*(?:\b(?:{ENGINES})\b|<random>)"))),
        ("banrye_testlib.hpp", mentions(r"testlib\.h")),
    ];
    let headers = headers.iter().filter(|(_, is_needed)| *is_needed);
    let prelude: String = headers.map(|(name, _)| format!("#include <{name}>\n")).collect();

    let declared = pattern(&format!(r"\b(?:{ENGINES})\b\s*&?\s*(\w+)"));
    let engines: Vec<_> = declared.captures_iter(text).map(|found| found[1].to_owned()).collect();
    let text = with_operand(text, r"(?:std::)?(\w+)\s*\(\s*\)[ \t]*%", |found, modulus| {
        let (call, most) = match &found[1] {
            name if engines.iter().any(|engine| engine == name) => {
                (format!("{name}()"), format!("{name}.max()"))
            }
            "rand" => ("0".into(), "RAND_MAX".into()),
            "random" => ("0L".into(), "INT32_MAX".into()),
            _ => return None,
        };
        Some(format!("BANRYE_MODULO({call}, {most}, {modulus})"))
    });
    let is_own = |name: &str| engines.iter().any(|engine| engine == name);
    let text = in_code(&text, r"(?:std)?(?:::)?\b(rand|random)\s*\(\s*\)", |found| {
        if is_own(&found[1]) { found[0].into() } else { format!("banrye_{}()", &found[1]) }
    });
    let text = in_code(&text, r"(?:std::)?\brandom_shuffle\b", |_| "banrye_shuffle".into());
    format!("{prelude}#line 1\n{text}")
}

fn java(text: &str) -> String {
    let class = r"\bimport\s[^;]*;|(?:java\.[a-z.]+)?\b(ThreadLocal|Splittable|Secure)Random\b";
    let text =
        in_code(text, class, |found| found.get(1).map_or(&found[0], |_| "BanryeRandom").into());
    let text =
        in_code(&text, r"\bnew[ \t]+(?:java\.util\.)?Random\b", |_| "new BanryeRandom".into());
    let text = in_code(&text, r"(?:java\.util\.)?\bCollections\.shuffle\b", |_| {
        "BanryeRandom.shuffle".into()
    });
    // The draws are written down when the program ends, and a warm run has no hook for that.
    let text = in_code(&text, r"\bSystem\.exit\b", |_| "BanryeRandom.exit".into());
    let main = r"\bvoid[ \t]+main[ \t]*\(([^()\n]+)\)";
    let text = in_code(&text, main, |found| {
        format!(
            "void main(String[] all) throws Throwable {{ banryeMain(all); BanryeRandom.finish(); }} \
             static void banryeMain({})",
            &found[1]
        )
    });
    math_random(&text, "BanryeRandom.scaled", "BanryeRandom.random")
        + "\n"
        + include_str!("shims/BanryeRandom.java")
}

fn math_random(text: &str, scaled: &str, plain: &str) -> String {
    let product = r"Math\.random\(\)[ \t]*\*";
    let text = with_operand(text, product, |_, scale| Some(format!("{scaled}({scale})")));
    in_code(&text, r"\bMath\.random\b", |_| plain.into())
}

/// A comment, a string or a character, whose text has to stay.
const NOT_CODE: &str = r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#;

/// The matches of `wanted` in code, less those that name a member of something.
fn found_in_code<'t>(text: &'t str, wanted: &str) -> Vec<Captures<'t>> {
    let either = pattern(&format!("{wanted}|(?<inert>{NOT_CODE})"));
    let is_member = |at: usize| text[..at].ends_with('.') || text[..at].ends_with("->");
    let found = either.captures_iter(text);
    found.filter(|it| it.name("inert").is_none() && !is_member(span(it).start)).collect()
}

fn span(found: &Captures) -> std::ops::Range<usize> {
    found.get(0).expect("group 0 is the match").range()
}

fn in_code(text: &str, wanted: &str, replace: impl Fn(&Captures) -> String) -> String {
    let mut text_after = text.to_owned();
    for found in found_in_code(text, wanted).iter().rev() {
        text_after.replace_range(span(found), &replace(found));
    }
    text_after
}

/// Replaces `call OPERATOR operand`, as in `rand() % (n + 1)`, where `wanted` matches up to the
/// operator. This is how we learn a range that the call itself is never told.
fn with_operand(
    text: &str,
    wanted: &str,
    replace: impl Fn(&Captures, &str) -> Option<String>,
) -> String {
    let mut text_after = text.to_owned();
    // From the end, so that an operand has been edited before it is moved.
    for found in found_in_code(text, wanted).iter().rev() {
        let span = span(found);
        // In `a * rand() % k`, it is the product that is divided.
        let is_bound = text[..span.start].trim_end().ends_with(['*', '/', '%', '~', '!', ':']);
        let is_comment = text[..span.start].trim_end().ends_with("*/");
        let is_choice = text[..span.start].ends_with(": ");
        let rest = &text_after[span.end..];
        if (!is_bound || is_comment || is_choice)
            && let Some(length) = operand_length(rest)
            && let Some(replacement) = replace(found, rest[..length].trim_start())
        {
            text_after.replace_range(span.start..span.end + length, &replacement);
        }
    }
    text_after
}

/// The length of the name, number, call, cast or bracket that `text` starts with.
fn operand_length(text: &str) -> Option<usize> {
    let (mut depth, mut end) = (0, None);
    let start = text.len() - text.trim_start_matches([' ', '\t']).len();
    for (at, c) in text.char_indices().skip(start) {
        match c {
            '\n' | '"' | '\'' if depth > 0 => return None,
            '(' | '[' => depth += 1,
            ')' | ']' if depth > 0 => depth -= 1,
            _ if depth > 0 || c.is_alphanumeric() || "_.".contains(c) => {}
            _ => break,
        }
        end = Some(at + c.len_utf8());
    }
    // Anything else, as in `(int) n`, `p->n` or `n++`, may be more of the operand.
    let follower = pattern(
        r"\A(?:\s*(?:[),;\]}?/%=!|&^]|[-+*:][^-+*:>]|<<|[<>] )|[ \t]*\n\s*[a-zA-Z#]|\s*\z)",
    );
    let is_cast = pattern(r"\A\s*\(\s*(?:unsigned|int|long|ll|size_t)\b[\w ]*\)\z");
    end.filter(|&end| {
        depth == 0 && follower.is_match(&text[end..]) && !is_cast.is_match(&text[..end])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn body(text: &str) -> String {
        native(text).split_once("#line 1\n").unwrap().1.into()
    }

    #[test]
    fn a_remainder_tells_its_range() {
        let rand = "BANRYE_MODULO(0, RAND_MAX,";
        assert_eq!(body("x = rand() % n + 1;"), format!("x = {rand} n) + 1;"));
        assert_eq!(body("f(std::rand()%(b-a+1))"), format!("f({rand} (b-a+1)))"));
        assert_eq!(body("rand() % (rand() % 5 + 1);"), format!("{rand} ({rand} 5) + 1));"));
        assert_eq!(
            body("mt19937 g; g() % v[i].size();"),
            "mt19937 g; BANRYE_MODULO(g(), g.max(), v[i].size());"
        );
    }

    #[test]
    fn a_remainder_that_might_be_misread_stays_a_plain_draw() {
        for rest in ["% (int) n;", "% p->n;", "% n++;", "% 1'000;", "% A::n;", "% f<int>(2);"] {
            assert_eq!(body(&format!("rand() {rest}")), format!("banrye_rand() {rest}"));
        }
        assert_eq!(body("2 * rand() % 10;"), "2 * banrye_rand() % 10;");
    }

    #[test]
    fn strings_members_and_other_calls_stay() {
        let text = r#"puts("rand() % 3"); a.rand(); size() % 2; rand(1, 2); my_rand(); // rand()"#;
        assert_eq!(body(text), text);
    }
}
