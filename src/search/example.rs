//! The case that teaches a problem: short and easy to read, yet one in which much happens.

use std::cmp::Reverse;

use banrye_reference::Trace;

use crate::engine::choices::Seeded;
use crate::kit::entry::Entry;

const SEED: u64 = 1;
const CANDIDATES: u64 = 3000;
const MOST_LINES: usize = 20;
const WIDEST_LINE: usize = 40;
const MOST_DIGITS: usize = 3;
/// The steps that a reader follows gladly.
const FEW_STEPS: usize = 10;
/// What a rule event is worth and what a further step costs, in characters of input.
const EVENT: isize = 12;
const STEP: isize = 12;

/// The best of a fixed series of small generated inputs, and so the same one every time.
pub(crate) fn example(entry: &Entry) -> Option<String> {
    let sizes = *entry.model.sizes.start()..=entry.sheet.small_size;
    let candidates = (0..CANDIDATES).zip(sizes.cycle());
    candidates
        .map(|(index, size)| (entry.model.generate)(&mut Seeded::new(SEED, index), size).text)
        .filter(|input| is_readable(input))
        .filter_map(|input| Some((Reverse(merit(entry, &input)?), input)))
        .min()
        .map(|(_, input)| input)
}

fn is_readable(input: &str) -> bool {
    input.lines().count() <= MOST_LINES
        && input.lines().all(|line| line.len() <= WIDEST_LINE)
        && input.split_ascii_whitespace().all(|number| number.len() <= MOST_DIGITS)
}

/// None for a case whose answer can be guessed, or rests on a vague point of the rules.
fn merit(entry: &Entry, input: &str) -> Option<isize> {
    let reference = entry.reference;
    let (answer, facts) = reference.observe(input);
    let is_vague = reference.ambiguities.iter().any(|it| facts.happened(it.event));
    if is_vague || answer.lines().all(|number| is_guessable(number, input)) {
        return None;
    }
    let mut trace = Trace::filming(|_| false);
    (reference.play)(input, &mut trace);
    let further_steps = trace.outline().len().saturating_sub(FEW_STEPS) as isize;
    Some(EVENT * facts.events.count_ones() as isize - STEP * further_steps - input.len() as isize)
}

fn is_guessable(number: &str, input: &str) -> bool {
    ["-1", "0", "1"].into_iter().chain(input.split_ascii_whitespace()).any(|it| it == number)
}
