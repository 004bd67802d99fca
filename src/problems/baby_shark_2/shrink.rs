//! Ways to a smaller sea with fewer sharks.

use super::{BabyShark2 as Case, EMPTY, MIN_SIDE, SHARK};
use crate::kit::grid::{Grid, Position};
use crate::kit::moves::{change_stretches, halvings};
use crate::kit::pieces::Board;
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<Case>] = &[
    |case| rearrange(case, |sharks| sharks.delete_rows_or_columns(MIN_SIDE).collect()),
    |case| Box::new(change_stretches(&case.sea, |_| EMPTY).map(|sea| Case { sea })),
    |case| rearrange(case, squeeze),
];

fn rearrange(case: &Case, boards: fn(&Board<Position>) -> Vec<Board<Position>>) -> Moves<'_, Case> {
    let Case { sea } = case;
    let pieces = sea.positions().filter(|&at| sea[at] == SHARK).collect();
    let sharks = Board { height: sea.height, width: sea.width, pieces };
    Box::new(boards(&sharks).into_iter().map(|board| {
        let mut sea = Grid::filled(board.height, board.width, EMPTY);
        board.pieces.iter().for_each(|&at| sea[at] = SHARK);
        Case { sea }
    }))
}

/// The same picture at a smaller scale. It loses no shark, and a square sea stays square.
fn squeeze(sharks: &Board<Position>) -> Vec<Board<Position>> {
    let (height, width) = sharks.shape();
    let cuts = halvings(height.max(width) - MIN_SIDE).flat_map(|n| [(n, n), (n, 0), (0, n)]);
    let squeezed = cuts.map(|(rows, columns)| {
        let less = |side: usize, cut| side.saturating_sub(cut).max(MIN_SIDE);
        let shape = (less(height, rows), less(width, columns));
        let scale = |&(r, c): &Position| (r * shape.0 / height, c * shape.1 / width);
        Board::gather(shape, sharks.pieces.iter().map(scale).collect())
    });
    squeezed.collect()
}
