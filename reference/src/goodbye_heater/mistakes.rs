//! Known wrong variants of 23289.

use super::*;

crate::mistake::mistakes! {
    "The wind goes diagonally by one step sideways and then one forward. Both steps must be open." {
        "diagonal-goes-forward-first": "Tests the step forward first, and then the step sideways." { diagonal: |side, forward| [forward, side] }
    }
    "Two cells mix only if no wall lies between them." {
        "mixes-through-walls": "Ignores the walls when it mixes." { mixes_with: |room, at, way| room.plan.step(at, way) }
    }
    "Each cell on the outline loses 1, a corner too." {
        "corners-cool-twice": "Cools the rows and the columns of the outline apart, so that a corner loses 2." { cooling: |outer_sides| outer_sides as i32 }
    }
    "A test that stops in round 100 gives 100. Only one that has not stopped by then gives 101." {
        "gives-up-in-round-100": "Prints 101 for a test that stops in round 100." { last_round: 99 }
    }
}
