//! The events and quantities of 16234.

use super::Land;
use crate::Trace;
use crate::grid::Pos;

crate::facts::facts! {
    events {
        NoMove = "no-move": "No border opens on the first day.",
        SeveralUnions = "several-unions": "Two unions form on one day.",
        LeastGap = "difference-l": "A border opens at a difference of exactly L.",
        LargestGap = "difference-r": "A border opens at a difference of exactly R.",
        Nobody = "empty-country": "A country of population 0 joins a union.",
        WholeLand = "union-of-2500": "All 2500 countries are one union.",
        MostDays = "day-2000": "People move for 2000 days.",
    }
    quantities {
        Days = "days": "Days on which people move, which is the answer.",
        Countries = "union-size": "Countries in one union.",
        Total = "union-people": "People in one union.",
        Unions = "unions": "Unions on one day.",
    }
}

/// Before the people of `union` move.
pub(super) fn union(trace: &mut Trace, Land { people, gaps, .. }: &Land, union: &[Pos]) {
    trace.event(Event::WholeLand, union.len() == 2500);
    trace.reach(Quantity::Countries, union.len());
    if let &[a, b] = union {
        trace.event(Event::LeastGap, people[a].abs_diff(people[b]) == *gaps.start());
        trace.event(Event::LargestGap, people[a].abs_diff(people[b]) == *gaps.end());
        trace.event(Event::Nobody, people[a].min(people[b]) == 0);
    }
}
