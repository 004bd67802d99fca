//! Generators as people write them: each with its problem, the tool that it needs, and its file.

use super::problems::*;

pub struct Task {
    pub problem: &'static Problem,
    pub tool: &'static str,
    pub file: (&'static str, &'static str),
}

const fn python(problem: &'static Problem, text: &'static str) -> Task {
    Task { problem, tool: "python3", file: ("gen.py", text) }
}

/// Ours, but built like the real one: all of `rnd` rests on a private `nextBits`.
pub const TESTLIB: &str = r#"#include <cstdlib>
#include <utility>
class random_t {
    unsigned long long state = 1;
    long long nextBits(int bits) { return (state = state * 6364136223846793005ULL + 1) >> (64 - bits); }
public:
    void setSeed(long long seed) { state = seed; }
    int next(int n) { return (n & (n - 1)) == 0 ? n * nextBits(31) >> 31 : nextBits(31) % n; }
    long long next(long long n) { return nextBits(63) % n; }
    int next(int from, int to) { return from + next(to - from + 1LL); }
    double next() { double upper = nextBits(26); return (upper * (1 << 27) + nextBits(27)) / (1LL << 53); }
} rnd;
void registerGen(int, char **argv, int) { rnd.setSeed(std::atoi(argv[1])); }
template <class It> void shuffle(It first, It last) {
    for (It at = first; at != last; ++at) std::swap(*at, first[rnd.next(int(at - first) + 1)]);
}
"#;

pub const TASKS: [Task; 25] = [
    python(
        &BEST_RUN,
        "import random\nn = random.randint(1, 50)\nprint(n)\n\
         print(*[random.randint(-10**9, 10**9) for _ in range(n)])",
    ),
    python(
        &DISTINCT,
        "from random import *\nimport time\nseed(time.time())\nt = randint(1, 20)\nprint(t)\n\
         for _ in range(t):\n n = randint(1, 20)\n print(n)\n \
         print(' '.join(str(randint(1, 100)) for _ in range(n)))",
    ),
    python(
        &FIRST_PLACE,
        "import random\nn = random.randrange(1, 40)\n\
         a = sorted(random.randrange(100) for _ in range(n))\nprint(n, random.choice(a))\nprint(*a)",
    ),
    python(
        &PAIRS,
        "import random, sys\nrandom.seed(int(sys.argv[1]))\nwhile (n := random.randint(2, 40)) % 2: pass\n\
         print(n)\nprint(*random.choices(range(1, 1000), k=n))",
    ),
    python(
        &DIAMETER,
        "import random\nn = random.randint(2, 25)\nlabel = list(range(1, n + 1))\nrandom.shuffle(label)\n\
         edges = [(label[random.randrange(v)], label[v]) for v in range(1, n)]\n\
         random.shuffle(edges)\nprint(n)\nfor edge in edges: print(*edge)",
    ),
    python(
        &SHORTEST_WAY,
        "from random import randint\nn = randint(2, 12)\nm = randint(n - 1, n * (n - 1) // 2)\n\
         edges = {(randint(1, v - 1), v) for v in range(2, n + 1)}\nwhile len(edges) < m:\n \
         u, v = randint(1, n), randint(1, n)\n if u < v: edges.add((u, v))\n\
         print(n, m)\nfor edge in sorted(edges): print(*edge, randint(1, 100))",
    ),
    python(
        &ISLANDS,
        "import random\nn, m = random.randint(1, 15), random.randint(1, 15)\nprint(n, m)\n\
         for _ in range(n): print(''.join('#' if random.random() < 0.3 else '.' for _ in range(m)))",
    ),
    python(
        &CHEAPEST_WAY,
        "import random\ndef r(a, b): return random.randint(a, b)\nn, m = r(1, 12), r(1, 12)\nprint(n, m)\n\
         for _ in range(n): print(*(r(0, 99) for _ in range(m)))",
    ),
    python(
        &PALINDROME,
        "import random, string\n\
         print(''.join(random.choice(string.ascii_lowercase) for _ in range(random.randint(1, 60))))",
    ),
    python(
        &SWAPS,
        "import random\nn = random.randint(1, 100)\nprint(n)\nprint(*random.sample(range(1, n + 1), n))",
    ),
    python(
        &RANGE_SUMS,
        "from random import randint\nn, q = randint(1, 30), randint(1, 30)\nprint(n, q)\n\
         print(*(randint(1, 100) for _ in range(n)))\nfor _ in range(q):\n \
         if randint(0, 1): print(1, randint(1, n), randint(1, 100))\n \
         else: l = randint(1, n); print(2, l, randint(l, n))",
    ),
    python(
        &DEPTH,
        "import random\ns = ''\nfor _ in range(random.randint(1, 30)):\n \
         at = random.randint(0, len(s))\n s = s[:at] + '()' + s[at:]\nprint(s)",
    ),
    python(
        &LEAST_GAP,
        "import random\nn = random.randint(2, 20)\nprint(n)\nprint(*(random.uniform(0, 100) for _ in range(n)))",
    ),
    python(
        &HUGE_SUM,
        "import random\nn = 1 + random.getrandbits(4)\nprint(n)\n\
         print(*(random.randint(1, 10**30) for _ in range(n)))",
    ),
    python(
        &MEETINGS,
        "import random\nsource = random.SystemRandom()\nn = source.randint(1, 30)\nprint(n)\n\
         for _ in range(n): print(*sorted(source.sample(range(1001), 2)))",
    ),
    python(
        &COINS,
        "import random\nsource = random.Random(int(input()))\nn = source.randint(1, 10)\ncoins = {1}\n\
         while len(coins) < n: coins.add(source.randint(1, 50))\n\
         print(n, source.randint(1, 200))\nprint(*sorted(coins))",
    ),
    python(
        &RISING,
        "import random, sys\nn = int(sys.argv[1])\nprint(n)\nprint(*(random.randint(1, 10**9) for _ in range(n)))",
    ),
    Task {
        problem: &RISING,
        tool: "gcc",
        file: (
            "gen.c",
            r#"#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    srand(time(NULL));
    int n = rand() % 100 + 1;
    printf("%d\n", n);
    while (n--) printf("%lld%c", 1 + 1LL * rand() * rand() % 1000000000, n ? ' ' : '\n');
}"#,
        ),
    },
    Task {
        problem: &DIAMETER,
        tool: "g++",
        file: (
            "gen.cpp",
            r#"#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>
std::mt19937_64 rng(std::chrono::steady_clock::now().time_since_epoch().count());
int between(int a, int b) { return std::uniform_int_distribution<int>(a, b)(rng); }
int main() {
    int n = between(2, 25), label[25];
    for (int v = 0; v < n; v++) label[v] = v + 1;
    std::shuffle(label, label + n, rng);
    std::printf("%d\n", n);
    for (int v = 1; v < n; v++) std::printf("%d %d\n", label[between(0, v - 1)], label[v]);
}"#,
        ),
    },
    Task {
        problem: &DISTINCT,
        tool: "g++",
        file: (
            "gen.cpp",
            r#"#include <cstdio>
#include <random>
using namespace std;
int main() {
    mt19937 rng(random_device{}());
    int t = rng() % 20 + 1;
    printf("%d\n", t);
    while (t--) {
        unsigned raw = rng();
        int n = 1 + raw % 20;
        printf("%d\n", n);
        while (n--) printf("%d%c", int(rng() % 100 + 1), " \n"[n == 0]);
    }
}"#,
        ),
    },
    Task {
        problem: &SWAPS,
        tool: "g++",
        file: (
            "gen.cpp",
            r#"#include "testlib.h"
#include <cstdio>
int main(int argc, char **argv) {
    registerGen(argc, argv, 1);
    int n = rnd.next() < 0.5 ? rnd.next(1, 10) : rnd.next(10, 100), p[100];
    for (int i = 0; i < n; i++) p[i] = i + 1;
    shuffle(p, p + n);
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf("%d%c", p[i], " \n"[i + 1 == n]);
}"#,
        ),
    },
    Task {
        problem: &SWAPS,
        tool: "g++",
        file: (
            "gen.cpp",
            r#"#include <algorithm>
#include <cstdio>
#include <cstdlib>
int n = 1 + std::rand() % 50, p[50];
int main() {
    for (int i = 0; i < n; i++) p[i] = i + 1;
    std::random_shuffle(p, p + n);
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf("%d%c", p[i], " \n"[i + 1 == n]);
}"#,
        ),
    },
    Task {
        problem: &SWAPS,
        tool: "javac",
        file: (
            "Gen.java",
            r#"import java.util.*;
public class Gen {
    public static void main(String[] args) {
        Random random = new Random(System.nanoTime());
        int n = random.nextInt(60) + 1;
        List<String> p = new ArrayList<>();
        for (int i = 1; i <= n; i++) p.add("" + i);
        Collections.shuffle(p, random);
        System.out.println(n + "\n" + String.join(" ", p));
    }
}"#,
        ),
    },
    Task {
        problem: &CHEAPEST_WAY,
        tool: "javac",
        file: (
            "Gen.java",
            r#"import java.util.concurrent.ThreadLocalRandom;
class Gen {
    public static void main(String[] args) {
        int n = (int) (Math.random() * 12) + 1, m = (int) (Math.random() * 12) + 1;
        System.out.println(n + " " + m);
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                System.out.print(ThreadLocalRandom.current().nextInt(0, 100) + (j + 1 < m ? " " : "\n"));
            }
        }
    }
}"#,
        ),
    },
    Task {
        problem: &BEST_RUN,
        tool: "node",
        file: (
            "gen.js",
            "const between = (a, b) => a + Math.floor(Math.random() * (b - a + 1));\n\
             const n = between(1, 50);\nconsole.log(n);\n\
             console.log(Array.from({ length: n }, () => between(-100, 100)).join(' '));",
        ),
    },
];
