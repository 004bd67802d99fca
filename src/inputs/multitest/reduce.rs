//! Shrinks an input of several tests: to as few as still fail, and then each of those.

use std::iter::successors;

use anyhow::Result;

use super::TestSeries;
use crate::engine::case::Case;
use crate::engine::choices::{Choices, Seeded};
use crate::engine::inputs::{Inputs, Reducer, Sampling};
use crate::engine::workers::Workers;

/// On each smaller board: how many tests are generated, and how many pairs of them are tried.
const FRESH_TESTS: usize = 48;
const PAIRS: usize = 160;

pub(super) fn reduce(series: &TestSeries, reducer: &mut dyn Reducer) -> Result<()> {
    loop {
        while drop_tests(series, reducer)? {}
        let before = reducer.best().clone();
        let tests = series.tests(&before);
        if tests.len() == 1 {
            return series.plain.reduce(&mut Focus::on(0, series, reducer));
        } else if try_smaller_pairs(series, reducer)? {
            continue;
        }
        // The largest makes every run slow, so it goes first.
        let mut order: Vec<usize> = (0..tests.len()).collect();
        order.sort_by_key(|&index| &tests[index]);
        for &index in order.iter().rev() {
            series.plain.reduce(&mut Focus::on(index, series, reducer))?;
        }
        if *reducer.best() == before {
            return Ok(());
        }
    }
}

/// Keeps one test, or two neighbours, or else leaves out a half, a quarter and so on.
fn drop_tests(series: &TestSeries, reducer: &mut dyn Reducer) -> Result<bool> {
    let tests = &series.tests(reducer.best());
    let few = tests.chunks(1).chain(tests.windows(2)).map(TestSeries::join);
    let lengths = successors(Some(tests.len() / 2), |length| Some(length / 2));
    let others = lengths.take_while(|&length| length > 0).flat_map(|length| {
        (0..tests.len()).step_by(length).map(move |start| {
            TestSeries::join(tests[..start].iter().chain(tests.iter().skip(start + length)))
        })
    });
    Ok(reducer.attempt(&mut few.chain(others).map(|case| case.text))?.is_some())
}

/// What one test leaves behind has to lie where the next one looks, so neither may be able to
/// shrink while the other stays. Most such faults show on many pairs, tiny ones among them.
fn try_smaller_pairs(series: &TestSeries, reducer: &mut dyn Reducer) -> Result<bool> {
    let (plain, scale) = (&series.plain, series.scale());
    let stored = plain.stored_cases();
    let choices: &mut dyn Choices = &mut Seeded::new(reducer.sampling().seed, u64::MAX - 1);
    let end = reducer.best().size.min(scale.small + 1);
    let mut pool: Vec<Case> = Vec::new();
    for size in *scale.sizes.start()..end {
        let smaller = pool.len();
        pool.extend(stored.iter().filter(|test| test.size == size).cloned());
        pool.extend((0..FRESH_TESTS).map(|_| plain.draw(choices, size)));
        let mut pair = || {
            let first = &pool[choices.count(smaller..=pool.len() - 1)];
            let second = &pool[choices.index(pool.len())];
            TestSeries::join(if choices.chance(75) { [first, second] } else { [second, first] })
        };
        let mut pairs: Vec<Case> = (0..PAIRS).map(|_| pair()).collect();
        pairs.sort();
        if reducer.attempt(&mut pairs.into_iter().map(|case| case.text))?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Lets the problem shrink one test as if it were the whole case, while the others stay.
struct Focus<'a> {
    series: &'a TestSeries,
    whole: &'a mut dyn Reducer,
    tests: Vec<Case>,
    index: usize,
}

impl<'a> Focus<'a> {
    fn on(index: usize, series: &'a TestSeries, whole: &'a mut dyn Reducer) -> Self {
        Self { series, tests: series.tests(whole.best()), whole, index }
    }

    fn catch_up(&mut self) {
        self.tests = self.series.tests(self.whole.best());
    }
}

/// The input of `tests`, with another `test` at `index`.
fn replaced(tests: &[Case], index: usize, test: &Case) -> Case {
    TestSeries::join(tests[..index].iter().chain([test]).chain(&tests[index + 1..]))
}

impl Reducer for Focus<'_> {
    fn best(&self) -> &Case {
        &self.tests[self.index]
    }

    fn attempt(&mut self, candidates: &mut dyn Iterator<Item = String>) -> Result<Option<usize>> {
        // An invalid candidate keeps its position, as a text that is no input.
        let mut inputs = candidates.map(|text| {
            let test = self.series.plain.read(&text);
            test.map(|test| replaced(&self.tests, self.index, &test).text).unwrap_or_default()
        });
        let found = self.whole.attempt(&mut inputs)?;
        self.catch_up();
        Ok(found)
    }

    fn fails(&self, test: &Case) -> Result<bool> {
        self.whole.fails(&replaced(&self.tests, self.index, test))
    }

    fn adopt(&mut self, test: &Case) -> Result<bool> {
        let is_better = self.whole.adopt(&replaced(&self.tests, self.index, test))?;
        self.catch_up();
        Ok(is_better)
    }

    fn workers(&self) -> &Workers {
        self.whole.workers()
    }

    fn sampling(&self) -> Sampling {
        self.whole.sampling()
    }

    fn is_out_of_time(&self) -> bool {
        self.whole.is_out_of_time()
    }
}
