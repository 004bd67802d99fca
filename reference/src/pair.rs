//! Two known mistakes in one program.

use crate::{Mistake, Outcome, Trace};

/// Two mistakes of one problem that replace different steps of its rules, and so can both be made.
#[derive(Clone, Copy)]
pub struct Pair([&'static Mistake; 2]);

impl Pair {
    /// Every pair among the `mistakes` of one problem.
    pub fn among(mistakes: &[&'static Mistake]) -> impl Iterator<Item = Self> {
        let with_later = |(index, &first): (usize, &&'static Mistake)| {
            mistakes[index + 1..].iter().map(move |&second| Self([first, second]))
        };
        let are_apart = |Self([a, b]): &Self| a.steps.iter().all(|step| !b.steps.contains(step));
        mistakes.iter().enumerate().flat_map(with_later).filter(are_apart)
    }

    /// In the order of their table.
    pub fn mistakes(self) -> [&'static Mistake; 2] {
        self.0
    }

    /// Plays the game with both mistakes. Together they may loop where neither does alone, so a
    /// game that goes on far longer than any right one is taken to be endless.
    pub fn play(self, input: &str) -> Outcome {
        let mut trace = Trace::limited(10_000 + 4 * input.len());
        Outcome::of(|| (self.0[0].play)(&self.0.map(|mistake| mistake.name), input, &mut trace))
    }
}

impl PartialEq for Pair {
    fn eq(&self, other: &Self) -> bool {
        self.0.map(|mistake| mistake.name) == other.0.map(|mistake| mistake.name)
    }
}
