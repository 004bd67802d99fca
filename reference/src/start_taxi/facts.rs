//! The events and quantities of 19238.

crate::facts::facts! {
    events {
        Tie = "tie": "Two passengers are equally near.",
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
        Ride = "ride": "Steps with one passenger.",
    }
}
