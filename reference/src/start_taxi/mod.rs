//! 19238, Start Taxi: fetch the nearest passenger, carry them, and get twice that fuel back.

mod facts;
mod frames;
mod mistakes;

use std::collections::VecDeque;

use banrye_message::say;

use self::facts::{Event, Quantity};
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
}

const NEAREST: Criterion<Fare> = smallest(|| say!("distance"), |fare| fare.distance);
const TOPMOST: Criterion<Fare> = smallest(|| say!("row"), |fare| fare.origin.row + 1);
const LEFTMOST: Criterion<Fare> = smallest(|| say!("column"), |fare| fare.origin.column + 1);

/// The steps that a mistake may replace.
struct Rules {
    ranking: Ranking<Fare>,
    may_choose: fn(distance: usize) -> bool,
    ride: fn(distance: Option<usize>) -> Option<usize>,
    can_carry: fn(fuel: usize, ride: usize) -> bool,
    refund: fn(fetch: usize, ride: usize) -> usize,
}

const RULES: Rules = Rules {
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
    };
    let mut city = City { is_wall, taxi, fuel, waiting: (1..=m).map(fare).collect() };
    trace.report(&city, || frames::start(m));
    let outcome = (1..=m).try_for_each(|trip| serve(rules, &mut city, trip, trace));
    trace.event(outcome.err().unwrap_or(Event::MostFares), outcome.is_err() || m == 400);
    trace.report(&city, || frames::end(outcome.err(), city.fuel));
    outcome.map_or("-1".to_owned(), |()| city.fuel.to_string())
}

/// Fails with the reason.
fn serve(rules: &Rules, city: &mut City, trip: usize, trace: &mut Trace) -> Result<(), Event> {
    let from_taxi = distances(city);
    let reached = |fare: &Fare| Some(Fare { distance: from_taxi[fare.origin]?, ..*fare });
    let mut fares: Vec<Fare> = city.waiting.iter().filter_map(reached).collect();
    fares.retain(|fare| (rules.may_choose)(fare.distance));
    let fare = rules.ranking.best(&fares).ok_or(Event::NoWayToFetch)?;
    city.fuel = city.fuel.checked_sub(fare.distance).ok_or(Event::NoFuelToFetch)?;
    city.taxi = fare.origin;
    trace.event(Event::OnOwnCell, fare.distance == 0);
    trace.event(Event::Tie, fares.iter().filter(|it| it.distance == fare.distance).count() > 1);
    trace.report(city, || frames::fetched(trip, fare, &fares, &rules.ranking));

    let ride = (rules.ride)(distances(city)[fare.destination]).ok_or(Event::NoWayToCarry)?;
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

/// From the taxi to each cell that it can reach.
fn distances(City { is_wall, taxi, .. }: &City) -> Grid<Option<usize>> {
    let (mut distances, mut queue) = (is_wall.like(|_| None), VecDeque::from([(*taxi, 0)]));
    while let Some((at, distance)) = queue.pop_front() {
        if !is_wall[at] && distances[at].is_none() {
            distances[at] = Some(distance);
            queue.extend(is_wall.neighbours(at).map(|next| (next, distance + 1)));
        }
    }
    distances
}
