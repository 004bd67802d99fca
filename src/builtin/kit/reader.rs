//! Reads lines of integers, and says exactly where and why an input is invalid.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::ops::RangeInclusive;

use super::grid::Grid;
use crate::engine::inputs::InputError;
use crate::i18n::{Message, say};

/// The translated name of a number, such as "a cell". It is a function, since only an error needs
/// it.
pub(crate) type Name = fn() -> Message;

/// Reads an input one line at a time. Blank lines and extra spaces are passed over; a line with too
/// few or too many numbers is an error. Reading no numbers takes no line, so an empty list may be
/// written as a blank line or not at all.
#[derive(Debug)]
pub struct Reader<'a> {
    text: &'a [u8],
    /// Where the next line starts.
    offset: usize,
    /// The number of the line read last, and of the one at `offset`.
    line: usize,
    next_line: usize,
    /// The line of each row of the grid read last.
    grid_lines: Vec<usize>,
}

impl<'a> Reader<'a> {
    /// Reads all of `text` with `read`.
    pub(crate) fn whole<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let text = text.as_bytes();
        let mut reader = Self { text, offset: 0, line: 1, next_line: 1, grid_lines: Vec::new() };
        let value = read(&mut reader)?;
        match reader.next_filled_line() {
            Some(line) => Err(reader.fault(say!(
                "extra text after the last line of the case: {text}",
                text = quote(line)
            ))),
            None => Ok(value),
        }
    }

    /// Reads a line of named numbers, each with its range.
    pub fn fields<const N: usize>(
        &mut self,
        fields: [(&str, RangeInclusive<i32>); N],
    ) -> Result<[i32; N], InputError> {
        self.any_fields(fields, |name| say!("{name}", name))
    }

    /// [`fields`](Self::fields) whose names are words, and so are translated.
    pub(crate) fn worded_fields<const N: usize>(
        &mut self,
        fields: [(Name, RangeInclusive<i32>); N],
    ) -> Result<[i32; N], InputError> {
        self.any_fields(fields, |name| name())
    }

    #[inline]
    fn any_fields<T, const N: usize>(
        &mut self,
        fields: [(T, RangeInclusive<i32>); N],
        word: impl Fn(&T) -> Message,
    ) -> Result<[i32; N], InputError> {
        let mut values = [0; N];
        self.numbers(&mut values, || Message::joined(", ", fields.iter().map(|it| word(&it.0))))?;
        for (&value, (name, range)) in values.iter().zip(&fields) {
            self.check(|| word(name), value, range)?;
        }
        Ok(values)
    }

    /// Reads a line of `len` numbers in `range`. `name` is what one of them is, as in "height".
    pub fn list(
        &mut self,
        name: &str,
        len: usize,
        range: RangeInclusive<i32>,
    ) -> Result<Vec<i32>, InputError> {
        self.worded_list(|| say!("{name}", name), len, range)
    }

    /// [`list`](Self::list) with a name that is translated.
    pub(crate) fn worded_list(
        &mut self,
        name: impl Fn() -> Message,
        len: usize,
        range: RangeInclusive<i32>,
    ) -> Result<Vec<i32>, InputError> {
        let mut values = vec![0; len];
        self.fill(name, &mut values, range)?;
        Ok(values)
    }

    /// [`list`](Self::list) into a place that exists.
    #[inline]
    pub(crate) fn fill(
        &mut self,
        name: impl Fn() -> Message,
        values: &mut [i32],
        range: RangeInclusive<i32>,
    ) -> Result<(), InputError> {
        self.numbers(values, || say!("each {name}", name = name()))?;
        self.check_all(name, values, &range)
    }

    pub(crate) fn grid(
        &mut self,
        name: Name,
        height: usize,
        width: usize,
        range: RangeInclusive<i32>,
    ) -> Result<Grid, InputError> {
        let mut grid = Grid::filled(height, width, 0);
        self.grid_lines = Vec::with_capacity(height);
        for r in 0..height {
            let row = &mut grid.cells[r * width..][..width];
            self.numbers(row, || say!("row {row} of {height}", row = r + 1, height))?;
            self.check_all(name, row, &range)?;
            self.grid_lines.push(self.line);
        }
        Ok(grid)
    }

    /// An error on the line read last.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> InputError {
        self.fault(say!("{text}", text = message.into()))
    }

    /// [`error`](Self::error) with a message that is translated.
    #[cold]
    pub(crate) fn fault(&self, message: Message) -> InputError {
        InputError { line: self.line, message }
    }

    /// An error in a row, counted from 0, of the grid read last.
    #[cold]
    pub(crate) fn fault_in_row(&self, row: usize, message: Message) -> InputError {
        InputError { line: self.grid_lines[row], message }
    }

    #[inline]
    fn check_all(
        &self,
        name: impl Fn() -> Message,
        values: &[i32],
        range: &RangeInclusive<i32>,
    ) -> Result<(), InputError> {
        // Without an early exit, the usual case is checked many numbers at a time.
        let (low, high) = (*range.start(), *range.end());
        if values.iter().fold(true, |all, &value| all & (low <= value) & (value <= high)) {
            return Ok(());
        }
        values.iter().try_for_each(|&value| self.check(&name, value, range))
    }

    /// An error on the line read last, unless `value` is in `range`.
    #[inline]
    pub(crate) fn check(
        &self,
        name: impl Fn() -> Message,
        value: i32,
        range: &RangeInclusive<i32>,
    ) -> Result<(), InputError> {
        let (low, high) = (*range.start(), *range.end());
        if low <= value && value <= high {
            return Ok(());
        }
        Err(self.out_of_range(name(), value, low, high))
    }

    #[cold]
    fn out_of_range(&self, name: Message, value: i32, low: i32, high: i32) -> InputError {
        self.fault(say!(
            "{name} must be from {low} to {high}, but is {value}",
            name,
            low,
            high,
            value
        ))
    }

    #[inline]
    fn numbers(
        &mut self,
        values: &mut [i32],
        what: impl Fn() -> Message,
    ) -> Result<(), InputError> {
        if values.is_empty() {
            return Ok(());
        }
        let rest = &self.text[self.offset..];
        match read_digit_line(rest, values).or_else(|| read_clean_line(rest, values)) {
            Some(len) => {
                self.pass_line(len);
                Ok(())
            }
            None => self.read_any_line(values, &what),
        }
    }

    #[cold]
    fn read_any_line(
        &mut self,
        values: &mut [i32],
        what: &dyn Fn() -> Message,
    ) -> Result<(), InputError> {
        let len = values.len();
        let Some(line) = self.next_filled_line() else {
            return Err(self.fault(say!(
                "the input ends too early: expected {len} {len|number|numbers} ({what}) next",
                len,
                what = what()
            )));
        };
        let mut found = 0;
        for token in line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()) {
            let value = String::from_utf8_lossy(token).parse::<i32>().map_err(|error| {
                let (what, token) = (what(), quote(token));
                self.fault(match error.kind() {
                    PosOverflow | NegOverflow => say!(
                        "expected {len} {len|number|numbers} ({what}), but {token} is far out of \
                         range",
                        len,
                        what,
                        token
                    ),
                    _ => say!(
                        "expected {len} {len|number|numbers} ({what}), but {token} is not an \
                         integer",
                        len,
                        what,
                        token
                    ),
                })
            })?;
            if let Some(place) = values.get_mut(found) {
                *place = value;
            }
            found += 1;
        }
        if found != len {
            return Err(self.fault(say!(
                "expected {len} {len|number|numbers} ({what}), but found {found}",
                len,
                what = what(),
                found
            )));
        }
        Ok(())
    }

    fn next_filled_line(&mut self) -> Option<&'a [u8]> {
        let last_read = self.line;
        for line in self.text[self.offset..].split_inclusive(|&byte| byte == b'\n') {
            self.pass_line(line.len());
            if !line.trim_ascii().is_empty() {
                return Some(line.trim_ascii());
            }
        }
        self.line = last_read;
        None
    }

    fn pass_line(&mut self, len: usize) {
        self.offset += len;
        self.line = self.next_line;
        self.next_line += 1;
    }
}

/// The fastest path, for a line of single digits, as most grids have: with every number at a known
/// place, the loop has no branch. Returns the line's length with the newline.
#[inline]
fn read_digit_line(text: &[u8], values: &mut [i32]) -> Option<usize> {
    let (last, others) = values.split_last_mut()?;
    let (pairs, _) = text.get(..2 * others.len() + 2)?.as_chunks::<2>();
    let (&[digit @ b'0'..=b'9', b'\n'], pairs) = pairs.split_last()? else { return None };
    *last = i32::from(digit - b'0');
    let mut is_clean = true;
    for (place, &pair) in others.iter_mut().zip(pairs) {
        let value = u16::from_le_bytes(pair).wrapping_sub(u16::from_le_bytes(*b"0 "));
        is_clean &= value < 10;
        *place = i32::from(value);
    }
    is_clean.then_some(2 * values.len())
}

/// The fast path, for a line exactly as a judge writes it. Returns its length with the newline.
#[inline]
fn read_clean_line(text: &[u8], values: &mut [i32]) -> Option<usize> {
    let mut at = 0;
    let mut separator = b' ';
    for place in values {
        if separator != b' ' {
            return None;
        }
        let negative = *text.get(at)? == b'-';
        at += usize::from(negative);
        let start = at;
        let mut value = 0i32;
        while let digit @ b'0'..=b'9' = *text.get(at)? {
            value = value.wrapping_mul(10).wrapping_add(i32::from(digit - b'0'));
            at += 1;
        }
        // Nine digits cannot overflow.
        if !(1..=9).contains(&(at - start)) {
            return None;
        }
        *place = if negative { -value } else { value };
        separator = text[at];
        at += 1;
    }
    (separator == b'\n').then_some(at)
}

/// The start of a user's text, safe to print.
fn quote(text: &[u8]) -> String {
    const SHOWN: usize = 24;
    let text = String::from_utf8_lossy(text);
    let start: String = text.chars().take(SHOWN).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("{start:?}{more}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin::kit::writer::Writer;

    fn read(text: &str) -> Result<Vec<i32>, String> {
        let square = |reader: &mut Reader<'_>| {
            let [n] = reader.fields([("N", 1..=3)])?;
            Ok(reader.grid(|| say!("a cell"), n as usize, n as usize, -1..=10)?.cells)
        };
        Reader::whole(text, square).map_err(|error| error.to_string())
    }

    #[test]
    fn spacing_does_not_matter() {
        for text in ["2\n-1 0\n10 2\n", "\n 2 \n\n-1\t0\n10  2", "2\n-1 0 \n10 2\n\n\n"] {
            assert_eq!(read(text), Ok(vec![-1, 0, 10, 2]));
        }
    }

    #[test]
    fn no_numbers_take_no_line() {
        let read = |reader: &mut Reader<'_>| {
            let before = reader.list("a gift", 0, 1..=9)?;
            let [] = reader.fields([])?;
            let grid = reader.grid(|| say!("a cell"), 2, 0, 1..=9)?;
            let [k] = reader.fields([("K", 1..=9)])?;
            Ok((before, grid.cells, k, reader.list("a gift", 0, 1..=9)?))
        };
        let mut writer = Writer::new();
        writer.line(&[]);
        writer.grid(&Grid::filled(2, 0, 0));
        writer.line(&[7]);
        writer.line(&[]);
        for text in [&writer.text, "7\n", "7"] {
            assert_eq!(Reader::whole(text, read), Ok((vec![], vec![], 7, vec![])), "{text:?}");
        }
    }

    #[test]
    fn errors_name_the_line_and_the_constraint() {
        for (text, message) in [
            ("4\n", "line 1: N must be from 1 to 3, but is 4"),
            ("2\n\n1\n1 1\n", "line 3: expected 2 numbers (row 1 of 2), but found 1"),
            ("2\n1 1 1\n1\n", "line 2: expected 2 numbers (row 1 of 2), but found 3"),
            ("1\n11\n", "line 2: a cell must be from -1 to 10, but is 11"),
            ("1\n1\n\n5\n", "line 4: extra text after the last line of the case: \"5\""),
            (
                "2\n1 1\n\n",
                "line 2: the input ends too early: expected 2 numbers (row 2 of 2) next",
            ),
            (
                "Sample\u{1b}\n",
                "line 1: expected 1 number (N), but \"Sample\\u{1b}\" is not an integer",
            ),
            (
                "4294967297\n",
                "line 1: expected 1 number (N), but \"4294967297\" is far out of range",
            ),
        ] {
            assert_eq!(read(text), Err(message.to_owned()));
        }
    }
}
