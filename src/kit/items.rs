//! A valid input as a series of numbers and words, for a solver that has nothing to check.

/// What is left of the input.
pub(crate) struct Items<'a>(&'a [u8]);

impl<'a> Items<'a> {
    pub(crate) fn of(input: &'a str) -> Self {
        Self(input.as_bytes())
    }

    /// The next item as it is written.
    pub(crate) fn word(&mut self) -> &'a [u8] {
        let rest = self.0.trim_ascii_start();
        let word;
        (word, self.0) =
            rest.split_at(rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len()));
        word
    }

    /// The next item, which is a number without a sign.
    pub(crate) fn number(&mut self) -> usize {
        self.word().iter().fold(0, |number, digit| 10 * number + usize::from(digit - b'0'))
    }

    pub(crate) fn numbers<const N: usize>(&mut self) -> [usize; N] {
        std::array::from_fn(|_| self.number())
    }
}
