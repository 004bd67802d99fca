//! Finds the first step at which a mistaken game leaves the right one.

use std::ops::Range;

use banrye_reference::frame::Frame;
use banrye_reference::{Mistake, Outcome, Reference, Trace};

use super::compare::{Places, area, disagreements, shape};

/// A game cannot be paused, so both are replayed for one stretch of steps after another. The cells
/// of a stretch bound the memory, and the number of stretches the time.
const STRETCH_CELLS: usize = 250_000;
const MOST_STRETCHES: usize = 16;
/// Short, because most games part early and the board's area is not known yet.
const FIRST_STRETCH: usize = 16;

/// Where two games part.
#[derive(Debug)]
pub(crate) struct Divergence {
    /// The name of the mistake.
    pub mistake: &'static str,
    pub step: usize,
    /// The last step that they share.
    pub before: Option<Frame>,
    pub right: Side,
    pub wrong: Side,
    pub differing: Places,
}

/// What one game does where they part.
#[derive(Debug)]
pub(crate) enum Side {
    Plays(Frame),
    Ended(Outcome),
}

impl Divergence {
    /// Nothing if the games never part, or only later than is worth waiting for.
    pub(crate) fn find(reference: &Reference, mistake: &Mistake, input: &str) -> Option<Self> {
        let play_right = |trace: &mut Trace| Outcome::Answer((reference.play)(input, trace));
        let mut before: Option<Frame> = None;
        let mut stretch = 0..FIRST_STRETCH;
        for _ in 0..MOST_STRETCHES {
            let rights = sides(stretch.clone(), play_right);
            let wrongs = sides(stretch.clone(), |trace| mistake.play(input, trace));
            for (step, pair) in stretch.clone().zip(rights.zip(wrongs)) {
                match pair {
                    (Side::Plays(a), Side::Plays(b)) if agree(&a, &b) => before = Some(a),
                    (Side::Ended(a), Side::Ended(b)) if a == b => return None,
                    (right, wrong) => return Some(Self::at(mistake, step, before, right, wrong)),
                }
            }
            let steps = STRETCH_CELLS / area(&before.as_ref()?.board).max(1);
            stretch = stretch.end..stretch.end + steps.max(1);
        }
        None
    }

    fn at(mistake: &Mistake, step: usize, before: Option<Frame>, right: Side, wrong: Side) -> Self {
        let both = right.frame().zip(wrong.frame());
        let differing = both.map(|(a, b)| disagreements(&a.board, &b.board)).unwrap_or_default();
        Self { mistake: mistake.name, step, before, right, wrong, differing }
    }

    /// The title of the step, from whichever game gets that far.
    pub(super) fn title(&self) -> &str {
        self.right.frame().or(self.wrong.frame()).map_or("The answer", |frame| &frame.title)
    }

    /// What the rules say here. A mistaken game's notes cite rules that it did not follow, so they
    /// are never shown.
    pub(super) fn note(&self) -> Option<&str> {
        self.right.frame().or(self.before.as_ref()).map(|frame| frame.note.as_str())
    }
}

impl Side {
    pub(super) fn frame(&self) -> Option<&Frame> {
        match self {
            Self::Plays(frame) => Some(frame),
            Self::Ended(_) => None,
        }
    }

    /// Its running figures, or how it has ended.
    pub(super) fn caption(&self) -> String {
        match self {
            Self::Plays(frame) => frame.tally.clone(),
            Self::Ended(Outcome::Answer(answer)) => {
                format!("has ended; answers {}", answer.replace('\n', " "))
            }
            Self::Ended(Outcome::Endless) => "never ends".to_owned(),
            Self::Ended(Outcome::Crash(reason)) => format!("crashes: {reason}"),
        }
    }
}

/// A game's frames in `stretch`, and then its end: to be read no further than the stretch goes.
fn sides(
    stretch: Range<usize>,
    play: impl FnOnce(&mut Trace) -> Outcome,
) -> impl Iterator<Item = Side> {
    let mut trace = Trace::filming(move |step| stretch.contains(&step));
    let outcome = play(&mut trace);
    let frames = trace.into_frames().into_iter();
    frames.map(|(_, frame)| Side::Plays(frame)).chain([Side::Ended(outcome)])
}

fn agree(a: &Frame, b: &Frame) -> bool {
    (&a.tally, a.board.origin, shape(&a.board)) == (&b.tally, b.board.origin, shape(&b.board))
        && disagreements(&a.board, &b.board).is_empty()
}
