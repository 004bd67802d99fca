//! Shrinking text whose structure has to be inferred.
//!
//! Deleting a line breaks a count, so nothing is deleted blindly at first. The shrinker guesses
//! what each number counts, has the validator confirm a guess, and then removes items along it. A
//! wrong guess costs a few runs of the validator and nothing else.
//!
//! # An example
//!
//! The input is N and Q, then N values, then Q positions among them. The solution fails if the
//! value at one of those positions is above 50. With ` / ` for a line break, it was caught on
//! `4 2 / 5 90 7 8 / 4 / 2`.
//!
//! **Guess.** The first 4 stands where counts do (`counts`), and has two `matches`: the line of
//! four tokens, which scores 3, and the three lines below it as the edges of a tree, which score 0.
//! A match is made of `sequence`s of items, such as the tokens of a line. Together with what else
//! may name those items (`indices`, `graph`) it makes a `guess`, which can write the text without
//! any set of them.
//!
//! **Confirm.** Only the validator runs, until it accepts one removal.
//!
//! | Text | Result | Why it is tried |
//! | --- | --- | --- |
//! | `5 2 / 5 90 7 8 / 4 / 2` | invalid | The 4 cannot change alone, so it does count something. |
//! | `3 2 / 5 90 7 / 4 / 2` | invalid | It counts the tokens, and no number indexes them. Drop the last. |
//! | `3 2 / 90 7 8 / 4 / 2` | invalid | The same guess: drop the first. |
//! | `2 2 / 5 90 / 4 / 2` | invalid | The same guess: drop half. It is given up. |
//! | `3 2 / 5 90 7 / 3 / 2` | valid | The numbers below index the tokens, and are adjusted. Confirmed. |
//!
//! **Remove.** Now the solution runs too, and each text that still fails becomes the best
//! (`halving`).
//!
//! | Text | Result | Why it is tried |
//! | --- | --- | --- |
//! | `0 2 /  / 1 / 1` | invalid | All four items go. |
//! | `2 2 / 5 90 / 2 / 2` | fails | The last two go. |
//! | `1 2 / 5 / 1 / 1` | passes | The last one that is left goes. |
//! | `1 2 / 90 / 1 / 1` | fails | The first goes instead. |
//! | `1 1 / 90 / 1` | fails | The same steps again, for the 2 and the two lines that it matches. |
//! | `1 1 / 50 / 1` | passes | No item can go, so numbers are lowered (`values`), |
//! | `1 1 / 51 / 1` | fails | as far as they can be. This is the result. |
//!
//! [`TIERS`] lists all the passes. The others keep one test of many (`blocks`), remove what nothing
//! counts (`uncounted`), simplify characters (`letters`), and take over where no guess fits
//! (`fallback`, `mutate`). Rules that a lax validator forgets are kept anyway (`unchecked`).

mod blocks;
mod counts;
mod document;
mod fallback;
mod graph;
mod guess;
mod halving;
mod indices;
mod letters;
mod lists;
mod matches;
mod mutate;
mod records;
mod sequence;
mod shrinker;
#[cfg(test)]
mod tests;
mod unchecked;
mod uncounted;
mod values;

use anyhow::Result;

use self::shrinker::PassEffort::{Quick, Thorough};
use self::shrinker::TextShrinker;
pub(crate) use self::unchecked::UncheckedRules;
use crate::engine::inputs::ShrinkDriver;
use crate::engine::shrink::run_tiers;

type TextPass = fn(&mut TextShrinker<'_>) -> Result<()>;

/// Each tier runs only when those above it are stuck, so the expensive ones see small inputs.
const TIERS: [&[TextPass]; 5] = [
    &[
        |shrinker| blocks::isolate_a_test(shrinker, Quick),
        |shrinker| counts::remove_counted_items(shrinker, Quick),
        |shrinker| uncounted::remove_free_items(shrinker, Quick),
    ],
    &[values::lower_together, letters::fill],
    &[
        |shrinker| blocks::isolate_a_test(shrinker, Thorough),
        |shrinker| counts::remove_counted_items(shrinker, Thorough),
        |shrinker| uncounted::remove_free_items(shrinker, Thorough),
        fallback::delete_and_decrement,
    ],
    &[values::lower_each, values::lower_pairs, letters::lower_each],
    &[mutate::mutate_near_misses],
];

/// Offers `driver` simpler texts until none helps. All of them keep the `unchecked` rules.
pub(crate) fn reduce(
    driver: &mut dyn ShrinkDriver,
    is_valid: &dyn Fn(&str) -> bool,
    unchecked: &UncheckedRules,
) -> Result<()> {
    run_tiers(&mut TextShrinker::new(driver, is_valid, unchecked), &TIERS)
}
