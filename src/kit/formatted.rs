//! A built-in problem whose inputs are a [`Format`], which reads, mutates, lists and shrinks them.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use banrye_reference::Reference;

use super::entry::{Entry, Sheet};
use super::model::Model;
use super::pieces::{any_shape, edgy_shape};
use crate::engine::case::Case;
use crate::engine::decode::tidy;
use crate::format::{Format, Specimen, Violation};
use crate::lang::Message;
use crate::{Choices, InputError, Reader, Writer};

/// How many of a hundred cases come from the format's families and not from the problem's own.
const GENERIC_PERCENT: i32 = 10;

pub(crate) trait Formatted {
    /// The problem's number.
    const NAME: &'static str;
    const FORMAT: &'static LazyLock<Format>;
    /// How many numbers, 1 or 2, start the input as the sides of its board. The longer is its size.
    const SIDES: usize;
    const SIZES: RangeInclusive<usize>;
    const SHEET: Sheet;
    const REFERENCE: &'static Reference;

    /// The conditions that the format does not state. An error says what is wrong.
    fn check(input: &Specimen<'_>) -> Result<(), Message>;

    /// Writes the lines after the sides, from a family of the problem's own. They must be valid.
    fn family(choices: &mut dyn Choices, sides: &[usize], writer: &mut Writer);

    /// The optimized solver, which reads for itself because that is faster. It may refuse only
    /// what the format or [`check`](Self::check) refuses.
    fn solve(reader: &mut Reader<'_>) -> Result<String, InputError>;
}

pub(crate) fn parsed(format: &str) -> Format {
    Format::parse(format, "a built-in format").unwrap_or_else(|error| panic!("{error}"))
}

impl Entry {
    pub(crate) const fn formatted<P: Formatted>() -> Self {
        let model = Model {
            name: P::NAME,
            sizes: P::SIZES,
            admit: admit::<P>,
            generate: generate::<P>,
            mutate: |case, choices| {
                admit::<P>(&P::FORMAT.read(&case.text).ok()?.mutated(choices)?.text).ok()
            },
            passes: 2,
            shrink: |case, pass, from, try_all| {
                let Ok(input) = P::FORMAT.read(&case.text) else { return };
                let cases: Box<dyn Iterator<Item = Case>> =
                    if pass == 0 { Box::new(input.shorter()) } else { Box::new(input.lower()) };
                try_all(Box::new(cases.skip(from).map(|case| case.text)));
            },
        };
        Self {
            model,
            sheet: P::SHEET,
            reference: P::REFERENCE,
            solve: |text| Reader::whole(&tidy(text), P::solve),
            uniform: |choices, size| {
                let sides = sides::<P>(choices, size, any_shape);
                admit::<P>(&P::FORMAT.even(choices, &sides)?).ok()
            },
            worst_cases: Vec::new,
        }
    }
}

fn admit<P: Formatted>(text: &str) -> Result<Case, InputError> {
    let input = P::FORMAT
        .read(text)
        .map_err(|Violation { line, why }| InputError { line, message: why })?;
    P::check(&input)
        .map_err(|message| InputError { line: text.trim_end().lines().count(), message })?;
    let mut case = input.to_case();
    case.weight.insert(0, case.size as u64);
    case.size = case.leading_numbers().take(P::SIDES).max().unwrap_or(0) as usize;
    Ok(case)
}

fn sides<P: Formatted>(
    choices: &mut dyn Choices,
    size: usize,
    shape: fn(&mut dyn Choices, usize, usize) -> (usize, usize),
) -> Vec<usize> {
    match P::SIDES {
        1 => vec![size],
        _ => <[usize; 2]>::from(shape(choices, size, *P::SIZES.start())).into(),
    }
}

fn generate<P: Formatted>(choices: &mut dyn Choices, size: usize) -> Case {
    let sides = sides::<P>(choices, size, edgy_shape);
    let generic =
        choices.chance(GENERIC_PERCENT).then(|| P::FORMAT.varied(choices, &sides)).flatten();
    let generic = generic.and_then(|text| admit::<P>(&text).ok()).filter(|case| case.size == size);
    generic.unwrap_or_else(|| {
        let mut writer = Writer::new();
        writer.line(&sides.iter().map(|&side| side as i32).collect::<Vec<_>>());
        P::family(choices, &sides, &mut writer);
        admit::<P>(&writer.text).expect("a problem's own families are valid")
    })
}
