use std::collections::BTreeSet;

use super::{format, numbers, rows};
use crate::engine::case::Case;
use crate::engine::choices::Seeded;
use crate::engine::guidance::Dictionary;
use crate::engine::inputs::{Inputs, MutationHints};
use crate::inputs::format::Format;
use crate::inputs::format::properties::any_format;

fn stream(format: &Format, blocks: std::ops::Range<u64>) -> Vec<Case> {
    blocks.flat_map(|block| format.block(1, block, usize::MAX)).collect()
}

fn step_toward_limits(format: &Format) -> Vec<Case> {
    (0..).map_while(|step| format.step_toward_limits(1, step)).collect()
}

#[test]
fn every_case_of_a_random_format_reads_back_as_itself() {
    let mut satisfiable = 0;
    for seed in 0..300 {
        let source = any_format(&mut Seeded::new(seed, 0));
        let Ok(format) = Format::parse(&source, "format") else { continue };
        satisfiable += 1;
        let large = format.large_case(seed, seed, 2000.0);
        for case in format.block(seed, seed % 40, usize::MAX).into_iter().chain([large]) {
            assert_eq!(format.check(&case.text).as_ref(), Ok(&case), "{source}");
        }
    }
    assert!(satisfiable > 200, "{satisfiable}");
}

#[test]
fn every_input_of_a_tiny_format_turns_up() {
    for (source, inputs) in [
        ("n:1..5, k:2..n", 10),
        ("n:1..3; a[n]:1..2 distinct", 4),
        ("n:1..3, q:0..1; repeat q { l:1..n-1 }", 6),
        ("n:1..9; repeat n { x:1..2, y:0..1 } distinct(x)", 12),
        ("a[3]:0..3; sum(a) == 3", 10),
        ("g[2]:str(2, '.SE'); count(g == 'S') == 1; count(g == 'E') == 1", 12),
        ("n:1..3; tree(n, ordered)", 8),
        ("n:1..2; a[2*n]:1..n occurs 2", 7),
        ("n:1..3, k:1..9; a[n]:1..k occurs 1..n sorted", 7),
        ("s:str(1..6, '()') balanced", 8),
        ("s:str(1..3, '()x') balanced", 7),
        ("s:str(1..3, 'ab') palindrome", 8),
        ("s:str(1..2, 'a'), t:str(1..2, 'ab'), s != t", 10),
        ("n:1..3; x:1..n, y:1..n, z:1..n, distinct(x, y, z)", 6),
        ("n:1..9; a[n]:1..3; x:1..3; distinct(a, x)", 12),
        ("n:1..2, m:0..3; graph(n, m, simple, directed)", 6),
    ] {
        let texts: BTreeSet<_> =
            stream(&format(source), 0..30).into_iter().map(|case| case.text).collect();
        assert_eq!(texts.len(), inputs, "{source}: {texts:?}");
    }
}

#[test]
fn the_stream_starts_tiny_and_later_has_extremes_and_a_thin_tail() {
    let format = format("n:1..2e5; a[n]:-1e9..1e9");
    assert!(
        stream(&format, 0..4)
            .iter()
            .flat_map(|case| numbers(&case.text))
            .all(|value| value.abs() <= 9)
    );
    let later = stream(&format, 40..100);
    let percent = |test: &dyn Fn(&[i128]) -> bool| {
        later.iter().filter(|case| test(&numbers(&case.text)[1..])).count() as f64 * 100.0
            / later.len() as f64
    };
    assert!(percent(&|a| a.len() <= 8) > 70.0);
    assert!(
        percent(&|a| (9..=41).contains(&a.len()) && BTreeSet::<&i128>::from_iter(a).len() <= 5)
            > 5.0
    );
    assert!((0.2..3.0).contains(&percent(&|a| a.len() > 100)));
    assert!(later.iter().all(|case| case.size < 5000));
    assert!(percent(&|a| a.len() <= 8 && a.iter().sum::<i128>() > i32::MAX.into()) > 1.0);
    assert!(percent(&|a| a.len() > 4 && a.is_sorted() && a[0] != a[4]) > 1.0);
    assert!(percent(&|a| a.len() > 4 && a.iter().all(|&value| value == a[0])) > 1.0);
    assert!(percent(&|a| a.len() > 4 && a[0] != a[1] && a.windows(3).all(|w| w[0] == w[2])) > 1.0);
}

#[test]
fn a_block_is_sorted_and_keeps_to_the_largest_size() {
    let format = format("n:1..100, m:1..100; b[n][m]:0..9");
    let block = format.block(1, 50, 12);
    assert!(block.len() > 20 && block.is_sorted() && block.iter().all(|case| case.size <= 12));
    assert_eq!(block, format.block(1, 50, 12));
}

#[test]
fn the_ladder_triples_up_to_the_limit_and_the_largest_inputs_vary() {
    let cases = step_toward_limits(&format("n:1..5000; a[n]:-1e9..1e9"));
    let arrays: Vec<_> = cases.iter().map(|case| rows(&case.text).remove(1)).collect();
    assert_eq!(arrays.iter().map(Vec::len).take(5).collect::<Vec<_>>(), [60, 184, 554, 1666, 5000]);
    assert!(arrays.len() == 32 && arrays[4..].iter().all(|a| a.len() == 5000));
    for extreme in [1_000_000_000, -1_000_000_000] {
        assert!(arrays.contains(&vec![extreme; 5000]));
    }
    assert!(
        arrays.iter().any(|a| a.is_sorted_by(|a, b| a < b))
            && arrays.iter().any(|a| a.is_sorted_by(|a, b| a > b))
    );
}

#[test]
fn the_largest_inputs_have_one_big_test_and_the_most_tests() {
    let cases =
        step_toward_limits(&format("t:1..500; repeat t { n:1..2000; a[n]:1..9 }; sum(n) <= 2000"));
    assert!(cases.iter().any(|case| case.text.starts_with("1\n2000\n")));
    assert!(cases.iter().any(|case| case.text.starts_with("500\n") && case.size == 2501));
}

#[test]
fn the_largest_trees_include_a_path_and_a_star() {
    let highest_degree = |case: &Case| {
        let mut degrees = [0; 301];
        numbers(&case.text)[1..].iter().for_each(|&vertex| degrees[vertex as usize] += 1);
        (case.size, degrees.into_iter().max().unwrap())
    };
    let degrees: Vec<_> =
        step_toward_limits(&format("n:2..300; tree(n)")).iter().map(highest_degree).collect();
    assert!(degrees.contains(&(599, 2)) && degrees.contains(&(599, 299)));
}

#[test]
fn tight_constraints_do_not_keep_the_largest_inputs_small() {
    for (source, tokens) in [
        ("n:1..2000; a[n]:1..2000 distinct", 2001),
        ("n:1..2000; a[n]:1..1500 distinct sorted", 1501),
        ("n:1..60, m:0..1e6; graph(n, m, simple, connected)", 3542),
        ("n:1..30, k:1..n*n; repeat k { x:1..n, y:1..n } distinct", 1802),
        ("n:1..2000; s[n]:str(1..3, 'a-z') distinct", 2001),
        ("n:1..2000; a[n]:1..1e9; sum(a) <= 3000", 2001),
        (
            "n:1..40; d[n as i][n as j]:0..1e6 where (i != j or d == 0) and (i <= j or d == d[j][i])",
            1601,
        ),
        ("n:1..1000; a[2*n]:1..n occurs 2", 2001),
        ("n:1..2000, m:1..500; a[n]:1..m occurs 0..2", 1002),
        ("n:1..1000; a[n]:1..2*n; b[n]:1..2*n; distinct(a, b)", 2001),
        ("n:1..500; a[n]:1..1e9 where prime(a)", 501),
        ("n:1..40; g[n][n]:0..3; count(g == 2) == 1; count(g == 3) == 1; g[1][1] == 0", 1601),
    ] {
        let format = format(source);
        for kind in 0..7 {
            let case = format.large_case(1, kind, f64::INFINITY);
            assert_eq!(
                (case.size, format.check(&case.text).err()),
                (tokens, None),
                "{source}, kind {kind}"
            );
        }
    }
}

#[test]
fn a_product_of_sizes_is_reached_as_a_square_and_as_a_line() {
    let cases = step_toward_limits(&format("n:1..900, m:1..900; n * m <= 900; g[n]:str(m, '.#')"));
    for start in ["30 30\n", "900 1\n", "1 900\n"] {
        assert!(cases.iter().any(|case| case.text.starts_with(start)), "{start}");
    }
}

#[test]
fn the_largest_inputs_are_not_degenerate() {
    for (source, start) in [
        ("p:2..1e9 where prime(p)", "999999937\n"),
        ("a:1..1e9, b:1..1e9, gcd(a, b) == 1", "1000000000 999999999\n"),
        ("t:1..99; repeat t { n:1..30, m:1..30; g[n][m]:0..9 }; sum(n*m) <= 900", "1\n30 30\n"),
    ] {
        let text = format(source).large_case(1, 0, f64::INFINITY).text;
        assert!(text.starts_with(start), "{source}: {text}");
    }
    let format = format("t:1..9; repeat t { n:1..99; s[n]:str(1..99, 'ab') }; sum(len(s)) <= 99");
    let [long, many] = [0, 1].map(|kind| format.large_case(1, kind, f64::INFINITY));
    assert_eq!((long.size, long.text.len(), many.size), (3, 104, 101));
}

#[test]
fn a_format_past_the_limit_works_up_to_it() {
    for within in [
        "t:1..1e5; repeat t { n:1..1e5; a[n]:1..1e9 }; sum(n) <= 1e6",
        "n:1..1e6, m:1..1e6; n*m <= 1e6; a[n][m]:1..9",
    ] {
        assert_eq!(format(within).notes(), [], "{within}");
    }
    let format = format("t:1..1e5; repeat t { n:1..1e5; a[n]:1e30..2e30 }");
    assert!(format.notes()[0].english().contains("over 32 MiB"));
    let largest = format.large_case(1, 0, f64::INFINITY);
    assert!((28 << 20..=32 << 20).contains(&largest.text.len()), "{}", largest.text.len());
}

#[test]
fn the_tiniest_inputs_all_come_up_and_so_does_each_limit_in_a_short_one() {
    let format = format("n:1..2e5, k:0..1e9; a[n]:-1e9..1e9");
    let inputs =
        BTreeSet::<_>::from_iter(stream(&format, 0..60).iter().map(|it| numbers(&it.text)));
    for bits in 0..16 {
        let [k, a, b, c] = [1, 2, 4, 8].map(|bit| i128::from(bits & bit > 0));
        assert!(inputs.contains(&vec![3, k, a, b, c]), "{bits}");
    }
    for (at, limit) in [(1, 1_000_000_000), (2, 1_000_000_000), (2, -1_000_000_000)] {
        let others_are_small =
            |it: &Vec<i128>| it.iter().filter(|value| value.abs() > 9).count() == 1;
        assert!(inputs.iter().any(|it| it[at] == limit && others_are_small(it)), "{limit}");
    }
}

#[test]
fn a_mutant_of_any_format_is_valid_and_mostly_new() {
    let (mut tries, mut new) = (0, 0);
    for seed in 0..40 {
        let Ok(format) = Format::parse(&any_format(&mut Seeded::new(seed, 0)), "") else {
            continue;
        };
        let hints =
            MutationHints { dictionary: &Dictionary::of(["675 'ab'"]), operands: &[(1, 1 << 62)] };
        for (index, case) in (0..).zip(format.block(seed, 5, 60)) {
            let mutant = format.mutate(&case, &hints, &mut Seeded::new(seed, index)).unwrap();
            assert!(mutant.iter().all(|it| format.check(&it.text).is_ok()), "{}", format.source);
            tries += 1;
            new += usize::from(mutant.is_some_and(|it| it != case));
        }
    }
    assert!(2 * new > tries, "{new} of {tries}");
}
