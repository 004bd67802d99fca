//! Whether two outputs are the same answer, and where they first differ.

mod json;

use std::ops::Range;

use super::text::answer_part;

/// How outputs are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Comparison {
    pub notation: Notation,
    pub spacing: Spacing,
    pub ignores_case: bool,
    /// How far a number may be off: absolutely, or relative to the expected one.
    pub tolerance: Option<f64>,
}

/// How an answer is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    #[default]
    Text,
    Json,
    /// A list whose items may be in any order.
    JsonInAnyOrder,
}

/// Which white space counts. A carriage return before a line feed never does, and neither do line
/// feeds at the very end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Spacing {
    #[default]
    Ignored,
    /// As `Lines`, but a line break and one space are the same. This is testcase.ac's rule.
    Amount,
    /// All but that at the end of a line.
    Lines,
    Exact,
}

/// The first place at which two outputs differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Difference {
    /// The bytes of the token, or of the white space, on each side. An output that has ended has
    /// none.
    pub expected: Range<usize>,
    pub actual: Range<usize>,
    /// How many tokens come before it.
    pub tokens_before: usize,
    /// The most severe of all the differences, this one and the later ones.
    pub severity: Severity,
}

/// How much two outputs differ, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    Layout,
    LetterCase,
    /// Decimals that are nearly the same.
    Rounding,
    Value,
}

/// Decimals that are further apart than this are not one number rounded in two ways.
const ROUNDING: f64 = 1e-4;

impl Comparison {
    pub(crate) fn spaced(spacing: Spacing) -> Self {
        Self { spacing, ..Self::default() }
    }

    /// For what functions return. The tolerance is LeetCode's.
    pub(crate) fn of_results(notation: Notation) -> Self {
        Self { notation, tolerance: Some(1e-5), ..Self::default() }
    }

    /// A difference in the tokens counts before any in the white space.
    pub(crate) fn difference(&self, expected: &str, actual: &str) -> Option<Difference> {
        if expected == actual {
            return None;
        }
        if self.notation != Notation::Text
            && let Some(difference) = self.json_difference(expected, actual)
        {
            return difference;
        }
        let (mut first, mut layout) = (None::<Difference>, None);
        let pairs = pieces(expected).zip(pieces(actual)).enumerate();
        for (tokens_before, ((gap, token), (other_gap, other))) in pairs {
            let (want, got) = (&expected[token.clone()], &actual[other.clone()]);
            let at = |expected, actual, severity| Difference {
                expected,
                actual,
                tokens_before,
                severity,
            };
            if let Some(severity) = self.severity(want, got) {
                let first = first.get_or_insert_with(|| at(token, other, severity));
                first.severity = first.severity.max(severity);
                if severity == Severity::Value {
                    break;
                }
            } else if layout.is_none()
                && !self.spacing.agree(
                    &expected[gap.clone()],
                    &actual[other_gap.clone()],
                    want.is_empty(),
                )
            {
                layout = Some(at(gap, other_gap, Severity::Layout));
            }
        }
        first.or(layout)
    }

    /// Nothing if the tokens count as equal.
    fn severity(&self, expected: &str, actual: &str) -> Option<Severity> {
        if expected == actual {
            return None;
        }
        let error = error(expected, actual);
        if error.zip(self.tolerance).is_some_and(|(error, tolerance)| error <= tolerance) {
            None
        } else if expected.to_lowercase() == actual.to_lowercase() {
            (!self.ignores_case).then_some(Severity::LetterCase)
        } else if error.is_some_and(|error| error <= ROUNDING) {
            Some(Severity::Rounding)
        } else {
            Some(Severity::Value)
        }
    }
}

/// How far apart two numbers are, relative to the expected one if that is above 1. Nothing unless
/// one of them is written as a decimal: integers have to be equal.
fn error(expected: &str, actual: &str) -> Option<f64> {
    let (x, y) = (expected.parse::<f64>().ok()?, actual.parse::<f64>().ok()?);
    let is_decimal = |token: &str| token.contains('.') || token.contains("e-");
    // An integer that is expected may be written 2.0, but 1e+09 is not 1000000001.
    let is_comparable = is_decimal(expected) || (is_decimal(actual) && x.abs() < 1.0 / ROUNDING);
    let is_same = is_decimal(actual) && x == y;
    // The margin keeps an error of exactly the tolerance within it, whatever binary fractions do.
    ((is_comparable || is_same) && x.is_finite() && y.is_finite())
        .then(|| (x - y).abs() / x.abs().max(1.0) * (1.0 - 1e-7))
}

impl Spacing {
    /// Compares two stretches of white space, which may be the last of their texts.
    fn agree(self, a: &str, b: &str, is_last: bool) -> bool {
        let normal = |gap: &str| {
            let gap = gap.replace("\r\n", "\n");
            let (breaks, indent) =
                (gap.matches('\n').count(), gap.rsplit('\n').next().unwrap_or(""));
            match self {
                Self::Exact if is_last => gap.trim_end_matches('\n').to_owned(),
                Self::Exact => gap,
                Self::Amount if !is_last => " ".repeat(breaks) + indent,
                Self::Lines if !is_last => "\n".repeat(breaks) + indent,
                _ => String::new(),
            }
        };
        self == Self::Ignored || a == b || normal(a) == normal(b)
    }
}

/// Each token with the white space before it, and last the closing white space with an empty token.
fn pieces(text: &str) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let gap = next?;
        let end_of = |from: usize, is_space: bool| {
            let rest = text.as_bytes()[from..].iter();
            from + rest.take_while(|byte| byte.is_ascii_whitespace() == is_space).count()
        };
        let start = end_of(gap, true);
        let end = end_of(start, false);
        next = (start < end).then_some(end);
        // An output ends where its last token does.
        Some((gap..start, if start < end { start..end } else { gap..gap }))
    })
}

/// Compares outputs, ignoring the kind and amount of white space.
pub(crate) fn same_tokens(a: &str, b: &str) -> bool {
    a.split_ascii_whitespace().eq(b.split_ascii_whitespace())
}

/// Whether the last lines of `output` have the answer, whatever debug prints come before.
pub(crate) fn ends_in_answer(output: &str, expected: &str) -> bool {
    same_tokens(answer_part(output, expected), expected)
}

#[cfg(test)]
mod tests {
    use super::Spacing::*;
    use super::*;

    #[test]
    fn each_spacing_forgives_its_own_white_space() {
        for (actual, forgiven_by) in [
            ("1 2\r\n3", &[Ignored, Amount, Lines, Exact][..]),
            ("1 2\n3\n\n", &[Ignored, Amount, Lines, Exact]),
            ("1 2 \n3 \n", &[Ignored, Amount, Lines]),
            ("1 2 3\n", &[Ignored, Amount]),
            ("1\n2\n3\n", &[Ignored, Amount]),
            (" 1 2\n3\n", &[Ignored]),
            ("1  2\n3\n", &[Ignored]),
            ("1\t2\n3\n", &[Ignored]),
            ("1 2\n\n3\n", &[Ignored]),
            ("1 2\n", &[]),
            ("1 2\n3 4\n", &[]),
        ] {
            for spacing in [Ignored, Amount, Lines, Exact] {
                let difference = Comparison::spaced(spacing).difference("1 2\n3\n", actual);
                assert_eq!(difference.is_none(), forgiven_by.contains(&spacing), "{actual:?}");
            }
        }
    }

    #[test]
    fn the_first_differing_token_is_found_with_the_most_severe_difference() {
        let difference = Comparison::spaced(Lines).difference(" a YES 1\n", "a Yes 2").unwrap();
        let expected = Difference {
            expected: 3..6,
            actual: 2..5,
            tokens_before: 1,
            severity: Severity::Value,
        };
        assert_eq!(difference, expected);
        assert_eq!(Comparison::default().difference("1 2\n", "1\n").unwrap().actual, 1..1);
    }

    #[test]
    fn only_decimals_have_a_tolerance() {
        let near = Comparison { tolerance: Some(1e-6), ..Comparison::default() };
        for (expected, actual, agree) in [
            ("area 0.30000000000000004\n", "area 0.3", true),
            ("2.0 -0.000", "2 0.0", true),
            ("2 50000", "2.0000001 50000.0", true),
            ("0.000001", "0.000002", true),
            ("0.13", "0.12", false),
            ("1000000000", "1000000001", false),
            ("1000000001", "1000000000.0", false),
            ("0.5", "nan", false),
            ("0.5", "0.5 0.5", false),
            ("0.5 0.5", "0.5", false),
        ] {
            assert_eq!(near.difference(expected, actual).is_none(), agree, "{expected} {actual}");
        }
    }
}
