//! Reporting a step in one line: `trace.tell(&game, || frames::turned(&game))`.
//!
//! The game says how it looks at any time, and the step says what has just happened.

use crate::frame::{Board, Frame, Mark, Tally};
use crate::grid::Pos;
use crate::message::Message;
use crate::state::Layer;
use crate::{Interest, Trace, say};

/// A game as it stands.
pub(crate) trait Scene {
    fn board(&self) -> Board;
    fn tally(&self) -> Tally;
    /// The same as plain numbers. Leave open any cell on which right programs differ.
    fn layers(&self) -> Vec<Layer>;
}

/// What has just happened.
pub(crate) struct Step {
    /// The kind of its [moment](crate::state::Moment), if it has one.
    kind: Option<&'static str>,
    /// None for a step that people are not shown.
    interest: Option<Interest>,
    title: Message,
    note: Message,
    marks: Vec<(Mark, Vec<Pos>)>,
    focus: Option<Pos>,
}

impl Step {
    /// Steps of one `kind` should come from one place in a typical solution.
    pub(crate) fn new(kind: &'static str, title: Message, note: Message) -> Self {
        let interest = Some(Interest::Routine);
        Self { kind: Some(kind), interest, title, note, marks: Vec::new(), focus: None }
    }

    /// A step that only people are shown, since programs have no such point.
    pub(crate) fn aside(title: Message, note: Message) -> Self {
        Self { kind: None, ..Self::new("", title, note) }
    }

    pub(crate) fn start(note: Message) -> Self {
        Self::new("start", say!("Start"), note).notable_if(true)
    }

    /// The last step, which changes nothing.
    pub(crate) fn end(note: Message) -> Self {
        Self::aside(say!("End"), note).notable_if(true)
    }

    /// Keeps it in view when a long game is folded.
    pub(crate) fn notable_if(self, is_notable: bool) -> Self {
        let interest = if is_notable { Interest::Notable } else { Interest::Routine };
        Self { interest: Some(interest), ..self }
    }

    /// For a step that mostly does nothing: it is notable or not shown. It is a moment either way,
    /// since a program passes it either way.
    pub(crate) fn shown_if(self, is_shown: bool) -> Self {
        Self { interest: is_shown.then_some(Interest::Notable), ..self }
    }

    /// A later mark takes the place of an earlier one.
    pub(crate) fn marking(mut self, mark: Mark, cells: impl IntoIterator<Item = Pos>) -> Self {
        self.marks.push((mark, cells.into_iter().collect()));
        self
    }

    /// Names the cell that has to stay in view.
    pub(crate) fn about(self, focus: impl Into<Option<Pos>>) -> Self {
        Self { focus: focus.into(), ..self }
    }

    fn frame(self, scene: &impl Scene) -> Frame {
        let mark = |board: Board, (mark, cells)| board.marked(mark, cells);
        let board = self.marks.into_iter().fold(scene.board(), mark).about(self.focus);
        Frame { title: self.title, note: self.note, tally: scene.tally(), board }
    }
}

impl Trace {
    /// Reports a step, after which the game is `scene`. `step` is called only for a film.
    pub(crate) fn tell(&mut self, scene: &impl Scene, step: impl FnOnce() -> Step) {
        if !self.is_filming() {
            return self.burn(1);
        }
        let step = step();
        let kind = step.kind;
        if let Some(interest) = step.interest {
            self.step(interest, || step.frame(scene));
        }
        if let Some(kind) = kind {
            self.moment(kind, || scene.layers());
        }
    }
}
