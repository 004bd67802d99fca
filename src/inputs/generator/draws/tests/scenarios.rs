//! Model generators, each with a failure whose least size is known.

use std::collections::BTreeSet;

use super::model::Shim;

pub(super) struct Scenario {
    pub name: &'static str,
    pub print: fn(&mut Shim) -> String,
    pub is_wrong: fn(&str) -> bool,
    /// In tokens.
    pub least: usize,
}

const BILLION: i64 = 1_000_000_000;

pub(super) fn line(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

pub(super) fn rows(text: &str) -> Vec<Vec<i64>> {
    text.lines().map(|it| it.split_whitespace().map(|it| it.parse().unwrap()).collect()).collect()
}

pub(super) fn list(shim: &mut Shim) -> String {
    let n = shim.int(1, 1000);
    line(&[n]) + &line(&shim.ints(n, 1, BILLION))
}

fn tests(shim: &mut Shim) -> String {
    let t = shim.int(1, 30);
    let mut test = |_| {
        let (n, k) = (shim.int(1, 20), shim.int(0, 100));
        line(&[n, k]) + &line(&shim.ints(n, -50, 50)) + &line(&shim.ints(n, 1, 9))
    };
    line(&[t]) + &(0..t).map(&mut test).collect::<String>()
}

fn grid(shim: &mut Shim) -> String {
    let (n, m) = (shim.int(1, 20), shim.int(1, 20));
    line(&[n, m]) + &(0..n).map(|_| line(&shim.ints(m, 0, 99))).collect::<String>()
}

fn square(shim: &mut Shim) -> String {
    let n = shim.int(1, 20);
    line(&[n]) + &(0..n).map(|_| line(&shim.ints(n, 0, 99))).collect::<String>()
}

fn tree(shim: &mut Shim) -> String {
    let n = shim.int(2, 200);
    line(&[n]) + &(2..=n).map(|v| line(&[shim.int(1, v - 1), v])).collect::<String>()
}

fn labelled_tree(shim: &mut Shim) -> String {
    let n = shim.int(2, 60);
    let label = shim.permutation(n);
    let edge = |v: i64| line(&[label[shim.int(0, v - 1) as usize], label[v as usize]]);
    line(&[n]) + &(1..n).map(edge).collect::<String>()
}

/// Waits for edges that are new.
fn graph(shim: &mut Shim) -> String {
    let n = shim.int(2, 30);
    let (m, mut edges) = (shim.int(1, (n * (n - 1) / 2).min(40)), BTreeSet::new());
    while edges.len() < m as usize {
        let (u, v) = (shim.int(1, n), shim.int(1, n));
        edges.extend((u != v).then_some([u.min(v), u.max(v)]));
    }
    line(&[n, m]) + &edges.iter().map(|edge| line(edge)).collect::<String>()
}

fn bernoulli_graph(shim: &mut Shim) -> String {
    let n = shim.int(1, 15);
    let pairs = (1..=n).flat_map(|u| (u + 1..=n).map(move |v| [u, v]));
    let edges: Vec<_> = pairs.filter(|_| shim.fraction() < 0.3).map(|it| line(&it)).collect();
    line(&[n, edges.len() as i64]) + &edges.concat()
}

fn queries(shim: &mut Shim) -> String {
    let (n, q) = (shim.int(1, 50), shim.int(1, 50));
    let head = line(&[n, q]) + &line(&shim.ints(n, 1, 100));
    let query = |_| {
        if shim.int(1, 2) == 1 {
            return line(&[1, shim.int(1, n), shim.int(1, 100)]);
        }
        let l = shim.int(1, n);
        line(&[2, l, shim.int(l, n)])
    };
    head + &(0..q).map(query).collect::<String>()
}

fn degrees(text: &str) -> Vec<usize> {
    let rows = rows(text);
    (1..=rows[0][0]).map(|v| rows[1..].iter().filter(|edge| edge.contains(&v)).count()).collect()
}

fn has_a_triangle(text: &str) -> bool {
    let edges = &rows(text)[1..];
    let closes = |a: &Vec<i64>, b: &Vec<i64>| a[1] == b[0] && edges.contains(&vec![a[0], b[1]]);
    edges.iter().any(|a| edges.iter().any(|b| closes(a, b)))
}

pub(super) fn has_a_repeat(text: &str) -> bool {
    let numbers = &rows(text)[1];
    numbers.iter().collect::<BTreeSet<_>>().len() < numbers.len()
}

/// Whether some three numbers, in this order, are middle, high and low.
fn has_231(a: &[i64]) -> bool {
    (0..a.len()).any(|j| a[..j].iter().any(|x| *x < a[j] && a[j..].iter().any(|z| z < x)))
}

pub(super) const SCENARIOS: [Scenario; 19] = [
    Scenario { name: "a repeat", print: list, is_wrong: has_a_repeat, least: 3 },
    Scenario {
        name: "an overflow",
        print: list,
        is_wrong: |text| rows(text)[1].iter().sum::<i64>() > i32::MAX.into(),
        least: 4,
    },
    Scenario {
        name: "a long list",
        print: list,
        is_wrong: |text| rows(text)[1].len() > 100,
        least: 102,
    },
    Scenario { name: "an order", print: list, is_wrong: |text| has_231(&rows(text)[1]), least: 4 },
    Scenario {
        name: "an overflow below a limit that is drawn",
        print: |shim| {
            let (n, most) = (shim.int(1, 50), shim.int(1, BILLION));
            line(&[n, most]) + &line(&shim.ints(n, 1, most))
        },
        is_wrong: |text| rows(text)[1].iter().sum::<i64>() > i32::MAX.into(),
        least: 5,
    },
    Scenario {
        name: "one of many tests",
        print: tests,
        is_wrong: |text| {
            let is_odd = |test: &[Vec<i64>]| {
                test[1].iter().zip(&test[2]).filter(|&(a, b)| *a < -40 && *b == 7).count() > 1
            };
            rows(text)[1..].chunks(3).any(is_odd)
        },
        least: 7,
    },
    Scenario {
        name: "what a test leaves behind",
        print: tests,
        is_wrong: |text| {
            let sizes: Vec<_> = rows(text)[1..].chunks(3).map(|test| test[0][0]).collect();
            sizes.windows(2).any(|two| two[0] > two[1])
        },
        least: 11,
    },
    Scenario {
        name: "two cells, one above the other",
        print: grid,
        is_wrong: |text| {
            let pairs = |two: &[Vec<i64>]| two[0].iter().zip(&two[1]).any(|(a, b)| *a == b + 37);
            rows(text)[1..].windows(2).any(pairs)
        },
        least: 4,
    },
    Scenario {
        name: "a pair across the diagonal",
        print: square,
        is_wrong: |text| {
            let a = &rows(text)[1..];
            (0..a.len()).any(|i| (0..i).any(|j| a[i][j] == a[j][i] + 37))
        },
        least: 5,
    },
    Scenario {
        name: "two forks",
        print: tree,
        is_wrong: |text| degrees(text).iter().filter(|&&it| it > 2).count() > 1,
        least: 11,
    },
    Scenario {
        name: "a star",
        print: labelled_tree,
        is_wrong: |text| degrees(text).iter().skip(1).any(|&it| it > 3),
        least: 9,
    },
    Scenario { name: "a triangle", print: graph, is_wrong: has_a_triangle, least: 8 },
    Scenario {
        name: "a triangle of edges drawn one by one",
        print: bernoulli_graph,
        is_wrong: has_a_triangle,
        least: 8,
    },
    Scenario {
        name: "an update inside a later range",
        print: queries,
        is_wrong: |text| {
            let q = &rows(text)[2..];
            let covers =
                |a: &[i64], b: &[i64]| (a[0], b[0]) == (1, 2) && b[1] < a[1] && a[1] < b[2];
            (0..q.len()).any(|j| q[..j].iter().any(|a| covers(a, &q[j])))
        },
        least: 11,
    },
    Scenario {
        name: "a permutation",
        print: |shim| {
            let n = shim.int(1, 100);
            line(&[n]) + &line(&shim.permutation(n))
        },
        is_wrong: |text| {
            rows(text)[1].windows(4).any(|w| w[1] < w[3] && w[3] < w[0] && w[0] < w[2])
        },
        least: 5,
    },
    Scenario {
        name: "a hidden range",
        print: |shim| {
            let n = shim.int(0, i32::MAX.into()) % 50 + 1;
            let raw = shim.ints(n, 0, i32::MAX.into());
            line(&[n]) + &line(&raw.iter().map(|it| it % 201 - 100).collect::<Vec<_>>())
        },
        is_wrong: |text| has_231(&rows(text)[1]),
        least: 4,
    },
    Scenario {
        name: "a rising list of even length",
        print: |shim| {
            let n = 2 * shim.int(1, 50);
            let mut numbers = shim.ints(n, 1, 20);
            (1..numbers.len()).for_each(|at| numbers[at] += numbers[at - 1]);
            line(&[n]) + &line(&numbers)
        },
        is_wrong: |text| rows(text)[1].contains(&75),
        least: 5,
    },
    Scenario {
        name: "no count",
        print: |shim| {
            let mut numbers = vec![shim.int(1, 100)];
            while shim.fraction() < 0.95 {
                numbers.push(shim.int(1, 100));
            }
            line(&numbers)
        },
        is_wrong: |text| has_231(&rows(text)[0]),
        least: 3,
    },
    Scenario {
        name: "a size in the argument",
        print: |shim| line(&[shim.argument()]) + &line(&shim.ints(shim.argument(), 1, 100)),
        // No argument below 4 confirms a failure.
        is_wrong: |text| has_231(&rows(text)[1][1..]),
        least: 5,
    },
];
