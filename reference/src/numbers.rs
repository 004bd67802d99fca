//! The judge's text as a stream of integers.

use std::str::{FromStr, SplitAsciiWhitespace};

pub(crate) struct Numbers<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Numbers<'a> {
    pub(crate) fn of(input: &'a str) -> Self {
        Self(input.split_ascii_whitespace())
    }

    pub(crate) fn read<T: FromStr>(&mut self) -> T {
        self.0.next().and_then(|word| word.parse().ok()).expect("the input is valid")
    }
}
