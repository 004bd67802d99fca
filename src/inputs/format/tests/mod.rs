//! Formats in process: no program is built or run here.

mod arguments;
mod generating;
mod misreading;
mod parsing;
mod reading;
mod sequence_rules;
mod shrinking;

use super::Format;

#[track_caller]
fn format(source: &str) -> Format {
    Format::parse(source, "format").unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn error(source: &str) -> String {
    Format::parse(source, "format").err().unwrap_or_else(|| panic!("{source} is taken")).to_string()
}

fn numbers(text: &str) -> Vec<i128> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

/// The integers of each line.
fn rows(text: &str) -> Vec<Vec<i128>> {
    text.lines().map(numbers).collect()
}
