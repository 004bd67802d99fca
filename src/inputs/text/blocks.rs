//! Several tests in one input: finding where each begins, and keeping only the one that fails.

use anyhow::Result;

use super::document::Document;
use super::guess::StructureGuess;
use super::sequence::ItemSequence;
use super::shrinker::{PassEffort, TextShrinker};

/// The ways to cut the lines from `start` into blocks whose first line tells their length.
///
/// With a `count` there are that many, up to the end. Without, a last line may be left as a
/// sentinel. A block's length is taken to be a `fixed` number of lines, plus each of its first
/// three numbers times a factor of 0, 1 or 2. For `n m` and then m edges, `fixed` is 1 and the
/// factors are 0 and 1.
pub(super) fn self_sized_blocks(
    document: &Document,
    start: usize,
    count: Option<usize>,
) -> Vec<ItemSequence> {
    let (width, end) = (document.width(start), document.line_count());
    let walk = |fixed: usize, factors: &[usize]| {
        let (mut cuts, mut at) = (vec![start], start);
        while count.map_or(at + 1 < end, |count| cuts.len() <= count) {
            let heading = Some(document.line(at)).filter(|heading| heading.len() == width)?;
            let terms = heading.zip(factors).filter(|&(_, &factor)| factor > 0);
            let lines = terms.map(|(token, factor)| Some(document.count(token)? * factor));
            at += (fixed + lines.sum::<Option<usize>>()?).max(1);
            // Every block still to come needs a line.
            if at + count.map_or(0, |count| count - cuts.len()) > end {
                return None;
            }
            cuts.push(at);
        }
        let ends_exactly = at == end || (count.is_none() && at + 1 == end);
        (ends_exactly && cuts.len() > 2).then(|| ItemSequence::blocks(cuts))
    };
    let columns = width.min(3) as u32;
    let mut found = Vec::new();
    // Counting in base 3 goes through all the factors. Of fixed parts, a heading alone is the
    // likeliest.
    for digits in 1..3_usize.pow(columns) {
        let factors: Vec<_> = (0..columns).map(|column| digits / 3_usize.pow(column) % 3).collect();
        for sequence in [1, 2, 0, 3, 4].into_iter().filter_map(|fixed| walk(fixed, &factors)) {
            if !found.contains(&sequence) && found.len() < 8 {
                found.push(sequence);
            }
        }
    }
    found
}

/// Cuts tests of any form apart by asking the validator which lines make an input of one test.
pub(super) fn isolate_a_test(shrinker: &mut TextShrinker, effort: PassEffort) -> Result<()> {
    let document = shrinker.document();
    let lines = document.line_count();
    // Fewer lines hold no two tests that are more than a plain list.
    if lines < 4 {
        return Ok(());
    }
    let is_counted = document.width(0) == 1 && document.count(0).is_some_and(|count| count > 1);
    let counted = TestLines { count: Some(0), start: 1, end: lines };
    let ended = TestLines { count: None, start: 0, end: lines - 1 };
    let open = TestLines { count: None, start: 0, end: lines };
    // Such as `0 0`, `-1` or `END`.
    let has_sentinel = document.line(lines - 1).all(|token| document.value(token) < Some(1));
    for (applies, tests) in
        [(is_counted, counted), (has_sentinel, ended), (effort == PassEffort::Thorough, open)]
    {
        if applies && tests.isolate(shrinker, &document, effort)? {
            break;
        }
    }
    Ok(())
}

/// Where the tests are: below a count, above a sentinel, or neither.
struct TestLines {
    /// The token that counts them.
    count: Option<usize>,
    /// Their lines.
    start: usize,
    end: usize,
}

impl TestLines {
    fn isolate(
        &self,
        shrinker: &mut TextShrinker,
        document: &Document,
        effort: PassEffort,
    ) -> Result<bool> {
        let heading = if self.count.is_some() { "1\n" } else { "" };
        let sentinel = document.text_of(self.end..document.line_count());
        let alone = |start, end| [heading, document.text_of(start..end), sentinel].concat();
        let (mut cuts, mut start, mut length) = (vec![self.start], self.start, 0);
        while start < self.end && cuts.len() < effort.pick(64, 2048) {
            // A test ends where it is as long as the last, or before a line like the first test's
            // first.
            let is_heading = |&line: &usize| document.width(line) == document.width(self.start);
            let ends = (start + 1..self.end).filter(is_heading).take(effort.pick(64, 512));
            let as_before = Some(start + length).filter(|&end| length > 0 && end < self.end);
            let mut ends =
                as_before.into_iter().chain(ends).chain((length > 0).then_some(self.end));
            let Some(end) = ends.find(|&end| shrinker.is_valid(&alone(start, end))) else { break };
            // Tests of one line are a plain list, which halving shortens sooner.
            if end == self.start + 1 && effort == PassEffort::Quick {
                return Ok(false);
            }
            if shrinker.attempt([alone(start, end)])?.is_some() {
                return Ok(true);
            }
            cuts.push(end);
            (start, length) = (end, end - start);
        }
        let tests = ItemSequence::blocks(cuts);
        let is_whole = self.count.is_none_or(|count| document.count(count) == Some(tests.len()));
        // No test fails alone: one leaves something behind for another.
        Ok(is_whole
            && tests.len() > 2
            && StructureGuess::new(document, self.count, tests.len(), vec![&tests])
                .shorten(shrinker, effort)?)
    }
}
