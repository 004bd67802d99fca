//! The grammar of expressions.

use winnow::combinator::{alt, opt, preceded, repeat, separated, terminated};
use winnow::prelude::*;

use super::syntax::{Spanned, Term};
use super::tokens::*;
use crate::i18n::{Message, say};

/// The ways to write each operator of one rank.
type Spellings = &'static [(&'static str, &'static str)];

const OR: Spellings = &[("or", "or"), ("||", "or")];
const AND: Spellings = &[("and", "and"), ("&&", "and")];
const NOT: Spellings = &[("not", "not"), ("!", "not")];
#[rustfmt::skip]
const COMPARISONS: Spellings = &[
    ("<=", "<="), ("≤", "<="), (">=", ">="), ("≥", ">="), ("<", "<"), (">", ">"),
    ("==", "=="), ("=", "=="), ("!=", "!="), ("≠", "!="),
];
const SUMS: Spellings = &[("+", "+"), ("-", "-")];
const PRODUCTS: Spellings =
    &[("*", "*"), ("×", "*"), ("·", "*"), ("⋅", "*"), ("//", "//"), ("/", "/"), ("%", "%")];
const POWERS: Spellings = &[("^", "^"), ("**", "^")];

const OPERAND: Message = say!("a number or a name");

type TermParser = fn(&mut ParserInput<'_>) -> Parsed<Spanned<Term>>;

/// An expression that may be a condition.
pub(super) fn term(input: &mut ParserInput<'_>) -> Parsed<Spanned<Term>> {
    chain(input, OR, |input| {
        chain(input, AND, |input| prefixed(input, NOT, |input| chain(input, COMPARISONS, sum)))
    })
}

pub(super) fn sum(input: &mut ParserInput<'_>) -> Parsed<Spanned<Term>> {
    chain(input, SUMS, |input| {
        chain(input, PRODUCTS, |input| prefixed(input, &[("-", "-")], power))
    })
}

fn chain(
    input: &mut ParserInput<'_>,
    operators: Spellings,
    operand: TermParser,
) -> Parsed<Spanned<Term>> {
    let link = (terminated(symbols(operators), line_breaks), expect(OPERAND, operand));
    spanned((operand, repeat(0.., link))).map(join).parse_next(input)
}

type Links = Vec<(&'static str, Spanned<Term>)>;

fn join(Spanned { it: (first, links), span }: Spanned<(Spanned<Term>, Links)>) -> Spanned<Term> {
    if links.is_empty() { first } else { Spanned { it: Term::Chain(first.into(), links), span } }
}

fn prefixed(
    input: &mut ParserInput<'_>,
    prefix: Spellings,
    operand: TermParser,
) -> Parsed<Spanned<Term>> {
    let call = (symbols(prefix), expect(OPERAND, operand));
    let call = call.map(|(name, operand)| Term::Call(name.to_owned(), vec![operand]));
    alt((spanned(call), operand)).parse_next(input)
}

fn power(input: &mut ParserInput<'_>) -> Parsed<Spanned<Term>> {
    let braced = bracketed("{", expect(OPERAND, sum), ("}", "`}`"));
    let written = preceded(symbols(POWERS), expect(OPERAND, alt((atom, braced))));
    let exponent = opt(alt((written, spanned(superscript))));
    let links =
        exponent.map(|exponent| exponent.map(|exponent| ("^", exponent)).into_iter().collect());
    spanned((atom, links)).map(join).parse_next(input)
}

fn atom(input: &mut ParserInput<'_>) -> Parsed<Spanned<Term>> {
    let group = bracketed("(", expect(OPERAND, term), (")", "`)`")).map(|inner| inner.it);
    spanned(alt((number, quoted.map(Term::Quoted), group, named))).parse_next(input)
}

fn named(input: &mut ParserInput<'_>) -> Parsed<Term> {
    let name = name(input)?;
    let arguments = separated(1.., expect(OPERAND, term), symbol(","));
    if let Some(arguments) =
        opt(bracketed("(", arguments, (")", say!("`,` or `)`")))).parse_next(input)?
    {
        return Ok(Term::Call(name, arguments));
    }
    let index = bracketed("[", expect(OPERAND, sum), ("]", "`]`"));
    Ok(Term::Name(name, repeat(0.., index).parse_next(input)?))
}
