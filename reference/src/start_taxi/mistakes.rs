//! Known wrong variants of 19238.

use super::*;

crate::mistake::mistakes! {
    "The taxi takes the nearest passenger, who may be on its own cell; on a tie the one in the smallest row, and then column." {
        "tie-by-input-order": "Takes the first in the input of the nearest passengers." { ranking: Ranking::by(&[NEAREST]) }
        "tie-by-column-first": "Breaks a tie by the column before the row." { ranking: Ranking::by(&[NEAREST, LEFTMOST, TOPMOST]) }
        "first-found-wins": "Takes the first passenger that a search in the order up, left, right, down meets." { ranking: Ranking::by(&[NEAREST, FOUND_FIRST]) }
        "first-found-in-row-wins": "Compares the rows, but leaves a tie within a row to a search in the order up, left, right, down." { ranking: Ranking::by(&[NEAREST, TOPMOST, FOUND_FIRST]) }
        "first-found-in-row-up-down-left-right": "Compares the rows, but leaves a tie within a row to a search in the order up, down, left, right."
            { ranking: Ranking::by(&[NEAREST, TOPMOST, FOUND_FIRST]), search_order: Direction::SIDES }
        "own-cell-skipped": "Overlooks a passenger on the taxi's own cell." { may_choose: |distance| distance > 0 }
    }
    "The taxi fails if it cannot reach the destination, or has less fuel than the way there takes. Arriving with 0 is a success." {
        "no-way-counts-as-0": "Takes a destination that cannot be reached to be 0 steps away." { ride: |distance| distance.or(Some(0)) }
        "arriving-with-0-fails": "Fails when the fuel is 0 at the destination." { can_carry: |fuel, ride| ride < fuel }
        "refund-before-check": "Adds the refund before it checks the fuel." { can_carry: |_, _| true }
    }
    "The taxi gets back twice the fuel that it used with the passenger on board." {
        "fetch-refunded-too": "Also refunds the way to the passenger." { refund: |fetch, ride| 2 * (fetch + ride) }
    }
}
