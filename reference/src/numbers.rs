//! The judge's text as a stream of integers.

use std::str::{FromStr, SplitAsciiWhitespace};

use crate::grid::Pos;

pub(crate) struct Numbers<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Numbers<'a> {
    pub(crate) fn of(input: &'a str) -> Self {
        Self(input.split_ascii_whitespace())
    }

    pub(crate) fn read<T: FromStr>(&mut self) -> T {
        self.0.next().and_then(|word| word.parse().ok()).expect("the input is valid")
    }

    pub(crate) fn several<const N: usize>(&mut self) -> [usize; N] {
        [(); N].map(|()| self.read())
    }

    /// A row and a column that count from 1.
    pub(crate) fn place(&mut self) -> Pos {
        let [row, column] = self.several();
        Pos { row: row - 1, column: column - 1 }
    }
}
