//! Shrinking text whose structure has to be inferred.
//!
//! Deleting a line breaks a count, so nothing is deleted blindly at first. The shrinker guesses which
//! number counts which lines, tokens or characters (`runs`), and what else names those items
//! (`indices`, `graph`). The validator confirms a guess (`dimension`), and then items are removed
//! along it, most at a time first. A wrong guess costs a few runs of the validator and nothing else.

mod blind;
mod blocks;
mod counts;
mod dimension;
mod document;
mod graph;
mod habits;
mod indices;
mod letters;
mod records;
mod reroll;
mod runs;
mod session;
mod strip;
#[cfg(test)]
mod tests;
mod uncounted;
mod values;

use anyhow::Result;

pub(crate) use self::habits::Habits;
use self::session::Reach::{Quick, Thorough};
use self::session::Session;
use crate::engine::inputs::Reducer;

type Pass = fn(&mut Session) -> Result<()>;

/// Each tier runs only when those above it are stuck, so the dear ones see small inputs.
const TIERS: [&[Pass]; 5] = [
    &[
        |session| blocks::isolate_a_test(session, Quick),
        |session| counts::remove_counted_items(session, Quick),
        |session| uncounted::remove_free_items(session, Quick),
    ],
    &[values::lower_together, letters::level],
    &[
        |session| blocks::isolate_a_test(session, Thorough),
        |session| counts::remove_counted_items(session, Thorough),
        |session| uncounted::remove_free_items(session, Thorough),
        blind::delete_and_decrement,
    ],
    &[values::lower_each, values::lower_pairs, letters::lower_each],
    &[reroll::revive_near_misses],
];

/// Values that hold each other up can sink by one for ever. This many rounds of that are enough.
const ROUNDS_WITHOUT_SHORTENING: usize = 6;

/// Offers `reducer` simpler texts until none helps. Only texts that keep the `habits` are offered.
pub(crate) fn reduce(
    reducer: &mut dyn Reducer,
    is_valid: &dyn Fn(&str) -> bool,
    habits: &Habits,
) -> Result<()> {
    let mut session = Session::new(reducer, is_valid, habits);
    let (mut tier, mut idle_rounds) = (0, 0);
    while tier < TIERS.len() && !session.is_spent() {
        let before = session.best().clone();
        for pass in TIERS[tier] {
            pass(&mut session)?;
        }
        let after = session.best();
        let is_shorter = after.size < before.size || after.text.len() < before.text.len();
        idle_rounds = if is_shorter { 0 } else { idle_rounds + usize::from(*after < before) };
        let starts_over = *after < before && idle_rounds <= ROUNDS_WITHOUT_SHORTENING;
        tier = if starts_over { 0 } else { tier + 1 };
    }
    Ok(())
}
