//! What the sanitizers find is a failure, wherever the inputs came from and however short the run.

use super::folder;
use crate::common::has;

const SUM: &str = "input()\nprint(sum(map(int, input().split())))";

#[test]
#[ignore = "slow"]
fn an_overrun_at_the_largest_size_has_one_verdict() {
    if !has("gcc") {
        return;
    }
    let one_past = "#include <stdio.h>\nint a[300];\nint main(void) { int n, sum = 0; scanf(\"%d\", &n);\n\
                    for (int i = 1; i <= n; i++) scanf(\"%d\", &a[i]), sum += a[i];\nprintf(\"%d\\n\", sum); }";
    let generator = "from random import randint\nn = randint(1, 300)\nprint(n)\n\
                     print(*(randint(1, 9) for _ in range(n)))";
    let sandbox = folder(&[("over.c", one_past), ("brute.py", SUM), ("gen.py", generator)]);
    for (corpus, inputs) in ["gen.py", "--format 'n:1..300; a[n]:1..9'"].into_iter().enumerate() {
        let line =
            format!("stress over.c brute.py {inputs} --corpus {corpus} --cases 5 --time 2s --json");
        let report = sandbox.run(&line).exits(1).json();
        assert_eq!(
            (&report["verdict"], &report["counterexample"]["size"]),
            (&"runtime-error".into(), &301.into())
        );
    }
}

#[test]
#[ignore = "slow"]
fn an_overrun_on_a_built_in_problem_is_a_failure_in_a_short_run_too() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint n, m, far, sea[2500];\nint main(void) {\n\
        scanf(\"%d %d\", &n, &m);\nfor (int at = 1; at <= n * m; at++) scanf(\"%d\", &sea[at]);\n\
        for (int u = 0; u < n * m; u++) { int near = 50;\nfor (int v = 0; v < n * m; v++) if (sea[v + 1]) {\n\
        int y = abs(u / m - v / m), x = abs(u % m - v % m);\nif (y < near && x < near) near = y > x ? y : x; }\n\
        if (near > far) far = near; }\nprintf(\"%d\\n\", far); }";
    let report = folder(&[("my.c", source)])
        .run("stress 17086 my.c --cases 5 --time 2s --json")
        .exits(1)
        .json();
    assert_eq!(report["verdict"], "runtime-error");
}

#[test]
#[ignore = "slow"]
fn an_overflow_beyond_the_reference_is_a_failure_only_if_the_output_depends_on_it() {
    if !has("g++") {
        return;
    }
    let brute =
        "n = int(input())\nif n > 999: (f := lambda: f())()\nprint(sum(map(int, input().split())))";
    let run = |kind: &str, more: &str| {
        let source = format!(
            "#include <cstdio>\nint main() {{ int n, v, hash = 1; {kind} sum = 0; scanf(\"%d\", &n);\n\
             while (n--) {{ scanf(\"%d\", &v); sum += v; {more} }}\nprintf(\"%lld\\n\", (long long)sum + (hash == 7)); }}"
        );
        let sandbox = folder(&[("my.cpp", &source), ("brute.py", brute)]);
        sandbox.run(
            "stress my.cpp brute.py --format 'n:1..1e4; a[n]:1..1e6' --seed 1 --cases 30 --json",
        )
    };
    let report = run("int", "").exits(1).json();
    assert!(
        report["counterexample"]["sanitizer"].as_str().unwrap().contains("overflow"),
        "{report}"
    );
    let report = run("long long", "hash = hash * 1000003 + v;").exits(0).json();
    assert!(report["sanitizer"].is_null(), "{report}");
}
