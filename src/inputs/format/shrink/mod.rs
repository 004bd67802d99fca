//! The shrinker of a format. A pass edits the best input's parsed values, or *cuts* counted items
//! out of it. The values are then moved to the nearest ones that keep the constraints, so that
//! hardly a run is spent on an invalid candidate. [`TIERS`] lists the passes.

mod cut;
pub(super) mod edits;
mod escape_local_minimum;
mod lower;
mod moves;
mod parsed;
pub(super) mod replay;
mod shorten;

use anyhow::Result;

pub(crate) use self::parsed::ParsedInput;
use self::replay::ForcedBranch;
use super::Format;
use super::value_table::ValueTable;
use crate::engine::inputs::ShrinkDriver;
use crate::engine::shrink::{Shrinker, run_tiers};

type FormatPass = fn(&mut FormatShrinker<'_>) -> Result<()>;

/// Values are raised before they are lowered, because a short input may need large ones.
const TIERS: [&[FormatPass]; 7] = [
    &[escape_local_minimum::search_if_large],
    &[shorten::remove_items, shorten::remove_inner_items],
    &[escape_local_minimum::cut_and_raise],
    &[lower::lower_together],
    &[lower::lower_each],
    &[lower::rearrange, escape_local_minimum::cut_and_keep_sums],
    &[escape_local_minimum::search],
];
const RAISING_TIER: usize = 2;

pub(super) fn reduce(format: &Format, driver: &mut dyn ShrinkDriver) -> Result<()> {
    let Ok(best) = format.read(&driver.best().text) else { return Ok(()) };
    run_tiers(&mut FormatShrinker { driver, best, has_searched: false }, &TIERS)
}

struct FormatShrinker<'a> {
    driver: &'a mut dyn ShrinkDriver,
    best: ParsedInput<'a>,
    has_searched: bool,
}

impl Shrinker for FormatShrinker<'_> {
    /// So many rounds in a row may make the case simpler without making it shorter.
    const MAX_STALLS: usize = 12;

    fn driver(&self) -> &dyn ShrinkDriver {
        self.driver
    }

    fn length(&self) -> (usize, usize) {
        (self.best.items(), 0)
    }

    /// A large input that no cut shortened will not yield to the same cuts after a small change.
    fn should_restart(&self, tier: usize, is_shorter: bool) -> bool {
        self.best.is_small() || tier == RAISING_TIER || tier > RAISING_TIER && is_shorter
    }
}

/// An input's values after an edit, which need not keep the format, and any choice among kinds of
/// lines (`either { … | … }`) that is to take another branch.
struct EditedTable(ValueTable, Option<ForcedBranch>);

impl From<ValueTable> for EditedTable {
    fn from(table: ValueTable) -> Self {
        Self(table, None)
    }
}

impl FormatShrinker<'_> {
    /// Tries each of `edits` on the best input, and returns the first that made a simpler failure.
    fn first_of<E, P: Into<EditedTable>>(
        &mut self,
        edits: impl IntoIterator<Item = E>,
        mut apply: impl FnMut(&ValueTable, &E) -> P,
    ) -> Result<Option<E>> {
        let (best, mut offered) = (self.driver.best().clone(), Vec::new());
        let mut texts = edits.into_iter().map(|edit| {
            let EditedTable(edited, forced_branch) = apply(&self.best.table, &edit).into();
            offered.push(edit);
            let case = self.best.repair(&edited, forced_branch);
            // The best itself costs no run, and lets the engine look at its clock.
            case.filter(|case| *case < best).unwrap_or_else(|| best.clone()).text
        });
        let taken = self.driver.attempt(&mut texts)?;
        self.refresh(taken.is_some())?;
        Ok(taken.map(|position| offered.swap_remove(position)))
    }

    fn refresh(&mut self, has_changed: bool) -> Result<()> {
        if has_changed {
            self.best = self.best.format.read(&self.driver.best().text)?;
        }
        Ok(())
    }
}
