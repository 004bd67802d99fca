//! Small problems in Python, each with a wrong solution whose least counterexample is known.

pub struct Problem {
    /// Reads an input. The other parts go on from it.
    pub read: &'static str,
    pub right: &'static str,
    pub wrong: &'static str,
    /// Asserts the constraints. banrye never sees it.
    pub check: &'static str,
    /// No valid input with fewer numbers and letters shows the mistake.
    pub least: &'static str,
}

const LIST: &str = "n, = ints()\na = ints()\n";

/// The best sum of a non-empty run.
pub const BEST_RUN: Problem = Problem {
    read: LIST,
    right: "print(max(sum(a[i:j]) for j in range(n + 1) for i in range(j)))",
    wrong: "best = run = 0\nfor x in a: run = max(run, 0) + x; best = max(best, run)\nprint(best)",
    check: "assert 1 <= n == len(a) and all(abs(x) <= 10**9 for x in a)",
    least: "1\n-1\n",
};

/// How many different numbers each test has. The set is never cleared.
pub const DISTINCT: Problem = Problem {
    read: "tests = [(ints(), ints()) for _ in range(int(input()))]\n",
    right: "for _, a in tests: print(len(set(a)))",
    wrong: "seen = set()\nfor _, a in tests: seen.update(a); print(len(seen))",
    check: "assert tests and all([len(a)] == n and 1 <= min(a) <= max(a) <= 100 for n, a in tests)",
    least: "2\n1\n1\n1\n2\n",
};

/// The first place of a key in a sorted list.
pub const FIRST_PLACE: Problem = Problem {
    read: "n, key = ints()\na = ints()\n",
    right: "print(a.index(key))",
    wrong: "l, r = 0, n - 1\nwhile a[m := (l + r) // 2] != key:\n \
            l, r = (m + 1, r) if a[m] < key else (l, m - 1)\nprint(m)",
    check: "assert n == len(a) and a == sorted(a) and key in a",
    least: "3 1\n1 1 1\n",
};

/// Pairs up an even number of values so that the largest sum is least.
pub const PAIRS: Problem = Problem {
    read: LIST,
    right: "a.sort()\nprint(max(x + y for x, y in zip(a, a[::-1])))",
    wrong: "print(min(a) + max(a))",
    check: "assert n == len(a) and n % 2 == 0 and min(a) >= 1",
    least: "4\n1 2 2 2\n",
};

/// A tree's diameter. The depth below vertex 1 is not it.
pub const DIAMETER: Problem = Problem {
    read: "n, = ints()\nedges = [ints() for _ in range(n - 1)]\n\
           def depths(root):\n d = {root: 0}\n for _ in range(n):\n  for e in edges:\n   \
           for u, v in e, e[::-1]:\n    if u in d: d.setdefault(v, d[u] + 1)\n return d\n",
    right: "d = depths(1)\nprint(max(depths(max(d, key=d.get)).values()))",
    wrong: "print(max(depths(1).values()))",
    check: "assert n >= 2 and sorted(depths(1)) == list(range(1, n + 1))",
    least: "3\n1 2\n1 3\n",
};

/// The shortest way from 1 to n in a simple connected graph. The way of fewest edges is not it.
pub const SHORTEST_WAY: Problem = Problem {
    read: "n, m = ints()\nedges = [ints() for _ in range(m)]\n\
           def ways(hop):\n d = {1: (0, 0)}\n for _ in range(n):\n  for a, b, w in edges:\n   \
           for u, v in (a, b), (b, a):\n    \
           if u in d: d[v] = min(d.get(v, (n, 0)), (d[u][0] + hop, d[u][1] + w))\n return d\n",
    right: "print(ways(0)[n][1])",
    wrong: "print(ways(1)[n][1])",
    check: "assert sorted(ways(0)) == list(range(1, n + 1))\n\
            assert len({frozenset(e[:2]) for e in edges if e[0] != e[1] and e[2] > 0}) == m",
    least: "3 3\n1 2 1\n2 3 1\n1 3 3\n",
};

/// How many islands a map has. Cells that touch at a corner are not joined.
pub const ISLANDS: Problem = Problem {
    read: "n, m = ints()\nrows = [input() for _ in range(n)]\n\
           def count(reach):\n \
           land = {(i, j) for i in range(n) for j in range(m) if rows[i][j] == '#'}\n found = 0\n \
           while land:\n  found += 1\n  todo = [land.pop()]\n  for i, j in todo:\n   \
           near = {(y, x) for y, x in land if (y - i) ** 2 + (x - j) ** 2 <= reach}\n   \
           land -= near\n   todo += near\n return found\n",
    right: "print(count(1))",
    wrong: "print(count(2))",
    check: "assert n and m and all(len(row) == m and set(row) <= set('.#') for row in rows)",
    least: "2 2\n#.\n.#\n",
};

/// The cheapest way right and down through a table. Taking the cheaper step is not it.
pub const CHEAPEST_WAY: Problem = Problem {
    read: "import functools\nn, m = ints()\ng = [ints() for _ in range(n)]\n\
           def steps(i, j): return [(y, x) for y, x in ((i + 1, j), (i, j + 1)) if y < n and x < m]\n",
    right: "@functools.cache\ndef f(i, j): return g[i][j] + min((f(*s) for s in steps(i, j)), default=0)\n\
            print(f(0, 0))",
    wrong: "def f(i, j):\n s = steps(i, j)\n \
            return g[i][j] + (f(*min(s, key=lambda s: g[s[0]][s[1]])) if s else 0)\nprint(f(0, 0))",
    check: "assert n and m and all(len(row) == m and 0 <= min(row) <= max(row) <= 99 for row in g)",
    least: "2 3\n0 0 0\n0 1 0\n",
};

/// The longest palindrome within a word. Those of even length are forgotten.
pub const PALINDROME: Problem = Problem {
    read: "s = input()\n\
           found = [j - i for j in range(len(s) + 1) for i in range(j) if s[i:j] == s[i:j][::-1]]\n",
    right: "print(max(found))",
    wrong: "print(max(length for length in found if length % 2))",
    check: "assert s.isalpha() and s.islower()",
    least: "aa\n",
};

/// The fewest swaps that sort a permutation. One swap seldom puts two numbers in place.
pub const SWAPS: Problem = Problem {
    read: LIST,
    right: "count = 0\nfor i in range(n):\n \
            while (j := a[i] - 1) != i: a[i], a[j] = a[j], a[i]; count += 1\nprint(count)",
    wrong: "print((sum(x != i + 1 for i, x in enumerate(a)) + 1) // 2)",
    check: "assert sorted(a) == list(range(1, n + 1))",
    least: "4\n2 3 4 1\n",
};

/// Assignments and sums of ranges. An assignment to a place that had one is lost.
pub const RANGE_SUMS: Problem = Problem {
    read: "n, q = ints()\na = ints()\nqueries = [ints() for _ in range(q)]\n",
    right: "for kind, x, y in queries:\n if kind == 1: a[x - 1] = y\n else: print(sum(a[x - 1:y]))",
    wrong: "done = set()\nfor kind, x, y in queries:\n if kind == 2: print(sum(a[x - 1:y]))\n \
            elif x not in done: done.add(x); a[x - 1] = y",
    check: "assert len(a) == n and all(1 <= x <= n and (k == 1 or x <= y <= n) for k, x, y in queries)",
    least: "1 3\n1\n1 1 1\n1 1 2\n2 1 1\n",
};

/// The depth of balanced brackets. The longest run of opening ones is not it.
pub const DEPTH: Problem = Problem {
    read: "s = input()\ndepths = [2 * s[:i].count('(') - i for i in range(len(s) + 1)]\n",
    right: "print(max(depths))",
    wrong: "print(max(map(len, s.split(')'))))",
    check: "assert s and set(s) == set('()') and min(depths) == depths[-1] == 0",
    least: "(()(()))\n",
};

/// The least gap between two real numbers. They are not sorted first.
pub const LEAST_GAP: Problem = Problem {
    read: "n, = ints()\nwords = input().split()\na = list(map(float, words))\n\
           def gap(a): return min(round(100 * abs(x - y)) for x, y in zip(a, a[1:]))\n",
    right: "print(gap(sorted(a)))",
    wrong: "print(gap(a))",
    check: "assert 2 <= n == len(a) and all(word.replace('.', '', 1).isdigit() for word in words)",
    least: "3\n0.0 1.0 0.1\n",
};

/// The sum of huge numbers, which a float does not hold.
pub const HUGE_SUM: Problem = Problem {
    read: LIST,
    right: "print(sum(a))",
    wrong: "print(int(sum(map(float, a))))",
    check: "assert 1 <= n == len(a) and all(1 <= x <= 10**30 for x in a)",
    least: "1\n9007199254740993\n",
};

/// The most meetings that do not overlap. They are sorted by their starts, not their ends.
pub const MEETINGS: Problem = Problem {
    read: "meetings = [ints() for _ in range(int(input()))]\n\
           def most(order):\n count = free = 0\n for start, end in sorted(meetings, key=order):\n  \
           if start >= free: count, free = count + 1, end\n return count\n",
    right: "print(most(lambda it: it[1]))",
    wrong: "print(most(tuple))",
    check: "assert meetings and all(0 <= start < end <= 1000 for start, end in meetings)",
    least: "3\n0 3\n1 2\n2 3\n",
};

/// The fewest coins for a sum. Taking the largest that fits is not it.
pub const COINS: Problem = Problem {
    read: "n, total = ints()\ncoins = ints()\n",
    right: "best = [0]\nfor k in range(1, total + 1): best.append(1 + min(best[k - c] for c in coins if c <= k))\n\
            print(best[total])",
    wrong: "count = 0\nfor c in sorted(coins)[::-1]: count += total // c; total %= c\nprint(count)",
    check: "assert n == len(set(coins)) == len(coins) and min(coins) == 1 and total >= 1",
    least: "3 6\n1 3 4\n",
};

/// The longest rising subsequence. The longest rising run is not it.
pub const RISING: Problem = Problem {
    read: LIST,
    right: "best = []\nfor x in a: best.append(1 + max((b for b, y in zip(best, a) if y < x), default=0))\n\
            print(max(best))",
    wrong: "runs = [1]\nfor x, y in zip(a, a[1:]): runs.append(runs[-1] + 1 if x < y else 1)\nprint(max(runs))",
    check: "assert 1 <= n == len(a) and all(1 <= x <= 10**9 for x in a)",
    least: "4\n1 2 2 3\n",
};
