//! Reporting a step in one line: `trace.report(&game, || frames::turned(&game))`.
//!
//! The game's [`GameView`] says how it looks at any time, and a [`Step`] says what has just
//! happened.

use banrye_message::{Message, say};

use crate::frame::{Board, Cell, Frame, Mark, Tally};
use crate::grid::Pos;
use crate::state::Layer;
use crate::{Interest, Trace};

/// A game's current state, as people and programs see it.
pub(crate) trait GameView {
    fn board(&self) -> Board;
    fn tally(&self) -> Tally;
    /// The same as plain numbers. Use `Slot::Any` for a cell on which right programs differ.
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
    cells: Vec<(Pos, Cell)>,
    marks: Vec<(Mark, Vec<Pos>)>,
    focus: Option<Pos>,
    changed: Option<Vec<Pos>>,
    figures: Tally,
    moments: Vec<(&'static str, Vec<Layer>)>,
}

impl Step {
    /// Steps of one `kind` should come from one place in a typical solution.
    pub(crate) fn new(kind: &'static str, title: Message, note: Message) -> Self {
        Self { interest: Some(Interest::Routine), title, note, ..Self::unseen(kind) }
    }

    /// A step that people are not shown, though programs pass it.
    pub(crate) fn unseen(kind: &'static str) -> Self {
        Self {
            kind: Some(kind),
            interest: None,
            title: Message::plain(""),
            note: Message::plain(""),
            cells: Vec::new(),
            marks: Vec::new(),
            focus: None,
            changed: None,
            figures: Tally::default(),
            moments: Vec::new(),
        }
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

    /// Keeps it in view when the dull steps of a long game are left out.
    pub(crate) fn notable_if(self, is_notable: bool) -> Self {
        let interest = if is_notable { Interest::Notable } else { Interest::Routine };
        Self { interest: Some(interest), ..self }
    }

    /// For a step that mostly does nothing: it is notable or not shown. It is a moment either way,
    /// since a program passes it either way.
    pub(crate) fn shown_if(self, is_shown: bool) -> Self {
        Self { interest: is_shown.then_some(Interest::Notable), ..self }
    }

    /// Draws `cells` over the game's, for this step only.
    pub(crate) fn drawing(mut self, cells: impl IntoIterator<Item = (Pos, Cell)>) -> Self {
        self.cells.extend(cells);
        self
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

    /// Names the [changed](Board::changed) cells.
    pub(crate) fn changing(self, cells: impl IntoIterator<Item = Pos>) -> Self {
        Self { changed: Some(cells.into_iter().collect()), ..self }
    }

    /// Adds a figure to the game's tally, for this step only.
    pub(crate) fn counting(self, label: Message, value: usize) -> Self {
        Self { figures: self.figures.and(label, value), ..self }
    }

    /// Adds a moment whose `layers` are not the game's. It comes before the step's own.
    pub(crate) fn holding(mut self, kind: &'static str, layers: Vec<Layer>) -> Self {
        self.moments.push((kind, layers));
        self
    }

    fn frame(self, view: &impl GameView) -> Frame {
        let board = self.cells.into_iter().fold(view.board(), |it, (at, cell)| it.with(at, cell));
        let mut board = self.marks.into_iter().fold(board, |it, (mark, at)| it.marked(mark, at));
        board.focus = self.focus.map(|at| board.numbered(at)).or(board.focus);
        board.changed = self.changed.map(|all| all.iter().map(|&at| board.numbered(at)).collect());
        let tally = Tally([view.tally().0, self.figures.0].concat());
        Frame { title: self.title, note: self.note, tally, board }
    }
}

impl Trace {
    /// Reports a step, after which the game is as in `view`. `step` is called only if frames are
    /// wanted.
    pub(crate) fn report(&mut self, view: &impl GameView, step: impl FnOnce() -> Step) {
        if !self.wants_frames() {
            return self.burn(1);
        }
        let mut step = step();
        let (kind, moments) = (step.kind, std::mem::take(&mut step.moments));
        if let Some(interest) = step.interest {
            self.step(interest, || step.frame(view));
        }
        for (kind, layers) in moments {
            self.moment(kind, || layers);
        }
        if let Some(kind) = kind {
            self.moment(kind, || view.layers());
        }
    }

    /// Like [`report`](Self::report), but `step` is given the game as the previous such call saw
    /// it, so the rules need keep no copy. The first call is given `view` itself.
    pub(crate) fn report_change<S: GameView + Clone + 'static>(
        &mut self,
        view: &S,
        step: impl FnOnce(&S) -> Step,
    ) {
        let before = self.remember(view);
        self.report(view, || step(before.as_deref().unwrap_or(view)));
    }
}
