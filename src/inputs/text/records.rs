//! Matches over many lines: records of one line or several, and the rows of grids.

use std::collections::BTreeSet;

use super::blocks::self_sized_blocks;
use super::document::Unit;
use super::matches::{CountMatch, MAX_LINE_GROUPS, MatchFinder};
use super::sequence::ItemSequence;

impl MatchFinder<'_> {
    /// Blocks of n records, or n - 1 lines, from each line at which something may start.
    pub(super) fn of_lines(&self) -> Vec<CountMatch> {
        let (document, below, n) = (self.document, self.below(), self.n);
        // Where the shape changes, right below the count, and after what a nearby number counts.
        let line_groups = document.line_groups(below.clone(), |line| document.shape(line));
        let mut starts: BTreeSet<_> =
            line_groups.take(MAX_LINE_GROUPS).map(|group| group.start).collect();
        starts.extend(below.clone().take(3));
        starts.extend(self.others.iter().flat_map(|m| [below.start + m, below.start + m - 1]));
        // A record has up to 4 lines, or as many as a nearby number says, with or without a
        // heading.
        let strides: BTreeSet<_> =
            (1..5).chain(self.others.iter().flat_map(|&m| [m, m + 1])).collect();
        let whole = below.len().is_multiple_of(n).then(|| below.len() / n);
        let strides =
            strides.iter().copied().chain(whole.filter(|s| *s > 0 && !strides.contains(s)));
        // Records of several lines, and the n - 1 edges of a tree, have a penalty of 1.
        let forms = strides.map(|stride| (stride, n, i32::from(stride > 1))).chain([(1, n - 1, 1)]);

        let mut matches = Vec::new();
        for (stride, len, penalty) in forms.filter(|&(_, len, _)| len > 0) {
            let Some(last) = below.end.checked_sub(stride * len) else { continue };
            let starts = starts.range(..last).copied().chain([last]).filter(|&s| s >= below.start);
            matches.extend(starts.map(|start| CountMatch {
                sequences: vec![ItemSequence::even(Unit::Line, start, stride, len)],
                score: self.score_of_records(start, stride, len) - penalty,
            }));
        }
        matches.extend(self.in_layers());
        let blocks = below.take(2).flat_map(|start| self_sized_blocks(document, start, Some(n)));
        // Blocks whose own lengths lead exactly to the last line are seldom an accident.
        matches.extend(blocks.map(|sequence| CountMatch { sequences: vec![sequence], score: 2 }));
        matches
    }

    /// Up to 3 for each end and 2 if the records look alike, less 5 to put the best, 8, at the top
    /// of the scale. Like records are thus above zero only if their ends have 4 between them.
    fn score_of_records(&self, start: usize, stride: usize, len: usize) -> i32 {
        let (document, end) = (self.document, start + stride * len);
        // About 50 lines for each line of a record are enough, and keep this cheap on a large
        // input.
        let mut sample = (start + stride..end).step_by(1 + len / 50).chain([end - 1]);
        let are_alike =
            len == 1 || sample.all(|line| document.shape(line) == document.shape(line - stride));
        self.boundary_score(start) + self.boundary_score(end) + 2 * i32::from(are_alike) - 5
    }

    /// The rows of several grids, one below the other. The number of lines is the only evidence, so
    /// it scores 1.
    fn in_layers(&self) -> Option<CountMatch> {
        let below = self.below();
        let layers = below.len() / self.n;
        let is_expected = layers == 2 || layers == self.n || self.others.contains(&layers);
        (layers > 1 && is_expected && below.len().is_multiple_of(self.n)).then(|| {
            let sequences =
                below.step_by(self.n).map(|start| ItemSequence::even(Unit::Line, start, 1, self.n));
            CountMatch { sequences: sequences.collect(), score: 1 }
        })
    }

    /// How plainly something starts or ends above `line`: 3 at the count or the end of the text, 2
    /// where the shape of the lines changes, 1 if a nearby number counts from here to such a place.
    fn boundary_score(&self, line: usize) -> i32 {
        let (document, below) = (self.document, self.below());
        let plain = |line: usize| match line {
            _ if line == below.start || line == below.end => 3,
            _ if !below.contains(&line) => 0,
            _ => 2 * i32::from(document.shape(line) != document.shape(line - 1)),
        };
        let lengths = self.others.iter().flat_map(|&m| [m, m - 1]).filter(|&m| m > 0);
        let mut far_ends = lengths.flat_map(|m| [line + m, line.saturating_sub(m)]);
        plain(line).max(i32::from(far_ends.any(|line| plain(line) > 0)))
    }
}
