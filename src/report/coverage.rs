//! What a run covered: its rule events, its extremes, and the ranges of the numbers that its inputs
//! start with.

use std::ops::RangeInclusive;

use banrye_reference::Fact;

use crate::engine::inputs::{Bound, SizeUnit};
use crate::engine::text::verbatim;
use crate::i18n::{Message, say};
use crate::pipeline::Report;

/// The names of the rule events that the run reached, and of those that it did not.
pub(super) fn events(report: &Report) -> (Vec<&'static str>, Vec<&'static str>) {
    let all = report.built_in.map_or(&[][..], |built_in| built_in.reference.events);
    let those = |happened| {
        let numbered = all.iter().enumerate();
        numbered
            .filter(|&(i, _)| report.conclusion.statistics.facts.happened(i) == happened)
            .map(|(_, fact)| fact.name)
            .collect()
    };
    (those(true), those(false))
}

pub(super) fn extremes(report: &Report) -> impl Iterator<Item = (&'static Fact, u32)> {
    let quantities = report.built_in.into_iter().flat_map(|built_in| built_in.reference.quantities);
    quantities.zip(report.conclusion.statistics.facts.peaks)
}

/// One number of the first line, or one length, over all the compared cases.
pub(super) struct SizeParameterRange<'a> {
    pub name: Message,
    pub observed: &'a RangeInclusive<i64>,
    pub allowed: Option<&'a RangeInclusive<i64>>,
    pub is_length: bool,
}

/// Nothing for boards, whose size says it all.
pub(super) fn size_parameters(report: &Report) -> Vec<SizeParameterRange<'_>> {
    let ranges = report.conclusion.statistics.size_parameters.iter().enumerate();
    let size_parameters = ranges.filter_map(|(place, observed)| {
        let bound: Option<&Bound> = report.bounds.get(place).and_then(Option::as_ref);
        let name = match bound.and_then(|bound| bound.name.as_ref()) {
            Some(name) => verbatim(name),
            None => say!("number {place}", place = place + 1),
        };
        Some(SizeParameterRange {
            name,
            observed: observed.as_ref()?,
            allowed: bound.and_then(|bound| bound.range.as_ref()),
            is_length: bound.is_some_and(|bound| bound.is_length),
        })
    });
    size_parameters.filter(|_| report.scale.unit == SizeUnit::Tokens).collect()
}

/// Whether sizes are worth showing. They are not if the inputs are strings, since a long one is as
/// many tokens as a short one.
pub(super) fn sizes_are_informative(report: &Report) -> bool {
    let statistics = &report.conclusion.statistics;
    let sizes = [&statistics.compared, &statistics.run_alone].into_iter().flat_map(|it| &it.sizes);
    let varies = sizes.clone().map(|it| it.start()).min() != sizes.map(|it| it.end()).max();
    varies || !report.bounds.iter().flatten().any(|bound| bound.is_length)
}

impl SizeParameterRange<'_> {
    /// A generator that stops short of the limits hides every bug that needs them. These are the
    /// values that it is known to have left out, such as "R above 8 (it may be 50)".
    pub(super) fn missed(&self) -> Vec<Message> {
        let Self { name, observed, allowed: Some(allowed), .. } = self else { return Vec::new() };
        let (low, high) = (observed.start(), observed.end());
        let below = (allowed.start() < low).then(|| {
            say!("{name} below {low} (it may be {least})", name, low, least = allowed.start())
        });
        let above = (allowed.end() > high).then(|| {
            say!("{name} above {high} (it may be {most})", name, high, most = allowed.end())
        });
        below.into_iter().chain(above).collect()
    }
}
