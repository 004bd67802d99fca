//! What the grammar allows, but statements and other languages use for something else.
//!
//! A format that is misread makes invalid inputs, and those blame right solutions. So each of these
//! is refused, with a spelling for either meaning.

use std::ops::Range;

use super::resolve::Operand;
use super::syntax::{FormatItem, RangeSyntax, Spanned, Term};
use super::{FormatError, Lowered, Lowering};
use crate::engine::text::pattern;
use crate::i18n::say;
use crate::inputs::format::expr::{Expr, Int};

/// Formats divide by these all the time, and no comment consists of one of them.
const USUAL_DIVISORS: std::ops::RangeInclusive<Int> = 2..=10;

impl Lowering<'_> {
    pub(super) fn written(&self, span: &Range<usize>) -> &str {
        &self.source[span.clone()]
    }

    /// `100.000`, where decimals have no place, and `10e5`.
    pub(super) fn check_numbers(&self, term: &Spanned<Term>, has_decimals: bool) -> Lowered {
        term.parts().into_iter().filter(|it| matches!(it.it, Term::Number(..))).try_for_each(|it| {
            let written = self.written(&it.span);
            let (one, other) = match written.split_once(['.', 'e', 'E']) {
                Some(("10", power)) if !written.contains('.') && !power.contains('-') => {
                    (format!("10^{}", power.trim_start_matches('+')), format!("10*1e{power}"))
                }
                Some((whole, part)) if !has_decimals && is_grouped(written) => {
                    let decimal = match part.trim_end_matches('0') {
                        "" => whole.to_owned(),
                        short if short != part => format!("{whole}.{short}"),
                        _ => format!("{written}0"),
                    };
                    (format!("{whole}{part}"), decimal)
                }
                _ => return Ok(()),
            };
            Err(FormatError::new(
                &it.span,
                say!("write `{one}` or `{other}`, whichever you mean", one, other),
            ))
        })
    }

    /// `a != b != c`, and `a ^ b` as programs write an exclusive or. `gap` holds the operator.
    pub(super) fn check_link(
        &mut self,
        [before, operator]: [&str; 2],
        [a, b]: [&Operand; 2],
        gap: Range<usize>,
    ) -> Lowered {
        let is_spaced = self.written(&gap) != operator && self.written(&gap).contains(operator);
        let [is_a_fixed, is_b_fixed] = [a, b].map(|it| matches!(it.expr, Expr::Const(_)));
        let message = match operator {
            "!=" if before == "!=" => say!(
                "name each pair that differs, as in `a != b and b != c and a != c`; a chain would \
                 leave out the last"
            ),
            "^" if is_spaced && !is_a_fixed && !is_b_fixed => {
                say!("for a power write `a^b` or `a ** b`; a format has no exclusive or")
            }
            "//" => {
                let may_be_comment = match b.expr {
                    Expr::Const(by) if USUAL_DIVISORS.contains(&by) => is_spaced && is_a_fixed,
                    _ => is_spaced || is_a_fixed && is_b_fixed,
                };
                let offset = self.written(&gap).find(operator).filter(|_| may_be_comment);
                self.possible_comments.extend(offset.map(|offset| gap.start + offset));
                return Ok(());
            }
            _ => return Ok(()),
        };
        Err(FormatError::new(&gap, message))
    }

    /// `a[1..n]`, by which a statement means exactly n values.
    pub(super) fn check_count(
        &self,
        Spanned { it: count, span }: &Spanned<RangeSyntax>,
    ) -> Lowered {
        let (Term::Number(first @ 0..=2, 0), Some(high)) = (&count.low.it, &count.high) else {
            return Ok(());
        };
        let last = self.written(&high.span);
        let parts = high.parts();
        if last.ends_with(')') || !parts.iter().any(|part| matches!(part.it, Term::Name(..))) {
            return Ok(());
        }
        let exact = match (first, last.replace(' ', "").strip_suffix("-1")) {
            (0, Some(count)) => count.to_owned(),
            (0, None) => format!("{last}+1"),
            (1, _) => last.to_owned(),
            _ => format!("{last}-1"),
        };
        let advice = say!(
            "write `{exact}` for exactly that many, or `{first}..({last})` for any number up to it",
            exact,
            first = *first,
            last
        );
        Err(FormatError::new(span, advice))
    }

    /// `1 <= a, b <= n`, by which a statement bounds both on both sides.
    pub(super) fn check_neighbours(&self, pair: &[Spanned<FormatItem>]) -> Lowered {
        let [Some((low, a)), Some((b, high))] = [&pair[0], &pair[1]].map(inequality) else {
            return Ok(());
        };
        let is_name = |term: &Spanned<Term>| matches!(term.it, Term::Name(..));
        if low.parts().into_iter().any(is_name) || !is_name(a) || !is_name(b) {
            return Ok(());
        }
        let (from, to) = (low.span.start..a.span.start, b.span.end..high.span.end);
        let [from, a, b, to] = [&from, &a.span, &b.span, &to].map(|it| self.written(it));
        let (one, other) =
            (format!("{from}{a}{to}, {from}{b}{to}"), format!("{from}{a} and {b}{to}"));
        let advice = say!("write `{one}` or `{other}`, whichever you mean", one, other);
        if a == b {
            Ok(())
        } else {
            Err(FormatError::new(&(pair[0].span.start..high.span.end), advice))
        }
    }

    /// The entries of a list are never worked out: `{1, n}` would put the letter n into the input.
    pub(super) fn check_words(&self, words: &[Spanned<String>]) -> Lowered {
        let has_numbers = words.iter().any(|word| word.it.parse::<Int>().is_ok());
        let range = pattern(r"^(\w|-?\d+)[-~–](\w|-?\d+)$|\.\.|[…⋯]");
        let formula = pattern(r"^-?\d[\d.]*([eE^*×+_]+\d+)+(-\d+)?$");
        let look_alike = pattern(r"[，、－–—]");
        words.iter().filter(|word| self.written(&word.span) == word.it).try_for_each(|word| {
            let Spanned { it: word, span } = word;
            let name = word.trim_start_matches('-').split(['+', '-', '*', '/']).next();
            let message = if range.is_match(word) {
                say!("a list holds no ranges; use `either` or `where`, or write \"{word}\" for that text", word)
            } else if formula.is_match(word) || has_numbers && name.is_some_and(|it| self.is_bound(it)) {
                say!("a list works nothing out; use digits or `where`, or write \"{word}\" for that text", word)
            } else if look_alike.is_match(word) {
                say!("type `,` and `-` as in a program, or write \"{word}\" for that text", word)
            } else {
                return Ok(());
            };
            Err(FormatError::new(span, message))
        })
    }
}

/// Whether its point may as well separate thousands.
fn is_grouped(number: &str) -> bool {
    number.contains('.') && pattern(r"^[1-9]\d{0,2}\.\d{3}$").is_match(number)
}

/// The sides of `a < b` or `a <= b`.
fn inequality(item: &Spanned<FormatItem>) -> Option<(&Spanned<Term>, &Spanned<Term>)> {
    let FormatItem::Condition(Spanned { it: Term::Chain(left, links), .. }) = &item.it else {
        return None;
    };
    if let [("<" | "<=", right)] = &links[..] { Some((left, right)) } else { None }
}
