//! Guesses at what a number counts: the places in a document that have as many items as it says.
//!
//! Each match has a score. Scores only decide what is tried first and what is not tried at all: the
//! validator has the last word, so a wrong score costs time and never gives an invalid text. They
//! are rules of thumb, on this scale:
//!
//! | Score | Meaning | For a count of 6 |
//! | --- | --- | --- |
//! | 3 | The usual format | A line of 6 tokens, or 6 like lines and nothing else |
//! | 1, 2 | Likelier than a coincidence | A line of 5 or 12 tokens |
//! | 0 | As likely as not | A line of 18 tokens |
//! | -1, -2 | Tried only beside a better match, or for the first line | 6 lines of a longer table further down |
//!
//! A penalty is what is taken off a score because a form is rare.

use std::cmp::Reverse;
use std::ops::Range;

use super::document::Document;
use super::sequence::ItemSequence;

/// A line up to this wide may be a heading, whose numbers count what follows.
pub(super) const NARROW: usize = 8;
/// How many changes of shape after a count are looked at.
pub(super) const MAX_LINE_GROUPS: usize = 24;
/// Only this many of the best matches are kept, since every set of them is looked at.
const MOST_MATCHES: usize = 8;
/// The bottom of the scale: a match that scores less is dropped.
const LEAST_SCORE: i32 = -2;

/// A place with as many items as a count says. Its sequences are kept or dropped together, as a
/// grid's rows do.
#[derive(Clone, Debug)]
pub(super) struct CountMatch {
    pub sequences: Vec<ItemSequence>,
    /// Above zero if it is likelier to be counted than to be a coincidence.
    pub score: i32,
}

impl CountMatch {
    fn overlaps(&self, other: &Self) -> bool {
        let extent = |found: &Self| {
            found.sequences[0].extent().start
                ..found.sequences[found.sequences.len() - 1].extent().end
        };
        let (a, b) = (extent(self), extent(other));
        self.sequences[0].unit == other.sequences[0].unit && a.start < b.end && b.start < a.end
    }
}

/// What the token `count` may count, likeliest first.
pub(super) fn matches_of(document: &Document, count: usize) -> Vec<CountMatch> {
    let Some(n) = document.count(count).filter(|&n| n > 0) else { return Vec::new() };
    let line = document.line_of(count);
    let neighbours = (line.saturating_sub(1)..line + 2).filter(|&l| document.width(l) <= NARROW);
    let others = neighbours.flat_map(|line| document.line(line)).filter(|&token| token != count);
    let others = others.filter_map(|token| document.count(token)).filter(|&n| n > 0).collect();
    let finder = MatchFinder { document, n, line, others };
    let mut matches = finder.in_own_line(count);
    matches.extend(finder.of_tokens());
    matches.extend(finder.of_characters());
    matches.extend(finder.of_lines());
    matches.extend(finder.of_functions());
    matches.retain(|found| found.score >= LEAST_SCORE);
    matches.sort_by_key(|found| Reverse(found.score));
    matches.truncate(MOST_MATCHES);
    matches
}

/// The sets of matches that do not overlap, since one count may govern several lists. Scores add
/// up, so the first set has all that are above zero. The empty set is one of them.
pub(super) fn sets_of(matches: &[CountMatch]) -> Vec<Vec<&CountMatch>> {
    let mut sets: Vec<Vec<&CountMatch>> = vec![Vec::new()];
    for found in matches {
        let open = sets.iter().filter(|set| !set.iter().any(|other| other.overlaps(found)));
        let grown: Vec<_> = open.map(|set| [&set[..], &[found]].concat()).collect();
        sets.extend(grown);
    }
    sets.sort_by_key(|set| (Reverse(set.iter().map(|found| found.score).sum::<i32>()), set.len()));
    sets
}

/// Looks below one count.
pub(super) struct MatchFinder<'a> {
    pub document: &'a Document,
    /// The count's value.
    pub n: usize,
    /// The count's line.
    pub line: usize,
    /// The numbers near it, which may be counts too.
    pub others: Vec<usize>,
}

impl MatchFinder<'_> {
    pub(super) fn below(&self) -> Range<usize> {
        self.line + 1..self.document.line_count()
    }
}
