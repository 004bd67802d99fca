//! Simpler inputs of the same format. A pass edits the best input's table, and the builder mends
//! what the edit broke, so that hardly a run is spent on an invalid candidate.

mod cut;
mod echo;
mod lower;
mod moves;
mod shorten;
mod sideways;
mod specimen;

use anyhow::Result;

use self::echo::Switch;
pub(crate) use self::specimen::Specimen;
use super::Format;
use super::table::Table;
use crate::engine::inputs::Reducer;

type ShrinkPass = fn(&mut Shrinking<'_>) -> Result<()>;

/// Each runs only when those before it are stuck. Values are raised before they are lowered,
/// because a short input may need large ones.
const PASSES: [ShrinkPass; 6] = [
    shorten::cut_things,
    sideways::cut_and_raise,
    lower::lower_together,
    lower::lower_each,
    lower::rearrange,
    sideways::try_other_inputs,
];

/// Values that hold each other up can sink by one for ever. This many rounds of that are enough.
const ROUNDS_WITHOUT_SHORTENING: usize = 12;

pub(super) fn reduce(format: &Format, reducer: &mut dyn Reducer) -> Result<()> {
    let Ok(best) = format.read(&reducer.best().text) else { return Ok(()) };
    let mut shrinking = Shrinking { reducer, best };
    let (mut pass, mut idle_rounds) = (0, 0);
    while pass < PASSES.len() && !shrinking.reducer.is_out_of_time() {
        let (before, items) = (shrinking.reducer.best().fingerprint(), shrinking.best.items());
        PASSES[pass](&mut shrinking)?;
        let has_changed = shrinking.reducer.best().fingerprint() != before;
        idle_rounds =
            if shrinking.best.items() < items { 0 } else { idle_rounds + usize::from(has_changed) };
        // A large input that no cut shortened will not yield to the same cuts after a small change.
        let is_worth_repeating =
            shrinking.best.is_small() || pass == 1 || pass > 1 && shrinking.best.items() < items;
        pass = if has_changed && is_worth_repeating && idle_rounds <= ROUNDS_WITHOUT_SHORTENING {
            0
        } else {
            pass + 1
        };
    }
    Ok(())
}

struct Shrinking<'a> {
    reducer: &'a mut dyn Reducer,
    best: Specimen<'a>,
}

/// An edited table, which need not keep the format.
struct Proposal(Table, Option<Switch>);

impl From<Table> for Proposal {
    fn from(table: Table) -> Self {
        Self(table, None)
    }
}

impl Shrinking<'_> {
    /// Tries each of `edits` on the best input, and returns the first that made a simpler failure.
    fn first_of<E, P: Into<Proposal>>(
        &mut self,
        edits: impl IntoIterator<Item = E>,
        mut apply: impl FnMut(&Table, &E) -> P,
    ) -> Result<Option<E>> {
        let (best, mut offered) = (self.reducer.best().clone(), Vec::new());
        let mut texts = edits.into_iter().map(|edit| {
            let Proposal(edited, switch) = apply(&self.best.table, &edit).into();
            offered.push(edit);
            let case = self.best.mend(&edited, switch);
            // The best itself costs no run, and lets the engine look at its clock.
            case.filter(|case| *case < best).unwrap_or_else(|| best.clone()).text
        });
        let taken = self.reducer.attempt(&mut texts)?;
        self.refresh(taken)?;
        Ok(taken.map(|position| offered.swap_remove(position)))
    }

    fn refresh(&mut self, taken: Option<usize>) -> Result<()> {
        if taken.is_some() {
            self.best = self.best.format.read(&self.reducer.best().text)?;
        }
        Ok(())
    }
}
