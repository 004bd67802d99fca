//! The pictures of 23289: wind, mixing and cooling in each round.

use banrye_message::{Message, say};

use super::{DIRECTIONS, PROBE, Room};
use crate::direction::Direction::{Right, Up};
use crate::frame::{Board, Cell, Mark, Tally, Tone, game_over};
use crate::grid::Pos;
use crate::state::{Layer, Slot};
use crate::step::{GameView, Step};

pub(super) const LEGEND: Message = say!(
    "A number is a cell's temperature, pale in an empty cell. A cell with an arrow is a heater, and \
     one with ? as the second figure is a probe. The wind reaches the path cells."
);

pub(super) fn start(target: i32) -> Step {
    Step::start(say!("The test stops when every probe is at {target} or more.", target))
}

pub(super) fn blown(room: &Room, winds: &[(Pos, i32)]) -> Step {
    let note =
        say!("The heaters add {gain} in all.", gain = winds.iter().map(|it| it.1).sum::<i32>());
    let step = Step::new("blow", say!("Round {round}: wind", round = room.rounds + 1), note);
    step.marking(Mark::Path, winds.iter().map(|it| it.0)).notable_if(room.rounds == 0)
}

pub(super) fn mixed(room: &Room) -> Step {
    let note = say!("Across each open side, the warmer cell gives a quarter of the difference.");
    Step::new("mix", say!("Round {round}: mix", round = room.rounds + 1), note)
}

pub(super) fn cooled(room: &Room, target: i32) -> Step {
    let heat = room.coldest_probe();
    let note =
        say!("The outline cools. The coldest probe is at {heat}, and K is {target}.", heat, target);
    Step::new("cool", say!("Round {round}: cool", round = room.rounds), note)
}

pub(super) fn end(end: Option<usize>) -> Step {
    Step::end(match end {
        Some(round) => say!("Every probe is warm enough.").followed_by(game_over(round)),
        None => say!("The rounds have run out.").followed_by(game_over(101)),
    })
}

impl GameView for Room {
    fn board(&self) -> Board {
        let cells = self.plan.like(|at| {
            let (code, heat) = (self.plan[at], self.heat[at]);
            let cell = match DIRECTIONS.get(code.wrapping_sub(1)) {
                Some(&way) => Cell::new(heat, Tone::Actor).facing(way),
                None if code == PROBE => Cell::new(heat, Tone::Piece(2)).detailed("?"),
                None => Cell::new(heat, Tone::Trail(2)),
            };
            Cell { walls: [Up, Right].map(|side| self.walls[at].contains(&side)), ..cell }
        });
        Board::draw(&cells, Cell::clone)
    }

    fn tally(&self) -> Tally {
        Tally::of(say!("rounds"), self.rounds)
    }

    fn layers(&self) -> Vec<Layer> {
        vec![Layer::grid("the temperatures", &self.heat, |&heat| Slot::amount(heat))]
    }
}
