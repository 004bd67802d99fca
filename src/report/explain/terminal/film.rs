//! A film, one step under another.

use std::ops::RangeInclusive;

use banrye_reference::frame::Board;
use textwrap::core::display_width;

use super::board::{Ruler, key, window_note};
use super::layout::{
    Block, DIM, GUTTER, WIDEST_PROSE, beside, join, paint, painted, width, wrap, wrap_list,
};
use crate::lang::say;
use crate::report::explain::compare::{Places, shape};
use crate::report::explain::film::{Film, Shot};
use crate::report::explain::steps::spell;
use crate::report::explain::window::{Action, LARGEST, crop, is_window};
use crate::report::text::{BOLD, padded};

/// A note stands beside its board if that leaves it this many columns.
const NARROWEST_NOTE: usize = 36;

/// The legend, the steps and the answer, in lines of at most `columns`, with a final newline.
pub(crate) fn terminal(film: &Film, columns: usize) -> String {
    let boards = film.frames.iter().map(|shot| &shot.frame.board);
    let mut paragraphs = vec![key(boards, None, &film.legend, columns.min(WIDEST_PROSE))];
    paragraphs.extend(film.frames[0].step.checked_sub(1).map(|last| gap(&(0..=last))));
    for (index, shot) in film.frames.iter().enumerate() {
        paragraphs.push(step(shot, columns));
        paragraphs.extend(film.gap_after(index).as_ref().map(gap));
    }
    paragraphs.push(answer(&film.answer));
    paragraphs.iter().map(|lines| join(lines)).collect::<Vec<_>>().join("\n")
}

fn step(Shot { step, frame, changed, .. }: &Shot, columns: usize) -> Block {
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
    let no_stars = Places::new();
    let ruler = Ruler::new([&frame.board].into_iter(), &no_stars);
    let shown = narrowed(&frame.board, changed, ruler.cells_in(columns));
    let board = bands(&shown, &ruler, columns);
    let room = prose.saturating_sub(width(&board) + GUTTER);
    if room >= NARROWEST_NOTE {
        lines.extend(beside(&[board, wrap(&frame.note, room)]));
    } else {
        lines.extend(wrap(&frame.note, prose).into_iter().chain(board));
    }
    lines.extend(painted(DIM, wrap(window_note(&shown).unwrap_or_default(), prose)));
    lines
}

/// A whole board stays whole. A window keeps the bands that together are no taller than a window.
fn narrowed(board: &Board, changed: &Places, band: usize) -> Board {
    let (height, width) = shape(board);
    let width = if is_window(board) { band * (LARGEST.0 / height).max(1) } else { width };
    Action::of_step(board, changed).window(board, (height, width))
}

/// Cuts a wide board into bands, since a line that the terminal wraps loses its columns.
fn bands(board: &Board, ruler: &Ruler<'_>, room: usize) -> Block {
    let (left, columns) = (board.origin.1, shape(board).1);
    let count = columns.div_ceil(ruler.cells_in(room)).max(1);
    let edge = |band: usize| left + (band * columns).div_ceil(count);
    let band = |band| ruler.draw(&crop(board, &(0..usize::MAX), &(edge(band)..edge(band + 1))));
    (0..count).map(band).collect::<Vec<_>>().join(&String::new())
}

fn gap(steps: &RangeInclusive<usize>) -> Block {
    let (count, range) = (steps.end() - steps.start() + 1, spell(steps));
    let folded = say!("{count:,} {count|step|steps} folded: --steps {range}", count, range);
    vec![paint(DIM, &format!("... {folded}"))]
}

fn answer(answer: &str) -> Block {
    let label = format!("{}: ", say!("Answer"));
    let labels = [&*label].into_iter().chain(std::iter::repeat(""));
    let line = |(first, line)| paint(BOLD, &(padded(first, display_width(&label)) + line));
    labels.zip(answer.lines()).map(line).collect()
}
