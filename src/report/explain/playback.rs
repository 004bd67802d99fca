//! Plays the reference and keeps the steps that were asked for.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::mpsc;

use anyhow::{Context, Result, ensure};
use banrye_reference::frame::{Board, Frame};
use banrye_reference::{Interest, Reference, Trace};

use super::compare::{self, CellSet, cell_at, changes, shape};
use super::fold::fold;
use super::steps::{StepSelection, format_range};
use super::window::{CellsOfInterest, LARGEST};
use crate::i18n::{Message, say};

/// The most cells that one playback holds, which bounds its memory.
const MOST_CELLS: usize = 500_000;
/// A page has whole boards if they come to no more than this, as a folded game at 64×64 does.
const MOST_WHOLE_CELLS: usize = 160 * 64 * 64;

/// Chosen steps of the right game.
#[derive(Debug)]
pub(crate) struct Playback {
    pub answer: String,
    pub legend: Message,
    /// How many steps follow the start, which is step 0.
    pub steps: usize,
    /// In order, and never empty.
    pub frames: Vec<PlaybackFrame>,
}

/// One numbered frame.
#[derive(Debug)]
pub(crate) struct PlaybackFrame {
    pub step: usize,
    /// It may have a window in place of a large board.
    pub frame: Frame,
    pub notable: bool,
    /// The cells in view that differ from the step before, whether or not that one is shown.
    pub changed: CellSet,
}

impl Playback {
    /// The wanted `steps` of the game on a valid `input`, with a window on each large board.
    pub(crate) fn record(
        reference: &Reference,
        input: &str,
        steps: &StepSelection,
    ) -> Result<Self> {
        Self::with_max_cells(reference, input, steps, 0)
    }

    /// The same with whole boards where a page can hold them, since it scrolls.
    pub(crate) fn for_page(
        reference: &Reference,
        input: &str,
        steps: &StepSelection,
    ) -> Result<Self> {
        Self::with_max_cells(reference, input, steps, MOST_WHOLE_CELLS)
    }

    /// Plays twice: once to list the steps, and once to draw. Boards stay whole if together they
    /// have at most `max_cells`.
    fn with_max_cells(
        reference: &Reference,
        input: &str,
        steps: &StepSelection,
        max_cells: usize,
    ) -> Result<Self> {
        // A board may grow as the game goes on, so its area is sampled all along.
        let mut sample = Trace::with_frames(|step| step == 0 || step.is_power_of_two());
        let answer = (reference.play)(input, &mut sample);
        let outline = sample.outline().to_vec();
        let boards = Vec::from_iter(sample.into_frames().into_iter().map(|(_, it)| it.board));
        let area = boards.iter().map(area_in_view).max();
        let area = area.context(say!("this problem's reference draws no steps"))?;

        let last = outline.len() - 1;
        let wanted: BTreeSet<usize> = match steps {
            StepSelection::Folded(target) => fold(&outline, area, *target),
            StepSelection::All => clip(&(0..=last), last, area)?.collect(),
            StepSelection::Range(range) => clip(range, last, area)?.collect(),
        };
        let is_whole = boards.iter().all(|board| compare::area(board) * wanted.len() <= max_cells);
        let frames = draw(reference, input, wanted, outline, is_whole);
        Ok(Self { answer, legend: reference.legend.clone(), steps: last, frames })
    }

    /// The steps left out between frame number `index` and the next, or the end of the game.
    pub(super) fn gap_after(&self, index: usize) -> Option<RangeInclusive<usize>> {
        let next = self.frames.get(index + 1).map_or(self.steps + 1, |shown| shown.step);
        Some(self.frames[index].step + 1..=next - 1).filter(|gap| !gap.is_empty())
    }
}

/// The part of `range` that the game has, if there is one and it fits in memory.
fn clip(range: &RangeInclusive<usize>, last: usize, area: usize) -> Result<RangeInclusive<usize>> {
    let (first, end) = (*range.start(), last.min(*range.end()));
    ensure!(
        first <= last,
        say!("there is no step {first}: this game ends at step {last}", first, last)
    );
    let most = (MOST_CELLS / area.max(1)).max(1);
    ensure!(
        end - first < most,
        say!(
            "steps {first}-{end} are too many to draw at once on this board: \
             take {most} at a time, starting with --steps {range}",
            first,
            end,
            most,
            range = format_range(&(first..=first + most - 1)),
        ),
    );
    Ok(first..=end)
}

fn area_in_view(board: &Board) -> usize {
    let (height, width) = shape(board);
    height.min(LARGEST.0) * width.min(LARGEST.1)
}

/// Cuts each frame down as it comes, because the whole boards would not fit in memory.
fn draw(
    reference: &Reference,
    input: &str,
    wanted: BTreeSet<usize>,
    outline: Vec<Interest>,
    is_whole: bool,
) -> Vec<PlaybackFrame> {
    // The step before each wanted one is drawn too, to tell what has changed.
    let drawn: BTreeSet<usize> = wanted.iter().flat_map(|&s| [s.saturating_sub(1), s]).collect();
    let (sender, frames) = mpsc::channel();
    let mut before: Option<Board> = None;
    let view = move |step, mut frame: Frame| {
        if !wanted.contains(&step) {
            before = Some(frame.board);
            return;
        }
        let mut changed = before.as_ref().map(|it| changes(it, &frame.board)).unwrap_or_default();
        let window = match is_whole {
            true => frame.board.clone(),
            false => CellsOfInterest::of_step(&frame.board, &changed).window(&frame.board, LARGEST),
        };
        changed.retain(|&place| cell_at(&window, place).is_some());
        before = Some(std::mem::replace(&mut frame.board, window));
        let notable = outline[step] == Interest::Notable;
        sender
            .send(PlaybackFrame { step, frame, notable, changed })
            .expect("the receiver outlives the game");
    };
    (reference.play)(input, &mut Trace::showing(move |step| drawn.contains(&step), view));
    frames.try_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_may_end_past_the_game_but_not_start_there() {
        assert_eq!(clip(&(3..=usize::MAX), 8, 4).unwrap(), 3..=8);
        let error = clip(&(9..=12), 8, 4).unwrap_err().to_string();
        assert_eq!(error, "there is no step 9: this game ends at step 8");
    }

    #[test]
    fn a_range_too_large_for_memory_names_one_that_fits() {
        let error = clip(&(10..=200), 200, 10_000).unwrap_err().to_string();
        assert!(error.ends_with("--steps 10-59"), "{error}");
        assert_eq!(clip(&(10..=59), 200, 10_000).unwrap(), 10..=59);
    }
}
