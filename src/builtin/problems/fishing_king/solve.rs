//! The optimized solver. No shark steps or turns: each is a phase on its loop, and a second is one
//! addition. Nothing is eaten either: a cell keeps the largest size that lands in it, and since
//! sizes differ, a shark is alive exactly if it finds its own size there a second later.

use std::mem::{swap, take};

use super::shark::Shark;
use crate::builtin::kit::pieces::Board;

pub(super) fn total_catch(sea: &Board<Shark>) -> u32 {
    let (height, width) = sea.shape();
    // Column after column, so that the angler's line is one slice.
    let (mut sizes, mut next) = (vec![0u16; height * width], vec![0u16; height * width]);
    // By `is_vertical`.
    let mut schools = [(width, height), (height, 1)]
        .map(|(lane, stride)| School::new(lane, stride, sea.pieces.len()));
    for &shark in &sea.pieces {
        let cell = shark.at.1 * height + shark.at.0;
        sizes[cell] = shark.size as u16;
        schools[usize::from(shark.is_vertical())].add(shark, cell as u16);
    }
    let mut total = 0;
    for column in 0..width {
        let line = &mut sizes[column * height..][..height];
        total += u32::from(line.iter_mut().find(|size| **size != 0).map_or(0, take));
        next.fill(0);
        schools.iter_mut().for_each(|school| school.swim(&sizes, &mut next));
        swap(&mut sizes, &mut next);
    }
    total
}

/// The sharks that swim along one axis, which all have the same loop.
struct School {
    /// For each phase, how far its cell is in memory from the first cell of the lane.
    offsets: Vec<u16>,
    swimmers: Vec<Swimmer>,
}

#[derive(Clone, Copy)]
struct Swimmer {
    lane: u16,
    phase: u16,
    /// The speed without its whole laps.
    step: u16,
    size: u16,
}

impl School {
    /// For lanes of `len` cells that are `stride` apart in memory.
    fn new(len: usize, stride: usize, capacity: usize) -> Self {
        let offsets = (0..len).chain((1..len - 1).rev()).map(|along| (along * stride) as u16);
        Self { offsets: offsets.collect(), swimmers: Vec::with_capacity(capacity) }
    }

    fn add(&mut self, shark: Shark, cell: u16) {
        let period = self.offsets.len() as i32;
        let (phase, step) = (shark.phase(period) as u16, (shark.speed % period) as u16);
        let lane = cell - self.offsets[usize::from(phase)];
        self.swimmers.push(Swimmer { lane, phase, step, size: shark.size as u16 });
    }

    /// Drops the sharks that are missing from `sizes`, and lands the others in `next`.
    fn swim(&mut self, sizes: &[u16], next: &mut [u16]) {
        let offsets = &self.offsets[..];
        let cell = |shark: &Swimmer| usize::from(shark.lane + offsets[usize::from(shark.phase)]);
        self.swimmers.retain_mut(|shark| {
            if sizes[cell(shark)] != shark.size {
                return false;
            }
            // Short of a full lap, the subtraction wraps to a large number and loses.
            let phase = shark.phase + shark.step;
            shark.phase = phase.min(phase.wrapping_sub(offsets.len() as u16));
            let largest = &mut next[cell(shark)];
            *largest = shark.size.max(*largest);
            true
        });
    }
}
