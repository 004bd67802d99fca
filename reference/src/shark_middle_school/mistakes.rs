//! Known wrong variants of the rules.

use super::*;
use crate::mistake::mistakes;

mistakes! {
    "rainbow-stays-visited" { release: |_, _, _| {} }
        does "Leaves rainbow blocks marked as visited after the search for one group."
        but "A rainbow block may be in groups of several colours at once.";
    "no-second-gravity" { fall_again: |_| {} }
        does "Skips gravity after the turn."
        but "Gravity acts both before and after the turn.";
}
