//! Known wrong variants of 17837.

use super::*;

crate::mistake::mistakes! {
    "Every piece acts in every turn, wherever it is in its pile." {
        "only-bottom-pieces-act": "Skips a piece that stands on another." { may_act: |height| height == 0 }
    }
    "Red turns over the group that arrives, after a bounce too, and not the pieces that are there." {
        "red-reverses-whole-pile": "Turns over the pieces that were on the red cell too." { red_from: |_| 0 }
        "red-ignored-after-bounce": "Takes the cell for white after a bounce." { heeds_red: |has_bounced| !has_bounced }
    }
    "A piece that is blocked in front and behind stays, and keeps its reversed direction." {
        "stuck-piece-turns-back": "Leaves such a piece in its old direction." { turns_back_when_stuck: true }
    }
    "The game ends as soon as a cell holds 4 or more pieces, in any of the turns 1 to 1000." {
        "needs-exactly-4": "Plays on when two piles merge into 5 or more." { ends_game: |pile| pile == 4 }
        "stops-after-turn-999": "Prints -1 for a game that ends in turn 1000." { last_turn: 999 }
        "plays-turn-1001": "Prints 1001 for a game that would end in that turn." { last_turn: 1001 }
    }
}
