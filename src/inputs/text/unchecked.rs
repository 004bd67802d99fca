//! Rules that every generated case keeps and the validator forgets to check.
//!
//! A home-made validator often bounds N and never compares it with the list. A text that breaks
//! such a rule would pass for a counterexample, so the shrinker keeps the rule itself.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::document::{Document, Unit};

/// Only this many lines, and as many tokens of each, are looked at.
const TOP: usize = 4;
/// Fewer samples, or fewer different values, prove nothing.
const LEAST_SAMPLES: usize = 8;
const LEAST_VALUES: usize = 3;

/// What the validator was seen to let through.
#[derive(Debug, Default)]
pub(crate) struct UncheckedRules {
    count_rules: Vec<CountRule>,
    /// All the integers in the samples, if the validator takes any whatever.
    range: Option<RangeInclusive<i64>>,
    /// The width that each line at the top always has, if the validator does not mind where lines
    /// end. The last entry holds for all further lines.
    widths: [Option<usize>; TOP],
}

/// A number near the top that always differs from some length by the same amount.
#[derive(Clone, Copy, Debug)]
struct CountRule {
    line: usize,
    column: usize,
    length: Length,
    difference: i64,
}

#[derive(Clone, Copy, Debug)]
enum Length {
    Lines,
    TokensOf(usize),
    FirstWordOf(usize),
}

impl UncheckedRules {
    /// Finds what all the `samples` share, then breaks each rule once to see if the validator
    /// minds.
    pub(crate) fn learn(samples: Vec<String>, is_valid: &dyn Fn(&str) -> bool) -> Self {
        let samples: Vec<_> = samples.into_iter().map(Document::new).collect();
        if samples.len() < LEAST_SAMPLES {
            return Self::default();
        }
        // About 200 bytes: long enough to lose an item, and quick to validate.
        let typical = samples.iter().min_by_key(|sample| sample.text.len().abs_diff(200));
        let typical = typical.expect("there are samples");
        let lengths = (0..TOP).flat_map(|line| [Length::TokensOf(line), Length::FirstWordOf(line)]);
        let count_rules = lengths.chain([Length::Lines]).flat_map(|length| {
            let samples = &samples;
            (0..TOP * TOP)
                .filter_map(move |at| CountRule::find(samples, at / TOP, at % TOP, length))
        });
        let count_rules =
            count_rules.filter(|rule| rule.violations(typical).iter().any(|text| is_valid(text)));
        Self {
            count_rules: count_rules.collect(),
            range: unchecked_range(&samples, typical, is_valid),
            widths: unchecked_widths(&samples, typical, is_valid),
        }
    }

    /// The line and the place in it, from 1, of a count that the validator does not check.
    pub(crate) fn unchecked_count(&self) -> Option<(usize, usize)> {
        self.count_rules.first().map(|rule| (rule.line + 1, rule.column + 1))
    }

    pub(super) fn are_kept_by(&self, text: &str) -> bool {
        if self.count_rules.is_empty() && self.range.is_none() && self.widths == [None; TOP] {
            return true;
        }
        let document = Document::new(text.into());
        let is_as_wide = |line: usize| {
            self.widths[line.min(TOP - 1)].is_none_or(|width| width == document.width(line))
        };
        (0..document.line_count()).all(is_as_wide)
            && self
                .count_rules
                .iter()
                .all(|rule| rule.difference_in(&document) == Some(rule.difference))
            && self
                .range
                .as_ref()
                .is_none_or(|range| integers(&document).all(|v| range.contains(&v)))
    }
}

impl CountRule {
    fn find(samples: &[Document], line: usize, column: usize, length: Length) -> Option<Self> {
        let mut rule = Self { line, column, length, difference: 0 };
        rule.difference = rule.difference_in(&samples[0])?;
        let values: BTreeSet<_> = samples.iter().map(|sample| rule.number(sample)).collect();
        let holds =
            samples.iter().all(|sample| rule.difference_in(sample) == Some(rule.difference));
        (holds && values.len() >= LEAST_VALUES).then_some(rule)
    }

    fn token(&self, document: &Document) -> Option<usize> {
        document.line(self.line).nth(self.column)
    }

    fn number(&self, document: &Document) -> Option<i64> {
        document.value(self.token(document)?)
    }

    fn difference_in(&self, document: &Document) -> Option<i64> {
        let length = match self.length {
            Length::Lines => document.line_count(),
            Length::TokensOf(line) => document.width(line),
            Length::FirstWordOf(line) => {
                document.line(line).next().map_or(0, |t| document.word(t).len())
            }
        };
        self.number(document)?.checked_sub(length as i64)
    }

    /// `sample` with only the number lowered, and with only the length shortened.
    fn violations(&self, sample: &Document) -> [String; 2] {
        let lowered = self.token(sample).zip(self.number(sample).map(|number| number - 1));
        let (unit, end) = match self.length {
            Length::Lines => (Unit::Line, sample.line_count()),
            Length::TokensOf(line) => (Unit::Token, sample.line(line).end),
            Length::FirstWordOf(line) => {
                (Unit::Byte, sample.line(line).next().map_or(0, |token| sample.span(token).end))
            }
        };
        let mut shortened = sample.draft();
        shortened.drop(unit, end.saturating_sub(1)..end);
        [sample.with(lowered), shortened.render()]
    }
}

fn unchecked_range(
    samples: &[Document],
    typical: &Document,
    is_valid: &dyn Fn(&str) -> bool,
) -> Option<RangeInclusive<i64>> {
    let last = (0..typical.token_count()).rfind(|&token| typical.value(token).is_some())?;
    let all = || samples.iter().flat_map(integers);
    is_valid(&typical.with([(last, -i64::MAX / 2)])).then_some(all().min()?..=all().max()?)
}

fn unchecked_widths(
    samples: &[Document],
    typical: &Document,
    is_valid: &dyn Fn(&str) -> bool,
) -> [Option<usize>; TOP] {
    let ignores_lines = typical.text.contains(' ') && is_valid(&typical.text.replace(' ', "\n"));
    std::array::from_fn(|place| {
        let mut widths = samples.iter().flat_map(|sample| {
            let lines = (0..sample.line_count()).filter(move |&line| line.min(TOP - 1) == place);
            lines.map(|line| sample.width(line))
        });
        widths.next().filter(|&first| ignores_lines && widths.all(|width| width == first))
    })
}

fn integers(document: &Document) -> impl Iterator<Item = i64> {
    (0..document.token_count()).filter_map(|token| document.value(token))
}
