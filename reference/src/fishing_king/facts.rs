//! The events and quantities of 17143, and how to spot them.

use super::{Sea, Shark, crowds, lane, largest};
use crate::Trace;
use crate::direction::Direction::{self, Down, Left, Right, Up};
use crate::facts::facts;

facts! {
    events {
        NoShark = "no-shark": "M is 0.",
        SmallestBoard = "smallest-board": "A shark is caught with R = C = 2.",
        LargestBoard = "largest-board": "A shark is caught in row 100 and column 100.",
        RowDecides = "row-decides": "The topmost shark is caught, though a larger one is below it.",
        LargestSize = "size-10000": "A shark of size 10000 is caught.",
        TopSpeed = "speed-1000": "A shark with speed 1000 is caught after it swam.",
        TurnsAtTop = "turns-at-top": "A shark is caught after it turned at the top edge.",
        TurnsAtBottom = "turns-at-bottom": "A shark is caught after it turned at the bottom edge.",
        TurnsAtLeft = "turns-at-left": "A shark is caught after it turned at the left edge.",
        TurnsAtRight = "turns-at-right": "A shark is caught after it turned at the right edge.",
        StartsFacingOut = "starts-facing-out": "A shark that started on an edge, facing out, is caught after it swam.",
        WholeTrips = "whole-round-trips": "A shark whose speed is a whole number of round trips is caught after it swam.",
        LapsOblong = "laps-oblong-board": "With R and C unequal, a shark is caught after more than a round trip in a second.",
        ThreeMeet = "three-sharks-meet": "A shark is caught after it ate two others at once.",
        StillEats = "still-shark-eats": "A shark with speed 0 is caught after it ate another.",
        StillEaten = "still-shark-eaten": "A shark is caught after it ate one with speed 0.",
    }
    quantities {
        Haul = "haul": "The total size of the caught sharks, which is the answer.",
        Sharks = "sharks": "Sharks at the start.",
        Catches = "catches": "Sharks caught.",
        Depth = "catch-depth": "The row of a caught shark.",
        Survivors = "survivors": "Sharks on the board at a catch after the first second.",
        Crowd = "crowd": "Sharks that meet in one cell, if the survivor is caught later.",
        Steps = "steps": "Cells that all sharks together swim before a catch.",
    }
}

/// What each shark has been through. The answer shows it only if that shark is caught.
#[derive(Default)]
pub(super) struct Lives {
    lives: Vec<Life>,
    catches: usize,
    steps: usize,
}

#[derive(Clone, Default)]
struct Life {
    /// Whether it turned at each edge, in the order of `Direction::ALL`.
    turned: [bool; 8],
    started_facing_out: bool,
    largest_crowd: usize,
    ate_still_shark: bool,
}

impl Lives {
    pub(super) fn start(&mut self, trace: &mut Trace, sea: &Sea) {
        trace.event(Event::NoShark, sea.sharks.is_empty());
        trace.reach(Quantity::Sharks, sea.sharks.len());
        self.lives = vec![Life::default(); sea.sharks.len()];
        for shark in &sea.sharks {
            self.lives[shark.index].started_facing_out = room_ahead(sea, shark) == 0;
        }
    }

    /// `sea` is as it was before its sharks swam.
    pub(super) fn swim(&mut self, sea: &Sea, arrivals: &[Shark]) {
        for shark in &sea.sharks {
            let (room, turned) = (room_ahead(sea, shark), &mut self.lives[shark.index].turned);
            turned[shark.heading as usize] |= shark.speed > room;
            turned[shark.heading.turned(4) as usize] |=
                shark.speed >= room + lane(sea, shark.heading);
            self.steps += shark.speed;
        }
        for crowd in crowds(arrivals).filter(|crowd| crowd.len() > 1) {
            let eater = largest(crowd).index;
            let life = &mut self.lives[eater];
            life.largest_crowd = life.largest_crowd.max(crowd.len());
            life.ate_still_shark |= crowd.iter().any(|it| it.speed == 0 && it.index != eater);
        }
    }

    pub(super) fn catch(&mut self, trace: &mut Trace, sea: &Sea, column: &[Shark], prize: &Shark) {
        self.catches += 1;
        trace.event(Event::SmallestBoard, (sea.water.rows(), sea.water.columns()) == (2, 2));
        trace.event(Event::LargestBoard, (prize.at.row, prize.at.column) == (99, 99));
        trace.event(Event::RowDecides, largest(column).size > prize.size);
        trace.event(Event::LargestSize, prize.size == 10_000);
        trace.reach(Quantity::Haul, sea.haul);
        trace.reach(Quantity::Catches, self.catches);
        trace.reach(Quantity::Depth, prize.at.row + 1);
        trace.reach(Quantity::Steps, self.steps);
        if sea.angler > 0 {
            trace.reach(Quantity::Survivors, sea.sharks.len() + 1);
            self.lives[prize.index].report(trace, sea, prize);
        }
    }
}

impl Life {
    fn report(&self, trace: &mut Trace, sea: &Sea, &Shark { speed, heading, .. }: &Shark) {
        let turned_at = |edge: Direction| self.turned[edge as usize];
        let period = 2 * (lane(sea, heading) - 1);
        trace.event(Event::TopSpeed, speed == 1000);
        trace.event(Event::TurnsAtTop, turned_at(Up));
        trace.event(Event::TurnsAtBottom, turned_at(Down));
        trace.event(Event::TurnsAtLeft, turned_at(Left));
        trace.event(Event::TurnsAtRight, turned_at(Right));
        trace.event(Event::StartsFacingOut, self.started_facing_out && speed > 0);
        trace.event(Event::WholeTrips, speed > 0 && speed % period == 0);
        trace.event(Event::LapsOblong, speed > period && sea.water.rows() != sea.water.columns());
        trace.event(Event::ThreeMeet, self.largest_crowd >= 3);
        trace.event(Event::StillEats, speed == 0 && self.largest_crowd >= 2);
        trace.event(Event::StillEaten, self.ate_still_shark);
        trace.reach(Quantity::Crowd, self.largest_crowd);
    }
}

/// The cells between the shark and the edge that it faces.
fn room_ahead(sea: &Sea, &Shark { at, heading, .. }: &Shark) -> usize {
    match heading {
        Up => at.row,
        Down => sea.water.rows() - 1 - at.row,
        Left => at.column,
        _ => sea.water.columns() - 1 - at.column,
    }
}
