//! Passes for when no single removal or lower value still fails: shorter inputs with other values.

use anyhow::Result;

use super::FormatShrinker;
use super::cut::Cut;
use super::edits::changed;
use crate::engine::shrink::search_simpler;
use crate::inputs::format::expr::Int;
use crate::inputs::format::schema::Id;

/// A sum that overflows needs fewer terms when each is as large as can be.
pub(super) fn cut_and_raise(shrinker: &mut FormatShrinker<'_>) -> Result<()> {
    let (format, nodes) = (shrinker.best.format, shrinker.best.plain_values());
    let ranges = &format.schema.ranges;
    let groups =
        std::iter::once(&nodes[..]).chain(nodes.chunks(1).filter(|_| nodes.len() > 1).take(6));
    let raises = groups.flat_map(|group| [(group, true), (group, false)]);
    let raises: Vec<_> = raises
        .filter(|&(group, is_up)| is_up || group.iter().any(|&id| ranges[id].low < 0))
        .collect();
    let cuts = shrinker.smallest_cuts().into_iter().filter_map(|cuts| cuts.first().copied());
    let edits = cuts.flat_map(|cut| raises.iter().map(move |&raise| (cut, raise)));
    shrinker.first_of(edits, |table, &(cut, (group, is_up))| {
        changed(&cut.apply(format, table), group, |id, _, _| {
            if is_up { ranges[id].high } else { ranges[id].low }
        })
    })?;
    Ok(())
}

/// A failure that needs a certain total keeps it, if what is cut is added to an item that stays.
pub(super) fn cut_and_keep_sums(shrinker: &mut FormatShrinker<'_>) -> Result<()> {
    if !shrinker.best.is_small() {
        return Ok(());
    }
    let (format, nodes) = (shrinker.best.format, shrinker.best.plain_values());
    let cuts = shrinker.smallest_cuts().into_iter().flat_map(|cuts| cuts.into_iter().take(3));
    let edits = cuts.flat_map(|cut| [(cut, true), (cut, false)]);
    shrinker.first_of(edits, |table, &(cut, is_to_last)| {
        let shorter = cut.apply(format, table);
        let lost = |id: Id| table[id].since(0).sum::<Int>() - shorter[id].since(0).sum::<Int>();
        changed(&shorter, &nodes, |id, at, value| {
            let heir = if is_to_last { shorter[id].len() - 1 } else { 0 };
            if at == heir { value + lost(id) } else { value }
        })
    })?;
    Ok(())
}

pub(super) fn search(shrinker: &mut FormatShrinker<'_>) -> Result<()> {
    search_simpler(shrinker.best.format, shrinker.driver)?;
    shrinker.has_searched = true;
    shrinker.refresh(true)
}

/// Each edit of a large input costs as much as a thousand small cases, so a small failure is looked for first.
pub(super) fn search_if_large(shrinker: &mut FormatShrinker<'_>) -> Result<()> {
    if shrinker.best.is_small() || shrinker.has_searched { Ok(()) } else { search(shrinker) }
}

impl FormatShrinker<'_> {
    /// For the three largest occurrences of each count in the input, the ways to cut one item.
    fn smallest_cuts(&self) -> Vec<Vec<Cut>> {
        let of_size = |size| {
            self.best
                .longest(size, 3)
                .into_iter()
                .map(move |instance| self.best.cuts(size, instance, 1))
        };
        self.best.sizes().into_iter().flat_map(of_size).collect()
    }
}
