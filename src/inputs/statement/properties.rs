//! What holds for any text, for the property tests and the fuzz target.

use super::Statement;
use crate::Choices;
use crate::engine::inputs::{Inputs, SampleSize};
use crate::inputs::format::Format;

/// Statements in each style, which are where both start.
const SEEDS: [&str; 4] = [
    include_str!("tests/drawn.md"),
    include_str!("tests/prose.html"),
    include_str!("tests/korean.txt"),
    include_str!("tests/function.txt"),
];

/// Panics unless the statement's format, if it has one, accepts its samples and has valid inputs.
pub(crate) fn exercise(text: &str) {
    let Ok(statement) = Statement::of_function(text, None) else { return };
    statement.judging();
    let samples = Vec::from_iter(statement.samples().iter().map(|it| &*it.input));
    let Some(source) = statement.format(&samples).format else { return };
    let format = Format::parse_for(statement.function(), &source, "");
    let format = format.expect("a format that was read can be parsed");
    let generated = format.sample(0, 0, SampleSize::AtMost(100)).expect("it has an input").text;
    for input in samples.into_iter().chain([&*generated]) {
        assert!(format.check(input).is_ok(), "{source} refuses {input}");
    }
}

/// One of the seeds, with some of its words left out or replaced by those of any.
pub(crate) fn any_statement(choices: &mut dyn Choices) -> String {
    let words = |text: &'static str| Vec::from_iter(text.split_inclusive([' ', '\n', '_', '$']));
    let mut text = words(choices.pick(&SEEDS));
    for _ in 0..choices.count(1..=6) {
        let (source, at) = (words(choices.pick(&SEEDS)), choices.index(text.len()));
        let from = choices.index(source.len());
        let new = &source[from..source.len().min(from + choices.count(0..=4))];
        let end = text.len().min(at + choices.count(0..=3));
        text.splice(at..end, new.iter().copied());
    }
    text.concat()
}
