//! Large inputs: a ladder of sizes up to the limits, and then the largest in many kinds.

use super::graphs::Outline;
use super::improviser::{Mood, Pacing, Temper};
use super::sizes::{BOUNDLESS, Duty, Growth};
use super::values::Palette::*;
use super::values::Pattern::*;
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::inputs::format::Format;
use crate::inputs::format::expr::Int;

const FIRST_RUNG: f64 = 30.0;
const RUNG_RATIO: f64 = 3.0;

/// How many tests an input has, when they cannot all be of the largest size.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TestCount {
    Fewest,
    Several,
    Most,
}

/// The kinds of largest input. Graphs and `either` go through their own kinds alongside.
const KINDS: [(Temper, TestCount, Pacing); 28] = {
    use {Pacing::*, Temper::*, TestCount::*};
    [
        (Themed(Whole, Noise), Fewest, Even),
        (Wide, Fewest, Even),
        (Themed(Bottom(0), Equal), Fewest, Even),
        (Themed(Whole, Rising), Fewest, Even),
        (Themed(Whole, Falling), Fewest, Even),
        (Themed(Whole, Noise), Most, Even),
        (Themed(Top(0), Equal), Fewest, Even),
        (Themed(Whole, Alternating), Fewest, Even),
        (Themed(Near(1), Noise), Fewest, Uneven),
        (Themed(Whole, Equal), Fewest, Even),
        (Wide, Most, Even),
        (Themed(Top(100), Noise), Several, Even),
        (Themed(Edges, Noise), Fewest, Greedy),
        (Themed(Near(1), Periodic), Fewest, Even),
        (Themed(Whole, Sparse), Fewest, Even),
        (Wide, Fewest, Greedy),
        (Themed(Whole, Mirrored), Several, Uneven),
        (Themed(Magnitudes, Noise), Most, Greedy),
        (Themed(Near(1000), Runs), Fewest, Even),
        (Themed(Whole, Few), Fewest, Uneven),
        (Themed(Near(0), Equal), Most, Even),
        (Wild, Fewest, Even),
        (Wild, Fewest, Uneven),
        (Wild, Several, Even),
        (Wild, Fewest, Greedy),
        (Wild, Most, Uneven),
        (Wild, Fewest, Even),
        (Wild, Several, Uneven),
    ]
};

impl Format {
    /// A step of the ladder, or of the largest inputs after it.
    pub(in crate::inputs::format) fn climb(&self, seed: u64, step: u64) -> Option<Case> {
        let top = self.gauge().bulk(&self.large_mood(0, f64::INFINITY).reaches).items;
        let below = std::iter::successors(Some(top / RUNG_RATIO), |items| Some(items / RUNG_RATIO));
        let floor = FIRST_RUNG.max(self.least_items());
        let rungs: Vec<f64> = below.take_while(|&items| items >= floor).collect();
        match rungs.iter().rev().nth(step.try_into().ok()?) {
            Some(&items) => Some(self.large_case(seed ^ (step + 1) << 32, 0, items)),
            None => {
                let kind = step - rungs.len() as u64;
                (kind < KINDS.len() as u64).then(|| self.large_case(seed, kind, f64::INFINITY))
            }
        }
    }

    /// The largest input of a kind that has no more than `items` tokens and characters. Where the
    /// conditions defeat that size, it is a smaller one.
    pub(in crate::inputs::format) fn large_case(
        &self,
        seed: u64,
        kind: u64,
        mut items: f64,
    ) -> Case {
        let choices = &mut Seeded::new(!seed, kind);
        let kind = (kind % KINDS.len() as u64) as usize;
        for tries in 0..60 {
            let mut mood = self.large_mood(kind, items);
            if tries > 0 {
                mood.temper =
                    if tries % 2 == 1 { Temper::Themed(Whole, Noise) } else { Temper::Wild };
            }
            match self.improvise(choices, &mood, 0, self.room(&mood)) {
                Ok(case) if case.size as f64 <= items => return case,
                _ if tries < 2 => {}
                _ => items = items.min(self.gauge().bulk(&mood.reaches).items) / 2.0,
            }
            if items < self.least_items() / 8.0 {
                break;
            }
        }
        self.example.clone()
    }

    fn large_mood(&self, kind: usize, items: f64) -> Mood {
        let (gauge, (temper, tests, pacing)) = (self.gauge(), KINDS[kind]);
        let growths = |first: bool| -> Vec<Growth> {
            let growth = |(id, &duty): (usize, &Duty)| match (duty, tests) {
                (Duty::Tests, TestCount::Fewest) if !first => {
                    let above_least = |count: Int| (count - self.schema.ranges[id].low).max(0);
                    gauge.largest_tests(id).map(above_least).map_or(Growth::Full, Growth::Fixed)
                }
                (Duty::Tests, TestCount::Several) if first || gauge.largest_tests(id).is_some() => {
                    Growth::Fixed(9)
                }
                (Duty::Tests, TestCount::Fewest) => Growth::Fixed(0),
                (Duty::Tests, _) => Growth::Full,
                _ if first && tests != TestCount::Fewest => Growth::Fixed(0),
                _ if gauge.has_rival(id) => {
                    let range = self.schema.ranges[id];
                    let root = Growth::Fixed((range.high.max(0).isqrt() - range.low).max(0));
                    [root, Growth::Full, root, Growth::Full, Growth::Fixed(0)][kind % 5]
                }
                _ => Growth::Full,
            };
            self.duties.iter().enumerate().map(growth).collect()
        };
        // What goes first takes all the room that it can, and the rest get what is left.
        let mut reaches = vec![0; self.duties.len()];
        gauge.grow(&mut reaches, &growths(true), BOUNDLESS, items);
        gauge.grow(&mut reaches, &growths(false), BOUNDLESS, items);
        let outline = Some(Outline::ALL[kind % Outline::ALL.len()]);
        Mood {
            reaches,
            is_full: true,
            temper,
            outline,
            pacing,
            branch: (kind % 3 == 2).then_some(kind / 3),
        }
    }
}
