//! One small problem for each shape of input: its counterexample is valid, and as small as can be.

use super::counterexample;
use crate::common::Sandbox;

const GENERATOR: &str = "\
import sys
from random import choice, randint, sample, seed
seed(int(sys.argv[1]))
";

/// Every other program starts with this and the problem's own `read`, which checks all it reads.
const READER: &str = "\
import sys
lines = iter(sys.stdin.read().splitlines())
def ints(count, low, high):
    values = [int(word) for word in next(lines).split(' ')]
    assert len(values) == count and all(low <= value <= high for value in values)
    return values
";

struct Problem {
    generate: &'static str,
    read: &'static str,
    right: &'static str,
    wrong: &'static str,
}

impl Problem {
    #[track_caller]
    fn shrinks_to(&self, tokens: usize) {
        let sandbox = Sandbox::new();
        let after_reading = |rest| format!("{READER}{}\n{rest}\n", self.read);
        sandbox.write("p/generator.py", format!("{GENERATOR}{}\n", self.generate));
        sandbox.write("p/validator.py", after_reading("assert next(lines, None) is None"));
        sandbox.write("p/correct.py", after_reading(self.right));
        sandbox.write("wrong.py", after_reading(self.wrong));
        let input = counterexample(&sandbox, "stress p wrong.py");
        assert_eq!(input.split_whitespace().count(), tokens, "{input}");
        sandbox.pipe("validate p", input).exits(0);
    }
}

#[test]
fn a_list_shrinks_with_its_count() {
    let rises = Problem {
        generate: "n = randint(20, 40); print(n); print(*(randint(1, 9) for _ in range(n)))",
        read: "[n] = ints(1, 1, 50); a = ints(n, 1, 9)",
        right: "print(sum(x < y < z for x, y, z in zip(a, a[1:], a[2:])))",
        wrong: "print(sum(x < y <= z for x, y, z in zip(a, a[1:], a[2:])))",
    };
    rises.shrinks_to(4);
}

#[test]
#[ignore = "slow"]
fn several_tests_shrink_to_the_two_that_interfere() {
    let widest = Problem {
        generate: "
print(6)
for n in sample(range(3, 12), 6):
    print(n)
    for _ in range(n): print(randint(1, 99), randint(1, 99))",
        read: "
def test():
    [n] = ints(1, 1, 50)
    return max(sum(ints(2, 1, 99)) for _ in range(n))
sums = [test() for _ in range(ints(1, 1, 9)[0])]",
        right: "print(*sums)",
        wrong: "print(*(max(sums[:i + 1]) for i in range(len(sums))))",
    };
    widest.shrinks_to(7);
}

#[test]
#[ignore = "slow"]
fn tests_before_a_sentinel_shrink_to_one() {
    let distinct = Problem {
        generate: "
for n in sample(range(5, 15), 5):
    print(n); print(*(randint(1, 30) for _ in range(n)))
print(0)",
        read: "
tests = []
while (n := ints(1, 0, 50)[0]): tests.append(ints(n, 1, 30))",
        right: "print(*(len(set(a)) for a in tests))",
        wrong: "print(*(len(a) for a in tests))",
    };
    distinct.shrinks_to(4);
}

#[test]
#[ignore = "slow"]
fn a_grid_of_integers_loses_rows_and_columns() {
    let diagonal_pairs = Problem {
        generate: "
n, m = randint(6, 9), randint(6, 9); print(n, m)
for _ in range(n): print(*(randint(0, 5) for _ in range(m)))",
        read: "
n, m = ints(2, 1, 20); g = [ints(m, 0, 5) for _ in range(n)]
pairs = [g[r][c] * g[r - 1][c - 1] for r in range(1, n) for c in range(1, m)]",
        right: "print(sum(pairs))",
        wrong: "print(sum(pair % 16 for pair in pairs))",
    };
    diagonal_pairs.shrinks_to(6);
}

#[test]
#[ignore = "slow"]
fn a_square_of_characters_loses_both_at_once() {
    let walls = Problem {
        generate: "
n = randint(8, 12); print(n)
for _ in range(n): print(''.join(choice('..#') for _ in range(n)))",
        read: "
[n] = ints(1, 1, 20); g = [next(lines) for _ in range(n)]
assert all(len(row) == n and set(row) <= set('.#') for row in g)",
        right: "print(sum(row[c:c + 2] == '##' for row in g for c in range(n)))",
        wrong: "print(sum(row.count('##') for row in g))",
    };
    walls.shrinks_to(4);
}

#[test]
#[ignore = "slow"]
fn a_tree_is_contracted_and_renumbered() {
    let leaves = Problem {
        generate: "
n = randint(15, 25); names = sample(range(1, n + 1), n); print(n)
for i in range(1, n): print(names[i], names[randint(0, i - 1)])",
        read: "
[n] = ints(1, 1, 50); edges = [ints(2, 1, n) for _ in range(n - 1)]
part = list(range(n + 1))
for u, v in edges:
    assert part[u] != part[v]
    part = [part[u] if p == part[v] else p for p in part]",
        right: "print(sum(sum(edges, []).count(v) == 1 for v in range(n + 1)))",
        wrong: "print(2 if n > 1 else 0)",
    };
    leaves.shrinks_to(7);
}

#[test]
#[ignore = "slow"]
fn a_graph_loses_edges_and_vertices() {
    let neighbours = Problem {
        generate: "
n, m = randint(8, 12), randint(15, 25); print(n, m)
for _ in range(m): print(*sample(range(1, n + 1), 2), randint(1, 99))",
        read: "
n, m = ints(2, 1, 50); edges = [ints(3, 1, 99) for _ in range(m)]
assert all(u != v and max(u, v) <= n for u, v, _ in edges)",
        right: "print(len({(min(u, v), max(u, v)) for u, v, _ in edges}))",
        wrong: "print(len({(u, v) for u, v, _ in edges}))",
    };
    neighbours.shrinks_to(8);
}

#[test]
#[ignore = "slow"]
fn a_permutation_stays_one() {
    let swaps = Problem {
        generate: "n = randint(15, 25); print(n); print(*sample(range(1, n + 1), n))",
        read: "[n] = ints(1, 1, 50); a = ints(n, 1, n); assert len(set(a)) == n",
        right: "print(sum(x > y for i, x in enumerate(a) for y in a[i:]))",
        wrong: "print(sum(x > y for x, y in zip(a, a[1:])))",
    };
    swaps.shrinks_to(4);
}

#[test]
#[ignore = "slow"]
fn queries_follow_the_items_that_they_name() {
    let range_minimum = Problem {
        generate: "
n = randint(15, 25); print(n); print(*(randint(1, 99) for _ in range(n))); print(8)
for _ in range(8): print(*sorted(sample(range(1, n + 1), 2)))",
        read: "
[n] = ints(1, 1, 50); a = ints(n, 1, 99)
queries = [ints(2, 1, n) for _ in range(ints(1, 1, 50)[0])]
assert all(l <= r for l, r in queries)",
        right: "print(*(min(a[l - 1:r]) for l, r in queries))",
        wrong: "print(*(min(a[l - 1], a[r - 1]) for l, r in queries))",
    };
    range_minimum.shrinks_to(7);
}

#[test]
#[ignore = "slow"]
fn a_string_and_a_scalar_reach_their_least_values() {
    let sandbox = Sandbox::new();
    let read = "word, k = input().split(' '); k = int(k)\n";
    sandbox.write(
        "p/validator.py",
        format!("{read}assert word.isalpha() and word.islower() and k > 0"),
    );
    sandbox.write("p/correct.py", format!("{read}print(len(set(word)) * k)"));
    sandbox.write(
        "wrong.py",
        format!("{read}print(len(word) * k if k > 1234 else len(set(word)) * k)"),
    );
    sandbox.write("big.in", "thequickbrownfox 987654321\n");
    sandbox.write("p/sample.in", "abc 1\n");
    assert_eq!(counterexample(&sandbox, "minimize p wrong.py --input big.in"), "aa 1235\n");
}
