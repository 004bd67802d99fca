//! A run that never ends names its loop.

use super::marked::{Marked, names};
use crate::common::{Sandbox, has};

const QUICKLY: &str = "--time-limit 200ms";
const STUCK: &str = "seems stuck";

#[test]
#[ignore = "slow"]
fn python_names_the_loop_between_those_that_stand_still_and_those_that_start_anew() {
    let text = "\
# 상어가 움직인다
def 이동(칸):
    for _ in range(3): 칸 += 0
    return 칸
class Game:
    def play(self):
        for turn in range(5):
            칸 = 0
            while 칸 < turn:  # <1>
                for _ in range(50): 칸 = 이동(칸)
            else: pass
if __name__ == '__main__':
    Game().play()
";
    if has("python3") {
        let (sandbox, program) = (Sandbox::new(), Marked { name: "my.py", text });
        sandbox.write(program.name, encoding_rs::EUC_KR.encode(text).0);
        sandbox.write("tiny.in", "2\n0 0\n0 9\n");
        let ran = sandbox
            .run(&format!("minimize 16236 my.py --input tiny.in --json --time 1s {QUICKLY}"));
        let report = ran.exits(1).json();
        // A busy machine may leave it too few rounds to call it stuck.
        program.is_marked_in(&report, "this loop");
        assert_eq!(report["suspects"][0]["function"], "play");
    }
}

#[test]
#[ignore = "slow"]
fn java_keeps_its_labels_and_its_rules_of_reachability() {
    let text = "\
public class Main {
    static int 찾기(int n) {
        int found;
        search: while (true) {
            do n--; while (n > 0);
            for (int x : new int[] {1, 2}) if (x > 5) continue search;
            found = n;
            break;
        }
        rows: columns: for (;;) // <1>
            for (int i = 0; i < 3; i++) if (i == found) return i; else if (i == 2) continue columns;
    }
    public static void main(String[] args) {
        for (int i = 0; i < 2; i++) System.out.println(찾기(-5));
    }
}";
    names("Main.java", text, "--time-limit 500ms", STUCK);
}

#[test]
fn cpp_keeps_its_macros_and_its_constant_expressions() {
    let text = "\
// A comment comes first.
#include <cstdio>
#define int long long
#define FOR(i, a, b) for (int i = (a); i < (b); i++)
#define REP(i, n) FOR(i, 0, n)
#define until(done) \\
    while (!(done))
#define SHOW(n) REP(i, n) printf(\"%lld\", i)
constexpr int sum(int n) { int s = 0; for (int i = 0; i < n; i++) s += i; return s; }
struct Point { int x, y; constexpr Point() : x{0}, y{0} { while (x < 2) x++; } };
static_assert(sum(3) == 3 && Point().x == 2, \"\");
volatile int 칸[sum(4)], time;
signed main() {
    int steps[] = {1, 2};
    if (time) REP(i, 2) time++; else for (int step : steps) time = step;
    do if (time) time--; else break; while (time);
    do { while (time) time--; } while (bool(time));
    while (int left = time) time = left - 1;
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) time = 0;
    switch (time) { case 0: REP(i, 2) { goto on; } default: SHOW(2); }
on: REP(turn, 3) {
        until(칸[0] > 0) // <1>
            REP(i, 3) REP(j, 3) 칸[i] = 0;
    }
}";
    names("my.cpp", text, QUICKLY, STUCK);
}

#[test]
fn a_loop_that_waits_for_more_input_says_so() {
    let text = "#include <stdio.h>\nint main() {\n    int n = 1;\n    do // <1>\n        \
                scanf(\"%d\", &n);\n    while (n != 0);\n}";
    names("my.c", text, QUICKLY, "waiting for more than there is");
}

#[test]
#[ignore = "slow"]
fn a_program_that_blocks_names_the_line_where_it_waits() {
    let python = "import queue\nfor _ in range(2):\n    q = queue.Queue()\nq.get()  # <1>\n";
    names("my.py", python, QUICKLY, "sleeps or waits");
    let java = "class Main {\n    public static void main(String[] args) throws Exception {\n        \
                new java.util.concurrent.LinkedBlockingQueue<Integer>().take(); // <1>\n    }\n}";
    names("Main.java", java, "--time-limit 500ms", "sleeps or waits");
    let c = "#include <unistd.h>\nint main() {\n    int n = 99;\n    sleep(n); // <1>\n    return 0;\n}";
    names("my.c", c, QUICKLY, "sleeps or waits");
}

#[test]
#[ignore = "slow"]
fn a_loop_that_fills_memory_or_output_is_named_too() {
    let hoards = "cells = [0]\nfor cell in cells:  # <1>\n    cells += [cell] * 30\n";
    if let Some(report) = names("my.py", hoards, "--memory-limit 40MB", STUCK) {
        assert_eq!(report["verdict"], "memory-limit");
    }
    let floods = "#include <stdio.h>\nint main() {\n    for (unsigned i = 3; i + 1 != i; i--) // <1>\n        \
                  printf(\"%40u\\n\", i);\n}";
    if let Some(report) = names("my.c", floods, "--time-limit 20s", "this loop") {
        assert_eq!(report["verdict"], "output-limit");
    }
}

#[test]
fn a_loop_that_would_end_is_slow_and_not_stuck() {
    let text = "\
for query in range(10 ** 9):  # <2>
    for item in range(100):  # <1>
        pass
";
    if let Some(report) = names("my.py", text, QUICKLY, "most often") {
        assert!(report["suspects"][1]["reason"].as_str().unwrap().contains("The time goes"));
    }
}

#[test]
fn on_a_large_case_no_loop_is_called_stuck() {
    let program = Marked { name: "my.py", text: "n = int(input())\nwhile n:  # <1>\n    n -= 1\n" };
    if program.has_toolchain() {
        let sandbox = Sandbox::new();
        sandbox.write(program.name, program.text);
        sandbox.write("zero.py", "print(0)");
        let ran = sandbox
            .run(&format!("stress my.py zero.py --format n:1e12..1e12 --json --time 1s {QUICKLY}"));
        program.is_marked_in(&ran.exits(1).json(), "The time goes into this loop");
    }
}

#[test]
fn a_slow_loop_is_told_from_the_one_that_read_a_large_input() {
    let text = "\
numbers = []
for word in open(0).read().split()[1:]:
    numbers.append(int(word))
for number in numbers:  # <1>
    numbers.count(number)
";
    let program = Marked { name: "my.py", text };
    if program.has_toolchain() {
        let sandbox = Sandbox::new();
        sandbox.write(program.name, text);
        sandbox.write("large/correct.py", "print(0)");
        sandbox.write("large/a.in", "50000\n".repeat(50001));
        let ran = sandbox.run("replay ./large my.py --json --time-limit 600ms");
        program.is_marked_in(&ran.exits(1).json(), "The time goes into this loop");
    }
}

#[test]
fn a_missing_return_that_makes_a_loop_endless_is_found_by_the_sanitizers() {
    let text = "volatile int cells[5];\nint fill(int n) { // <1>\n    \
                for (int i = 0; i < n; i++) cells[i % 5] = i;\n}\n\
                int main() { fill(cells[0] + 3); } // <2>";
    // Other compilers make a crash of it, which has the same place.
    names("my.cpp", text, QUICKLY, "sanitizers");
}

#[test]
#[ignore = "slow"]
fn time_that_goes_into_no_loop_is_found_on_the_stack() {
    let recursion = "def ways(n):\n    if n < 2: return 1\n    return ways(n - 1) + ways(n - 2)  # <1>\nways(99)";
    names("my.py", recursion, QUICKLY, "recursion");
    let comprehension = "x = 1\nprint(sum(x for _ in range(10 ** 12)))  # <1>\n";
    names("my.py", comprehension, QUICKLY, "this line");
    // The optimizer makes a loop of it.
    let tail = "volatile int n;\nvoid walk(int x) {\n    if (n) return;\n    walk(x); // <1>\n}\nint main() { walk(1); }";
    names("my.c", tail, QUICKLY, "nests too deep");
}

#[test]
fn a_copy_that_behaves_differently_or_does_not_build_names_nothing() {
    let knows = "import sys\nwhile 'banrye_tracer' not in sys.modules: pass\n";
    let clashes = "volatile int banrye_depth;\nint main() { while (!banrye_depth) {} }";
    for (name, text) in [("my.py", knows), ("my.c", clashes)] {
        if let Some(report) = names(name, text, QUICKLY, "") {
            assert_eq!(report["verdict"], "time-limit");
        }
    }
}

#[test]
fn a_loop_that_the_tracer_cannot_see_is_not_blamed_on_an_earlier_one() {
    let text = "#define HANG for (;;) n = 1\nvolatile int n;\nint main() {\n    \
                while (n < 3000000) n++;\n    HANG;\n}";
    names("my.c", text, QUICKLY, "");
}
