//! Changes to the values of a table, which the passes and the single `moves` are both made of.

use std::ops::RangeInclusive;

use super::parsed::{ValueAddress, starts};
use crate::engine::shrink::ranking;
use crate::inputs::format::expr::Int;
use crate::inputs::format::schema::Id;
use crate::inputs::format::value_table::ValueTable;

/// A copy in which each value of `nodes` is a function of its node, its position and itself.
pub(in crate::inputs::format) fn changed(
    table: &ValueTable,
    nodes: &[Id],
    mut change: impl FnMut(Id, usize, Int) -> Int,
) -> ValueTable {
    let mut table = table.clone();
    for &id in nodes {
        table[id] = table[id].map(|position, value| change(id, position, value));
    }
    table
}

/// A copy in which the values of `nodes` are replaced by their ranks, counted from `origin`.
pub(in crate::inputs::format) fn ranked(
    table: &ValueTable,
    nodes: &[Id],
    origin: Int,
) -> ValueTable {
    let rank = ranking(nodes.iter().flat_map(|&id| table[id].since(0)).collect(), origin);
    changed(table, nodes, |_, _, value| rank(value))
}

/// A copy with `value` at these positions of one column.
pub(in crate::inputs::format) fn filled(
    table: &ValueTable,
    id: Id,
    positions: &RangeInclusive<usize>,
    value: Int,
) -> ValueTable {
    changed(table, &[id], |_, at, old| if positions.contains(&at) { value } else { old })
}

/// The positions that chunks of `len` of one column's `values` span, at each of their [`starts`].
pub(in crate::inputs::format) fn chunks(
    values: &[ValueAddress],
    len: usize,
    is_small: bool,
) -> Vec<RangeInclusive<usize>> {
    let span = |start: Int| values[start as usize].1..=values[start as usize + len - 1].1;
    starts(values.len() as Int, len as Int, is_small).into_iter().map(span).collect()
}
