//! Writes a case as a judge would give it: single spaces, and a newline after every line.

use super::grid::Grid;

/// Collects the text of a case, line by line.
#[derive(Debug)]
pub struct Writer {
    pub(crate) text: String,
    /// How many numbers were written, and their total magnitude: the last tie-break in the order of
    /// cases.
    pub(crate) totals: [u64; 2],
}

impl Writer {
    pub(crate) fn new() -> Self {
        Self { text: String::with_capacity(128), totals: [0; 2] }
    }

    /// Writes one line of numbers.
    pub fn line(&mut self, numbers: &[i32]) {
        for (i, &number) in numbers.iter().enumerate() {
            if i > 0 {
                self.text.push(' ');
            }
            match u8::try_from(number) {
                Ok(digit @ 0..=9) => self.text.push(char::from(b'0' + digit)),
                _ => self.text.push_str(itoa::Buffer::new().format(number)),
            }
            self.totals[1] += u64::from(number.unsigned_abs());
        }
        self.totals[0] += numbers.len() as u64;
        self.text.push('\n');
    }

    pub(crate) fn grid(&mut self, grid: &Grid) {
        grid.rows().for_each(|row| self.line(row));
    }
}

/// The text of some lines of numbers.
pub(crate) fn lines(lines: impl IntoIterator<Item: AsRef<[i32]>>) -> String {
    let mut writer = Writer::new();
    lines.into_iter().for_each(|line| writer.line(line.as_ref()));
    writer.text
}
