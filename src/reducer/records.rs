//! Runs that go down the page: records of one line or several, and the rows of grids.

use std::collections::BTreeSet;

use super::blocks::self_sized_blocks;
use super::document::Unit;
use super::runs::{BANDS, Finder, Run};
use super::strip::Strip;

impl Finder<'_> {
    /// Each is judged by how well its first and last lines stand out, and how alike the rest are.
    pub(super) fn of_lines(&self) -> Vec<Run> {
        let (document, below, n) = (self.document, self.below(), self.n);
        let bands = document.bands(below.clone(), |line| document.shape(line));
        let mut starts: BTreeSet<_> = bands.take(BANDS).map(|band| band.start).collect();
        starts.extend(below.clone().take(3));
        starts.extend(self.others.iter().flat_map(|m| [below.start + m, below.start + m - 1]));
        let strides: BTreeSet<_> =
            (1..5).chain(self.others.iter().flat_map(|&m| [m, m + 1])).collect();
        let whole = below.len().is_multiple_of(n).then(|| below.len() / n);
        let strides =
            strides.iter().copied().chain(whole.filter(|s| *s > 0 && !strides.contains(s)));
        let forms = strides.map(|stride| (stride, n, i32::from(stride > 1))).chain([(1, n - 1, 1)]);

        let mut runs = Vec::new();
        for (stride, len, doubt) in forms.filter(|&(_, len, _)| len > 0) {
            let Some(last) = below.end.checked_sub(stride * len) else { continue };
            let starts = starts.range(..last).copied().chain([last]).filter(|&s| s >= below.start);
            runs.extend(starts.map(|start| {
                let end = start + stride * len;
                // A sample is enough, and keeps this cheap on a large input.
                let mut sample = (start + stride..end).step_by(1 + len / 50).chain([end - 1]);
                let is_regular = len == 1
                    || sample.all(|line| document.shape(line) == document.shape(line - stride));
                let odds = self.edge(start) + self.edge(end) + 2 * i32::from(is_regular) - 5;
                Run {
                    strips: vec![Strip::even(Unit::Line, start, stride, len)],
                    odds: odds - doubt,
                }
            }));
        }
        runs.extend(self.in_layers());
        let blocks = below.take(2).flat_map(|start| self_sized_blocks(document, start, Some(n)));
        runs.extend(blocks.map(|strip| Run { strips: vec![strip], odds: 2 }));
        runs
    }

    /// The rows of several grids, one below the other.
    fn in_layers(&self) -> Option<Run> {
        let below = self.below();
        let layers = below.len() / self.n;
        let is_expected = layers == 2 || layers == self.n || self.others.contains(&layers);
        (layers > 1 && is_expected && below.len().is_multiple_of(self.n)).then(|| {
            let strips =
                below.step_by(self.n).map(|start| Strip::even(Unit::Line, start, 1, self.n));
            Run { strips: strips.collect(), odds: 1 }
        })
    }

    /// How plainly something starts or ends above `line`, from 0 to 3.
    fn edge(&self, line: usize) -> i32 {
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
