//! A built-in problem whose inputs are a [`Format`], which reads, mutates, lists and shrinks them.

use std::ops::{Deref, RangeInclusive};
use std::sync::OnceLock;

use banrye_reference::Reference;

use super::entry::{Entry, Sheet};
use super::items::Items;
use super::model::Model;
use super::pieces::{any_shape, edgy_shape};
use crate::engine::case::Case;
use crate::inputs::format::{Format, ParsedInput, Violation};
use crate::lang::Message;
use crate::{Choices, InputError};

pub(crate) trait Formatted {
    /// The problem's number.
    const NAME: &'static str;
    const FORMAT: &'static Declared;
    /// How many numbers, 1 or 2, start the input as the sides of its board.
    const SIDES: usize = 1;
    const SIZES: RangeInclusive<usize>;
    /// Whether the input starts with a number of tests of its own.
    const HAS_TESTS: bool = false;
    /// How many of a hundred cases come from the format's families and not from the problem's own.
    const GENERIC_PERCENT: i32 = 10;
    const SHEET: Sheet;
    const REFERENCE: &'static Reference;
    /// The optimized solver.
    const SOLVE: fn(&mut Items<'_>) -> String;

    /// An input with these sides, from a family of the problem's own. It must keep the format.
    fn family(choices: &mut dyn Choices, sides: &[usize]) -> String;

    /// A guarantee that the format cannot state, of an input that keeps the format.
    fn check(_input: &str) -> Result<(), Message> {
        Ok(())
    }

    /// The longer side, unless something else makes a case small.
    fn size(case: &Case, _input: &ParsedInput<'_>) -> usize {
        case.leading_numbers().take(Self::SIDES).max().unwrap_or(0) as usize
    }

    /// As [`Typed::uniform`](super::entry::Typed::uniform). It must go with [`size`](Self::size).
    fn uniform(choices: &mut dyn Choices, sides: &[usize]) -> Option<String> {
        Self::FORMAT.even(choices, sides)
    }

    /// The solver's answer as a number, by which a family can aim at a limit.
    fn answer(input: &str) -> i32 {
        Self::SOLVE(&mut Items::of(input)).parse().expect("the answer is one number")
    }
}

/// A format, parsed when it is first needed.
pub(crate) struct Declared {
    text: &'static str,
    /// What to say when each of its conditions is broken, in their order.
    complaints: fn() -> Vec<Message>,
    parsed: OnceLock<Format>,
}

impl Declared {
    pub(crate) const fn new(text: &'static str, complaints: fn() -> Vec<Message>) -> Self {
        Self { text, complaints, parsed: OnceLock::new() }
    }
}

impl Deref for Declared {
    type Target = Format;

    fn deref(&self) -> &Format {
        self.parsed.get_or_init(|| {
            let format = Format::parse(self.text, "a built-in format");
            format.unwrap_or_else(|error| panic!("{error}")).with_messages((self.complaints)())
        })
    }
}

impl Entry {
    pub(crate) const fn formatted<P: Formatted>() -> Self {
        let model = Model {
            name: P::NAME,
            sizes: P::SIZES,
            validate: validate::<P>,
            generate: generate::<P>,
            mutate: |case, choices| {
                let input = P::FORMAT.read(&case.text).ok()?;
                // Mending often takes a change back.
                let mut tries = (0..4).filter_map(|_| input.mutated(choices));
                validate::<P>(&tries.find(|near| near.text != case.text)?.text).ok()
            },
            passes: 2,
            shrink: |case, pass, from, try_all| {
                let Ok(input) = P::FORMAT.read(&case.text) else { return };
                let cases: Box<dyn Iterator<Item = Case>> = match pass {
                    0 => Box::new(input.shorter()),
                    _ => Box::new(input.lower_alike().chain(input.lower())),
                };
                try_all(Box::new(cases.skip(from).map(|case| case.text)));
            },
        };
        Self {
            model,
            sheet: P::SHEET,
            has_tests: P::HAS_TESTS,
            reference: P::REFERENCE,
            solve: |text| P::SOLVE(&mut Items::of(text)),
            check_and_solve: |text| Ok(P::SOLVE(&mut Items::of(&validate::<P>(text)?.text))),
            uniform: |choices, size| {
                let sides = sides::<P>(choices, size, any_shape);
                validate::<P>(&P::uniform(choices, &sides)?).ok()
            },
            worst_cases: Vec::new,
        }
    }
}

fn validate<P: Formatted>(text: &str) -> Result<Case, InputError> {
    let input = P::FORMAT
        .read(text)
        .map_err(|Violation { line, why }| InputError { line, message: why })?;
    let mut case = input.to_case();
    P::check(&case.text)
        .map_err(|message| InputError { line: text.trim_end().lines().count(), message })?;
    case.weight.insert(0, case.size as u64);
    case.size = P::size(&case, &input);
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
        choices.chance(P::GENERIC_PERCENT).then(|| P::FORMAT.varied(choices, &sides)).flatten();
    let generic =
        generic.and_then(|text| validate::<P>(&text).ok()).filter(|case| case.size == size);
    generic.unwrap_or_else(|| {
        let text = P::family(choices, &sides);
        // A case that breaks the guarantee gives way to a plainer one that keeps it.
        validate::<P>(&text).unwrap_or_else(|why| {
            let input = P::FORMAT.read(&text).unwrap_or_else(|_| panic!("{why} in\n{text}"));
            let plainer = input.lower().find_map(|case| validate::<P>(&case.text).ok());
            plainer.expect("the plainest input keeps the guarantee")
        })
    })
}

/// The least of `range` for which `holds`, which it then does for all above. The last, if for none.
pub(crate) fn least_where(range: RangeInclusive<i32>, holds: impl Fn(i32) -> bool) -> i32 {
    let (mut low, mut high) = range.into_inner();
    while low < high {
        let middle = low + (high - low) / 2;
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}
