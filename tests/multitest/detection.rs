//! The form is told by behaviour, also where the solution is wrong on every case.

use serde_json::json;

use super::programs::{Program, cpp, firestorm, java, plain, python, unlabelled};
use super::{assert_reads, failure, stress};
use crate::common::Sandbox;

#[track_caller]
fn assert_agrees(program: &Program, options: &str, labelled: bool) {
    let report = stress(program, &format!("--json {options}")).exits(0).json();
    let expected = json!({"detected": true, "labelled": labelled, "failure": null});
    assert_eq!(report["several_tests"], expected);
}

#[test]
#[ignore = "slow"]
fn a_right_loop_agrees_in_each_language() {
    for program in [cpp(), java(), Some(python())].iter().flatten() {
        assert_agrees(program, "", true);
    }
    assert_agrees(&unlabelled(), "", false);
}

#[test]
#[ignore = "slow"]
fn an_answer_of_two_lines_may_have_any_layout() {
    for (layout, labelled) in
        [("#%d %d\\n%d", true), ("#%d %d %d", true), ("#%d\\n%d\\n%d", true), ("%.0s%d %d", false)]
    {
        assert_agrees(&firestorm().with("#%d %d\\n%d", layout), "--max-size 4", labelled);
    }
}

#[test]
fn a_loop_that_reads_a_file_or_prints_to_debug_is_a_loop() {
    let reads_file = "import sys\nsys.stdin = open('input.txt')\nseen = set()";
    assert_agrees(&python().with("seen = set()", reads_file), "", true);
    let prints = |program: Program| program.with("far += 1", "far += 1; print('ring', len(ring))");
    assert_agrees(&prints(python()), "--last-line", true);
    assert_agrees(&prints(unlabelled()), "--last-line", false);
}

#[test]
#[ignore = "slow"]
fn a_loop_that_fails_on_every_case_is_not_blamed_for_the_plain_form() {
    let slips =
        [("return far", "return far + 7"), ("return far", "return 0"), ("far += 1", "oops")];
    let mut programs: Vec<Program> = [python(), unlabelled()]
        .iter()
        .flat_map(|program| slips.map(|(right, wrong)| program.with(right, wrong)))
        .collect();
    programs.extend(cpp().map(|it| it.with("return best;", "__builtin_trap();")));
    programs.extend(cpp().map(|it| it.with(r##""#%d %d\n", k, solve()"##, r#""%d\n", -solve()"#)));
    for program in programs {
        let report = failure(&program);
        assert_eq!(report["several_tests"]["failure"]["cause"], "own-game", "{}", program.text);
        assert!(report["counterexample"]["input"].as_str().unwrap().starts_with("1\n2 2\n"));
    }
}

#[test]
#[ignore = "slow"]
fn a_plain_solution_is_plain_however_wrong_it_is() {
    assert!(stress(&plain(), "--json").exits(0).json()["several_tests"].is_null());
    let mut programs = vec![
        plain().with("return far", "return far + 7"),
        plain().with("far += 1", "oops"),
        plain().with("print(solve())", "solve()"),
        plain().with("print(solve())", "pass  # print(f'#{k}', solve())"),
        plain().with("print(solve())", "print(f'#{k}', solve())"),
        plain().with("n, m = map(int, input().split())", "n = m = int(input())"),
    ];
    // These print an answer for each row, so the first number does count their answers.
    let each_row =
        r#"int answer = solve(); for (int r = 0; r < n; r++) printf("%d\n", answer + 7);"#;
    let numbered = r##"int answer = solve(); for (int r = 1; r <= n; r++) printf("#%d\n", r); printf("%d\n", answer + 7);"##;
    for main in [each_row, numbered, "solve(); __builtin_trap();"] {
        programs.extend(
            cpp()
                .map(|it| it.with("int tests;", &format!("{main} return 0; int tests;")))
                .map(|it| it.with(r##""#%d %d\n", k,"##, r#""%d","#)),
        );
    }
    for program in programs {
        let report = failure(&program);
        assert!(report["several_tests"].is_null(), "{}", program.text);
        assert!(report["counterexample"]["input"].as_str().unwrap().starts_with("2 2\n"));
    }
}

#[test]
#[ignore = "slow"]
fn the_flag_overrules_what_the_runs_show() {
    let report = stress(&python(), "--tests one --json").exits(1).json();
    assert!(report["several_tests"].is_null());
    assert_eq!(report["verdict"], "runtime-error");

    // Only the flag can tell what a program reads that prints 0 for each test, or for each row.
    let Some(cpp) = cpp() else { return };
    let zeros = cpp.with(r##""#%d %d\n", k, solve()"##, r#""%d\n", solve() * 0"#);
    stress(&zeros, "").exits(1).says("add --tests several");
    let forced = stress(&zeros, "--tests several").exits(1);
    assert_reads(&forced, "It answered 0 on all");

    Sandbox::new().run("stress 17086 --tests several").exits(2).says("only for your own solution");
}

#[test]
#[ignore = "slow"]
fn a_right_loop_that_needs_much_of_its_limit_on_a_tiny_case_is_not_blamed() {
    let slow = |indent: &str| {
        let lines = [
            "import time",
            "end = time.process_time() + 0.3",
            "while time.process_time() < end: pass",
        ];
        lines.map(|line| format!("{line}\n{indent}")).concat()
    };
    let slow_to_start = python().with("seen = set()", &format!("{}seen = set()", slow("")));
    let slow_in_each_test = unlabelled().with("return far", &format!("{}return far", slow("    ")));
    let sandbox = Sandbox::new();
    sandbox.write("case.in", "2 2\n0 0\n0 1\n");
    for program in [slow_to_start, slow_in_each_test] {
        super::run(&sandbox, "minimize", &program, "--input case.in --time-limit 1s").exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn a_loop_that_is_too_slow_to_tell_is_pointed_to_the_flag() {
    let slow =
        "import time\nend = time.process_time() + 0.4\nwhile time.process_time() < end: pass";
    // Its source does not show the label either.
    let program = python().with("seen = set()", &format!("{slow}\nseen = set()"));
    let program = program.with("f'#{k}'", "chr(35) + str(k)");
    let sandbox = Sandbox::new();
    sandbox.write("case.in", "2 2\n0 0\n0 1\n");
    let run = |options| {
        let options = format!("--input case.in --time-limit 1s --time 2s {options}");
        super::run(&sandbox, "minimize", &program, &options)
    };
    run("").exits(2).prints("unconfirmed").prints("--tests");
    run("--tests several").exits(0);
}

#[test]
#[ignore = "slow"]
fn each_test_of_an_input_has_the_time_limit() {
    let slow = "import time\n    end = time.process_time() + 0.15\n    while time.process_time() < end: pass";
    let program = python().with("return far", &format!("{slow}\n    return far"));
    let sandbox = Sandbox::new();
    sandbox.write("case.in", format!("8\n{}", "2 2\n0 0\n0 1\n".repeat(8)));
    let options = "--input case.in --time-limit 1s --json";
    let report = super::run(&sandbox, "minimize", &program, options).exits(0).json();
    assert_eq!(report["several_tests"]["detected"], true);
    let slowest = report["resources"]["slowest_seconds"].as_f64().unwrap();
    assert!((0.15..0.8).contains(&slowest), "{slowest} s is not the time of one test");
}
