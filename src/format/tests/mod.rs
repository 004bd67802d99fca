//! Formats in process: no program is built or run here.

mod generating;
mod parsing;
mod reading;
mod shrinking;

use super::Format;

#[track_caller]
fn format(source: &str) -> Format {
    Format::parse(source, "format").unwrap_or_else(|error| panic!("{error}"))
}

fn numbers(text: &str) -> Vec<i128> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

/// The integers of each line.
fn rows(text: &str) -> Vec<Vec<i128>> {
    text.lines().map(numbers).collect()
}
