//! How a value's integer is written: as a number, or as its entry in a list of words or characters.

use std::collections::HashMap;
use std::fmt::Write;

use super::expr::Int;
use super::interval::Interval;
use crate::engine::case::fingerprint;

pub(super) enum Domain {
    /// The integer is the number times 10 to the power of `digits`.
    Number { digits: u32 },
    /// The integer is a position in the list.
    Listed(Vocabulary),
}

/// Words or characters, the simplest first.
pub(super) struct Vocabulary {
    pub words: Vec<String>,
    meanings: Vec<Int>,
    positions: HashMap<String, usize>,
    /// The positions of the ASCII characters, which spare long strings the hashing.
    ascii: Vec<Option<usize>>,
    /// The words, if each is one byte.
    bytes: Option<Vec<u8>>,
}

impl Vocabulary {
    pub(super) fn new(listed: impl IntoIterator<Item = String>) -> Self {
        let (mut words, mut positions) = (Vec::new(), HashMap::new());
        for word in listed {
            positions.entry(word).or_insert_with_key(|word| {
                words.push(word.clone());
                words.len() - 1
            });
        }
        let ascii =
            (0..128u8).map(|c| positions.get(&char::from(c).to_string()).copied()).collect();
        let bytes = words.iter().all(|word| word.len() == 1).then(|| words.concat().into_bytes());
        let meanings = words.iter().map(|word| meaning(word)).collect();
        Self { words, meanings, positions, ascii, bytes }
    }

    pub(super) fn position(&self, word: &str) -> Option<usize> {
        match word.as_bytes() {
            &[byte] => self.ascii[usize::from(byte)],
            _ => self.positions.get(word).copied(),
        }
    }
}

/// What a word is in an expression: a number is itself, and characters keep their order.
pub(super) fn meaning(word: &str) -> Int {
    let mut chars = word.chars();
    match (read_number(word, 0), chars.next(), chars.next()) {
        (Some(number), ..) => number,
        (None, Some(only), None) => u32::from(only).into(),
        _ => (1 << 64) + Int::from(fingerprint(word)),
    }
}

impl Domain {
    pub(super) fn vocabulary(&self) -> Option<&Vocabulary> {
        if let Self::Listed(vocabulary) = self { Some(vocabulary) } else { None }
    }

    pub(super) fn bytes(&self) -> Option<&[u8]> {
        self.vocabulary()?.bytes.as_deref()
    }

    pub(super) fn only_word(&self) -> Option<&str> {
        if let [word] = &self.vocabulary()?.words[..] { Some(word) } else { None }
    }

    /// Whether a string of these characters may hold spaces. The space is then the last entry.
    pub(super) fn has_space(&self) -> bool {
        self.vocabulary().is_some_and(|listed| listed.ascii[usize::from(b' ')].is_some())
    }

    pub(super) fn meaning(&self, value: Int) -> Option<Int> {
        self.vocabulary()?.meanings.get(usize::try_from(value).ok()?).copied()
    }

    pub(super) fn meanings(&self, values: Interval) -> Interval {
        let positions = values.low.max(0) as usize..=values.high.max(0) as usize;
        let meanings = self.vocabulary().and_then(|listed| listed.meanings.get(positions));
        meanings.map_or(Interval::ANY, |meanings| Interval::around(meanings.iter().copied()))
    }

    pub(super) fn read(&self, word: &str) -> Option<Int> {
        match self {
            Self::Number { digits } => read_number(word, *digits),
            Self::Listed(vocabulary) => vocabulary.position(word).map(|position| position as Int),
        }
    }

    #[inline]
    pub(super) fn write(&self, value: Int, text: &mut String) {
        match *self {
            Self::Number { digits: 0 } if let Ok(value) = i64::try_from(value) => {
                text.push_str(itoa::Buffer::new().format(value));
            }
            Self::Number { digits: 0 } => text.push_str(itoa::Buffer::new().format(value)),
            Self::Number { digits } => {
                let (sign, unit) = (if value < 0 { "-" } else { "" }, 10u128.pow(digits));
                let (whole, part) = (value.unsigned_abs() / unit, value.unsigned_abs() % unit);
                let _ = write!(text, "{sign}{whole}.{part:0width$}", width = digits as usize);
            }
            Self::Listed(ref vocabulary) => text.push_str(&vocabulary.words[value as usize]),
        }
    }

    pub(super) fn show(&self, value: Int) -> String {
        let mut text = String::new();
        self.write(value, &mut text);
        text
    }

    /// The most bytes that a value in `range` takes.
    pub(super) fn width(&self, range: Interval) -> usize {
        match self {
            Self::Number { .. } => self.show(range.low).len().max(self.show(range.high).len()),
            Self::Listed(listed) => listed.words.iter().map(String::len).max().unwrap_or(0),
        }
    }
}

/// A number as a judge writes it: no plus sign, no leading zero, at most `digits` after the point.
fn read_number(word: &str, digits: u32) -> Option<Int> {
    let (sign, unsigned) = word.strip_prefix('-').map_or((1, word), |rest| (-1, rest));
    let (whole, part) = match unsigned.bytes().position(|byte| byte == b'.') {
        Some(point) if point + 1 < unsigned.len() => (&unsigned[..point], &unsigned[point + 1..]),
        _ => (unsigned, ""),
    };
    let missing = digits.checked_sub(part.len().try_into().ok()?)?;
    if whole.is_empty() || whole.len() > 1 && whole.starts_with('0') {
        return None;
    }
    // Up to 37 digits cannot overflow.
    if whole.len() + digits as usize > 37 {
        return None;
    }
    let value = whole.bytes().chain(part.bytes()).try_fold(0, |value: Int, byte| {
        byte.is_ascii_digit().then(|| 10 * value + Int::from(byte - b'0'))
    })?;
    (value != 0 || sign == 1).then(|| sign * value * Int::pow(10, missing))
}
