//! The smallest parts of the notation. Each parser takes the spaces and the comment after it.

use winnow::ascii::{digit1, till_line_ending};
use winnow::combinator::{alt, opt, preceded, repeat};
use winnow::error::{ErrMode, ParserError};
use winnow::prelude::*;
use winnow::stream::{LocatingSlice, Location, Stateful};
use winnow::token::{any, one_of, take_while};

use super::flaw::Flaw;
use super::syntax::{Placed, Term};
use crate::inputs::format::expr::Int;
use crate::inputs::format::read::{early_line_end, wrong_word};
use crate::lang::{Message, ToArgument, say};

/// How deep brackets of any kind may be nested.
pub(super) const MAX_DEPTH: usize = 16;

/// The flaw for which no parser has better words.
pub(super) const NO_FORMAT: Message = say!("this is not a format");

pub(super) type Notation<'a> = Stateful<LocatingSlice<&'a str>, Bearings>;
pub(super) type Parsed<T> = ModalResult<T, Flaw>;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bearings {
    depth: usize,
    /// Where the last token ended, before its spaces.
    token_end: usize,
}

impl ParserError<Notation<'_>> for Flaw {
    type Inner = Self;

    fn from_input(input: &Notation<'_>) -> Self {
        let start = input.current_token_start();
        Self { place: start..start, message: NO_FORMAT }
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

pub(super) fn refuse<T>(place: &std::ops::Range<usize>, message: Message) -> Parsed<T> {
    Err(ErrMode::Cut(Flaw::new(place, message)))
}

/// Makes it an error that `parser` finds nothing.
pub(super) fn expect<'a, T>(
    what: impl ToArgument,
    mut parser: impl Parser<Notation<'a>, T, ErrMode<Flaw>>,
) -> impl Parser<Notation<'a>, T, ErrMode<Flaw>> {
    move |input: &mut Notation<'a>| {
        if let Some(found) = opt(parser.by_ref()).parse_next(input)? {
            return Ok(found);
        }
        let word = input.split(|c| !is_in_name(c)).next().unwrap_or_default();
        let (len, message) = match input.chars().next() {
            None => (0, say!("expected {what}, found the end of the format", what)),
            Some('\n') => (0, early_line_end(&what)),
            Some(c) if let Some(sign) = look_alike(c) => {
                (c.len_utf8(), say!("`{c}` only looks like `{sign}`; type that instead", c, sign))
            }
            Some(_) if !word.is_empty() => (word.len(), wrong_word(&what, word)),
            Some(c) => (c.len_utf8(), wrong_word(&what, &c.to_string())),
        };
        let start = input.current_token_start();
        refuse(&(start..start + len), message)
    }
}

/// What a sign from a word processor or a Korean keyboard is in a program.
fn look_alike(c: char) -> Option<char> {
    match c {
        '‐'..='―' => Some('-'),
        '、' => Some(','),
        '÷' => Some('/'),
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')),
        _ => None,
    }
}

pub(super) fn placed<'a, T>(
    mut parser: impl Parser<Notation<'a>, T, ErrMode<Flaw>>,
) -> impl Parser<Notation<'a>, Placed<T>, ErrMode<Flaw>> {
    move |input: &mut Notation<'a>| {
        let start = input.current_token_start();
        let it = parser.parse_next(input)?;
        Ok(Placed {
            it,
            place: start..input.state.token_end.clamp(start, input.current_token_start()),
        })
    }
}

/// `parser` between two brackets, of which `close` says what else could stand there.
pub(super) fn bracketed<'a, T>(
    open: &'static str,
    mut parser: impl Parser<Notation<'a>, T, ErrMode<Flaw>>,
    (close, expected): (&'static str, impl ToArgument),
) -> impl Parser<Notation<'a>, T, ErrMode<Flaw>> {
    move |input: &mut Notation<'a>| {
        let opening = placed(symbol(open)).parse_next(input)?;
        if input.state.depth == MAX_DEPTH {
            return refuse(
                &opening.place,
                say!("brackets may be nested {most} deep at most", most = MAX_DEPTH),
            );
        }
        input.state.depth += 1;
        let inside = preceded(line_breaks, parser.by_ref()).parse_next(input);
        input.state.depth -= 1;
        let inside = inside?;
        expect(&expected, (line_breaks, symbol(close))).parse_next(input)?;
        Ok(inside)
    }
}

pub(super) fn spaces(input: &mut Notation<'_>) -> Parsed<()> {
    let comment = ('#', till_line_ending);
    (take_while(0.., [' ', '\t']), opt(comment)).void().parse_next(input)
}

pub(super) fn line_breaks(input: &mut Notation<'_>) -> Parsed<()> {
    repeat(0.., ('\n', spaces)).parse_next(input)
}

fn end_token(input: &mut Notation<'_>) -> Parsed<()> {
    input.state.token_end = input.current_token_start();
    spaces(input)
}

fn is_in_name(c: char) -> bool {
    c.is_alphabetic() || c.is_ascii_digit() || c == '_'
}

/// Punctuation, or a keyword that is not the start of a longer name.
pub(super) fn symbol<'a>(mut text: &'static str) -> impl Parser<Notation<'a>, (), ErrMode<Flaw>> {
    move |input: &mut Notation<'a>| {
        text.parse_next(input)?;
        if text.ends_with(is_in_name) && input.starts_with(is_in_name) {
            return Err(ErrMode::from_input(input));
        }
        end_token(input)
    }
}

/// What the first of these symbols that stands here means.
pub(super) fn symbols<'a, T: Copy>(
    meanings: &'static [(&'static str, T)],
) -> impl Parser<Notation<'a>, T, ErrMode<Flaw>> {
    move |input: &mut Notation<'a>| {
        for &(text, meaning) in meanings {
            if opt(symbol(text)).parse_next(input)?.is_some() {
                return Ok(meaning);
            }
        }
        Err(ErrMode::from_input(input))
    }
}

pub(super) fn name(input: &mut Notation<'_>) -> Parsed<String> {
    let first = one_of(|c: char| c.is_alphabetic() || c == '_');
    let name = (first, take_while(0.., is_in_name)).take().parse_next(input)?;
    end_token(input).map(|()| name.to_owned())
}

/// An entry of a list that needs no quotes, such as `add`, `-1` or `+`.
pub(super) fn bare_word(input: &mut Notation<'_>) -> Parsed<String> {
    let word =
        take_while(1.., |c: char| !c.is_whitespace() && !",;{}|".contains(c)).parse_next(input)?;
    end_token(input).map(|()| word.to_owned())
}

pub(super) fn quoted(input: &mut Notation<'_>) -> Parsed<String> {
    let close = match any.verify(|c| "\"'“‘".contains(*c)).parse_next(input)? {
        '“' => '”',
        '‘' => '’',
        straight => straight,
    };
    let escaped = preceded('\\', one_of([close, '\\']));
    let plain = one_of(|c: char| c != close && !c.is_control());
    let text = repeat(0.., alt((escaped, plain))).parse_next(input)?;
    expect(say!("the closing quote"), close).parse_next(input)?;
    end_token(input).map(|()| text)
}

/// `200000`, `200_000`, `2e5`, `2.5e5`, `0.25` or `1e-9`.
pub(super) fn number(input: &mut Notation<'_>) -> Parsed<Term> {
    let whole = (digit1, take_while(0.., ('0'..='9', '_'))).take();
    let exponent = preceded(one_of(['e', 'E']), (opt(one_of(['+', '-'])), digit1).take());
    let ((whole, part, exponent), place) =
        (whole, opt(preceded('.', digit1)), opt(exponent)).with_span().parse_next(input)?;
    // `100,000`, `10,0000`, `100, 000` and `1.000.000`, but not `min(1000,100)` or `5, 100`.
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let rest = input.strip_prefix([',', '.']).unwrap_or_default();
    let group = rest.trim_start_matches(' ');
    if whole.len() <= 3 && digits(rest) == 3 || group.starts_with('0') && digits(group) >= 3 {
        let advice = say!(
            "write a number without commas or points between its thousands, or put a space after \
             a comma that ends it"
        );
        let end = place.end + 1 + rest.len() - group.len() + digits(group);
        return refuse(&(place.start..end), advice);
    }
    end_token(input)?;
    let part = part.unwrap_or_default().trim_end_matches('0');
    let number = (|| {
        let digits: Int = (whole.replace('_', "") + part).parse().ok()?;
        let shift = exponent.map_or(Some(0), |text| text.parse::<i16>().ok())?;
        match i32::from(shift) - part.len() as i32 {
            shift @ 0.. => {
                let value =
                    Int::checked_pow(10, shift as u32).and_then(|it| it.checked_mul(digits));
                let part = |it| Placed { it, place: place.clone() };
                let whole = |value| part(Term::Number(value, 0));
                let power = part(Term::Chain(whole(10).into(), vec![("^", whole(shift.into()))]));
                let product = Term::Chain(whole(digits).into(), vec![("*", power)]);
                Some(value.map_or(product, |value| Term::Number(value, 0)))
            }
            shift @ -18.. => Some(Term::Number(digits, shift.unsigned_abs())),
            _ => None,
        }
    })();
    number.map_or_else(|| refuse(&place, say!("this number has too many digits")), Ok)
}

/// The exponent of `10⁵`.
pub(super) fn superscript(input: &mut Notation<'_>) -> Parsed<Term> {
    let digit = |c| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == c);
    let text = take_while(1..=2, |c| digit(c).is_some()).parse_next(input)?;
    let value = text.chars().filter_map(digit).fold(0, |value, digit| 10 * value + digit as Int);
    end_token(input).map(|()| Term::Number(value, 0))
}
