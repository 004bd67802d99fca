//! The optimized solver. It builds no stack: rolling or folding and then flattening is one fixed
//! shuffle of the row, after which neighbours are fixed distances apart, so levelling compares the
//! row with itself at two offsets, in 16-bit lanes that the compiler vectorizes.

use super::stacks::{Stack, stacks};
use super::{FishTanks, MAX_TANKS};

/// No count ever passes the largest at the start.
type Count = i16;

pub(super) struct Row {
    tanks: usize,
    tolerance: Count,
    fish: [Count; MAX_TANKS],
}

impl Row {
    pub(super) fn new(case: &FishTanks) -> Self {
        let mut fish = [0; MAX_TANKS];
        fish.iter_mut().zip(&case.fish.cells).for_each(|(lane, &count)| *lane = count as Count);
        Self { tanks: case.fish.width, tolerance: case.tolerance as Count, fish }
    }

    pub(super) fn fish(&self) -> Vec<i32> {
        self.fish[..self.tanks].iter().map(|&count| count.into()).collect()
    }

    /// Tidies until the fish are even enough, but at most `limit` times, and says how often.
    pub(super) fn tidy_up(&mut self, limit: usize) -> usize {
        let stacks = stacks(self.tanks);
        for tidies in 0..limit {
            let fish = &mut self.fish[..self.tanks];
            let ends =
                |(min, max): (Count, Count), &count: &Count| (min.min(count), max.max(count));
            let (fewest, most) = fish.iter().fold((Count::MAX, 0), ends);
            if most - fewest <= self.tolerance {
                return tidies;
            }
            fish.iter_mut().for_each(|count| *count += Count::from(*count == fewest));
            stacks.iter().for_each(|stack| self.level(stack));
        }
        limit
    }

    fn level(&mut self, stack: &Stack) {
        let mut before = [0; MAX_TANKS];
        for (count, &source) in before.iter_mut().zip(&stack.sources) {
            *count = self.fish[usize::from(source)];
        }
        self.fish = before;
        self.exchange(&before, 1, &stack.touches_next);
        self.exchange(&before, stack.height, &stack.touches_across);
    }

    /// Moves fish between all tanks that are `apart` places apart and touch. Division rounds toward
    /// zero, so one signed flow serves both ways.
    fn exchange(&mut self, before: &[Count], apart: usize, touches: &[Count]) {
        let mut flows = [0; MAX_TANKS];
        let flows = &mut flows[..touches.len()];
        let pairs = before.iter().zip(&before[apart..]).zip(touches);
        for (flow, ((near, far), touch)) in flows.iter_mut().zip(pairs) {
            *flow = ((near - far) / 5) & touch;
        }
        self.fish.iter_mut().zip(&*flows).for_each(|(count, flow)| *count -= flow);
        self.fish[apart..].iter_mut().zip(&*flows).for_each(|(count, flow)| *count += flow);
    }
}
