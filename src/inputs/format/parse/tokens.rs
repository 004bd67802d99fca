//! The smallest parts of the notation. Each parser takes the spaces and the comment after it.

use winnow::ascii::{digit1, till_line_ending};
use winnow::combinator::{alt, opt, preceded, repeat};
use winnow::error::{ErrMode, ParserError};
use winnow::prelude::*;
use winnow::stream::{LocatingSlice, Location, Stateful};
use winnow::token::{any, one_of, take_while};

use super::error::FormatError;
use super::syntax::{Spanned, Term};
use crate::i18n::{Message, ToArgument, say};
use crate::inputs::format::expr::Int;
use crate::inputs::format::read::{early_line_end, wrong_word};

/// How deep brackets of any kind may be nested.
pub(super) const MAX_DEPTH: usize = 16;

/// The error for which no parser has a better message.
pub(super) const NO_FORMAT: Message = say!("this is not a format");

pub(super) type ParserInput<'a> = Stateful<LocatingSlice<&'a str>, ParserState>;
pub(super) type Parsed<T> = ModalResult<T, FormatError>;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ParserState {
    depth: usize,
    /// Where the last token ended, before its spaces.
    token_end: usize,
}

impl ParserError<ParserInput<'_>> for FormatError {
    type Inner = Self;

    fn from_input(input: &ParserInput<'_>) -> Self {
        let start = input.current_token_start();
        Self { span: start..start, message: NO_FORMAT }
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

pub(super) fn refuse<T>(span: &std::ops::Range<usize>, message: Message) -> Parsed<T> {
    Err(ErrMode::Cut(FormatError::new(span, message)))
}

/// Makes it an error that `parser` finds nothing.
pub(super) fn expect<'a, T>(
    what: impl ToArgument,
    mut parser: impl Parser<ParserInput<'a>, T, ErrMode<FormatError>>,
) -> impl Parser<ParserInput<'a>, T, ErrMode<FormatError>> {
    move |input: &mut ParserInput<'a>| {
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

pub(super) fn spanned<'a, T>(
    mut parser: impl Parser<ParserInput<'a>, T, ErrMode<FormatError>>,
) -> impl Parser<ParserInput<'a>, Spanned<T>, ErrMode<FormatError>> {
    move |input: &mut ParserInput<'a>| {
        let start = input.current_token_start();
        let it = parser.parse_next(input)?;
        Ok(Spanned {
            it,
            span: start..input.state.token_end.clamp(start, input.current_token_start()),
        })
    }
}

/// `parser` between two brackets, of which `close` says what else could stand there.
pub(super) fn bracketed<'a, T>(
    open: &'static str,
    mut parser: impl Parser<ParserInput<'a>, T, ErrMode<FormatError>>,
    (close, expected): (&'static str, impl ToArgument),
) -> impl Parser<ParserInput<'a>, T, ErrMode<FormatError>> {
    move |input: &mut ParserInput<'a>| {
        let opening = spanned(symbol(open)).parse_next(input)?;
        if input.state.depth == MAX_DEPTH {
            return refuse(
                &opening.span,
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

pub(super) fn spaces(input: &mut ParserInput<'_>) -> Parsed<()> {
    let comment = ('#', till_line_ending);
    (take_while(0.., [' ', '\t']), opt(comment)).void().parse_next(input)
}

pub(super) fn line_breaks(input: &mut ParserInput<'_>) -> Parsed<()> {
    repeat(0.., ('\n', spaces)).parse_next(input)
}

fn end_token(input: &mut ParserInput<'_>) -> Parsed<()> {
    input.state.token_end = input.current_token_start();
    spaces(input)
}

fn is_in_name(c: char) -> bool {
    c.is_alphabetic() || c.is_ascii_digit() || c == '_'
}

/// Punctuation, or a keyword that is not the start of a longer name.
pub(super) fn symbol<'a>(
    mut text: &'static str,
) -> impl Parser<ParserInput<'a>, (), ErrMode<FormatError>> {
    move |input: &mut ParserInput<'a>| {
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
) -> impl Parser<ParserInput<'a>, T, ErrMode<FormatError>> {
    move |input: &mut ParserInput<'a>| {
        for &(text, meaning) in meanings {
            if opt(symbol(text)).parse_next(input)?.is_some() {
                return Ok(meaning);
            }
        }
        Err(ErrMode::from_input(input))
    }
}

pub(super) fn name(input: &mut ParserInput<'_>) -> Parsed<String> {
    let first = one_of(|c: char| c.is_alphabetic() || c == '_');
    let name = (first, take_while(0.., is_in_name)).take().parse_next(input)?;
    end_token(input).map(|()| name.to_owned())
}

/// An entry of a list that needs no quotes, such as `add`, `-1` or `+`.
pub(super) fn bare_word(input: &mut ParserInput<'_>) -> Parsed<String> {
    let word =
        take_while(1.., |c: char| !c.is_whitespace() && !",;{}|".contains(c)).parse_next(input)?;
    end_token(input).map(|()| word.to_owned())
}

pub(super) fn quoted(input: &mut ParserInput<'_>) -> Parsed<String> {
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
pub(super) fn number(input: &mut ParserInput<'_>) -> Parsed<Term> {
    let whole = (digit1, take_while(0.., ('0'..='9', '_'))).take();
    let exponent = preceded(one_of(['e', 'E']), (opt(one_of(['+', '-'])), digit1).take());
    let ((whole, part, exponent), span) =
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
        let end = span.end + 1 + rest.len() - group.len() + digits(group);
        return refuse(&(span.start..end), advice);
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
                let part = |it| Spanned { it, span: span.clone() };
                let whole = |value| part(Term::Number(value, 0));
                let power = part(Term::Chain(whole(10).into(), vec![("^", whole(shift.into()))]));
                let product = Term::Chain(whole(digits).into(), vec![("*", power)]);
                Some(value.map_or(product, |value| Term::Number(value, 0)))
            }
            shift @ -18.. => Some(Term::Number(digits, shift.unsigned_abs())),
            _ => None,
        }
    })();
    number.map_or_else(|| refuse(&span, say!("this number has too many digits")), Ok)
}

/// The exponent of `10⁵`.
pub(super) fn superscript(input: &mut ParserInput<'_>) -> Parsed<Term> {
    let digit = |c| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == c);
    let text = take_while(1..=2, |c| digit(c).is_some()).parse_next(input)?;
    let value = text.chars().filter_map(digit).fold(0, |value, digit| 10 * value + digit as Int);
    end_token(input).map(|()| Term::Number(value, 0))
}
