//! Tie-breaks.

use banrye_message::say;
use banrye_reference::ranking::{Ranking, largest, smallest};

type Pair = (usize, usize, char);
const PAIRS: Ranking<Pair> =
    Ranking::by(&[largest(|| say!("size"), |it| it.0), smallest(|| say!("row"), |it| it.1)]);

#[test]
fn a_later_level_decides_only_a_tie() {
    let items = [(1, 0, 'a'), (2, 5, 'b'), (2, 3, 'c')];
    let winner = PAIRS.best(&items).unwrap();
    let loser = PAIRS.runner_up(&items, winner).unwrap();
    assert_eq!((winner.2, loser.2), ('c', 'b'));
    assert_eq!(
        PAIRS.reason(winner, loser, 'b').english(),
        "That beats b on the smaller row, 3 to 5."
    );
}

#[test]
fn a_full_tie_goes_by_the_order_of_the_items() {
    let items = [(1, 1, 'a'), (1, 1, 'b')];
    assert_eq!(PAIRS.best(&items).unwrap().2, 'a');
    assert_eq!(PAIRS.then_last().best(&items).unwrap().2, 'b');
}
