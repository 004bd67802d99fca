//! The pictures of 21609: four for each round.

use super::{Block, Blocks, Group};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::ranking::Ranking;
use crate::say;
use crate::state::{Layer, Slot};
use crate::words::{count, named};

pub(super) const LEGEND: Message = say!(
    "1 to 5 are normal blocks of that colour, 0 is a rainbow block and \
    -1 a black one. The chosen group is removed next, and its rivals are the other groups of its \
    size."
);

/// How far a game has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub(super) round: usize,
    pub(super) score: usize,
}

impl Progress {
    fn frame(self, phase: &str, note: String, board: Board) -> Frame {
        self.titled(format!("Round {}: {phase}", self.round), note, board)
    }

    fn titled(self, title: String, note: String, board: Board) -> Frame {
        Frame::untranslated(title, note, Tally::of(say!("score"), self.score), board)
    }
}

pub(super) fn start(blocks: &Blocks) -> Frame {
    let all = |kind| blocks.cells().filter(|&&block| block == kind).count();
    let (n, rainbow, black) = (blocks.rows(), all(Block::Rainbow), all(Block::Black));
    let (normal, black) = (n * n - rainbow - black, count(black, "black block"));
    let note =
        format!("The {n}×{n} board starts with {normal} normal, {rainbow} rainbow and {black}.");
    Progress::default().titled("Start".into(), note, draw(blocks))
}

pub(super) fn choice(
    progress: Progress,
    blocks: &Blocks,
    ranking: &Ranking<Group>,
    groups: &[Group],
    best: &Group,
) -> Frame {
    let size = best.cells.len();
    let (rainbows, anchor) = (best.rainbows, best.anchor);
    let group = format!("{} ({rainbows} rainbow) anchored at {anchor}", count(size, "block"));
    let points = count(size * size, "point");
    let note = match ranking.runner_up(groups, best) {
        None => format!("The only group, {group}, scores {points}."),
        Some(rival) => format!(
            "Of {} groups, the one of {group} scores {points}: it beats the one at {} {}.",
            groups.len(),
            rival.anchor,
            ranking.reason(best, rival),
        ),
    };
    let rivals = groups.iter().filter(|it| it.cells.len() == size).flat_map(|it| &it.cells);
    let board = draw(blocks).marked(Mark::Rival, rivals.copied());
    progress.frame("the group", note, board.marked(Mark::Chosen, best.cells.iter().copied()))
}

pub(super) fn gravity(progress: Progress, before: &Blocks, after: &Blocks, turned: bool) -> Frame {
    let changed =
        |column| (0..after.rows()).map(|row| Pos { row, column }).any(|at| before[at] != after[at]);
    let columns: Vec<usize> = (1..=after.columns()).filter(|number| changed(number - 1)).collect();
    let effect = match columns.len() {
        0 => "nothing falls".to_string(),
        1..=5 => format!("blocks fall in {}", named("column", &columns)),
        many => format!("blocks fall in {many} columns"),
    };
    let (phase, occasion) = if turned {
        ("gravity again", "After the turn")
    } else {
        ("gravity", "With the group gone")
    };
    progress.frame(phase, format!("{occasion}, {effect}."), draw(after))
}

pub(super) fn turn(progress: Progress, before: &Blocks, after: &Blocks) -> Frame {
    // Read off the boards, because a mistaken game may have done something else.
    let left = super::turn(before);
    let note = if *after == left {
        "The board turns 90° counter-clockwise: its right column becomes its top row."
    } else if super::turn(after) == *before {
        "The board turns 90° clockwise: its left column becomes its top row."
    } else {
        "The blocks are rearranged, but not as a 90° turn of the whole board would leave them."
    };
    progress.frame("the turn", note.into(), draw(after))
}

pub(super) fn end(progress: Progress, blocks: &Blocks) -> Frame {
    let (rounds, score) = (count(progress.round, "round"), progress.score);
    let note =
        format!("No group is found after {rounds}, so the game ends and the answer is {score}.");
    progress.titled("End".into(), note, draw(blocks))
}

fn draw(blocks: &Blocks) -> Board {
    Board::draw(blocks, |&block| match block {
        Block::Empty => Cell::default(),
        Block::Black => Cell::new(-1, Tone::Wall),
        Block::Rainbow => Cell::new(0, Tone::Wild),
        Block::Normal(colour) => Cell::new(colour, Tone::Piece(colour)),
    })
}

pub(super) fn layers(progress: Progress, blocks: &Blocks) -> Vec<Layer> {
    let board = Layer::grid("the blocks", blocks, |&block| match block {
        Block::Empty => Slot::Empty,
        Block::Black => Slot::of(-1),
        Block::Rainbow => Slot::of(0),
        Block::Normal(colour) => Slot::of(colour),
    });
    vec![board, Layer::figure("the score", progress.score)]
}

pub(super) fn group(blocks: &Blocks, best: &Group) -> Vec<Layer> {
    vec![
        Layer::cells("the chosen group", blocks, &best.cells),
        Layer::figure("the chosen group's size", best.cells.len()),
    ]
}
