//! Two known mistakes in one game.

use banrye_reference::baby_shark::REFERENCE;
use banrye_reference::{Outcome, Pair, teenage_shark};

use crate::{ByName, prints};

fn pair(names: [&str; 2]) -> Option<Pair> {
    let all: Vec<_> = REFERENCE.mistakes.iter().collect();
    Pair::among(&all).find(|pair| pair.mistakes().map(|it| it.name) == names)
}

#[test]
fn a_pair_makes_both_mistakes() {
    let (input, names) = ("2\n9 3\n3 2", ["larger-fish-do-not-block", "equal-fish-eaten"]);
    assert_eq!(names.map(|name| REFERENCE.mistaken(input, name)), [prints("0"), prints("0")]);
    assert_eq!(pair(names).unwrap().play(input), prints("2"));
}

#[test]
fn a_search_that_two_mistakes_make_endless_is_given_up() {
    let mut two = Vec::from_iter(teenage_shark::REFERENCE.mistakes);
    two.retain(|it| ["swap-revives-eaten-fish", "shark-turns-or-wraps"].contains(&it.name));
    let input: String = (1..=16).map(|fish| format!("{fish} {} ", fish % 8 + 1)).collect();
    let outcome = Pair::among(&two).next().unwrap().play(&input);
    assert!(matches!(outcome, Outcome::Endless | Outcome::Crash(_)), "{outcome:?}");
}

#[test]
fn a_state_that_only_two_mistakes_reach_is_a_crash_and_no_panic() {
    let mut two = Vec::from_iter(teenage_shark::REFERENCE.mistakes);
    two.retain(|it| ["shark-lands-on-eaten-fish", "shallow-copy"].contains(&it.name));
    let input = "4 5 8 6 3 5 6 4 9 7 14 7 11 3 2 5 10 8 12 7 13 3 16 3 15 7 5 1 7 2 1 2";
    assert!(matches!(Pair::among(&two).next().unwrap().play(input), Outcome::Crash(_)));
}

#[test]
fn two_mistakes_in_one_step_are_no_pair() {
    assert!(pair(["larger-fish-do-not-block", "equal-fish-blocks"]).is_none());
}
