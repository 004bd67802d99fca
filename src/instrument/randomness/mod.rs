//! Edits a copy of a generator so that its random numbers (its draws) come from the code in
//! `shims/`. banrye can then record, replay and shrink them. Every edit keeps the line numbers.
//!
//! The copy prints only what the real generator can, for two reasons.
//!
//! A shim returns only what the real call could, and no operator of the source is replaced. In
//! `(int) Math.random() * 10` the call gets the 10 as a hint, and the cast and the product stay. So
//! a hint that was misread changes no meaning.
//!
//! Our draws are independent, and real ones are not once a stream is repeated: by a second equal
//! seed, a copied engine or a restored state. So the real engine runs beside each draw, and if it
//! gives an output that any engine has given, the run ends with [`REPEATED_STREAM`]. To bound the
//! memory, only the first 2²⁰ outputs are remembered.

mod clock;

use regex_lite::Captures;

pub(crate) use self::clock::{CLOCK, may_read_the_clock};
use super::edits::Edits;
use super::{Instrumentation, Language, mask};
use crate::engine::text::pattern;

/// What a generator is built with.
pub(crate) const INSTRUMENTATION: Instrumentation = Instrumentation {
    rewrite,
    files: &[
        ("sitecustomize.py", include_str!("shims/sitecustomize.py")),
        ("banrye_draws.h", include_str!("shims/banrye_draws.h")),
        ("banrye_engines.hpp", include_str!("shims/banrye_engines.hpp")),
        ("banrye_testlib.hpp", include_str!("shims/banrye_testlib.hpp")),
    ],
};

/// No inlining, and frame pointers, so that a shim can tell which call in the source draws.
pub(crate) const NATIVE_FLAGS: &str = "-Og -fno-omit-frame-pointer";

/// What a shim says on standard error as it ends a run whose real numbers would repeat.
pub(crate) const REPEATED_STREAM: &str = "banrye: repeated stream";

const ENGINES: &str = "mt19937_64|mt19937|minstd_rand0?|ranlux24|ranlux48|knuth_b|default_random_engine|random_device";
/// Windows has no `random` in its C library, so there a function of that name is the user's own.
const C_SOURCES: &str = if cfg!(windows) { "rand" } else { "rand|random" };

fn rewrite(language: Language, text: &str) -> String {
    match language {
        Language::C => c(text),
        Language::Cpp => cpp(text),
        Language::Java => java(text),
        Language::JavaScript => {
            math_random(language, text, "banryeRandom")
                + "\n"
                + include_str!("shims/banrye_random.js")
        }
        Language::Python => text.into(),
        // Their random numbers cannot be intercepted. Shifting the clock now saves a second build.
        Language::Go | Language::Kotlin | Language::Rust => clock::rewrite(language, text),
    }
}

fn c(text: &str) -> String {
    let text = with_hint(Language::C, text, &divided_call(C_SOURCES), |before, found, operand| {
        // After a cast or a factor, it is something else that is divided, and every bit may count.
        let before = before.trim_end();
        let is_dividend = before.ends_with(|c| "([{,;=?:<>&|^+-".contains(c));
        (is_dividend || before.ends_with("return"))
            .then(|| format!("{}(BANRYE_HINT({operand})) %", &found[1]))
    });
    format!("#include <banrye_draws.h>\n#line 1\n{text}")
}

fn cpp(text: &str) -> String {
    let source = mask(Language::Cpp, text).without_comments;
    let mentions = |words: &str| pattern(words).is_match(&source);
    let includes = pattern(r#"(?m)^\s*#\s*include\s*"(.*)""#);
    let has_own_header = includes.captures_iter(&source).any(|it| !it[1].ends_with("testlib.h"));
    let has_engines = mentions(&format!(r"\b(?:{ENGINES})\b|<random>"));
    let headers = [
        // A precompiled header only serves if it comes first.
        ("bits/stdc++.h", mentions(r"(?m)^\s*#\s*include\s*<bits/stdc\+\+\.h>")),
        ("banrye_testlib.hpp", mentions(r"(?m)^\s*#\s*include.*testlib\.h")),
        ("banrye_engines.hpp", has_engines || has_own_header),
        ("banrye_draws.h", true),
    ];
    let headers = headers.iter().filter(|(_, is_needed)| *is_needed);
    let prelude: String = headers.map(|(name, _)| format!("#include <{name}>\n")).collect();

    let declared = pattern(&format!(r"\b(?:{ENGINES})\b\s*&?\s*(\w+)"));
    let engines: String = declared.captures_iter(text).map(|it| format!("|{}", &it[1])).collect();
    let call = divided_call(&format!("{C_SOURCES}{engines}"));
    let text = replace_in_code(Language::Cpp, text, &call, |found| {
        format!("{}(banrye_hint()) %", &found[1])
    });
    format!("{prelude}#line 1\n{text}")
}

/// A pattern for `name() %`.
fn divided_call(names: &str) -> String {
    format!(r"\b({names})[ \t]*\([ \t]*\)[ \t]*%")
}

fn java(text: &str) -> String {
    let replace = |text: &str, wanted, with: &str| {
        replace_in_code(Language::Java, text, wanted, |_| with.into())
    };
    // An import matches too, so that it stays as it is.
    let class = r"\bimport\s[^;]*;|(?:java\.[a-z.]+)?\b(ThreadLocal|Splittable|Secure)Random\b";
    let text = replace_in_code(Language::Java, text, class, |found| {
        found.get(1).map_or(&found[0], |_| "BanryeRandom").into()
    });
    let text = replace(&text, r"\bnew[ \t]+(?:java\.util\.)?Random\b", "new BanryeRandom");
    let text = replace(&text, r"(?:java\.util\.)?\bCollections\.shuffle\b", "BanryeRandom.shuffle");
    // The draws are saved when the program ends, and a warm run has no shutdown hook for that.
    let text = replace(&text, r"\bSystem\.exit\b", "BanryeRandom.exit");
    let main = r"\bvoid[ \t]+main[ \t]*\(([^()\n]+)\)";
    let text = replace_in_code(Language::Java, &text, main, |found| {
        format!(
            "void main(String[] all) throws Throwable {{ banryeMain(all); BanryeRandom.finish(); }} \
             static void banryeMain({})",
            &found[1]
        )
    });
    math_random(Language::Java, &text, "BanryeRandom.random")
        + "\n"
        + include_str!("shims/BanryeRandom.java")
}

fn math_random(language: Language, text: &str, shim: &str) -> String {
    // The operand is then evaluated twice.
    let may_have_effects = pattern(r"[\w\])]\s*\(|\+\+|--|=");
    let text = with_hint(language, text, r"\bMath\.random\(\)[ \t]*\*", |_, _, operand| {
        let calls_left = operand.replace(".size()", "").replace(".length()", "");
        (!may_have_effects.is_match(&calls_left)).then(|| format!("{shim}({operand}) *"))
    });
    replace_in_code(language, &text, r"\bMath\.random\b", |_| shim.into())
}

/// Replaces the matches of `wanted` in code, except those that name a member of something.
fn replace_in_code(
    language: Language,
    text: &str,
    wanted: &str,
    replace: impl Fn(&Captures) -> String,
) -> String {
    let (code, mut edits) = (mask(language, text).code, Edits::default());
    for found in pattern(wanted).captures_iter(&code) {
        let before = &code[..span(&found).start];
        if !before.ends_with('.') && !before.ends_with("->") {
            edits.replace(span(&found), replace(&found));
        }
    }
    edits.apply(text)
}

fn span(found: &Captures) -> std::ops::Range<usize> {
    found.get(0).expect("group 0 is the match").range()
}

/// Replaces each match of `wanted`, such as `rand() %`, given what precedes it and the operand that
/// follows. That operand is a hint: the range of the draw, which the call itself is never told.
fn with_hint(
    language: Language,
    text: &str,
    wanted: &str,
    replace: impl Fn(&str, &Captures, &str) -> Option<String>,
) -> String {
    replace_in_code(language, text, wanted, |found| {
        let (before, rest) = (&text[..span(found).start], &text[span(found).end..]);
        let operand = operand_length(rest).map(|length| rest[..length].trim_start());
        operand.and_then(|it| replace(before, found, it)).unwrap_or_else(|| found[0].into())
    })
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
    // A cast, or the start of `1e+9`.
    let is_a_start = pattern(r"\A\s*\(\s*(?:unsigned|int|long|ll|size_t)\b[\w ]*\)\z|\d\.?[eE]\z");
    end.filter(|&end| {
        depth == 0 && follower.is_match(&text[end..]) && !is_a_start.is_match(&text[..end])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn body(copy: String) -> String {
        copy.split_once("#line 1\n").unwrap().1.into()
    }

    #[test]
    fn an_operand_becomes_a_hint_and_stays_where_it_was() {
        assert_eq!(body(c("x = rand() % n + 1;")), "x = rand(BANRYE_HINT(n)) % n + 1;");
        assert_eq!(body(c("f(rand()%(b-a))")), "f(rand(BANRYE_HINT((b-a))) %(b-a))");
        assert_eq!(body(cpp("mt19937 g; g() % n;")), "mt19937 g; g(banrye_hint()) % n;");
        assert_eq!(
            math_random(Language::Java, "Math.random() * v.size();", "f"),
            "f(v.size()) * v.size();"
        );
    }

    #[test]
    fn an_operand_that_might_be_misread_is_no_hint() {
        for rest in ["% (int) n;", "% p->n;", "% n++;", "% 1'000;"] {
            assert_eq!(body(c(&format!("x = rand() {rest}"))), format!("x = rand() {rest}"));
        }
        for text in ["2 * rand() % 10;", "(char) rand() % 10;"] {
            assert_eq!(body(c(text)), text);
        }
        assert_eq!(math_random(Language::Java, "Math.random() * next();", "f"), "f() * next();");
    }

    #[test]
    fn strings_members_and_other_calls_stay() {
        let text = r#"puts("rand() % 3"); a.rand() % 2; size() % 2; my_rand() % 2; // rand() % 2"#;
        assert_eq!([body(c(text)), body(cpp(text))], [text; 2]);
    }

    #[test]
    fn a_javascript_template_draws_too() {
        let edited = |text| math_random(Language::JavaScript, text, "f");
        assert_eq!(edited("`${Math.random()}` + 'Math.random()'"), "`${f()}` + 'Math.random()'");
    }
}
