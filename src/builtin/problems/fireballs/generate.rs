//! Games in which fireballs meet, and which end while there is still mass to tell what happened.

use super::ball::{Ball, MAX_MASS, MAX_SPEED};
use super::solve::meetings;
use super::{Fireballs, MAX_ROUNDS, MAX_SIDE};
use crate::Choices;
use crate::builtin::kit::grid::{Position, positions};
use crate::builtin::kit::patterns::Swarm;
use crate::builtin::kit::pieces::{Board, distinct_cells};
use crate::engine::choices::Seeded;

/// Makes fireballs, some of which may be in the same cell.
type Family = fn(&mut dyn Choices, &Style) -> Vec<Ball>;

/// Each family with its share of the cases.
const FAMILIES: [(i32, Family); 6] =
    [(12, scatter), (14, rendezvous), (2, funnel), (2, couples), (1, convoy), (1, rare_meetings)];

pub(super) fn generate(choices: &mut dyn Choices, side: usize) -> Fireballs {
    let style = Style::new(choices, side);
    // Only a large odd board lets fireballs meet as late as the last round, so it is used for that.
    if side > 40 && side % 2 == 1 && choices.chance(30) {
        let board = Board::gather((side, side), rare_meetings(choices, &style));
        return Fireballs { board, rounds: MAX_ROUNDS };
    }
    let (_, family) = FAMILIES[choices.weighted(&FAMILIES.map(|(share, _)| share))];
    let mut balls = family(choices, &style);
    if choices.chance(25) {
        let strays = choices.count(1..=side);
        balls.extend((0..strays).map(|_| style.stray(choices)));
    }
    let mut board = Board::gather((side, side), balls);
    choices.shuffle(&mut board.pieces);
    let rounds = if style.is_long { MAX_ROUNDS } else { round_near_a_meeting(choices, &board) };
    Fireballs { board, rounds }
}

pub(super) fn mutate(Fireballs { board, rounds }: &mut Fireballs, choices: &mut dyn Choices) {
    let side = board.height;
    let style = Style::new(choices, side);
    let mut fresh = style.stray(choices);
    if board.pieces.is_empty() {
        return board.pieces.push(fresh);
    }
    let one = choices.index(board.pieces.len());
    let ball = &mut board.pieces[one];
    match choices.weighted(&[2, 2, 2, 2, 1, 1, 1, 3]) {
        0 => ball.mass = fresh.mass,
        1 => ball.speed = fresh.speed,
        2 => ball.heading = fresh.heading,
        3 => board.relocate(one, fresh.at),
        4 => _ = board.pieces.remove(one),
        5 => *rounds = (*rounds + choices.pick(&[1, -1, side as i32])).clamp(1, MAX_ROUNDS),
        6 => *rounds = round_near_a_meeting(choices, board),
        _ => {
            // The newcomer is aimed at a fireball that is there.
            let round = choices.boundary_biased(1..=*rounds);
            fresh = Ball { at: ball.after(round, side).at, ..fresh }.after(-round, side);
            board.pieces.retain(|other| other.at != fresh.at);
            board.pieces.push(fresh);
        }
    }
}

pub(super) fn uniform(choices: &mut dyn Choices, side: usize) -> Fireballs {
    let (count, rounds) = (choices.count(0..=side * side), choices.int(1..=MAX_ROUNDS));
    let balls = distinct_cells(choices, count, (side, side)).into_iter().map(|at| {
        let (mass, speed) = (choices.int(1..=MAX_MASS), choices.int(1..=MAX_SPEED));
        Ball { at, mass, speed, heading: choices.int(0..=7) }
    });
    Fireballs { board: Board::gather((side, side), balls.collect()), rounds }
}

/// Full boards of the heaviest fireballs: chaos to the last round, the most fireballs at once, and
/// the most mass that can last.
pub(super) fn worst_cases() -> Vec<Fireballs> {
    let choices: &mut dyn Choices = &mut Seeded::new(0, 0);
    let style = Style {
        side: MAX_SIDE,
        masses: MAX_MASS..=MAX_MASS,
        pace: Pace::Any,
        headings: Swarm::new(choices, 0..=7),
        is_crowded: true,
        is_long: true,
    };
    let games: [(Family, i32); 3] = [(scatter, MAX_ROUNDS), (couples, 12), (convoy, 100)];
    let worst = |(family, rounds): (Family, i32)| {
        let board = Board::gather((MAX_SIDE, MAX_SIDE), family(choices, &style));
        Fireballs { board, rounds }
    };
    games.map(worst).into()
}

/// A last round in which fireballs meet and some mass is left, or the round before or after one.
/// Mostly an early one; now and then the last of all.
fn round_near_a_meeting(choices: &mut dyn Choices, board: &Board<Ball>) -> i32 {
    let horizon = choices.pick(&[4, 8, 8, 16, 16, 16, 40, 40, 120]) + board.height as i32 / 2;
    let telling: Vec<_> = meetings(board, horizon).filter(|&(_, mass)| mass > 0).collect();
    if telling.is_empty() || choices.chance(12) {
        return choices.int(1..=horizon);
    }
    (choices.pick(&telling).0 + choices.pick(&[0, 0, 0, 1, -1])).max(1)
}

#[derive(Clone, Copy)]
enum Pace {
    Crawl,
    UpToTwoLaps,
    /// Half laps and whole ones, give or take a cell: pieces meet again at once.
    Laps,
    Top,
    Any,
}

/// What the fireballs of one case have in common.
struct Style {
    side: usize,
    masses: std::ops::RangeInclusive<i32>,
    pace: Pace,
    headings: Swarm,
    /// Whether to fill the board, and whether to play every round there can be. Both are slow.
    is_crowded: bool,
    is_long: bool,
}

impl Style {
    fn new(choices: &mut dyn Choices, side: usize) -> Self {
        use Pace::{Any, Crawl, Laps, Top, UpToTwoLaps};
        let all = (1, MAX_MASS);
        let (light, heavy) =
            choices.pick(&[(1, 4), (1, 12), (5, 99), all, all, all, (MAX_MASS, MAX_MASS)]);
        let is_long = choices.chance(3);
        Self {
            side,
            masses: light..=heavy,
            pace: choices.pick(&[
                Crawl,
                UpToTwoLaps,
                UpToTwoLaps,
                UpToTwoLaps,
                Laps,
                Top,
                Any,
                Any,
            ]),
            headings: Swarm::new(choices, 0..=7),
            is_crowded: choices.chance(8) && !is_long,
            is_long,
        }
    }

    fn ball(&self, choices: &mut dyn Choices, at: Position) -> Ball {
        let side = self.side as i32;
        let speed = match self.pace {
            Pace::Crawl => choices.int(1..=3),
            Pace::UpToTwoLaps => choices.int(1..=2 * side),
            Pace::Laps => side * choices.int(1..=6) / 2 + choices.pick(&[0, 0, 0, 1, -1]),
            Pace::Top => MAX_SPEED - choices.boundary_biased(0..=side),
            Pace::Any => choices.int(1..=MAX_SPEED),
        };
        let mass = choices.int(self.masses.clone());
        Ball { at, mass, speed, heading: self.headings.draw(choices) }
    }

    fn stray(&self, choices: &mut dyn Choices) -> Ball {
        let at = (choices.index(self.side), choices.index(self.side));
        self.ball(choices, at)
    }

    /// A cell to meet in, often in the last row or column.
    fn meeting_cell(&self, choices: &mut dyn Choices) -> Position {
        let mut line = || if choices.chance(20) { self.side - 1 } else { choices.index(self.side) };
        (line(), line())
    }

    /// How many fireballs to place.
    fn count(&self, choices: &mut dyn Choices) -> usize {
        if self.is_crowded { self.side * self.side } else { choices.count(0..=4 * self.side) }
    }
}

fn scatter(choices: &mut dyn Choices, style: &Style) -> Vec<Ball> {
    let count = style.count(choices);
    let cells = distinct_cells(choices, count, (style.side, style.side));
    cells.into_iter().map(|at| style.ball(choices, at)).collect()
}

/// Groups placed by flying backward from where they are to meet, in an early round.
fn rendezvous(choices: &mut dyn Choices, style: &Style) -> Vec<Ball> {
    let mut balls = Vec::new();
    for _ in 0..choices.boundary_biased(1..=style.side as i32) {
        let (at, round) = (style.meeting_cell(choices), choices.pick(&[1, 1, 2, 3]));
        let group = choices.pick(&[2, 2, 2, 3, 3, 4, 5, 8]);
        balls.extend((0..group).map(|_| style.ball(choices, at).after(-round, style.side)));
    }
    balls
}

/// Every cell in line with one cell sends a fireball there: the largest crowd, mass and speed sum.
fn funnel(choices: &mut dyn Choices, style: &Style) -> Vec<Ball> {
    let (side, at) = (style.side as i32, style.meeting_cell(choices));
    let lines = choices.pick(&[&[0, 1, 2, 3][..], &[0, 1, 2, 3], &[0, 2], &[1, 3]]);
    let laps = choices.pick(&[0, MAX_SPEED / side - 1]);
    let mut balls = Vec::new();
    for line in lines {
        let heading = line + choices.pick(&[0, 4]);
        for speed in laps * side + 1..=(laps + 1) * side {
            balls.push(Ball { speed, heading, ..style.ball(choices, at) }.after(-1, style.side));
        }
    }
    balls
}

/// Pairs of neighbours that all meet in the first round, which doubles the number of fireballs.
fn couples(choices: &mut dyn Choices, style: &Style) -> Vec<Ball> {
    let side = style.side as i32;
    let (count, is_regular) = (style.count(choices), choices.chance(50));
    let pair_up = |at @ (_, c): Position| {
        let laps = if is_regular { 1 } else { choices.int(1..=3) };
        // The left one of a pair flies a cell more than its laps, and the right one only laps.
        let (speed, heading) =
            if c % 2 == 0 { (laps * side + 1, 2) } else { (2 * side, choices.int(0..=7)) };
        Ball { speed, heading, ..style.ball(choices, at) }
    };
    positions(style.side, style.side).take(count).map(pair_up).collect()
}

/// Fireballs with one speed and heading, which never meet each other.
fn convoy(choices: &mut dyn Choices, style: &Style) -> Vec<Ball> {
    let Ball { speed, heading, .. } = style.stray(choices);
    scatter(choices, style).into_iter().map(|ball| Ball { speed, heading, ..ball }).collect()
}

/// Two heavy fireballs whose pieces meet as seldom as can be: on an odd board, every N rounds. They
/// are timed to meet in the last round there can be, and last that long on a large board.
fn rare_meetings(choices: &mut dyn Choices, style: &Style) -> Vec<Ball> {
    let ball = Ball { mass: MAX_MASS, speed: 1, ..style.stray(choices) };
    let other = Ball { heading: (ball.heading + choices.int(1..=2)) % 8, ..ball };
    let is_last = choices.chance(75);
    let round = MAX_ROUNDS + i32::from(!is_last);
    [ball, other].map(|ball| ball.after(-round, style.side)).into()
}
