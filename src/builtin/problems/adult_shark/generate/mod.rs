//! Cases for 19237. Random sharks nearly always give -1, an answer that hides most mistakes, so
//! most families put the sharks on one colour and let the solver pick a game that finishes.

mod crowd;
mod exact_duration;
mod mutate;
mod preferences;
mod same_parity;

pub(super) use self::crowd::most_sharks;
pub(super) use self::exact_duration::{finishing_at, retime};
pub(super) use self::mutate::mutate;
use self::preferences::any_shark;
use super::solve::finish;
use super::text::hemmed_in;
use super::{AdultShark, LAST_SECOND, MAX_K};
use crate::Choices;
use crate::builtin::kit::grid::positions;

pub(super) fn uniform(choices: &mut dyn Choices, side: usize) -> AdultShark {
    let count = choices.count(2..=side * side);
    let k = choices.int(1..=MAX_K as i32) as u32;
    let mut cells: Vec<_> = positions(side, side).collect();
    let sharks = (0..count).map(|_| {
        let at = cells.remove(choices.index(cells.len()));
        any_shark(choices, at)
    });
    AdultShark { side, k, sharks: sharks.collect() }
}

pub(super) fn case(choices: &mut dyn Choices, side: usize) -> AdultShark {
    let k = any_k(choices);
    let count = any_count(choices, side);
    // On the smallest board, some mistakes show only by ending a chase that should go on for ever.
    let unfiltered = if side == 2 { 80 } else { 6 };
    match choices.weighted(&[unfiltered, 72, 3, 6, 13]) {
        0 => same_parity::draw(choices, side, count, k),
        1 => finishing(choices, side, count, k),
        2 => with_stray(finishing(choices, side, count, k), choices),
        3 => crowd::draw(choices, side, k),
        _ => exact_duration::draw(choices, side)
            .unwrap_or_else(|| finishing(choices, side, count, k)),
    }
}

/// Mostly short scents, with which sharks move freely; also those that just overflow a byte.
fn any_k(choices: &mut dyn Choices) -> u32 {
    let ranges = [1..=1, 2..=4, 5..=20, 21..=126, 127..=130, 255..=258, 131..=996, 997..=1000];
    let range = ranges[choices.weighted(&[9, 27, 22, 12, 5, 5, 13, 7])].clone();
    choices.int(range) as u32
}

/// From two sharks to a full colour.
fn any_count(choices: &mut dyn Choices, side: usize) -> usize {
    choices.boundary_biased(2..=side.pow(2).div_ceil(2) as i32) as usize
}

/// A game that finishes, if a few tries find one; often only after its first scents have faded.
///
/// Many sharks and long scents seldom finish together, so later tries reduce one of the two.
fn finishing(choices: &mut dyn Choices, side: usize, mut count: usize, mut k: u32) -> AdultShark {
    const TRIES: usize = 20;
    /// This many tries keep `count` and `k` as they are.
    const FIRM_TRIES: usize = 5;
    let outlast_scent = choices.chance(70);
    let keep_sharks = choices.chance(50);
    let mut too_short = None;
    for tried in 1..TRIES {
        let case = same_parity::draw(choices, side, count, k);
        match finish(&case, LAST_SECOND) {
            Some(second) if second > k || !outlast_scent => return case,
            Some(_) => too_short = Some(case),
            None => {}
        }
        if tried < FIRM_TRIES {
            continue;
        } else if let Some(case) = too_short {
            return case;
        } else if keep_sharks {
            k = choices.int(k.div_ceil(3) as i32..=k as i32) as u32;
        } else {
            count = count.div_ceil(2).max(2);
        }
    }
    same_parity::draw(choices, side, count, k)
}

/// Steps one shark onto the other colour, so that the game just fails to finish: this shows a
/// program that overlooks a survivor. The case stays as it is if the shark would box one in.
fn with_stray(case: AdultShark, choices: &mut dyn Choices) -> AdultShark {
    let stray = choices.boundary_biased(0..=case.sharks.len() as i32 - 1) as usize;
    let steps: Vec<_> = case.grid().neighbours(case.sharks[stray].at).collect();
    let mut strayed = case.clone();
    strayed.sharks[stray].at = choices.pick(&steps);
    let grid = strayed.grid();
    if strayed.sharks.iter().any(|shark| hemmed_in(&grid, shark.at)) { case } else { strayed }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::choices::Seeded;

    /// Each case with the second at which it would finish.
    fn games(side: usize) -> Vec<(AdultShark, Option<u32>)> {
        let cases = (0..600).map(|index| case(&mut Seeded::new(1, index), side));
        cases.map(|case| (case.clone(), finish(&case, LAST_SECOND + 1))).collect()
    }

    #[test]
    #[ignore = "slow"]
    fn most_games_finish_with_short_and_with_long_scents() {
        for side in [2, 3, 6, 20] {
            for ks in [1..=127, 128..=MAX_K] {
                let mut games = games(side);
                games.retain(|(case, _)| ks.contains(&case.k));
                let finished = games.iter().filter(|game| game.1.is_some_and(|t| t <= LAST_SECOND));
                assert!(finished.count() * 3 > games.len() * 2, "N = {side}, k in {ks:?}");
            }
        }
    }

    #[test]
    #[ignore = "slow"]
    fn games_finish_on_both_sides_of_the_last_second() {
        for side in [3, 4, 9, 20] {
            let games = games(side);
            for second in [999, 1000, 1001] {
                assert!(games.iter().any(|game| game.1 == Some(second)), "N = {side}, {second}");
            }
        }
    }

    #[test]
    #[ignore = "slow"]
    fn a_full_colour_of_the_largest_board_finishes() {
        let full = |(case, second): &(AdultShark, Option<u32>)| {
            case.sharks.len() == 200 && case.k > 1 && second.is_some_and(|t| t <= LAST_SECOND)
        };
        assert!(games(20).iter().any(full));
    }
}
