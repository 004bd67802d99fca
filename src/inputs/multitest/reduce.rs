//! Shrinks an input of several tests: to as few as still fail, and then each of those.

use anyhow::Result;

use super::TestSeries;
use crate::engine::case::Case;
use crate::engine::choices::{Choices, Seeded};
use crate::engine::inputs::{Inputs, Sampling, ShrinkDriver};
use crate::engine::shrink::{Shrinker, halving_chunks, run_tiers};
use crate::engine::workers::Workers;

/// On each smaller board: how many tests are generated, and how many pairs of them are tried.
const FRESH_TESTS: usize = 48;
const PAIRS: usize = 160;

type SeriesPass = fn(&mut SeriesShrinker<'_>) -> Result<()>;

const TIERS: [&[SeriesPass]; 3] = [&[drop_tests], &[try_smaller_pairs], &[shrink_each_test]];

pub(super) fn reduce(series: &TestSeries, driver: &mut dyn ShrinkDriver) -> Result<()> {
    run_tiers(&mut SeriesShrinker { series, driver }, &TIERS)?;
    match series.tests(driver.best()).len() {
        1 => series.plain.reduce(&mut OneTestReducer::on(0, series, driver)),
        _ => Ok(()),
    }
}

struct SeriesShrinker<'a> {
    series: &'a TestSeries,
    driver: &'a mut dyn ShrinkDriver,
}

impl Shrinker for SeriesShrinker<'_> {
    fn driver(&self) -> &dyn ShrinkDriver {
        self.driver
    }

    /// Once a single test is left, the problem's own shrinker takes over.
    fn is_done(&self) -> bool {
        self.driver.is_out_of_time() || self.series.tests(self.driver.best()).len() == 1
    }
}

/// Keeps one test, or two neighbours, or else leaves out a half, a quarter and so on.
fn drop_tests(SeriesShrinker { series, driver }: &mut SeriesShrinker) -> Result<()> {
    let tests = &series.tests(driver.best());
    let few = tests.chunks(1).chain(tests.windows(2)).map(TestSeries::join);
    let others = halving_chunks(tests.len(), tests.len() / 2)
        .map(|gone| TestSeries::join(tests[..gone.start].iter().chain(&tests[gone.end..])));
    driver.try_in_order(few.chain(others)).map(drop)
}

/// The largest test makes every run slow, so it goes first.
fn shrink_each_test(SeriesShrinker { series, driver }: &mut SeriesShrinker) -> Result<()> {
    let tests = series.tests(driver.best());
    let mut order: Vec<usize> = (0..tests.len()).collect();
    order.sort_by_key(|&index| &tests[index]);
    order
        .into_iter()
        .rev()
        .try_for_each(|index| series.plain.reduce(&mut OneTestReducer::on(index, series, *driver)))
}

/// What one test leaves behind has to lie where the next one looks, so neither may be able to
/// shrink while the other stays. Most such faults show on many pairs, tiny ones among them.
fn try_smaller_pairs(SeriesShrinker { series, driver }: &mut SeriesShrinker) -> Result<()> {
    let (plain, scale) = (&series.plain, series.scale());
    let stored = plain.shipped_cases();
    let choices: &mut dyn Choices = &mut Seeded::new(driver.sampling().seed, u64::MAX - 1);
    let end = driver.best().size.min(scale.small + 1);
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
        if driver.try_fresh((0..PAIRS).map(|_| pair()))? {
            break;
        }
    }
    Ok(())
}

/// Lets the problem's shrinker work on one test as if it were the whole case, while the others
/// stay.
struct OneTestReducer<'a> {
    series: &'a TestSeries,
    whole: &'a mut dyn ShrinkDriver,
    tests: Vec<Case>,
    index: usize,
}

impl<'a> OneTestReducer<'a> {
    fn on(index: usize, series: &'a TestSeries, whole: &'a mut dyn ShrinkDriver) -> Self {
        Self { series, tests: series.tests(whole.best()), whole, index }
    }

    fn refresh(&mut self) {
        self.tests = self.series.tests(self.whole.best());
    }
}

/// The input of `tests`, with another `test` at `index`.
fn replaced(tests: &[Case], index: usize, test: &Case) -> Case {
    TestSeries::join(tests[..index].iter().chain([test]).chain(&tests[index + 1..]))
}

impl ShrinkDriver for OneTestReducer<'_> {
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
        self.refresh();
        Ok(found)
    }

    fn fails(&self, test: &Case) -> Result<bool> {
        self.whole.fails(&replaced(&self.tests, self.index, test))
    }

    fn adopt(&mut self, test: &Case) -> Result<bool> {
        let is_better = self.whole.adopt(&replaced(&self.tests, self.index, test))?;
        self.refresh();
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
