//! The picture of one step. Every problem draws these, and every renderer reads only these.

use std::fmt;

use banrye_message::{Argument, Message, ToArgument, say};

use crate::direction::Direction;
use crate::grid::{Grid, Pos};

/// One step of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Where in the game this is: "Round 2: gravity".
    pub title: Message,
    /// What happened, and which rule decided it.
    pub note: Message,
    /// The running figures. Two games differ where these or the boards do.
    pub tally: Tally,
    /// The board after the step.
    pub board: Board,
}

/// Figures such as the score, each with its label. Displayed as "score 13, marbles 4".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub Vec<(Message, i128)>);

/// A rectangle of cells: the whole board, or a window on it.
///
/// A problem draws all of its board unless that takes too long. Renderers cut it down to size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The row and column numbers of the top left cell, as the problem counts them.
    pub origin: (usize, usize),
    /// The rows, top first, all of one length.
    pub rows: Vec<Vec<Cell>>,
    /// The height and the width of the whole board, which are more than a window's.
    pub size: (usize, usize),
    /// The row and column of the cell that the note is about, which has to stay in view.
    pub focus: Option<(usize, usize)>,
    /// The cells that the step changed, where a comparison with the step before would name others.
    pub changed: Option<Vec<(usize, usize)>>,
}

/// What stands in one cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// A few ASCII characters that tell the content without any colour. Empty for an empty cell.
    pub text: String,
    /// A smaller second figure, such as a scent's time left.
    pub detail: String,
    /// The row and column step, each in -1..=1, that the piece faces.
    pub heading: Option<(i8, i8)>,
    /// How to paint it.
    pub tone: Tone,
    /// The colour that the rules give it, which goes before any that a renderer would choose.
    pub paint: Option<Paint>,
    /// Whether a wall runs along its top edge, and along its right one.
    pub walls: [bool; 2],
    /// Pieces that stand on each other, from the bottom, each with its heading. `text` lists them
    /// too.
    pub pile: Vec<(usize, (i8, i8))>,
    /// Its part in this step.
    pub mark: Mark,
}

/// A colour that a problem's rules name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Paint {
    White,
    Yellow,
    Red,
    Orange,
    Green,
    Blue,
}

impl Paint {
    const ALL: [Self; 6] =
        [Self::White, Self::Yellow, Self::Red, Self::Orange, Self::Green, Self::Blue];

    /// In English, in lower case.
    pub fn name(self) -> &'static str {
        ["white", "yellow", "red", "orange", "green", "blue"][self as usize]
    }

    /// The one with this name, or with this initial.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|paint| [paint.name(), &paint.name()[..1]].contains(&word))
    }
}

/// The kind of thing in a cell. Renderers choose the colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tone {
    /// Nothing is here.
    #[default]
    Empty,
    /// This position is no part of the board.
    Absent,
    /// An obstacle.
    Wall,
    /// A piece that goes with every colour.
    Wild,
    /// The one piece that plays, such as the shark.
    Actor,
    /// A piece; equal numbers get equal colours.
    Piece(usize),
    /// A trace of that piece, such as its scent.
    Trail(usize),
}

/// The part that a cell plays in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mark {
    /// No part.
    #[default]
    None,
    /// The rules picked it.
    Chosen,
    /// It could have been picked, and lost.
    Rival,
    /// Something passed through it.
    Path,
}

impl Tally {
    /// One figure.
    pub fn of(label: Message, value: impl TryInto<i128>) -> Self {
        Self::default().and(label, value)
    }

    pub(crate) fn and(mut self, label: Message, value: impl TryInto<i128>) -> Self {
        self.0.push((label, value.try_into().unwrap_or(i128::MAX)));
        self
    }

    /// All the figures in words.
    pub fn message(&self) -> Message {
        let figure = |(label, value): &(Message, i128)| say!("{label} {value}", label, value);
        Message::joined(", ", self.0.iter().map(figure))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.message().fmt(out)
    }
}

impl Board {
    /// All of a board, with rows and columns numbered from 1.
    pub fn whole(rows: Vec<Vec<Cell>>) -> Self {
        let size = (rows.len(), rows.first().map_or(0, Vec::len));
        Self { origin: (1, 1), rows, size, focus: None, changed: None }
    }

    /// A picture of the whole `grid`.
    pub(crate) fn draw<T>(grid: &Grid<T>, cell: impl Fn(&T) -> Cell) -> Self {
        Self::whole(grid.lines().map(|row| row.iter().map(&cell).collect()).collect())
    }

    /// Draws `cell` over whatever is `at` that position.
    pub(crate) fn with(mut self, at: Pos, cell: Cell) -> Self {
        self.rows[at.row][at.column] = cell;
        self
    }

    /// Gives `cells` this `mark`, in place of any other.
    pub(crate) fn marked(mut self, mark: Mark, cells: impl IntoIterator<Item = Pos>) -> Self {
        for at in cells {
            self.rows[at.row][at.column].mark = mark;
        }
        self
    }

    /// Sets the [`focus`](Self::focus).
    pub(crate) fn about(self, focus: impl Into<Option<Pos>>) -> Self {
        Self { focus: focus.into().map(|at| self.numbered(at)), ..self }
    }

    /// The row and column numbers of the cell that is drawn `at` this place.
    pub(crate) fn numbered(&self, at: Pos) -> (usize, usize) {
        (self.origin.0 + at.row, self.origin.1 + at.column)
    }
}

impl Cell {
    pub(crate) fn new(text: impl ToString, tone: Tone) -> Self {
        Self { text: text.to_string(), tone, ..Self::default() }
    }

    pub(crate) fn detailed(self, detail: impl ToString) -> Self {
        Self { detail: detail.to_string(), ..self }
    }

    pub(crate) fn painted(self, paint: impl Into<Option<Paint>>) -> Self {
        Self { paint: paint.into(), ..self }
    }

    pub(crate) fn facing(self, direction: Direction) -> Self {
        Self { heading: Some(direction.offset()), ..self }
    }
}

/// A list for a note. One that is too long for a sentence ends in "and 190 more".
pub fn list(items: impl IntoIterator<Item: ToArgument>) -> Argument {
    const LONGEST: usize = 8;
    let items = Vec::from_iter(items);
    if items.len() <= LONGEST {
        return items.to_argument();
    }
    let (told, rest) = items.split_at(LONGEST - 2);
    say!("{told} and {rest} more", told = Message::joined(", ", told), rest = rest.len())
        .to_argument()
}

/// The last sentence of a game that stops by itself.
pub(crate) fn game_over(answer: usize) -> Message {
    say!("So the game ends, and the answer is {answer}.", answer)
}
