//! The optimized solver. It keeps one list of fireballs and never scans the board; a cell holds
//! only sums. It also stops early: every flight repeats after N rounds, so once N rounds in a row
//! have passed without a meeting, there will never be another.
//!
//! It gains little over the reference: on a crowded board some fireballs meet in every round, so
//! each one still has to be moved and merged.

use std::iter::from_fn;
use std::mem::take;

use super::Fireballs;
use super::ball::{Ball, STEPS};
use crate::builtin::kit::pieces::Board;

/// A cell is `row * STRIDE + column`, so finding it takes a shift.
const STRIDE: usize = 64;

pub(super) fn final_mass(case: &Fireballs) -> u32 {
    let start = case.board.pieces.iter().map(|ball| ball.mass as u32).sum();
    meetings(&case.board, case.rounds).last().map_or(start, |(_, mass)| mass)
}

/// Each round up to `last_round` in which fireballs meet, with the total mass after it.
pub(super) fn meetings(board: &Board<Ball>, last_round: i32) -> impl Iterator<Item = (i32, u32)> {
    let (mut sky, mut round) = (Sky::new(board), 0);
    from_fn(move || {
        let horizon = last_round.min(round + i32::from(sky.side));
        round = (round + 1..=horizon).find(|_| sky.fly())?;
        sky.merge();
        Some((round, sky.mass))
    })
}

struct Sky {
    side: u8,
    /// Where each fireball is, apart from its cargo, which a quiet round has no need to read.
    flights: Vec<Flight>,
    cargoes: Vec<Cargo>,
    /// How many fireballs each cell holds.
    crowds: Vec<u16>,
    /// What has been melted down in each cell, and the cells where that is anything.
    heaps: Vec<Cargo>,
    melted: Vec<[u8; 2]>,
    mass: u32,
}

/// A row and a column, and a step for each in `0..side`, so that wrapping needs no division.
#[derive(Clone, Copy)]
struct Flight {
    at: [u8; 2],
    step: [u8; 2],
}

/// What one fireball brings to a meeting, or what several have brought.
#[derive(Clone, Copy, Default)]
struct Cargo {
    mass: u32,
    speed: u32,
    /// How many headings are odd.
    odd: u32,
}

fn index([row, column]: [u8; 2]) -> usize {
    usize::from(row) * STRIDE + usize::from(column)
}

impl Sky {
    fn new(board: &Board<Ball>) -> Self {
        let side = board.height;
        // A round ends with at most four fireballs in a cell.
        let most = 4 * side * side;
        let mut sky = Self {
            side: side as u8,
            flights: Vec::with_capacity(most),
            cargoes: Vec::with_capacity(most),
            crowds: vec![0; side * STRIDE],
            heaps: vec![Cargo::default(); side * STRIDE],
            melted: Vec::with_capacity(side * side),
            mass: 0,
        };
        for &Ball { at: (r, c), mass, speed, heading } in &board.pieces {
            sky.launch([r as u8, c as u8], mass as u32, speed as u32, [heading as u32]);
        }
        sky
    }

    /// Adds a fireball for each of `headings`.
    fn launch<const N: usize>(&mut self, at: [u8; 2], mass: u32, speed: u32, headings: [u32; N]) {
        let ahead = (speed % u32::from(self.side)) as u8;
        let by_sign = [if ahead == 0 { 0 } else { self.side - ahead }, 0, ahead];
        self.flights.extend(headings.map(|heading| {
            let (down, right) = STEPS[heading as usize];
            Flight { at, step: [down, right].map(|sign| by_sign[(sign + 1) as usize]) }
        }));
        self.cargoes.extend(headings.map(|heading| Cargo { mass, speed, odd: heading % 2 }));
        self.mass += N as u32 * mass;
    }

    /// Moves every fireball, and tells whether any share a cell.
    fn fly(&mut self) -> bool {
        let (side, crowds) = (self.side, &mut self.crowds[..]);
        crowds.fill(0);
        let mut earlier = 0;
        for Flight { at, step } in &mut self.flights {
            // Short of the edge, the subtraction wraps to a large number and loses.
            *at = [at[0] + step[0], at[1] + step[1]].map(|to| to.min(to.wrapping_sub(side)));
            earlier |= crowds[index(*at)];
            crowds[index(*at)] += 1;
        }
        earlier != 0
    }

    fn merge(&mut self) {
        self.melt();
        while let Some(at) = self.melted.pop() {
            let Cargo { mass, speed, odd } = take(&mut self.heaps[index(at)]);
            let crowd = u32::from(self.crowds[index(at)]);
            self.mass -= mass;
            if mass >= 5 {
                let mixed = u32::from(odd != 0 && odd != crowd);
                self.launch(at, mass / 5, speed / crowd, [0, 2, 4, 6].map(|even| even + mixed));
            }
        }
    }

    /// Takes each fireball that is not alone off the list, and adds it to its cell's heap.
    fn melt(&mut self) {
        // Backward, so that the one swapped into a gap has had its turn.
        for i in (0..self.flights.len()).rev() {
            let at = self.flights[i].at;
            if self.crowds[index(at)] > 1 {
                self.flights.swap_remove(i);
                let (cargo, heap) = (self.cargoes.swap_remove(i), &mut self.heaps[index(at)]);
                if heap.mass == 0 {
                    self.melted.push(at);
                }
                heap.mass += cargo.mass;
                heap.speed += cargo.speed;
                heap.odd += cargo.odd;
            }
        }
    }
}
