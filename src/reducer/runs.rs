//! Guesses at what a number counts: the places in a document that have as many items as it says.

use std::cmp::Reverse;
use std::ops::Range;

use super::document::{Document, Unit};
use super::strip::Strip;

/// A line up to this wide may be a heading, whose numbers count what follows.
pub(super) const NARROW: usize = 8;
/// How many changes of shape after a count are looked at.
pub(super) const BANDS: usize = 24;
/// Sets are made of this many of the likeliest runs.
const RUNS: usize = 8;

/// Strips that stand or fall together, such as all the rows of a grid.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub strips: Vec<Strip>,
    /// Above zero if it is likelier to be counted than to be a coincidence.
    pub odds: i32,
}

impl Run {
    fn overlaps(&self, other: &Self) -> bool {
        let extent = |run: &Self| {
            run.strips[0].extent().start..run.strips[run.strips.len() - 1].extent().end
        };
        let (a, b) = (extent(self), extent(other));
        self.strips[0].unit == other.strips[0].unit && a.start < b.end && b.start < a.end
    }
}

/// What the token `count` may count, likeliest first.
pub(super) fn runs_of(document: &Document, count: usize) -> Vec<Run> {
    let Some(n) = document.count(count).filter(|&n| n > 0) else { return Vec::new() };
    let line = document.line_of(count);
    let neighbours = (line.saturating_sub(1)..line + 2).filter(|&l| document.width(l) <= NARROW);
    let others = neighbours.flat_map(|line| document.line(line)).filter(|&token| token != count);
    let others = others.filter_map(|token| document.count(token)).filter(|&n| n > 0).collect();
    let finder = Finder { document, n, line, others };
    let mut runs = finder.in_own_line(count);
    runs.extend(finder.of_tokens());
    runs.extend(finder.of_characters());
    runs.extend(finder.of_lines());
    runs.extend(finder.of_functions());
    runs.retain(|run| run.odds > -3);
    runs.sort_by_key(|run| Reverse(run.odds));
    runs.truncate(RUNS);
    runs
}

/// The sets of runs that do not overlap, likeliest first. The empty set is one of them.
pub(super) fn sets_of(runs: &[Run]) -> Vec<Vec<&Run>> {
    let mut sets: Vec<Vec<&Run>> = vec![Vec::new()];
    for run in runs {
        let open = sets.iter().filter(|set| !set.iter().any(|other| other.overlaps(run)));
        let grown: Vec<_> = open.map(|set| [&set[..], &[run]].concat()).collect();
        sets.extend(grown);
    }
    sets.sort_by_key(|set| (Reverse(set.iter().map(|run| run.odds).sum::<i32>()), set.len()));
    sets
}

/// Looks below one count.
pub(super) struct Finder<'a> {
    pub document: &'a Document,
    /// The count's value.
    pub n: usize,
    /// The count's line.
    line: usize,
    /// The numbers near it, which may be counts too.
    pub others: Vec<usize>,
}

impl Finder<'_> {
    pub(super) fn below(&self) -> Range<usize> {
        self.line + 1..self.document.line_count()
    }

    /// `k a1 … ak`, perhaps with something in between or after, or `k word`.
    fn in_own_line(&self, count: usize) -> Vec<Run> {
        let rest = count + 1..self.document.line(self.line).end;
        let mut runs = Vec::new();
        for (skip, stride) in (0..3).flat_map(|skip| (1..5).map(move |stride| (skip, stride))) {
            let end = rest.start + skip + stride * self.n;
            if end == rest.end || (end < rest.end && skip == 0 && stride < 3) {
                let odds = if end == rest.end { self.odds_of_a_match() } else { -1 };
                let strip = Strip::even(Unit::Token, rest.start + skip, stride, self.n);
                runs.push(Run { strips: vec![strip], odds: odds - (skip + stride / 2) as i32 });
            }
        }
        let words = rest.take(NARROW).filter(|&token| self.document.word(token).len() == self.n);
        runs.extend(words.map(|token| Run {
            strips: vec![Strip::characters(self.document, token)],
            odds: self.odds_of_a_match() - self.doubt_as_word(token),
        }));
        runs
    }

    /// Lists, and the columns of tables.
    fn of_tokens(&self) -> Vec<Run> {
        let document = self.document;
        let mut runs = Vec::new();
        for band in document.bands(self.below(), |line| document.width(line)).take(BANDS) {
            for (skip, stride, len, odds) in self.fits(document.width(band.start)) {
                let strip =
                    |line| Strip::even(Unit::Token, document.line(line).start + skip, stride, len);
                runs.extend(self.whole_and_apart(band.clone(), odds, strip));
            }
        }
        runs
    }

    /// Strings, and the columns of grids of characters.
    fn of_characters(&self) -> Vec<Run> {
        let document = self.document;
        let last_word = |line| document.line(line).next_back().filter(|_| document.width(line) < 4);
        let length = |line| last_word(line).map_or(0, |token| document.word(token).len());
        let mut runs = Vec::new();
        for band in document.bands(self.below(), length).take(BANDS) {
            let Some(first) = last_word(band.start) else { continue };
            for (skip, stride, len, odds) in self.fits(length(band.start)) {
                let start = |line| document.span(document.line(line).end - 1).start + skip;
                let strip = |line| Strip::even(Unit::Byte, start(line), stride, len);
                let odds = odds - self.doubt_as_word(first);
                runs.extend(self.whole_and_apart(band.clone(), odds, strip));
            }
        }
        runs
    }

    /// The ways in which `length` units hold the items: units to skip, stride, items and odds.
    fn fits(&self, length: usize) -> impl Iterator<Item = (usize, usize, usize, i32)> {
        let (n, odds) = (self.n, self.odds_of_a_match());
        let usual = [(0, 1, n, 0), (0, 1, n - 1, 2), (0, 2, n, 2), (1, 1, n, 2), (0, 3, n, 3)];
        let rare = [(1, 2, n, 3), (1, 2, n - 1, 3), (0, 1, n.saturating_sub(2), 3)];
        let products = self.others.iter().filter(|&&m| m > 3).map(move |&m| (0, m, n, 2));
        (usual.into_iter().chain(rare).chain(products))
            .filter(move |&(skip, stride, len, _)| len > 0 && skip + stride * len == length)
            .map(move |(skip, stride, len, doubt)| (skip, stride, len, odds - doubt))
    }

    /// Small numbers match by chance.
    fn odds_of_a_match(&self) -> i32 {
        if self.n > 3 { 3 } else { 1 }
    }

    /// A short number is seldom a string of digits.
    fn doubt_as_word(&self, token: usize) -> i32 {
        let is_binary = self.document.word(token).bytes().all(|byte| b"01".contains(&byte));
        let is_number = self.document.value(token).is_some() && (self.n < 3 || !is_binary);
        if is_number && self.n < 10 { 2 } else { 0 }
    }

    /// One item for each pair, each cell or each subset: in the next line, or in a line each.
    fn of_functions(&self) -> Vec<Run> {
        let lengths: [fn(usize) -> usize; 5] = [
            |n| n * n.saturating_sub(1) / 2,
            |n| n * (n + 1) / 2,
            |n| n * n,
            |n| 1 << n.min(40),
            |n| (1 << n.min(40)) - 1,
        ];
        let next = self.document.line(self.line + 1);
        let word = next.clone().next().map_or(0..0, |token| self.document.span(token));
        let places = [(Unit::Token, next), (Unit::Line, self.below()), (Unit::Byte, word)];
        let mut runs = Vec::new();
        for (unit, place) in places {
            let fitting = lengths.into_iter().filter(|length| length(self.n) == place.len());
            runs.extend(fitting.filter(|_| self.n > 1).map(|length| Run {
                strips: vec![Strip::growing(unit, place.start, self.n, length)],
                odds: self.odds_of_a_match() - 2,
            }));
        }
        runs
    }

    /// A band of lines as one run and, in case they only happen to be as long, its likely parts.
    fn whole_and_apart(
        &self,
        band: Range<usize>,
        odds: i32,
        strip: impl Fn(usize) -> Strip,
    ) -> Vec<Run> {
        let parts: &[&[usize]] = match band.len() {
            2 => &[&[0], &[1]],
            3 => &[&[0], &[1], &[2]],
            4 => &[&[0, 2], &[1, 3], &[0, 1], &[2, 3]],
            _ => &[],
        };
        let has_twin = self.others.contains(&self.n);
        let apart = parts.iter().map(|part| Run {
            strips: part.iter().map(|line| strip(band.start + line)).collect(),
            odds: odds.min(1) - i32::from(!has_twin),
        });
        [Run { strips: band.clone().map(&strip).collect(), odds }]
            .into_iter()
            .chain(apart)
            .collect()
    }
}
