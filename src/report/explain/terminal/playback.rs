//! A playback, one step under another.

use std::ops::RangeInclusive;

use banrye_reference::frame::Board;
use textwrap::core::display_width;

use super::board::{ColumnWidths, key, window_note};
use super::layout::{
    Block, DIM, GUTTER, WIDEST_PROSE, beside, join, paint, painted, width, wrap, wrap_list,
};
use crate::i18n::say;
use crate::report::explain::compare::{CellSet, shape};
use crate::report::explain::playback::{Playback, PlaybackFrame};
use crate::report::explain::steps::format_range;
use crate::report::explain::window::{CellsOfInterest, LARGEST, crop, is_window};
use crate::report::text::{BOLD, padded};

/// A note stands beside its board if that leaves it this many columns.
const NARROWEST_NOTE: usize = 36;

/// The legend, the steps and the answer, in lines of at most `columns`, with a final newline.
pub(crate) fn terminal(playback: &Playback, columns: usize) -> String {
    let boards = playback.frames.iter().map(|shown| &shown.frame.board);
    let mut paragraphs = vec![key(boards, None, &playback.legend, columns.min(WIDEST_PROSE))];
    paragraphs.extend(playback.frames[0].step.checked_sub(1).map(|last| gap(&(0..=last))));
    for (index, shown) in playback.frames.iter().enumerate() {
        paragraphs.push(step(shown, columns));
        paragraphs.extend(playback.gap_after(index).as_ref().map(gap));
    }
    paragraphs.push(answer(&playback.answer));
    paragraphs.iter().map(|lines| join(lines)).collect::<Vec<_>>().join("\n")
}

fn step(PlaybackFrame { step, frame, changed, .. }: &PlaybackFrame, columns: usize) -> Block {
    let prose = columns.min(WIDEST_PROSE);
    let mut lines =
        painted(BOLD, wrap(say!("Step {step}. {title}", step, title = frame.title), prose));
    if !frame.tally.0.is_empty() {
        let tally = format!("({})", frame.tally);
        match &mut lines[..] {
            [title] if display_width(title) + 2 + display_width(&tally) <= prose => {
                *title += &format!("  {tally}");
            }
            _ => lines.extend(wrap_list(&tally, ", ", prose)),
        }
    }
    let no_stars = CellSet::new();
    let widths = ColumnWidths::new([&frame.board].into_iter(), &no_stars);
    let shown = narrowed(&frame.board, changed, widths.cells_in(columns));
    let board = bands(&shown, &widths, columns);
    let note_width = prose.saturating_sub(width(&board) + GUTTER);
    if note_width >= NARROWEST_NOTE {
        lines.extend(beside(&[board, wrap(&frame.note, note_width)]));
    } else {
        lines.extend(wrap(&frame.note, prose).into_iter().chain(board));
    }
    lines.extend(painted(DIM, wrap(window_note(&shown).unwrap_or_default(), prose)));
    lines
}

/// A whole board stays whole. A window is narrowed until its stacked bands are no taller than the
/// largest window.
fn narrowed(board: &Board, changed: &CellSet, band: usize) -> Board {
    let (height, width) = shape(board);
    let width = if is_window(board) { band * (LARGEST.0 / height).max(1) } else { width };
    CellsOfInterest::of_step(board, changed).window(board, (height, width))
}

/// Cuts a wide board into bands of columns, one under another, since the terminal's own wrapping
/// would misalign them.
fn bands(board: &Board, widths: &ColumnWidths<'_>, line_width: usize) -> Block {
    let (left, columns) = (board.origin.1, shape(board).1);
    let count = columns.div_ceil(widths.cells_in(line_width)).max(1);
    let edge = |band: usize| left + (band * columns).div_ceil(count);
    let band = |band| widths.draw(&crop(board, &(0..usize::MAX), &(edge(band)..edge(band + 1))));
    (0..count).map(band).collect::<Vec<_>>().join(&String::new())
}

fn gap(steps: &RangeInclusive<usize>) -> Block {
    let (count, range) = (steps.end() - steps.start() + 1, format_range(steps));
    let folded = say!("{count:,} {count|step|steps} folded: --steps {range}", count, range);
    vec![paint(DIM, &format!("... {folded}"))]
}

fn answer(answer: &str) -> Block {
    let label = format!("{}: ", say!("Answer"));
    let labels = [&*label].into_iter().chain(std::iter::repeat(""));
    let line = |(first, line)| paint(BOLD, &(padded(first, display_width(&label)) + line));
    labels.zip(answer.lines()).map(line).collect()
}
