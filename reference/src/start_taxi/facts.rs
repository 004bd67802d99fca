//! The events and quantities of 19238.

use super::Fare;
use crate::Trace;

crate::facts::facts! {
    events {
        Tie = "tie": "Two passengers are equally near.",
        RowDecides = "row-decides": "Of two nearest passengers, the higher wins, though the other is further left.",
        ColumnDecides = "column-decides": "Two nearest passengers are in one row, and the left one wins.",
        OrderMisleads = "search-order-misleads": "A search in the order up, left, right, down meets the wrong passenger first.",
        OrderMisleadsInRow = "search-order-misleads-in-row": "Of two nearest passengers in one row, a search in the order up, left, right, down meets the right-hand one first.",
        OnOwnCell = "passenger-at-taxi": "A passenger waits on the taxi's own cell.",
        ArrivesEmpty = "arrives-with-0": "The taxi reaches a destination with no fuel left.",
        NoWayToFetch = "no-way-to-passenger": "No waiting passenger can be reached.",
        NoFuelToFetch = "no-fuel-to-passenger": "The fuel runs out on the way to the nearest passenger.",
        NoWayToCarry = "no-way-to-destination": "The passenger's destination cannot be reached.",
        NoFuelToCarry = "no-fuel-to-destination": "The fuel runs out on the way to the destination.",
        MostFares = "passenger-400": "400 passengers are delivered.",
    }
    quantities {
        Fuel = "fuel": "Fuel in the tank.",
        Fetch = "fetch": "Steps to one passenger.",
        TieDistance = "tie-distance": "The distance of several passengers who are all nearest.",
        Tied = "tied-passengers": "Passengers at the smallest distance.",
        Ride = "ride": "Steps with one passenger.",
    }
}

/// The taxi has `chosen` one of the `fares` that it can reach.
pub(super) fn ties(trace: &mut Trace, chosen: &Fare, fares: &[Fare]) {
    let tied = || fares.iter().filter(|it| it.distance == chosen.distance);
    for rival in tied().filter(|it| it.number != chosen.number) {
        let (shares_row, is_found_first) =
            (rival.origin.row == chosen.origin.row, rival.rank < chosen.rank);
        trace.event(Event::Tie, true);
        trace.event(Event::RowDecides, rival.origin.column < chosen.origin.column);
        trace.event(Event::ColumnDecides, shares_row);
        trace.event(Event::OrderMisleads, is_found_first);
        trace.event(Event::OrderMisleadsInRow, shares_row && is_found_first);
        trace.reach(Quantity::TieDistance, chosen.distance);
    }
    trace.reach(Quantity::Tied, tied().count());
}
