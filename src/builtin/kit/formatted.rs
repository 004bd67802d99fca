//! A built-in problem whose inputs are a [`Format`], which reads, mutates, lists and shrinks them.

use std::ops::{Deref, RangeInclusive};
use std::sync::OnceLock;

use banrye_reference::Reference;

use super::built_in_problem::{BuiltInProblem, ProblemInfo};
use super::dyn_problem::DynProblem;
use super::items::Items;
use super::pieces::{any_shape, boundary_biased_shape};
use crate::engine::case::Case;
use crate::i18n::Message;
use crate::inputs::format::{Format, ParsedInput, Violation};
use crate::{Choices, InputError};

/// A built-in problem that states its constraints as a format, such as `n:1..20; a[n][n]:0..9`, and
/// so needs no case type, reader or shrinker of its own.
pub(crate) trait Formatted {
    /// The problem's number.
    const NAME: &'static str;
    const FORMAT: &'static LazyFormat;
    /// How many numbers, 1 or 2, start the input as the dimensions of its board.
    const DIMENSIONS: usize = 1;
    const SIZES: RangeInclusive<usize>;
    /// Whether the input starts with a number of tests of its own.
    const STARTS_WITH_TEST_COUNT: bool = false;
    /// The percentage of cases that come from the format's general generator rather than from
    /// [`family`](Self::family).
    const GENERIC_PERCENT: i32 = 10;
    const INFO: ProblemInfo;
    const REFERENCE: &'static Reference;
    /// The optimized solver.
    const SOLVE: fn(&mut Items<'_>) -> String;

    /// An input with these dimensions, from one of the problem's own families: its styles of input,
    /// such as a maze or a full board. It must satisfy the format.
    fn family(choices: &mut dyn Choices, dimensions: &[usize]) -> String;

    /// A guarantee that the format cannot state, checked on an input that satisfies the format.
    fn check(_input: &str) -> Result<(), Message> {
        Ok(())
    }

    /// The longer side, unless something else makes a case small.
    fn size(case: &Case, _input: &ParsedInput<'_>) -> usize {
        case.first_line_integers().take(Self::DIMENSIONS).max().unwrap_or(0) as usize
    }

    /// As [`Typed::uniform`](super::built_in_problem::Typed::uniform). It must go with
    /// [`size`](Self::size).
    fn uniform(choices: &mut dyn Choices, dimensions: &[usize]) -> Option<String> {
        Self::FORMAT.even(choices, dimensions)
    }

    /// The solver's answer as a number, by which a family can aim at a limit.
    fn answer(input: &str) -> i32 {
        Self::SOLVE(&mut Items::of(input)).parse().expect("the answer is one number")
    }
}

/// A format, parsed when it is first needed.
pub(crate) struct LazyFormat {
    text: &'static str,
    /// What to say when each of its conditions is broken, in their order.
    messages: fn() -> Vec<Message>,
    parsed: OnceLock<Format>,
}

impl LazyFormat {
    pub(crate) const fn new(text: &'static str, messages: fn() -> Vec<Message>) -> Self {
        Self { text, messages, parsed: OnceLock::new() }
    }
}

impl Deref for LazyFormat {
    type Target = Format;

    fn deref(&self) -> &Format {
        self.parsed.get_or_init(|| {
            let format = Format::parse(self.text, "a built-in format");
            format.unwrap_or_else(|error| panic!("{error}")).with_messages((self.messages)())
        })
    }
}

impl BuiltInProblem {
    pub(crate) const fn formatted<P: Formatted>() -> Self {
        let model = DynProblem {
            name: P::NAME,
            sizes: P::SIZES,
            validate: validate::<P>,
            generate: generate::<P>,
            mutate: |case, choices| {
                let input = P::FORMAT.read(&case.text).ok()?;
                // The repair after a mutation often undoes it.
                let mut tries = (0..4).filter_map(|_| input.with_a_value_changed(choices));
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
            info: P::INFO,
            starts_with_test_count: P::STARTS_WITH_TEST_COUNT,
            reference: P::REFERENCE,
            solve: |text| P::SOLVE(&mut Items::of(text)),
            check_and_solve: |text| Ok(P::SOLVE(&mut Items::of(&validate::<P>(text)?.text))),
            uniform: |choices, size| {
                let dimensions = dimensions::<P>(choices, size, any_shape);
                validate::<P>(&P::uniform(choices, &dimensions)?).ok()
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

fn dimensions<P: Formatted>(
    choices: &mut dyn Choices,
    size: usize,
    shape: fn(&mut dyn Choices, usize, usize) -> (usize, usize),
) -> Vec<usize> {
    match P::DIMENSIONS {
        1 => vec![size],
        _ => <[usize; 2]>::from(shape(choices, size, *P::SIZES.start())).into(),
    }
}

fn generate<P: Formatted>(choices: &mut dyn Choices, size: usize) -> Case {
    let dimensions = dimensions::<P>(choices, size, boundary_biased_shape);
    let generic = choices
        .chance(P::GENERIC_PERCENT)
        .then(|| P::FORMAT.varied(choices, &dimensions))
        .flatten();
    let generic =
        generic.and_then(|text| validate::<P>(&text).ok()).filter(|case| case.size == size);
    generic.unwrap_or_else(|| {
        let text = P::family(choices, &dimensions);
        // A case that breaks the guarantee is replaced by a simpler one that keeps it.
        validate::<P>(&text).unwrap_or_else(|why| {
            let input = P::FORMAT.read(&text).unwrap_or_else(|_| panic!("{why} in\n{text}"));
            let plainer = input.lower().find_map(|case| validate::<P>(&case.text).ok());
            plainer.expect("the plainest input keeps the guarantee")
        })
    })
}

/// Binary search: the least of `range` for which `holds`, which must then hold for all above. The
/// last, if it holds for none.
pub(crate) fn least_where(range: RangeInclusive<i32>, holds: impl Fn(i32) -> bool) -> i32 {
    let (mut low, mut high) = range.into_inner();
    while low < high {
        let middle = low + (high - low) / 2;
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}
