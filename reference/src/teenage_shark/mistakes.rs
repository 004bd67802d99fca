//! Known wrong variants of the rules.

use super::*;
use crate::mistake::mistakes;

mistakes! {
    "fish-turn-clockwise" { turn: 7 }
        does "Turns a blocked fish clockwise."
        but "A blocked fish turns counter-clockwise.";
}
