//! A watched program's board beside the right one.

use super::board::{Ruler, window_note};
use super::layout::{DIM, GUTTER, beside, join, painted, width, wrap};
use crate::report::explain::Pairing;
use crate::report::explain::window::Action;
use crate::report::text::{BAD, GOOD};

const MOST_ROWS: usize = 10;
/// A caption wraps at its board's width, but no sooner than this.
const NARROWEST_CAPTION: usize = 46;

/// Both boards under their captions, in lines of at most `room` columns, with a final newline.
pub(crate) fn boards_beside(pairing: &Pairing, captions: [&str; 2], room: usize) -> String {
    let Pairing { right, theirs, differing } = pairing;
    let ruler = Ruler::new([right, theirs].into_iter(), differing);
    let action = Action::of_parting(right, differing);
    let size = (MOST_ROWS, ruler.cells_in(room.saturating_sub(GUTTER) / 2));
    let windows = [right, theirs].map(|board| action.window(board, size));
    let [left, other] = windows.each_ref().map(|window| ruler.draw(window));

    let mut first = painted(GOOD, wrap(captions[0], room / 2));
    let rest = room.saturating_sub(width(&left).max(width(&first)) + GUTTER);
    let second = painted(BAD, wrap(captions[1], width(&other).max(NARROWEST_CAPTION).min(rest)));
    first.resize(first.len().max(second.len()), String::new());
    let note = window_note(&windows[0]).unwrap_or_default();
    let panels = beside(&[[first, left].concat(), [second, other].concat()]);
    join(&[panels, painted(DIM, wrap(note, room))].concat())
}
