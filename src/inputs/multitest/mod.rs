//! Inputs that hold several of a problem's cases, for a solution that loops over tests.
//!
//! [`detect`] tells such a solution from a *plain* one, which reads one test and no number of
//! tests. [`MultitestInputs`] wraps the problem's inputs and [`MultitestOracle`] its oracle, so the
//! engine searches and shrinks the real input, as for any other.

mod detect;
mod oracle;
mod reduce;

use std::sync::Arc;

use anyhow::Result;

pub(crate) use self::detect::{Detection, Detector};
pub(crate) use self::oracle::{AnyLayout, MultitestOracle};
use crate::engine::case::Case;
use crate::engine::choices::{Choices, Seeded};
use crate::engine::inputs::{
    Enumeration, InputError, Inputs, MutationHints, SampleSize, Sampling, Scale, ShrinkDriver,
    Validity,
};
use crate::engine::multitest_layout::MultitestLayout;

/// The most small tests in one generated input. Each adds a time limit that may be waited out.
const MOST_SMALL: usize = 5;

/// Inputs that hold one test each, and whose reader can tell where a test ends.
pub(crate) trait SingleTests: Inputs {
    /// The tests of an input of several, or the constraint that it breaks.
    fn split(&self, text: &str) -> Result<Vec<Case>, InputError>;

    /// The one test that `text` holds.
    fn read(&self, text: &str) -> Result<Case, InputError>;

    /// A random test of this size.
    fn draw(&self, choices: &mut dyn Choices, size: usize) -> Case;

    /// A random test of any small size.
    fn draw_small(&self, choices: &mut dyn Choices) -> Case;

    /// Whether the problem's own input starts with a number of tests, so that no solution reads
    /// another before it.
    fn starts_with_test_count(&self) -> bool;
}

/// The inputs that hold one or more of a problem's cases.
pub(crate) struct MultitestInputs {
    plain: Arc<dyn SingleTests>,
    /// Whether only the answer to an input's last test is judged.
    judges_last_only: bool,
}

impl MultitestInputs {
    pub(crate) fn new(plain: Arc<dyn SingleTests>, judges_last_only: bool) -> Self {
        Self { plain, judges_last_only }
    }

    /// The tests of one of these inputs.
    pub(crate) fn tests(&self, case: &Case) -> Vec<Case> {
        self.plain.split(&case.text).expect("a case is valid")
    }

    /// Its size is that of the largest test. Fewer tests are simpler, and so is any simpler test.
    pub(crate) fn join<'a>(tests: impl IntoIterator<Item = &'a Case>) -> Case {
        let tests: Vec<&Case> = tests.into_iter().collect();
        let sizes = || tests.iter().map(|test| test.size);
        let mut weight = vec![tests.len() as u64, sizes().sum::<usize>() as u64];
        for test in tests.iter().rev() {
            weight.push(test.size as u64);
            weight.extend(&test.weight);
        }
        let texts: Vec<&str> = tests.iter().map(|test| test.text.as_str()).collect();
        Case::new(sizes().max().unwrap_or(0), weight, MultitestLayout::input(&texts))
    }

    /// Each of `tests` alone, and each followed by a simpler one. Half of the large tests are
    /// followed by a large one, since an array that is cleared only in part shows on no small
    /// board.
    fn alone_and_in_pairs(&self, mut tests: Vec<Case>) -> Vec<Case> {
        tests.sort();
        let small = tests.partition_point(|test| test.size <= self.scale().small);
        let pairs = (1..tests.len()).map(|first| {
            let takes_neighbour = first < small || small == 0 || (tests.len() - first) % 2 == 1;
            let second = if takes_neighbour { first - 1 } else { small - 1 - first % small };
            Self::join([&tests[first], &tests[second]])
        });
        tests.iter().map(|test| Self::join([test])).chain(pairs).collect()
    }
}

impl Inputs for MultitestInputs {
    fn scale(&self) -> Scale {
        self.plain.scale()
    }

    /// A test with no number of tests before it counts as an input of one test.
    fn validate(&self, text: &str) -> Result<Validity> {
        let tests = self.plain.read(text).map(|test| vec![test]).or_else(|as_plain| {
            // The reading that gets clearly further is the one that was meant.
            self.plain
                .split(text)
                .map_err(|why| if why.line > as_plain.line + 2 { why } else { as_plain })
        });
        Ok(match tests {
            Ok(tests) => Validity::Valid(Self::join(&tests)),
            Err(why) => Validity::Invalid(why.to_string()),
        })
    }

    fn fixed_cases(&self) -> Result<Vec<Case>> {
        Ok(self.alone_and_in_pairs(self.plain.fixed_cases()?))
    }

    fn work(&self, case: &Case) -> usize {
        self.tests(case).iter().map(|test| self.plain.work(test)).sum()
    }

    fn shipped_cases(&self) -> Vec<Case> {
        self.alone_and_in_pairs(self.plain.shipped_cases())
    }

    /// A large test comes alone first, since only there is it held to one time limit. It is also
    /// put before another large one, and before small ones, since the data that a large board
    /// leaves behind lies just outside a small one.
    fn generate(&self, sampling: &Sampling, block: u64) -> Result<Vec<Case>> {
        let tests = self.plain.generate(sampling, block)?;
        let (mut small, large): (Vec<_>, Vec<_>) =
            tests.iter().partition(|test| test.size <= self.scale().small);
        let mut inputs: Vec<Case> = large.iter().map(|&test| Self::join([test])).collect();
        inputs.extend(large.chunks_exact(2).map(|pair| Self::join([pair[1], pair[0]])));

        let choices: &mut dyn Choices = &mut Seeded::new(!sampling.seed, block);
        choices.shuffle(&mut small);
        while !small.is_empty() {
            let count = choices.count(2..=MOST_SMALL).min(small.len());
            let mut group = small.split_off(small.len() - count);
            if choices.chance(50) {
                group.sort_by(|a, b| b.cmp(a));
            }
            if !large.is_empty() && choices.chance(20) {
                group.insert(0, choices.pick(&large));
            }
            let shortest = if self.judges_last_only { 1 } else { group.len() };
            inputs.extend((shortest..=group.len()).map(|end| Self::join(group[..end].to_vec())));
        }
        inputs.sort();
        Ok(inputs)
    }

    fn mutate(
        &self,
        case: &Case,
        hints: &MutationHints<'_>,
        choices: &mut dyn Choices,
    ) -> Result<Option<Case>> {
        let mut tests = self.tests(case);
        let at = choices.index(tests.len());
        Ok(self.plain.mutate(&tests[at], hints, choices)?.map(|mutant| {
            tests[at] = mutant;
            Self::join(&tests)
        }))
    }

    fn sample(&self, seed: u64, index: u64, size: SampleSize) -> Result<Case> {
        Ok(Self::join([&self.plain.sample(seed, index, size)?]))
    }

    fn enumerate(&self, max_size: usize) -> Option<Enumeration> {
        Some(Box::new(self.plain.enumerate(max_size)?.map(|test| Some(Self::join([&test?])))))
    }

    fn reduce(&self, driver: &mut dyn ShrinkDriver) -> Result<()> {
        reduce::reduce(self, driver)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin::inputs::problem_inputs::ProblemInputs;
    use crate::builtin::problems::find;

    #[test]
    fn the_work_of_an_input_is_that_of_its_tests() {
        let plain = ProblemInputs::built_in(find("21609").unwrap());
        let inputs = MultitestInputs::new(Arc::new(plain), false);
        let tests = &inputs.plain.shipped_cases()[..2];
        let work: usize = tests.iter().map(|test| inputs.plain.work(test)).sum();
        assert!(work > 0);
        assert_eq!(inputs.work(&MultitestInputs::join(tests)), work);
    }
}
