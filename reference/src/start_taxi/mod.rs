//! 19238, Start Taxi: fetch the nearest passenger, carry them, and get twice that fuel back.

mod facts;
mod frames;
mod mistakes;

use std::collections::VecDeque;

use banrye_message::say;

use self::facts::{Event, Quantity};
use crate::direction::Direction::{self, *};
use crate::grid::{Grid, Pos};
use crate::numbers::Numbers;
use crate::ranking::{Criterion, Ranking, smallest};
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 19238.
pub static REFERENCE: Reference = reference!();

struct City {
    is_wall: Grid<bool>,
    taxi: Pos,
    fuel: usize,
    waiting: Vec<Fare>,
}

#[derive(Clone, Copy)]
struct Fare {
    number: usize,
    origin: Pos,
    destination: Pos,
    /// From the taxi to the origin, while the taxi chooses.
    distance: usize,
    /// The origin's [`Visit::rank`], while the taxi chooses.
    rank: usize,
}

#[derive(Clone, Copy)]
struct Visit {
    distance: usize,
    /// Its place among the cells in the order that the search finds them, from 1.
    rank: usize,
}

const NEAREST: Criterion<Fare> = smallest(|| say!("distance"), |fare| fare.distance);
const TOPMOST: Criterion<Fare> = smallest(|| say!("row"), |fare| fare.origin.row + 1);
const LEFTMOST: Criterion<Fare> = smallest(|| say!("column"), |fare| fare.origin.column + 1);
/// No rule, but what breaks a tie in a solution that trusts its search.
const FOUND_FIRST: Criterion<Fare> = smallest(|| say!("rank in the search"), |fare| fare.rank);

/// The steps that a mistake may replace.
struct Rules {
    search_order: [Direction; 4],
    ranking: Ranking<Fare>,
    may_choose: fn(distance: usize) -> bool,
    ride: fn(distance: Option<usize>) -> Option<usize>,
    can_carry: fn(fuel: usize, ride: usize) -> bool,
    refund: fn(fetch: usize, ride: usize) -> usize,
}

const RULES: Rules = Rules {
    // Any order gives the same answer. This one lets the facts show when it would mislead.
    search_order: [Up, Left, Right, Down],
    ranking: Ranking::by(&[NEAREST, TOPMOST, LEFTMOST]),
    may_choose: |_| true,
    ride: |distance| distance,
    can_carry: |fuel, ride| ride <= fuel,
    refund: |_, ride| 2 * ride,
};

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let mut numbers = Numbers::of(input);
    let [n, m, fuel] = numbers.several();
    let (is_wall, taxi) = (Grid::new(n, n, |_| numbers.read::<u8>() == 1), numbers.place());
    let fare = |number| Fare {
        number,
        origin: numbers.place(),
        destination: numbers.place(),
        distance: 0,
        rank: 0,
    };
    let mut city = City { is_wall, taxi, fuel, waiting: (1..=m).map(fare).collect() };
    trace.report(&city, || frames::start(m));
    let outcome = (1..=m).try_for_each(|trip| serve(rules, &mut city, trip, trace));
    if outcome.is_err() {
        // A -1 hides which passengers were taken, and what their rides cost.
        trace.forget();
    }
    trace.event(outcome.err().unwrap_or(Event::MostFares), outcome.is_err() || m == 400);
    trace.report(&city, || frames::end(outcome.err(), city.fuel));
    outcome.map_or("-1".to_owned(), |()| city.fuel.to_string())
}

/// Fails with the reason.
fn serve(rules: &Rules, city: &mut City, trip: usize, trace: &mut Trace) -> Result<(), Event> {
    let from_taxi = search(rules, city);
    let reached = |fare: &Fare| {
        from_taxi[fare.origin].map(|Visit { distance, rank }| Fare { distance, rank, ..*fare })
    };
    let mut fares: Vec<Fare> = city.waiting.iter().filter_map(reached).collect();
    fares.retain(|fare| (rules.may_choose)(fare.distance));
    let fare = rules.ranking.best(&fares).ok_or(Event::NoWayToFetch)?;
    city.fuel = city.fuel.checked_sub(fare.distance).ok_or(Event::NoFuelToFetch)?;
    city.taxi = fare.origin;
    trace.event(Event::OnOwnCell, fare.distance == 0);
    trace.collect_facts(|trace| facts::ties(trace, fare, &fares));
    trace.report(city, || frames::fetched(trip, fare, &fares, &rules.ranking));

    let arrival = search(rules, city)[fare.destination];
    let ride = (rules.ride)(arrival.map(|it| it.distance)).ok_or(Event::NoWayToCarry)?;
    if !(rules.can_carry)(city.fuel, ride) {
        return Err(Event::NoFuelToCarry);
    }
    trace.event(Event::ArrivesEmpty, city.fuel == ride);
    city.fuel = city.fuel + (rules.refund)(fare.distance, ride) - ride;
    city.taxi = fare.destination;
    city.waiting.retain(|other| other.number != fare.number);
    trace.reach(Quantity::Fetch, fare.distance);
    trace.reach(Quantity::Ride, ride);
    trace.reach(Quantity::Fuel, city.fuel);
    trace.report(city, || frames::carried(trip, fare, ride));
    Ok(())
}

/// A breadth-first search of each cell that the taxi can reach.
fn search(rules: &Rules, City { is_wall, taxi, .. }: &City) -> Grid<Option<Visit>> {
    let (mut visits, mut queue) = (is_wall.like(|_| None), VecDeque::from([(*taxi, 0)]));
    let mut rank = 0;
    while let Some((at, distance)) = queue.pop_front() {
        if !is_wall[at] && visits[at].is_none() {
            rank += 1;
            visits[at] = Some(Visit { distance, rank });
            let next = rules.search_order.iter().filter_map(|&way| is_wall.step(at, way));
            queue.extend(next.map(|next| (next, distance + 1)));
        }
    }
    visits
}
