//! Shrink moves on numbers, lists and grids. Each yields its biggest changes first, lazily.

use super::grid::{Grid, positions};
use crate::engine::shrink::halving_chunks;
pub(crate) use crate::engine::shrink::halvings;

/// Values in `floor..value`: the lowest few, then ever closer to `value`.
pub(crate) fn lower(value: i32, floor: i32) -> impl Iterator<Item = i32> {
    let lowest = floor..value.min(floor + 3);
    let gap = (value - lowest.end).max(0) as usize;
    lowest.chain(halvings(gap).map(move |step| value - step as i32))
}

/// The list with a chunk taken out, never leaving fewer than `min_len` items.
pub(crate) fn remove_items<T: Clone>(items: &[T], min_len: usize) -> impl Iterator<Item = Vec<T>> {
    halvings(items.len().saturating_sub(min_len)).flat_map(move |len| {
        // From the end first: what comes last has the least effect on the rest.
        let ends = (len..=items.len()).rev().step_by(len);
        ends.map(move |end| [&items[..end - len], &items[end..]].concat())
    })
}

/// The list with one item replaced by one of its `simpler` forms.
pub(crate) fn replace_items<'a, T: Clone, I: IntoIterator<Item = T> + 'a>(
    items: &'a [T],
    simpler: impl Fn(&'a T) -> I + 'a,
) -> impl Iterator<Item = Vec<T>> {
    items.iter().enumerate().flat_map(move |(i, item)| {
        simpler(item).into_iter().map(move |replacement| {
            let mut items = items.to_vec();
            items[i] = replacement;
            items
        })
    })
}

/// Smaller square windows on a square grid, with a side of at least `min_side`.
pub(crate) fn crop(grid: &Grid, min_side: usize) -> impl Iterator<Item = Grid> {
    let side = grid.height;
    halvings(side.saturating_sub(min_side)).flat_map(move |cut| {
        // At most five offsets each way, both edges among them.
        let steps = cut.min(4);
        let corners = positions(steps + 1, steps + 1);
        corners.map(move |(r, c)| {
            grid.window((r * cut / steps, c * cut / steps), side - cut, side - cut)
        })
    })
}

/// A square grid without one row and one column, for every such pair.
pub(crate) fn delete_row_and_column(grid: &Grid, min_side: usize) -> impl Iterator<Item = Grid> {
    let choices = if grid.height > min_side { grid.height } else { 0 };
    positions(choices, choices).map(|(r, c)| grid.without_row(r).without_column(c))
}

/// The grid with a chunk of cells, in reading order, changed by `change`.
pub(crate) fn change_stretches<'a>(
    grid: &'a Grid,
    change: impl Fn(i32) -> i32 + Copy + 'a,
) -> impl Iterator<Item = Grid> {
    let total = grid.cells.len();
    halving_chunks(total, total)
        .filter(move |stretch| grid.cells[stretch.clone()].iter().any(|&v| change(v) != v))
        .map(move |stretch| {
            let mut changed = grid.clone();
            changed.cells[stretch].iter_mut().for_each(|v| *v = change(*v));
            changed
        })
}

/// The grid with one cell replaced by one of its `simpler` values.
pub(crate) fn replace_cells<'a, I: IntoIterator<Item = i32> + 'a>(
    grid: &'a Grid,
    simpler: impl Fn(i32) -> I + 'a,
) -> impl Iterator<Item = Grid> {
    replace_items(&grid.cells, move |&value| simpler(value)).map(|cells| Grid { cells, ..*grid })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lowering_tries_the_floor_first_and_the_next_value_last() {
        assert_eq!(lower(20, 1).collect::<Vec<_>>(), [1, 2, 3, 4, 12, 16, 18, 19]);
        assert_eq!(lower(1, 1).count(), 0);
    }

    #[test]
    fn removal_keeps_the_least_length_and_tries_every_single_item() {
        let shorter: Vec<_> = remove_items(&[1, 2, 3], 1).collect();
        assert_eq!(shorter, [vec![1], vec![1, 2], vec![1, 3], vec![2, 3]]);
    }

    #[test]
    fn cropping_by_one_gives_all_four_corners() {
        let grid = Grid::from_fn(3, 3, |(r, c)| (3 * r + c) as i32);
        let corners: Vec<_> = crop(&grid, 2).map(|window| window.cells[0]).collect();
        assert_eq!(corners, [0, 1, 3, 4]);
    }
}
