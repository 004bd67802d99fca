//! Right solutions in the looping form, for tests to spoil.

use crate::common::has;

#[derive(Clone)]
pub struct Program {
    pub problem: &'static str,
    pub name: &'static str,
    pub text: String,
}

impl Program {
    #[track_caller]
    pub fn with(&self, old: &str, new: &str) -> Self {
        assert_eq!(self.text.matches(old).count(), 1, "{old}");
        Self { text: self.text.replace(old, new), ..self.clone() }
    }
}

pub fn cpp() -> Option<Program> {
    let text = r##"#include <cstdio>
#include <cstring>
#include <queue>
int n, m, dist[50][50];
int solve() {
    memset(dist, 0, sizeof dist);
    std::queue<int> cells;
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            int shark;
            scanf("%d", &shark);
            if (shark) dist[r][c] = 1, cells.push(r * m + c);
        }
    int best = 0;
    for (; !cells.empty(); cells.pop()) {
        int r = cells.front() / m, c = cells.front() % m;
        best = dist[r][c] - 1;
        for (int y = r - 1; y <= r + 1; y++)
            for (int x = c - 1; x <= c + 1; x++)
                if (0 <= y && y < n && 0 <= x && x < m && !dist[y][x])
                    dist[y][x] = dist[r][c] + 1, cells.push(y * m + x);
    }
    return best;
}
int main() {
    int tests;
    scanf("%d", &tests);
    for (int k = 1; k <= tests; k++) printf("#%d %d\n", k, solve());
}
"##;
    has("g++").then(|| Program { problem: "17086", name: "sharks.cpp", text: text.into() })
}

pub fn java() -> Option<Program> {
    let text = r##"import java.util.*;
public class Solution {
    static List<int[]> sharks = new ArrayList<>();
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int tests = in.nextInt();
        for (int k = 1; k <= tests; k++) {
            sharks.clear();
            int n = in.nextInt(), m = in.nextInt(), best = 0;
            for (int i = 0; i < n * m; i++)
                if (in.nextInt() == 1) sharks.add(new int[] {i / m, i % m});
            for (int i = 0; i < n * m; i++) {
                int nearest = n + m;
                for (int[] at : sharks)
                    nearest = Math.min(nearest, Math.max(Math.abs(at[0] - i / m), Math.abs(at[1] - i % m)));
                best = Math.max(best, nearest);
            }
            System.out.println("#" + k + " " + best);
        }
    }
}
"##;
    has("javac").then(|| Program { problem: "17086", name: "Solution.java", text: text.into() })
}

pub fn python() -> Program {
    let text = "seen = set()
def solve():
    seen.clear()
    n, m = map(int, input().split())
    board = [input().split() for _ in range(n)]
    ring = {(r, c) for r in range(n) for c in range(m) if board[r][c] == '1'}
    steps = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1)]
    far = -1
    while ring:
        far += 1
        seen.update(ring)
        ring = {(r + y, c + x) for r, c in ring for y, x in steps if 0 <= r + y < n and 0 <= c + x < m} - seen
    return far
for k in range(1, int(input()) + 1):
    print(f'#{k}', solve())
";
    Program { problem: "17086", name: "sharks.py", text: text.into() }
}

pub fn unlabelled() -> Program {
    python().with("f'#{k}', ", "")
}

pub fn forgetful() -> Program {
    python().with("    seen.clear()\n", "")
}

/// It has no loop over tests.
pub fn plain() -> Program {
    unlabelled().with("int(input()) + 1", "2")
}

/// Its answer has two lines.
pub fn firestorm() -> Program {
    let text = "def solve():
    side = 1 << int(input().split()[0])
    ice = {(r, c): int(v) for r in range(side) for c, v in enumerate(input().split())}
    icy = lambda r, c: [p for p in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if ice.get(p)]
    for level in input().split():
        s = 1 << int(level)
        ice = {(r - r % s + c % s, c - c % s + s - 1 - r % s): v for (r, c), v in ice.items()}
        ice = {p: v - (v > 0 and len(icy(*p)) < 3) for p, v in ice.items()}
    total, largest = sum(ice.values()), 0
    for start in ice:
        chunk = [start] if ice[start] else []
        ice[start] = 0
        for p in chunk:
            for q in icy(*p):
                ice[q] = 0
                chunk.append(q)
        largest = max(largest, len(chunk))
    return total, largest
for k in range(1, int(input()) + 1):
    print('#%d %d\\n%d' % (k, *solve()))
";
    Program { problem: "20058", name: "storm.py", text: text.into() }
}

/// A subject of the watcher's tests, inside a loop.
pub fn blocks() -> Program {
    let plain = include_str!("../suspects/programs/blocks.py");
    let body: String = plain.lines().flat_map(|line| ["    ", line, "\n"]).collect();
    let text = format!("for k in range(int(input())):\n{body}");
    Program { problem: "21609", name: "blocks.py", text }
        .with("print(score)", "print(f'#{k + 1}', score)")
}
