//! A valid input, and the one order in which a case is simpler than another.

use std::any::Any;
use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::text::tokens_of;
use super::validity_question::ValidityQuestion;

/// For each [size parameter](Case::size_parameters) (`n`, `m`, a length), the range of its values.
/// `None` where it is absent.
pub(crate) type SizeParameters = Vec<Option<RangeInclusive<i64>>>;

/// An input that its problem has accepted or built.
///
/// Its order is the shrinker's: smaller size, then lighter weight, then the text.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    /// A built-in problem's main dimension, such as its board's side. Otherwise the number of
    /// tokens.
    pub size: usize,
    /// The problem's own measures of complexity, most important first.
    pub weight: Vec<u64>,
    /// The text that a program reads.
    pub text: String,
    /// How it was generated, for inputs that shrink or mutate a case by making it again. It is no
    /// part of the case's identity.
    pub origin: Option<Arc<dyn Any + Send + Sync>>,
    /// If it may not be valid after all, the question that the user has to settle. That is no part
    /// of its identity either.
    pub doubt: Option<Arc<ValidityQuestion>>,
    /// Its [size parameters](Self::size_parameters), if its inputs know what its tokens mean.
    pub parsed_size_parameters: Option<Arc<SizeParameters>>,
}

impl Case {
    pub(crate) fn new(size: usize, weight: Vec<u64>, text: String) -> Self {
        Self { size, weight, text, origin: None, doubt: None, parsed_size_parameters: None }
    }

    /// For text of unknown structure: fewer tokens are simpler, then fewer bytes, then emptier
    /// grids.
    pub(crate) fn of_tokens(text: String) -> Self {
        let filled = text.bytes().filter(|&byte| byte != b'.').count();
        let size = tokens_of(&text).count();
        Self::new(size, vec![text.len() as u64, filled as u64], text)
    }

    /// Whether it makes a better counterexample: one that is surely valid always does.
    pub(crate) fn is_better_than(&self, other: &Self) -> bool {
        (self.doubt.is_some(), self) < (other.doubt.is_some(), other)
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        fingerprint(&self.text)
    }

    /// The numbers that say how large it is, such as `n`, `m` or a string's length. A report uses
    /// them to say how much of the problem's range was tried.
    pub(crate) fn size_parameters(&self) -> SizeParameters {
        let numbers = || self.first_line_integers().map(|number| Some(number..=number)).collect();
        self.parsed_size_parameters.as_deref().cloned().unwrap_or_else(numbers)
    }

    /// The integers that the first line starts with, which in most problems are its dimensions.
    pub(crate) fn first_line_integers(&self) -> impl Iterator<Item = i64> {
        const MOST: usize = 6;
        const LONGEST: usize = "-9223372036854775808 ".len();
        let start = &self.text[..self.text.floor_char_boundary(LONGEST * MOST)];
        let line = start.lines().next().unwrap_or_default();
        line.split_ascii_whitespace().map_while(|token| token.parse().ok()).take(MOST)
    }
}

impl Ord for Case {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.size, &self.weight, &self.text).cmp(&(other.size, &other.weight, &other.text))
    }
}

impl PartialOrd for Case {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Case {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Case {}

/// A hash of a text, for recognizing repeats. It also names folders of a corpus, so it must never
/// change.
pub(crate) fn fingerprint(text: &str) -> u64 {
    let hash = blake3::hash(text.as_bytes());
    u64::from_le_bytes(std::array::from_fn(|i| hash.as_bytes()[i]))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_fingerprint_is_the_start_of_the_blake3_hash() {
        assert_eq!(
            super::fingerprint("").to_le_bytes(),
            [0xaf, 0x13, 0x49, 0xb9, 0xf5, 0xf9, 0xa1, 0xa6]
        );
    }
}
