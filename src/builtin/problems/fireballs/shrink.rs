//! Ways to a shorter game on a smaller board, with fewer, lighter and slower fireballs.

use super::ball::Ball;
use super::solve::meetings;
use super::{Fireballs as Case, MIN_SIDE};
use crate::builtin::kit::grid::positions;
use crate::builtin::kit::moves::{halvings, lower};
use crate::builtin::kit::pieces::{Board, Piece};
use crate::{Moves, Pass};

pub(super) const PASSES: &[Pass<Case>] = &[
    |case| Box::new(lower(case.rounds, 1).map(|rounds| Case { rounds, ..case.clone() })),
    |case| with_boards(case, case.board.remove_pieces(0)),
    skip_quiet_rounds,
    rewrap,
    |case| with_boards(case, case.board.delete_rows_and_columns(MIN_SIDE)),
    simplify_all,
    |case| {
        let lighter = |ball: Ball| lower(ball.mass, 1).map(move |mass| Ball { mass, ..ball });
        with_boards(case, case.board.replace_piece(lighter))
    },
    |case| with_boards(case, case.board.replace_piece(|ball| redirect(ball, case.board.height))),
    slide,
];

fn with_boards<'a>(
    case: &'a Case,
    boards: impl Iterator<Item = Board<Ball>> + 'a,
) -> Moves<'a, Case> {
    Box::new(boards.map(|board| Case { board, rounds: case.rounds }))
}

/// Starts the game just before its first meeting, or else a round later.
fn skip_quiet_rounds(Case { board, rounds }: &Case) -> Moves<'_, Case> {
    let first = meetings(board, *rounds).next().map_or(*rounds, |(round, _)| round);
    let skips = [first - 1, 1].into_iter().filter(move |skip| (1..*rounds).contains(skip));
    Box::new(skips.map(move |skip| {
        let later = board.map(|ball| ball.after(skip, board.height));
        Case { board: Board::gather(board.shape(), later.pieces), rounds: rounds - skip }
    }))
}

/// A smaller board on which the fireballs that met in the first round still do. Speeds stay, or
/// keep their laps and what is left over.
fn rewrap(case: &Case) -> Moves<'_, Case> {
    let old = case.board.height;
    let sides = halvings(old - MIN_SIDE).map(move |cut| old - cut).chain(MIN_SIDE..old.min(9));
    let ways = sides.flat_map(move |side| [(side, old), (side, side)]);
    let boards = ways.map(move |(side, lap)| {
        let balls = case.board.pieces.iter().map(|&ball| {
            let (r, c) = ball.after(1, old).at;
            let speed = ball.speed / old as i32 * lap as i32 + ball.speed % old as i32;
            Ball { at: (r % side, c % side), speed, ..ball }.after(-1, side)
        });
        Board::gather((side, side), balls.collect())
    });
    with_boards(case, boards)
}

/// Drops all whole laps, lightens all fireballs together, or lists them in reading order.
fn simplify_all(case @ Case { board, .. }: &Case) -> Moves<'_, Case> {
    let side = board.height as i32;
    let lapless = board.map(|ball| Ball { speed: (ball.speed - 1) % side + 1, ..ball });
    let lighter = [1000, 100, 10, 2]
        .map(|part| board.map(|ball| Ball { mass: (ball.mass / part).max(1), ..ball }));
    let mut sorted = board.clone();
    sorted.pieces.sort_unstable_by_key(|ball| ball.at);
    with_boards(case, [lapless].into_iter().chain(lighter).chain([sorted]))
}

/// A lower speed or heading, from a start that keeps the cell in which the ball lands first.
fn redirect(ball: Ball, side: usize) -> impl Iterator<Item = Ball> {
    let (landed, lap) = (ball.after(1, side), side as i32);
    let fewer_laps =
        lower((ball.speed - 1) / lap, 0).map(move |n| (ball.speed - 1) % lap + 1 + n * lap);
    let slower = fewer_laps.chain(lower(ball.speed, 1)).map(move |speed| Ball { speed, ..landed });
    let turned = (0..ball.heading).map(move |heading| Ball { heading, ..landed });
    slower.chain(turned).map(move |other| other.after(-1, side))
}

/// Moves the whole game round the torus, which changes only where it wraps.
fn slide(case @ Case { board, .. }: &Case) -> Moves<'_, Case> {
    let side = board.height;
    let to_the_corner = board.pieces.iter().take(8).map(|ball| ball.at);
    let boards = to_the_corner.chain(positions(2, 2).skip(1)).map(move |(up, left)| {
        board.map(|ball| {
            ball.placed(((ball.at.0 + side - up) % side, (ball.at.1 + side - left) % side))
        })
    });
    with_boards(case, boards)
}
