//! Matches within a line: lists, strings, and the columns of tables and grids.

use std::cmp::Ordering;
use std::ops::Range;

use super::document::Unit;
use super::matches::{CountMatch, MAX_LINE_GROUPS, MatchFinder, NARROW};
use super::sequence::ItemSequence;

impl MatchFinder<'_> {
    /// `k a1 … ak`, perhaps with something in between or after, or `k word`.
    pub(super) fn in_own_line(&self, count: usize) -> Vec<CountMatch> {
        let rest = count + 1..self.document.line(self.line).end;
        let mut matches = Vec::new();
        for (skip, stride) in (0..3).flat_map(|skip| (1..5).map(move |stride| (skip, stride))) {
            let end = rest.start + skip + stride * self.n;
            let score = match end.cmp(&rest.end) {
                Ordering::Equal => self.score_of_equal_length(),
                // A list may stop short of the line's end, but then any small number would match.
                Ordering::Less if skip == 0 && stride < 3 => -1,
                _ => continue,
            };
            // 1 for each token between the count and the list, and 1 for each two tokens of an
            // item.
            let penalty = (skip + stride / 2) as i32;
            let sequence = ItemSequence::even(Unit::Token, rest.start + skip, stride, self.n);
            matches.push(CountMatch { sequences: vec![sequence], score: score - penalty });
        }
        let words = rest.take(NARROW).filter(|&token| self.document.word(token).len() == self.n);
        matches.extend(words.map(|token| CountMatch {
            sequences: vec![ItemSequence::characters(self.document, token)],
            score: self.score_of_equal_length() - self.penalty_as_word(token),
        }));
        matches
    }

    /// Lists, and the columns of tables.
    pub(super) fn of_tokens(&self) -> Vec<CountMatch> {
        let document = self.document;
        let mut matches = Vec::new();
        for group in
            document.line_groups(self.below(), |line| document.width(line)).take(MAX_LINE_GROUPS)
        {
            for (skip, stride, len, score) in self.fits(document.width(group.start)) {
                let sequence = |line| {
                    ItemSequence::even(Unit::Token, document.line(line).start + skip, stride, len)
                };
                matches.extend(self.whole_and_apart(group.clone(), score, sequence));
            }
        }
        matches
    }

    /// Strings, and the columns of grids of characters.
    pub(super) fn of_characters(&self) -> Vec<CountMatch> {
        let document = self.document;
        // A word may follow a number or two, as in `5 2 abcde`.
        let last_word = |line| document.line(line).next_back().filter(|_| document.width(line) < 4);
        let length = |line| last_word(line).map_or(0, |token| document.word(token).len());
        let mut matches = Vec::new();
        for group in document.line_groups(self.below(), length).take(MAX_LINE_GROUPS) {
            let Some(first) = last_word(group.start) else { continue };
            for (skip, stride, len, score) in self.fits(length(group.start)) {
                let start = |line| document.span(document.line(line).end - 1).start + skip;
                let sequence = |line| ItemSequence::even(Unit::Byte, start(line), stride, len);
                let score = score - self.penalty_as_word(first);
                matches.extend(self.whole_and_apart(group.clone(), score, sequence));
            }
        }
        matches
    }

    /// The ways in which `length` units hold the items: units to skip, stride, items and score.
    fn fits(&self, length: usize) -> impl Iterator<Item = (usize, usize, usize, i32)> {
        let (n, score) = (self.n, self.score_of_equal_length());
        // The last figure is the penalty. At 2 a form is likely only for a count above 3, and at 3
        // it is never better than even.
        let usual = [
            (0, 1, n, 0),     // a1 … an
            (0, 1, n - 1, 2), // the gaps between n things, or the parents in a tree
            (0, 2, n, 2),     // pairs
            (1, 1, n, 2),     // a0 a1 … an
        ];
        let rare = [
            (0, 3, n, 3),                   // triples
            (1, 2, n, 3),                   // one number, then pairs
            (1, 2, n - 1, 3),               // a1 + a2 + … an
            (0, 1, n.saturating_sub(2), 3), // all but the two ends
        ];
        // An n × m table on one line. Up to m = 3, the forms above have it.
        let products = self.others.iter().filter(|&&m| m > 3).map(move |&m| (0, m, n, 2));
        (usual.into_iter().chain(rare).chain(products))
            .filter(move |&(skip, stride, len, _)| len > 0 && skip + stride * len == length)
            .map(move |(skip, stride, len, penalty)| (skip, stride, len, score - penalty))
    }

    /// The top of the scale, except for a count up to 3: lines of that many tokens are everywhere.
    fn score_of_equal_length(&self) -> i32 {
        if self.n > 3 { 3 } else { 1 }
    }

    /// A number of under 10 digits is seldom a string of them, unless it is 3 or more of 0 and 1.
    fn penalty_as_word(&self, token: usize) -> i32 {
        let is_binary = self.document.word(token).bytes().all(|byte| b"01".contains(&byte));
        let is_number = self.document.value(token).is_some() && (self.n < 3 || !is_binary);
        if is_number && self.n < 10 { 2 } else { 0 }
    }

    /// One item for each pair, each cell or each subset: in the next line, or in a line each.
    pub(super) fn of_functions(&self) -> Vec<CountMatch> {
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
        let mut matches = Vec::new();
        for (unit, place) in places {
            let fitting = lengths.into_iter().filter(|length| length(self.n) == place.len());
            matches.extend(fitting.filter(|_| self.n > 1).map(|length| CountMatch {
                sequences: vec![ItemSequence::growing(unit, place.start, self.n, length)],
                // As rare as a list of pairs.
                score: self.score_of_equal_length() - 2,
            }));
        }
        matches
    }

    /// A group of lines as one match and, in case they only happen to be as long, its likely parts.
    fn whole_and_apart(
        &self,
        group: Range<usize>,
        score: i32,
        sequence: impl Fn(usize) -> ItemSequence,
    ) -> Vec<CountMatch> {
        let parts: &[&[usize]] = match group.len() {
            2 => &[&[0], &[1]],
            3 => &[&[0], &[1], &[2]],
            4 => &[&[0, 2], &[1, 3], &[0, 1], &[2, 3]],
            _ => &[],
        };
        // A part scores 1 at most, so it seldom comes before the whole. It is likely only if a
        // number nearby is the same, as when `3 3` heads two lists that have a count each.
        let has_equal_neighbour = self.others.contains(&self.n);
        let apart = parts.iter().map(|part| CountMatch {
            sequences: part.iter().map(|line| sequence(group.start + line)).collect(),
            score: score.min(1) - i32::from(!has_equal_neighbour),
        });
        [CountMatch { sequences: group.clone().map(&sequence).collect(), score }]
            .into_iter()
            .chain(apart)
            .collect()
    }
}
