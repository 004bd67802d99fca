use std::collections::HashSet;
use std::sync::LazyLock;

use anyhow::Result;

use super::{format, numbers, rows};
use crate::engine::case::{Case, fingerprint};
use crate::engine::choices::Seeded;
use crate::engine::inputs::{Sampling, ShrinkDriver};
use crate::engine::workers::Workers;
use crate::inputs::format::properties::any_format;
use crate::inputs::format::{Format, shrink};

/// Stands in for the engine, and counts the runs that it would make.
struct FakeReducer<'a> {
    format: &'a Format,
    fails: &'a (dyn Fn(&str) -> bool + Sync),
    best: Case,
    run: HashSet<u64>,
}

impl ShrinkDriver for FakeReducer<'_> {
    fn best(&self) -> &Case {
        &self.best
    }

    fn attempt(&mut self, candidates: &mut dyn Iterator<Item = String>) -> Result<Option<usize>> {
        for (position, text) in candidates.enumerate() {
            let Some(case) = self.format.check(&text).ok().filter(|case| *case < self.best) else {
                continue;
            };
            if self.run.insert(case.fingerprint()) && (self.fails)(&case.text) {
                self.best = case;
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn fails(&self, case: &Case) -> Result<bool> {
        Ok((self.fails)(&case.text))
    }

    fn adopt(&mut self, case: &Case) -> Result<bool> {
        Ok(self.attempt(&mut std::iter::once(case.text.clone()))?.is_some())
    }

    fn workers(&self) -> &Workers {
        static WORKERS: LazyLock<Workers> = LazyLock::new(|| Workers::new(None).unwrap());
        &WORKERS
    }

    fn sampling(&self) -> Sampling {
        Sampling { seed: 1, max_size: usize::MAX, runs_are_expensive: true }
    }

    fn is_out_of_time(&self) -> bool {
        false
    }
}

fn shrunk(format: &Format, best: Case, fails: &(dyn Fn(&str) -> bool + Sync)) -> (Case, usize) {
    let mut driver = FakeReducer { format, fails, best, run: HashSet::new() };
    shrink::reduce(format, &mut driver).unwrap();
    (driver.best, driver.run.len())
}

/// Shrinks a failing input of about `items` for each of several seeds, and allows each `runs`.
#[track_caller]
fn minima(source: &str, items: f64, runs: usize, fails: impl Fn(&str) -> bool + Sync) -> Vec<Case> {
    let (format, seeds) = (format(source), if items > 1000.0 { 2 } else { 12 });
    let cases = (0..500).map(|seed| format.large_case(seed, seed, items));
    let results: Vec<_> = cases
        .filter(|case| fails(&case.text))
        .take(seeds)
        .map(|case| shrunk(&format, case, &fails))
        .collect();
    assert_eq!(results.len(), seeds, "too few inputs fail");
    let most = results.iter().map(|result| result.1).max().unwrap();
    assert!(most <= runs, "it took {most} runs");
    results.into_iter().map(|result| result.0).collect()
}

#[track_caller]
pub(super) fn shrinks_to(least: &str, source: &str, fails: impl Fn(&str) -> bool + Sync) {
    minima(source, 300.0, 1000, fails).iter().for_each(|case| assert_eq!(case.text, least));
}

#[track_caller]
fn shrinks_to_size(least: usize, source: &str, fails: impl Fn(&str) -> bool + Sync) {
    minima(source, 300.0, 1000, fails)
        .iter()
        .for_each(|case| assert_eq!(case.size, least, "{}", case.text));
}

#[test]
fn a_list_keeps_only_the_order_that_matters() {
    let rises_and_stays =
        |text: &str| rows(text)[1].windows(3).any(|w| w[0] < w[1] && w[1] == w[2]);
    shrinks_to("3\n1 2 2\n", "n:1..1e5; a[n]:1..1e9", rises_and_stays);
}

#[test]
fn a_long_list_loses_all_between_the_items_that_matter() {
    let format = format("n:1..1e5; a[n]:0..99");
    let items = (0..3000).map(|at| if at % 100 == 50 { at / 100 + 1 } else { 0 });
    let text = format!("3000\n{}\n", items.map(|it| it.to_string()).collect::<Vec<_>>().join(" "));
    let counts_up = |text: &str| rows(text)[1].iter().copied().filter(|&it| it > 0).eq(1..=30);
    let (best, runs) = shrunk(&format, format.check(&text).unwrap(), &counts_up);
    assert_eq!(rows(&best.text)[1], Vec::from_iter(1..=30));
    assert!(runs < 2000, "it took {runs} runs");
}

#[test]
fn several_tests_shrink_to_the_two_that_interfere() {
    let source = "t:1..100; repeat t { n:1..20; a[n]:1..99 }";
    let falls =
        |text: &str| !rows(text).iter().skip(2).step_by(2).map(|a| a.iter().max()).is_sorted();
    shrinks_to("2\n1\n2\n1\n1\n", source, falls);
}

#[test]
fn tests_before_a_sentinel_shrink_to_one() {
    let repeats =
        |text: &str| rows(text).iter().any(|a| a.iter().collect::<HashSet<_>>().len() < a.len());
    shrinks_to("2\n1 1\n0\n", "repeat 1..99 { n:1..50; a[n]:1..30 } until 0", repeats);
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let has_large_diagonal = |text: &str| {
        rows(text)[1..]
            .windows(2)
            .any(|pair| pair[0].iter().zip(&pair[1][1..]).any(|(a, b)| a * b >= 16))
    };
    shrinks_to("2 2\n4 0\n0 4\n", "n:1..20, m:1..20; g[n][m]:0..4", has_large_diagonal);
    shrinks_to("3\n###\n...\n...\n", "n:1..20; g[n]:str(n, '.#')", |text| {
        text.lines().nth(1).unwrap().contains("###")
    });
}

#[test]
fn a_tree_is_contracted() {
    let has_fork = |text: &str| {
        let ends = &numbers(text)[1..];
        ends.iter().any(|vertex| ends.iter().filter(|&end| end == vertex).count() > 2)
    };
    shrinks_to("4\n1 2\n1 3\n1 4\n", "n:1..1e5; tree(n, ordered)", has_fork);
    shrinks_to_size(7, "n:1..1e5; tree(n)", has_fork);
}

#[test]
fn a_graph_loses_edges_and_vertices() {
    let goes_both_ways = |text: &str| {
        let edges = &rows(text)[1..];
        edges.iter().any(|a| edges.iter().any(|b| a[0] == b[1] && a[1] == b[0]))
    };
    shrinks_to(
        "2 2\n1 2 1\n2 1 1\n",
        "n:1..12, m:1..50; graph(n, m, loopless) with w:1..99",
        goes_both_ways,
    );
    let has_two_cycles = |text: &str| rows(text)[0][1] > rows(text)[0][0];
    shrinks_to_size(12, "n:2..40, m:n-1..2e5; graph(n, m, simple, connected)", has_two_cycles);
}

#[test]
fn a_vertex_keeps_its_place_as_the_last_one() {
    let last_is_on_a_triangle = |text: &str| {
        let rows = rows(text);
        let joins = |u, v| rows[1..].iter().any(|edge| *edge == [u, v] || *edge == [v, u]);
        let n = rows[0][0];
        (2..n).any(|middle| joins(1, middle) && joins(middle, n)) && joins(1, n)
    };
    shrinks_to_size(8, "n:2..9, m:n-1..20; graph(n, m, simple, connected)", last_is_on_a_triangle);
}

#[test]
fn a_permutation_stays_one() {
    let has_far_inversion =
        |text: &str| rows(text)[1].windows(3).any(|w| w[2] < w[0] && w[0] < w[1]);
    shrinks_to("3\n2 3 1\n", "n:1..1e5; p:perm(n)", has_far_inversion);
}

#[test]
fn queries_follow_the_items_that_they_name() {
    let source =
        "n:1..50, q:1..50; a[n]:1..99; repeat q { either { 1, i:1..n | 2, l:1..n, r:l..n } }";
    let has_inner_minimum = |text: &str| {
        let rows = rows(text);
        let mut parts = rows[2..]
            .iter()
            .filter(|q| q[0] == 2)
            .map(|q| &rows[1][q[1] as usize - 1..q[2] as usize]);
        parts.any(|part| part.iter().min() < part.first().min(part.last()))
    };
    shrinks_to("3 1\n2 1 2\n2 1 3\n", source, has_inner_minimum);
}

#[test]
fn a_string_and_a_scalar_reach_their_least_values() {
    let fails = |text: &str| {
        let word = text.split(' ').next().unwrap();
        numbers(text)[0] > 1234 && word.chars().collect::<HashSet<_>>().len() < word.len()
    };
    shrinks_to("aa 1235\n", "s:str(1..100, 'a-z'), k:1..1e18", fails);
}

#[test]
fn conditions_are_repaired_on_the_way() {
    let source = "n:2..20 where n % 2 == 0; g[n]:str(n, '.#S'); count(g == 'S') == 1";
    shrinks_to("2\n##\n.S\n", source, |text| text.contains("##") && text.contains(".S"));
    shrinks_to("10000019\n", "p:2..1e9 where prime(p)", |text| numbers(text)[0] > 10_000_000);
}

#[test]
fn an_overflow_gets_the_fewest_terms() {
    let overflows = |text: &str| rows(text)[1].iter().sum::<i128>() > i32::MAX.into();
    for case in minima("n:1..2e5; a[n]:1..1e9", 300.0, 1000, overflows) {
        assert_eq!((case.size, numbers(&case.text)[1..].iter().sum()), (4, 1i128 << 31));
    }
    for case in minima("n:1..2e4; a[n]:1..1e6", 1e9, 600, overflows) {
        assert_eq!(case.size, 1 + 2148);
    }
}

#[test]
#[ignore = "slow"]
fn a_bug_that_needs_a_size_gets_just_that_size_in_few_runs() {
    let source = "t:1..100; repeat t { n:1..2e4; a[n]:1..1e9 }; sum(n) <= 2e4";
    for least in [20_000, 4097] {
        let is_too_long = |text: &str| text.lines().any(|line| line.split(' ').count() >= least);
        for case in minima(source, 1e9, 300, is_too_long) {
            assert!(
                case.text == format!("1\n{least}\n{}\n", vec!["1"; least].join(" ")),
                "{}",
                case.size
            );
        }
    }
}

#[test]
fn shrinking_ends_on_random_formats_whatever_fails() {
    shrink_random_formats(12);
}

#[test]
#[ignore = "slow"]
fn shrinking_ends_on_many_random_formats() {
    shrink_random_formats(80);
}

fn shrink_random_formats(count: u64) {
    let mut simplified = 0;
    for seed in 0..count {
        let source = any_format(&mut Seeded::new(seed, 1));
        let Ok(format) = Format::parse(&source, "format") else { continue };
        let start = format.large_case(seed, seed, 100.0);
        let fails =
            |text: &str| text.len() * 4 > start.text.len() && fingerprint(text).is_multiple_of(2);
        let (best, _) = shrunk(&format, start.clone(), &fails);
        assert_eq!(format.check(&best.text).as_ref(), Ok(&best), "{source}");
        simplified += u64::from(best < start);
    }
    assert!(simplified > count / 2, "{simplified}");
}
