//! Simpler inputs of the same format. A pass edits the best input's table, and the builder mends
//! what the edit broke, so that hardly a run is spent on an invalid candidate.

mod cut;
mod echo;
mod lower;
mod shorten;
mod sideways;

use anyhow::Result;

use self::echo::{Echo, Switch};
use super::build::build;
use super::expr::Int;
use super::schema::Id;
use super::table::Table;
use super::{Format, MAX_INPUT};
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

/// With no more items than this, an input is worth a run for each.
const FEW_ITEMS: usize = 150;

pub(super) fn reduce(format: &Format, reducer: &mut dyn Reducer) -> Result<()> {
    let Ok(table) = format.read(&reducer.best().text) else { return Ok(()) };
    let mut shrinking = Shrinking { format, reducer, table };
    let (mut pass, mut idle_rounds) = (0, 0);
    while pass < PASSES.len() && !shrinking.reducer.is_spent() {
        let (before, items) = (shrinking.reducer.best().fingerprint(), shrinking.items());
        PASSES[pass](&mut shrinking)?;
        let has_changed = shrinking.reducer.best().fingerprint() != before;
        idle_rounds =
            if shrinking.items() < items { 0 } else { idle_rounds + usize::from(has_changed) };
        // A large input that no cut shortened will not yield to the same cuts after a small change.
        let is_worth_repeating =
            shrinking.items() <= FEW_ITEMS || pass == 1 || pass > 1 && shrinking.items() < items;
        pass = if has_changed && is_worth_repeating && idle_rounds <= ROUNDS_WITHOUT_SHORTENING {
            0
        } else {
            pass + 1
        };
    }
    Ok(())
}

struct Shrinking<'a> {
    format: &'a Format,
    reducer: &'a mut dyn Reducer,
    /// Of the best case.
    table: Table,
}

/// An edited table, which need not keep the format.
struct Proposal(Table, Option<Switch>);

impl From<Table> for Proposal {
    fn from(table: Table) -> Self {
        Self(table, None)
    }
}

impl Shrinking<'_> {
    fn items(&self) -> usize {
        let best = self.reducer.best();
        best.size + best.weight.first().map_or(0, |&characters| characters as usize)
    }

    fn is_small(&self) -> bool {
        self.items() <= FEW_ITEMS
    }

    /// The nodes whose values can change without changing the input's structure.
    fn plain_values(&self) -> Vec<Id> {
        let nodes = self.format.schema.nodes.iter().enumerate();
        let is_plain = |id: Id| !self.format.duties[id].is_size() && self.table[id].len() > 0;
        nodes
            .filter(|&(id, node)| node.is_free && node.domain().is_some() && is_plain(id))
            .map(|(id, _)| id)
            .collect()
    }

    fn simplest(&self, id: Id) -> Int {
        self.format.schema.ranges[id].simplest()
    }

    /// Tries each of `edits` on the best input, and returns the first that made a simpler failure.
    fn first_of<E, P: Into<Proposal>>(
        &mut self,
        edits: impl IntoIterator<Item = E>,
        mut apply: impl FnMut(&Table, &E) -> P,
    ) -> Result<Option<E>> {
        let (format, best, mut offered) = (self.format, self.reducer.best().clone(), Vec::new());
        let room = (2 * best.text.len() + 100).saturating_mul(4).min(MAX_INPUT);
        let mut texts = edits.into_iter().map(|edit| {
            let Proposal(edited, switch) = apply(&self.table, &edit).into();
            offered.push(edit);
            let wishes = Echo::new(&format.schema, &edited, switch);
            let mended = build(&format.schema, &format.foresight, wishes, 0, room).ok();
            let case = mended.map(|table| super::write::to_case(&format.schema, &table));
            // The best itself costs no run, and lets the engine look at its clock.
            case.filter(|case| *case < best).unwrap_or_else(|| best.clone()).text
        });
        let taken = self.reducer.attempt(&mut texts)?;
        self.refresh(taken)?;
        Ok(taken.map(|position| offered.swap_remove(position)))
    }

    fn refresh(&mut self, taken: Option<usize>) -> Result<()> {
        if taken.is_some() {
            self.table = self.format.read(&self.reducer.best().text).map_err(anyhow::Error::msg)?;
        }
        Ok(())
    }
}

/// Where to try a change of `chunk` out of `len` things: everywhere if that takes few runs or the
/// input is small, and otherwise at the ends.
fn starts(len: Int, chunk: Int, is_small: bool) -> Vec<Int> {
    const FEW_CHUNKS: Int = 12;
    let last = len - chunk;
    let is_thorough = len <= chunk * FEW_CHUNKS || is_small && len <= chunk * FEW_ITEMS as Int;
    let inner = (1..).map(|number| number * chunk).take_while(|&start| is_thorough && start < last);
    let mut starts: Vec<Int> = [last, 0].into_iter().chain(inner).collect();
    starts.dedup();
    starts
}
