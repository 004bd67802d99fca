//! Finds the first step at which a mistaken game leaves the right one.

use std::ops::Range;

use banrye_reference::frame::{Frame, Mark};
use banrye_reference::{Mistake, Outcome, Reference, Trace};

use super::compare::{CellSet, area, disagreements};
use super::window::{CellsOfInterest, LARGEST};
use crate::i18n::{Message, say};

/// A game cannot be paused, so both are replayed for each chunk of steps. The cells in a chunk
/// bound the memory, and the number of chunks the time.
const CHUNK_CELLS: usize = 500_000;
const MOST_CHUNKS: usize = 18;
/// Short, because most games diverge early and the board's area is not known yet.
const FIRST_CHUNK: usize = 16;

/// The first step at which the right game and a known mistake's game differ.
#[derive(Debug)]
pub(crate) struct Divergence {
    /// The name of the mistake.
    pub mistake: &'static str,
    /// How to read this problem's boards.
    pub legend: Message,
    pub step: usize,
    /// The last step that they share, without its marks, which would be taken for this step's.
    pub before: Option<Frame>,
    pub right: DivergenceSide,
    pub wrong: DivergenceSide,
    /// On the whole board, of which the frames may hold only a window.
    pub differing: CellSet,
}

/// What one game does at that step.
#[derive(Debug)]
pub(crate) enum DivergenceSide {
    Plays(Frame),
    Ended(Outcome),
}

impl Divergence {
    /// Nothing if the games never diverge, or only later than is worth waiting for.
    pub(crate) fn find(reference: &Reference, mistake: &Mistake, input: &str) -> Option<Self> {
        let play_right = |trace: &mut Trace| Outcome::Answer((reference.play)(input, trace));
        let mut before: Option<Frame> = None;
        let mut chunk = 0..FIRST_CHUNK;
        for _ in 0..MOST_CHUNKS {
            let rights = sides(chunk.clone(), play_right);
            let wrongs = sides(chunk.clone(), |trace| mistake.play(input, trace));
            for (step, pair) in chunk.clone().zip(rights.zip(wrongs)) {
                match pair {
                    (DivergenceSide::Plays(a), DivergenceSide::Plays(b)) if agree(&a, &b) => {
                        before = Some(a)
                    }
                    (DivergenceSide::Ended(a), DivergenceSide::Ended(b)) if a == b => return None,
                    (right, wrong) => {
                        return Some(Self::at(reference, mistake, step, before, right, wrong));
                    }
                }
            }
            let steps = CHUNK_CELLS / area(&before.as_ref()?.board).max(1);
            chunk = chunk.end..chunk.end + steps.max(1);
        }
        None
    }

    fn at(
        reference: &Reference,
        mistake: &Mistake,
        step: usize,
        mut before: Option<Frame>,
        right: DivergenceSide,
        wrong: DivergenceSide,
    ) -> Self {
        let cells_before = before.iter_mut().flat_map(|frame| &mut frame.board.rows).flatten();
        cells_before.for_each(|cell| cell.mark = Mark::None);
        let both = right.frame().zip(wrong.frame());
        let differing = both.map(|(a, b)| disagreements(&a.board, &b.board)).unwrap_or_default();
        let (mistake, legend) = (mistake.name, reference.legend.clone());
        Self { mistake, legend, step, before, right, wrong, differing }.cut_down()
    }

    fn cut_down(mut self) -> Self {
        let of_interest = self.of_interest();
        let sides =
            [&mut self.right, &mut self.wrong].into_iter().filter_map(DivergenceSide::frame_mut);
        for frame in sides.chain(&mut self.before) {
            frame.board = of_interest.window(&frame.board, LARGEST);
        }
        self
    }

    /// One for all the boards, so that their windows show the same cells.
    pub(super) fn of_interest(&self) -> CellsOfInterest {
        let frame = self.right.frame().or(self.wrong.frame()).or(self.before.as_ref());
        frame
            .map(|frame| CellsOfInterest::of_divergence(&frame.board, &self.differing))
            .unwrap_or_default()
    }

    /// The title of the step, from whichever game gets that far.
    pub(super) fn title(&self) -> Message {
        self.right
            .frame()
            .or(self.wrong.frame())
            .map_or(say!("The answer"), |frame| frame.title.clone())
    }

    /// What the rules say here. A mistaken game's notes cite rules that it did not follow, so they
    /// are never shown.
    pub(super) fn note(&self) -> Option<&Message> {
        self.right.frame().or(self.before.as_ref()).map(|frame| &frame.note)
    }
}

impl DivergenceSide {
    pub(super) fn frame(&self) -> Option<&Frame> {
        match self {
            Self::Plays(frame) => Some(frame),
            Self::Ended(_) => None,
        }
    }

    fn frame_mut(&mut self) -> Option<&mut Frame> {
        match self {
            Self::Plays(frame) => Some(frame),
            Self::Ended(_) => None,
        }
    }
}

/// A game's frames in `chunk`, and then its end. The caller takes no more items than the chunk has
/// steps.
fn sides(
    chunk: Range<usize>,
    play: impl FnOnce(&mut Trace) -> Outcome,
) -> impl Iterator<Item = DivergenceSide> {
    let mut trace = Trace::with_frames(move |step| chunk.contains(&step));
    let outcome = play(&mut trace);
    let frames = trace.into_frames().into_iter();
    frames.map(|(_, frame)| DivergenceSide::Plays(frame)).chain([DivergenceSide::Ended(outcome)])
}

fn agree(a: &Frame, b: &Frame) -> bool {
    (&a.tally, a.board.origin, a.board.size) == (&b.tally, b.board.origin, b.board.size)
        && disagreements(&a.board, &b.board).is_empty()
}

#[cfg(test)]
mod tests {
    use banrye_reference::adult_shark::REFERENCE;

    use super::*;
    use crate::report::explain::compare::cell_at;

    /// Two sharks that never meet, so the game runs through several chunks to its last second.
    const ENDLESS: &str = "2 2 1\n1 2\n0 0\n1 1\n\
        2 1 3 4\n1 2 3 4\n4 3 1 2\n3 4 1 2\n2 1 3 4\n1 2 3 4\n4 3 1 2\n3 4 1 2\n";

    fn find(name: &str) -> Option<Divergence> {
        let mistake = REFERENCE.mistakes.iter().find(|mistake| mistake.name == name).unwrap();
        Divergence::find(&REFERENCE, mistake, ENDLESS)
    }

    #[test]
    fn games_diverge_at_the_first_step_that_differs_however_late() {
        let divergence = find("stops-at-999").unwrap();
        assert_eq!(divergence.step, 1000);
        assert_eq!(divergence.before.unwrap().tally, divergence.wrong.frame().unwrap().tally);
    }

    #[test]
    fn games_diverge_anywhere_on_a_large_board_and_the_windows_show_it() {
        use banrye_reference::firestorm::REFERENCE;

        // Ice of 9 stands in the first corner. What the mistake melts too soon stands in the last.
        let ice = |r, c| {
            if r + c == 0 {
                "9 "
            } else if r > 59 && c > 59 {
                "1 "
            } else {
                "0 "
            }
        };
        let rows = (0..64).map(|r| (0..64).map(|c| ice(r, c)).collect::<String>() + "\n");
        let input = format!("6 1\n{}0\n", rows.collect::<String>());
        let mistake = REFERENCE.mistakes.iter().find(|it| it.name == "melts-in-place").unwrap();
        let divergence = Divergence::find(&REFERENCE, mistake, &input).unwrap();
        let first = *divergence.differing.first().unwrap();
        let [right, wrong] = [&divergence.right, &divergence.wrong]
            .map(|side| cell_at(&side.frame().unwrap().board, first).unwrap());
        assert_ne!(right, wrong);
    }

    #[test]
    fn a_mistake_that_never_comes_into_play_does_not_diverge() {
        assert!(find("largest-number-stays").is_none());
    }
}
