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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::baby_shark::REFERENCE;
    use crate::testing::prints;

    fn pair(names: [&str; 2]) -> Option<Pair> {
        let all: Vec<_> = REFERENCE.mistakes.iter().collect();
        Pair::among(&all).find(|pair| pair.mistakes().map(|it| it.name) == names)
    }

    #[test]
    fn a_pair_makes_both_mistakes() {
        let (input, names) = ("2\n9 3\n3 2", ["larger-fish-do-not-block", "equal-fish-eaten"]);
        assert_eq!(names.map(|name| REFERENCE.mistaken(input, name)), [prints("0"), prints("0")]);
        assert_eq!(pair(names).unwrap().play(input), prints("2"));
    }

    #[test]
    fn a_search_that_two_mistakes_make_endless_is_given_up() {
        let mut two = Vec::from_iter(crate::teenage_shark::REFERENCE.mistakes);
        two.retain(|it| ["swap-revives-eaten-fish", "shark-turns-or-wraps"].contains(&it.name));
        let input: String = (1..=16).map(|fish| format!("{fish} {} ", fish % 8 + 1)).collect();
        let outcome = Pair::among(&two).next().unwrap().play(&input);
        assert!(matches!(outcome, Outcome::Endless | Outcome::Crash(_)), "{outcome:?}");
    }

    #[test]
    fn a_state_that_only_two_mistakes_reach_is_a_crash_and_no_panic() {
        let mut two = Vec::from_iter(crate::teenage_shark::REFERENCE.mistakes);
        two.retain(|it| ["shark-lands-on-eaten-fish", "shallow-copy"].contains(&it.name));
        let input = "4 5 8 6 3 5 6 4 9 7 14 7 11 3 2 5 10 8 12 7 13 3 16 3 15 7 5 1 7 2 1 2";
        assert!(matches!(Pair::among(&two).next().unwrap().play(input), Outcome::Crash(_)));
    }

    #[test]
    fn two_mistakes_in_one_step_are_no_pair() {
        assert!(pair(["larger-fish-do-not-block", "equal-fish-blocks"]).is_none());
    }
}
