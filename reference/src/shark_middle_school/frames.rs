//! The pictures of 21609: four for each round.

use super::{Block, Blocks, Group};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone, game_over};
use crate::grid::Pos;
use crate::message::Message;
use crate::ranking::Ranking;
use crate::say;
use crate::state::{Layer, Slot};

pub(super) const LEGEND: Message = say!(
    "1 to 5 are normal blocks of that colour, 0 is a rainbow block and -1 a black one. The chosen \
     group is removed next, and the other candidates are groups of the same size."
);

/// How far a game has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub(super) round: usize,
    pub(super) score: usize,
}

impl Progress {
    fn frame(self, title: Message, note: Message, board: Board) -> Frame {
        Frame { title, note, tally: Tally::of(say!("score"), self.score), board }
    }
}

pub(super) fn start(blocks: &Blocks) -> Frame {
    let all = |kind| blocks.cells().filter(|&&block| block == kind).count();
    let (n, rainbow, black) = (blocks.rows(), all(Block::Rainbow), all(Block::Black));
    let normal = n * n - rainbow - black;
    let note = say!(
        "The {n}×{n} board starts with {normal} normal, {rainbow} rainbow and {black} black \
         {black|block|blocks}.",
        n,
        normal,
        rainbow,
        black
    );
    Progress::default().frame(say!("Start"), note, draw(blocks))
}

pub(super) fn choice(
    progress: Progress,
    blocks: &Blocks,
    ranking: &Ranking<Group>,
    groups: &[Group],
    best: &Group,
) -> Frame {
    let (size, rainbows, anchor) = (best.cells.len(), best.rainbows, best.anchor);
    let what = say!(
        "The group of {size} {size|block|blocks} ({rainbows} rainbow) with its anchor at {anchor} \
         scores {points}.",
        size,
        rainbows,
        anchor,
        points = size * size
    );
    let why = match ranking.runner_up(groups, best) {
        None => say!("It is the only group."),
        Some(rival) => ranking.reason(best, rival, say!("the group at {at}", at = rival.anchor)),
    };
    let rivals = groups.iter().filter(|it| it.cells.len() == size).flat_map(|it| &it.cells);
    let board = draw(blocks).marked(Mark::Rival, rivals.copied());
    let title = say!("Round {round}: the group", round = progress.round);
    progress.frame(
        title,
        what.followed_by(why),
        board.marked(Mark::Chosen, best.cells.iter().copied()),
    )
}

pub(super) fn gravity(progress: Progress, before: &Blocks, after: &Blocks, turned: bool) -> Frame {
    let changed =
        |column| (0..after.rows()).map(|row| Pos { row, column }).any(|at| before[at] != after[at]);
    let columns: Vec<usize> = (1..=after.columns()).filter(|number| changed(number - 1)).collect();
    let effect = match columns.len() {
        0 => say!("Nothing falls."),
        1..=5 => say!("Blocks fall in {columns|column|columns} {columns}.", columns),
        many => say!("Blocks fall in {many} columns.", many),
    };
    let round = progress.round;
    let (title, note) = if turned {
        (say!("Round {round}: gravity again", round), effect)
    } else {
        (say!("Round {round}: gravity", round), say!("The group is gone.").followed_by(effect))
    };
    progress.frame(title, note, draw(after))
}

pub(super) fn turn(progress: Progress, before: &Blocks, after: &Blocks) -> Frame {
    // Read off the boards, because a mistaken game may have done something else.
    let left = super::turn(before);
    let note = if *after == left {
        say!("The board turns 90° counter-clockwise: its right column becomes its top row.")
    } else if super::turn(after) == *before {
        say!("The board turns 90° clockwise: its left column becomes its top row.")
    } else {
        say!(
            "The blocks are rearranged, but not as a 90° turn of the whole board would leave them."
        )
    };
    progress.frame(say!("Round {round}: the turn", round = progress.round), note, draw(after))
}

pub(super) fn end(progress: Progress, blocks: &Blocks) -> Frame {
    let why =
        say!("No group is found after {rounds} {rounds|round|rounds}.", rounds = progress.round);
    progress.frame(say!("End"), why.followed_by(game_over(progress.score)), draw(blocks))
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
