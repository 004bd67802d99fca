//! Simpler characters, in words, grids, decimals and numbers too long to be integers.

use anyhow::Result;

use super::document::Document;
use super::shrinker::TextShrinker;

/// At most this many characters are lowered one by one.
const MOST_SINGLES: usize = 200;

/// Turns chunks of characters into one of the three simplest that the text has.
pub(super) fn fill(shrinker: &mut TextShrinker) -> Result<()> {
    let document = shrinker.document();
    let places = letters(&document, |token| document.value(token).is_none());
    for target in alphabet(&document, &places).into_iter().take(3) {
        let document = shrinker.document();
        let mut places = letters(&document, |token| document.value(token).is_none());
        places.retain(|&at| is_lower(target, document.text.as_bytes()[at]));
        shrinker.change_most(&places, |chosen| with_bytes(&document, chosen, target))?;
    }
    Ok(())
}

/// Lowers all of one character together, which keeps a pattern, and then each alone.
pub(super) fn lower_each(shrinker: &mut TextShrinker) -> Result<()> {
    let start = shrinker.document();
    // A number of several digits may be a row of a grid, or a binary string.
    let places =
        letters(&start, |token| start.value(token).is_none() || start.word(token).len() > 2);
    let alphabet = alphabet(&start, &places);
    let alike = alphabet.iter().map(|&letter| {
        places.iter().copied().filter(|&at| start.text.as_bytes()[at] == letter).collect()
    });
    for places in alike.chain(places.iter().take(MOST_SINGLES).map(|&at| vec![at])) {
        let document = shrinker.document();
        if document.text.len() != start.text.len() {
            break;
        }
        let letter = document.text.as_bytes()[places[0]];
        let usual = b"0aA1bBcC".iter().filter(|&&other| kind(other) == kind(letter));
        let known = alphabet.iter().filter(|&&other| is_lower(other, letter)).take(3);
        let lower = usual.chain(known).filter(|&&other| is_lower(other, letter));
        shrinker
            .attempt(lower.map(|&other| with_bytes(&document, places.iter().copied(), other)))?;
    }
    Ok(())
}

/// The positions of the ASCII characters in some tokens.
pub(super) fn letters(document: &Document, is_word: impl Fn(usize) -> bool) -> Vec<usize> {
    let words = (0..document.token_count()).filter(|&token| is_word(token));
    let places = words.flat_map(|token| document.span(token));
    places.filter(|&at| document.text.as_bytes()[at].is_ascii()).collect()
}

/// The characters at `places`, simplest first.
fn alphabet(document: &Document, places: &[usize]) -> Vec<u8> {
    let mut is_used = [false; 128];
    places.iter().for_each(|&at| is_used[usize::from(document.text.as_bytes()[at])] = true);
    let mut alphabet: Vec<_> = (0..128).filter(|&letter| is_used[usize::from(letter)]).collect();
    alphabet.sort_by_key(|&letter| letter != b'.');
    alphabet
}

/// In the order of `Case::of_tokens`. A digit stays a digit, or else decimals would fall apart.
fn is_lower(a: u8, b: u8) -> bool {
    (a != b'.', a) < (b != b'.', b) && (a.is_ascii_digit() || !b.is_ascii_digit())
}

fn kind(letter: u8) -> [bool; 3] {
    [letter.is_ascii_digit(), letter.is_ascii_lowercase(), letter.is_ascii_uppercase()]
}

/// The text with an ASCII `letter` in place of some ASCII characters.
pub(super) fn with_bytes(
    document: &Document,
    places: impl IntoIterator<Item = usize>,
    letter: u8,
) -> String {
    let mut bytes = document.text.clone().into_bytes();
    places.into_iter().for_each(|at| bytes[at] = letter);
    String::from_utf8(bytes).expect("only ASCII is replaced, and by ASCII")
}
