//! What is particular to this problem: its limit on fish, and games that go right up to the limits.

use super::*;
use crate::builtin::kit::dyn_problem::{read, write};
use crate::engine::choices::Seeded;

fn generated() -> impl Iterator<Item = Duplication> {
    (0..4000).map(|index| Duplication::generate(&mut Seeded::new(1, index), SIDE))
}

#[test]
fn a_game_may_last_until_it_has_a_million_fish_and_not_a_round_longer() {
    let longest = |game: Duplication| Duplication {
        rounds: game.rounds_within(MAX_ROUNDS, MAX_FISH),
        ..game
    };
    let mut game =
        generated().map(longest).find(|game| solve::final_population(game) > 990_000).unwrap();
    let text = write(&game).text;
    assert_eq!(read::<Duplication>(&text).unwrap().solve(), Duplication::REFERENCE.answer(&text));

    game.rounds += 1;
    let (line, round) = (game.tank.pieces.len() + 2, game.rounds);
    assert_eq!(
        read::<Duplication>(&write(&game).text).unwrap_err().to_string(),
        format!(
            "line {line}: the grid must never hold more than 1,000,000 fish, but does after round {round} of {round}"
        )
    );
}

#[test]
fn the_generator_reaches_a_hundred_rounds_and_half_a_million_fish() {
    assert!(generated().any(|game| solve::final_population(&game) > 500_000));
    assert!(generated().any(|game| game.rounds == MAX_ROUNDS));
}
