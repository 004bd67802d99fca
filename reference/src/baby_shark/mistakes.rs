//! Known wrong variants of the rules.

use super::*;
use crate::mistake::mistakes;

mistakes! {
    "equal-fish-blocks" { may_enter: |fish, size| fish < size }
        does "Treats a fish as large as the shark as a wall."
        but "The shark may swim through a fish of its own size.";
}
