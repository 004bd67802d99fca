//! The generator of 19238 against solutions that leave a tie to the order of their search.

use super::StartTaxi;
use super::generate::{WAYS, Way, city, search};
use crate::builtin::kit::mazes::{OPEN, WALL};
use crate::builtin::kit::prelude::*;
use crate::engine::choices::Seeded;

/// The fuel that is left, if among the nearest passengers the first found with the least `key` wins.
fn fuel_left(input: &str, ways: [Way; 4], key: fn(Position) -> Position) -> Option<usize> {
    let input = &mut Items::of(input);
    let [side, count, mut fuel] = input.numbers();
    let streets = Grid::from_fn(side, side, |_| [OPEN, WALL][input.number()]);
    let mut cell = || (input.number() - 1, input.number() - 1);
    let mut taxi = cell();
    let mut waiting = Vec::from_iter((0..count).map(|_| (cell(), cell())));
    for _ in 0..count {
        let found = search(&streets, taxi, ways).into_iter().filter_map(|(at, distance)| {
            Some((distance, key(at), waiting.iter().position(|it| it.0 == at)?))
        });
        let (fetch, _, chosen) = found.min_by_key(|it| (it.0, it.1))?;
        let (origin, destination) = waiting.remove(chosen);
        let (_, ride) =
            search(&streets, origin, ways).into_iter().find(|it| it.0 == destination)?;
        (taxi, fuel) = (destination, fuel.checked_sub(fetch + ride)? + 2 * ride);
    }
    Some(fuel)
}

#[test]
fn small_cities_expose_every_search_order_that_is_left_to_break_a_tie_within_a_row() {
    let cities = Vec::from_iter((0..150).map(|index| city(&mut Seeded::new(1, index), 5)));
    let right = |input: &str| usize::try_from(StartTaxi::answer(input)).ok();
    assert!(cities.iter().all(|input| fuel_left(input, WAYS, |at| at) == right(input)));

    let orders = (0..256).map(|code: usize| [0, 2, 4, 6].map(|shift| WAYS[code >> shift & 3]));
    for ways in orders.filter(|ways| WAYS.iter().all(|way| ways.contains(way))) {
        let is_exposed = |input: &String| fuel_left(input, ways, |(r, _)| (r, 0)) != right(input);
        assert!(cities.iter().any(is_exposed), "{ways:?}");
    }
}
