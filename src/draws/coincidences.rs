//! What a generator can print, but may be trusted never to.
//!
//! Ten numbers from 1..1e9 pass for distinct, and a dense random graph for connected. Steered draws
//! bring about the very accidents that such a generator's author has ruled out. With no validator
//! to ask, whatever no fair sample has is suspect.

use std::collections::HashSet;

use crate::lang::{Message, say};

struct Coincidence {
    /// Completes "the case has".
    name: Message,
    occurs: fn(&[Vec<&str>]) -> bool,
    /// Whether problems allow it so often that a failure which needs it is worth a report.
    is_often_valid: bool,
}

const COUNT: usize = 8;
const DISCONNECTED: Message = say!("a graph in several parts");

static ALL: [Coincidence; COUNT] = [
    Coincidence {
        name: say!("a number twice in a line"),
        occurs: repeats_a_number,
        is_often_valid: true,
    },
    Coincidence { name: say!("two equal lines"), occurs: repeats_a_line, is_often_valid: true },
    Coincidence { name: say!("a zero"), occurs: has_a_zero, is_often_valid: true },
    Coincidence {
        name: say!("an early line of zeros"),
        occurs: seems_to_end,
        is_often_valid: false,
    },
    Coincidence { name: say!("an empty line"), occurs: has_an_empty_line, is_often_valid: true },
    Coincidence { name: DISCONNECTED, occurs: falls_apart, is_often_valid: false },
    Coincidence {
        name: say!("a number in an odd form"),
        occurs: has_an_odd_float,
        is_often_valid: false,
    },
    Coincidence {
        name: say!("a number just past a round one"),
        occurs: overshoots,
        is_often_valid: false,
    },
];

/// A set of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Coincidences([bool; COUNT]);

impl Coincidences {
    const ALL: Self = Self([true; COUNT]);

    /// Those that none of the `fair` cases has.
    pub(super) fn unseen_in<'a>(fair: impl Iterator<Item = &'a str> + Clone) -> Self {
        // Where no case is a graph, a line such as `5 0` is not five lone vertices.
        let has_edges = |text| graphs(&words(text)).iter().any(|(_, edges)| !edges.is_empty());
        let has_graphs = fair.clone().any(has_edges);
        let possible = Self::ALL.filter(|at| has_graphs || ALL[at].name != DISCONNECTED);
        fair.fold(possible, |unseen, text| unseen.without(unseen.found_in(text)))
    }

    /// Those of this set that `text` has.
    pub(super) fn found_in(self, text: &str) -> Self {
        if self.is_empty() {
            return self;
        }
        let lines = words(text);
        self.filter(|at| (ALL[at].occurs)(&lines))
    }

    pub(super) fn without(self, others: Self) -> Self {
        self.filter(|at| !others.0[at])
    }

    /// Those that make a case more likely invalid than not.
    pub(super) fn grave(self) -> Self {
        self.filter(|at| !ALL[at].is_often_valid)
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub(super) fn names(self) -> Vec<Message> {
        ALL.iter().zip(self.0).filter(|(_, is_in)| *is_in).map(|(it, _)| it.name.clone()).collect()
    }

    fn filter(self, keeps: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|at| self.0[at] && keeps(at)))
    }
}

fn words(text: &str) -> Vec<Vec<&str>> {
    text.lines().map(|line| line.split_ascii_whitespace().collect()).collect()
}

/// The first of several lines holds sizes, which may well equal each other or what follows.
fn body<'a, 'b>(lines: &'a [Vec<&'b str>]) -> &'a [Vec<&'b str>] {
    &lines[usize::from(lines.len() > 1)..]
}

fn repeats_a_number(lines: &[Vec<&str>]) -> bool {
    body(lines).iter().any(|line| {
        let mut seen = HashSet::new();
        line.iter().any(|token| token.parse::<f64>().is_ok() && !seen.insert(token))
    })
}

fn repeats_a_line(lines: &[Vec<&str>]) -> bool {
    let mut seen = HashSet::new();
    body(lines).iter().any(|line| !line.is_empty() && !seen.insert(line))
}

fn is_zero(token: &&str) -> bool {
    token.parse() == Ok(0.0)
}

fn has_a_zero(lines: &[Vec<&str>]) -> bool {
    lines.iter().flatten().any(is_zero)
}

/// Where every input ends with a line of zeros, another such line would end it too soon.
fn seems_to_end(lines: &[Vec<&str>]) -> bool {
    lines.split_last().is_some_and(|(last, earlier)| {
        !last.is_empty() && last.iter().all(|token| *token == "0") && earlier.contains(last)
    })
}

fn has_an_empty_line(lines: &[Vec<&str>]) -> bool {
    lines.is_empty() || lines.iter().any(Vec::is_empty)
}

/// Python prints 0.00001 as `1e-05`, and C prints a tiny negative number as `-0.00`.
fn has_an_odd_float(lines: &[Vec<&str>]) -> bool {
    lines.iter().flatten().any(|token| {
        let has_exponent = token.contains("e-") || token.contains("E-");
        token.parse().is_ok_and(|it: f64| has_exponent || it == 0.0 && token.starts_with('-'))
    })
}

/// Limits are powers of ten, and a generator's `5 * x + y` may pass one at its very largest.
fn overshoots(lines: &[Vec<&str>]) -> bool {
    lines.iter().flatten().any(|token| {
        let excess =
            token.trim_start_matches('-').strip_prefix("1000").map(|it| it.trim_start_matches('0'));
        excess.is_some_and(|it| matches!(it.as_bytes(), [b'1'..=b'9']))
    })
}

fn falls_apart(lines: &[Vec<&str>]) -> bool {
    graphs(lines).iter().any(|(n, edges)| *n > edges.len() + 1 || joins(*n, edges) + 1 < *n)
}

/// Each line `n m` that is followed by `m` edges among `n` vertices, as `n` and those edges.
fn graphs(lines: &[Vec<&str>]) -> Vec<(usize, Vec<(usize, usize)>)> {
    let pair = |line: &Vec<&str>| Some((line.first()?.parse().ok()?, line.get(1)?.parse().ok()?));
    let pairs: Vec<Option<(usize, usize)>> = lines.iter().map(pair).collect();
    let mut at = usize::from(pairs.first() == Some(&None));
    let next = || {
        let (n, m) = (*pairs.get(at)?)?;
        let is_edge = |edge: &Option<(usize, usize)>| edge.filter(|&(u, v)| u.max(v) <= n);
        let edges = pairs[at + 1..].get(..m)?.iter().map(is_edge).collect::<Option<_>>()?;
        at += m + 1;
        Some((n, edges))
    };
    std::iter::from_fn(next).collect()
}

/// How many of the edges join two parts.
fn joins(n: usize, edges: &[(usize, usize)]) -> usize {
    let mut parent: Vec<usize> = (0..=n).collect();
    let mut join = |ends: [usize; 2]| {
        let [u, v] = ends.map(|mut vertex| {
            while parent[vertex] != vertex {
                parent[vertex] = parent[parent[vertex]];
                vertex = parent[vertex];
            }
            vertex
        });
        parent[u] = v;
        u != v
    };
    edges.iter().filter(|&&(u, v)| join([u, v])).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_generator_of_graphs_is_expected_to_keep_them_connected() {
        let minds = |fair| Coincidences::unseen_in([fair].into_iter()).grave().found_in("5 0\n");
        assert_eq!(minds("3 2\n1 2\n2 3\n").names(), [DISCONNECTED]);
        assert!(minds("3 70\n1 2 3\n").is_empty());
    }

    #[test]
    fn each_coincidence_is_told_from_the_others() {
        let found = |text| {
            Vec::from_iter(Coincidences::ALL.found_in(text).names().iter().map(Message::english))
        };
        assert_eq!(found("3 3\n1 2\n2 3\n3 1\n"), [""; 0]);
        assert_eq!(found("3\n5 7 5\n"), ["a number twice in a line"]);
        assert_eq!(found("2\nab\nab\n"), ["two equal lines"]);
        assert_eq!(found("1\n\n"), ["an empty line"]);
        assert_eq!(found("0\n4\n0\n"), ["a zero", "an early line of zeros"]);
        assert_eq!(found("1\n4 3\n1 2\n2 3\n3 1\n"), ["a graph in several parts"]);
        assert_eq!(found("1000000 100004\n"), ["a number just past a round one"]);
        assert_eq!(found("1e-05\n"), ["a number in an odd form"]);
        assert_eq!(found("-0.00\n"), ["a zero", "a number in an odd form"]);
    }
}
