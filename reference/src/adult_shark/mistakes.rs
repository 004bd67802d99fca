//! Known wrong variants of the rules.

use super::*;
use crate::mistake::mistakes;

mistakes! {
    "stops-at-999" { last_second: 999 }
        does "Prints -1 for a game that finishes in second 1000."
        but "A game that finishes in second 1000 has the answer 1000.";
    "scent-never-fades" { fade: |_| {} }
        does "Keeps every scent for ever."
        but "A scent disappears k seconds after it was laid.";
}
