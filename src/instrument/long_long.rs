//! `long` has 64 bits on a judge and 32 on Windows, so there the copy of a source says `long long`.

use std::ops::Range;

use super::edits::Edits;
use super::{Language, Masked, mask};
use crate::engine::text::pattern;

/// The words of an arithmetic type, in any order.
const TYPE: &str = r"\b(?:(?:long|int|unsigned|signed|double|const|volatile)\b[ \t]*)+";
/// In these the group is the letter that stands for `long`.
const NUMBER: &str = r"\b(?:0[xX][\da-fA-F']+|0[bB][01']+|\d[\d']*)[uU]?([lL])[uU]?\b";
const NAME: &str = r"\b(?:U?(L)ONG_M(?:AX|IN)|(?:ato|stou?|strtou?|__builtin_(?:popcount|clz|ctz|ffs|parity))(l)|(l)(?:abs|round|rint))\b";
const CONVERSION: &str = r"%%|%[-+#\d.*]*(l)[diuxXo]";

/// Nothing if the source has no `long` to widen.
pub(crate) fn widened(language: Language, text: &str) -> Option<String> {
    let Masked { code, literals, .. } = mask(language, text);
    let mut doubled: Vec<Range<usize>> = letters(NAME, &code, 0);
    // The `L` of `1.0L` or `1e-9L` makes a `long double`.
    let fractions = pattern(r"\.\d+[lL]|\d[eE][-+]\d+[lL]");
    let is_whole = |at: &Range<usize>| fractions.find_iter(&code).all(|it| it.end() != at.end);
    doubled.extend(letters(NUMBER, &code, 0).into_iter().filter(is_whole));
    for literal in literals {
        doubled.extend(letters(CONVERSION, &text[literal.clone()], literal.start));
    }
    let mut edits = Edits::default();
    doubled.into_iter().for_each(|at| edits.insert(at.start, &text[at]));
    for words in pattern(TYPE).find_iter(&code).filter(|it| !it.as_str().contains("double")) {
        if let [(at, _)] = words.as_str().match_indices("long").collect::<Vec<_>>()[..] {
            edits.insert(words.start() + at, "long ");
        }
    }
    Some(edits.apply(text)).filter(|edited| edited != text)
}

/// Where the groups of `words` match in `text`, which starts at `offset`.
fn letters(words: &str, text: &str, offset: usize) -> Vec<Range<usize>> {
    let group =
        |found: regex_lite::Captures| found.iter().skip(1).flatten().next().map(|it| it.range());
    let places: Vec<_> = pattern(words).captures_iter(text).filter_map(group).collect();
    places.into_iter().map(|at| offset + at.start..offset + at.end).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_grows_with_its_numbers_limits_functions_and_conversions() {
        for (narrow, wide) in [
            (
                "unsigned long int a; vector<long> b;",
                "unsigned long long int a; vector<long long> b;",
            ),
            ("#define int long\nlong f();", "#define int long long\nlong long f();"),
            ("1L << 40 | 0xFFul | 7lu", "1LL << 40 | 0xFFull | 7llu"),
            ("labs(stol(s)) < ULONG_MAX", "llabs(stoll(s)) < ULLONG_MAX"),
            (r#"printf("%ld %-5lu %lld", a);"#, r#"printf("%lld %-5llu %lld", a);"#),
        ] {
            assert_eq!(widened(Language::Cpp, narrow).as_deref(), Some(wide));
        }
    }

    #[test]
    fn what_is_wide_already_or_no_integer_stays() {
        for text in [
            "long long a = 1LL + LLONG_MAX; long unsigned long b; int longest, x1l; // long",
            "long double c = 1.0L + 1e-9L + 1e9L + .5l; double long d;",
            r#"puts("long 1L"); scanf("%lf %lld %%ld"); a %ld;"#,
        ] {
            assert_eq!(widened(Language::Cpp, text), None, "{text}");
        }
    }
}
