//! A watched program's board beside the right one.

use super::board::{ColumnWidths, window_note};
use super::layout::{DIM, GUTTER, beside, join, painted, width, wrap};
use crate::report::explain::BoardPair;
use crate::report::explain::window::CellsOfInterest;
use crate::report::text::{BAD, GOOD};

const MOST_ROWS: usize = 10;
/// A caption wraps at its board's width, but no sooner than this.
const NARROWEST_CAPTION: usize = 46;

/// Both boards under their captions, in lines of at most `columns`, with a final newline.
pub(crate) fn boards_beside(pair: &BoardPair, captions: [&str; 2], columns: usize) -> String {
    let BoardPair { right, actual, differing } = pair;
    let widths = ColumnWidths::new([right, actual].into_iter(), differing);
    let of_interest = CellsOfInterest::of_divergence(right, differing);
    let size = (MOST_ROWS, widths.cells_in(columns.saturating_sub(GUTTER) / 2));
    let windows = [right, actual].map(|board| of_interest.window(board, size));
    let [left, other] = windows.each_ref().map(|window| widths.draw(window));

    let mut first = painted(GOOD, wrap(captions[0], columns / 2));
    let rest = columns.saturating_sub(width(&left).max(width(&first)) + GUTTER);
    let second = painted(BAD, wrap(captions[1], width(&other).max(NARROWEST_CAPTION).min(rest)));
    first.resize(first.len().max(second.len()), String::new());
    let note = window_note(&windows[0]).unwrap_or_default();
    let panels = beside(&[[first, left].concat(), [second, other].concat()]);
    join(&[panels, painted(DIM, wrap(note, columns))].concat())
}
