//! A failure comes back as one test, or as the two that it takes.

use serde_json::{Value, json};

use super::programs::{blocks, cpp, firestorm, forgetful, java, python, unlabelled};
use super::{assert_reads, failure, run, stress};
use crate::common::Sandbox;

#[track_caller]
fn assert_is_tiny_pair(report: &Value, cause: &str) {
    let (found, failure) = (&report["counterexample"], &report["several_tests"]["failure"]);
    assert_eq!((&failure["cause"], &failure["tests"]), (&json!(cause), &json!(2)), "{report:#}");
    let lines: Vec<_> = found["input"].as_str().unwrap().lines().collect();
    assert_eq!((lines.len(), lines[0], lines[1], lines[4]), (7, "2", "2 2", "2 2"), "{lines:?}");
}

#[test]
#[ignore = "slow"]
fn what_is_not_cleared_comes_back_as_two_tiny_tests() {
    let programs = [
        cpp().map(|it| it.with("memset(dist, 0, sizeof dist);", "")),
        java().map(|it| it.with("sharks.clear();", "")),
        Some(forgetful()),
    ];
    for program in programs.iter().flatten() {
        let report = failure(program);
        assert_is_tiny_pair(&report, "leftover-state");
        let second = json!({"number": 2, "of": 2, "lines": [5, 7], "passes_alone": true});
        assert_eq!(report["counterexample"]["failed_test"], second);
        assert_eq!(report["counterexample"]["expected"], "#1 1\n#2 1");
        assert_eq!(report["diagnosis"], json!([]));
    }
}

#[test]
#[ignore = "slow"]
fn a_large_test_stays_ahead_of_a_small_one_where_that_is_what_it_takes() {
    // It is wrong after a board with over 8 rows more.
    let program = python().with("seen = set()", "seen = set()\nrows = 0").with(
        "    far = -1",
        "    global rows\n    rows = max(rows, n)\n    far = -1 + (rows > n + 8)",
    );
    let options = "--cases 1000 --max-size 12 --time 300s --json";
    let report = run(&Sandbox::new(), "stress", &program, options).exits(1).json();
    let lines: Vec<_> = report["counterexample"]["input"].as_str().unwrap().lines().collect();
    assert_eq!((lines[0], lines[1], lines[13]), ("2", "11 2", "2 2"), "{lines:?}");
}

#[test]
#[ignore = "slow"]
fn an_array_that_is_cleared_only_in_part_fails_on_two_large_tests() {
    // That is a count of cells where one of bytes is due, so it clears the first 12 rows and a
    // half.
    let Some(program) = cpp().map(|it| it.with("sizeof dist", "50 * 50")) else { return };
    let report = failure(&program);
    let failure = &report["several_tests"]["failure"];
    assert_eq!((&failure["cause"], &failure["tests"]), (&json!("leftover-state"), &json!(2)));
}

#[test]
fn an_ordinary_bug_comes_back_as_one_test_with_its_diagnosis() {
    let program = python().with("for x in (-1, 0, 1)]", "for x in (-1, 0, 1) if x * y == 0]");
    let report = failure(&program);
    let (found, failure) = (&report["counterexample"], &report["several_tests"]["failure"]);
    assert_eq!(found["input"], format!("1\n{}", failure["input"].as_str().unwrap()));
    assert_eq!((&found["expected"], &found["actual"]), (&json!("#1 1"), &json!("#1 2")));
    assert_eq!((&failure["cause"], &failure["expected"]), (&json!("own-game"), &json!("1")));
    assert_eq!(report["diagnosis"], json!(["no-diagonals"]));
    assert!(!report["evidence"][0]["divergence"].is_null());
}

#[test]
#[ignore = "slow"]
fn an_answer_on_one_line_is_expected_on_one_and_still_diagnosed() {
    let program = firestorm().with("%d\\n%d", "%d %d").with("< 3)", "< 2)");
    let report = stress(&program, "--max-size 4 --json").exits(1).json();
    let expected = report["counterexample"]["expected"].as_str().unwrap();
    assert_eq!(expected.split(' ').count(), 3, "{expected}");
    assert_eq!(report["several_tests"]["failure"]["cause"], "own-game");
}

#[test]
#[ignore = "slow"]
fn the_watcher_follows_the_failing_test() {
    let report = stress(&blocks().with("y += 1", "break"), "--json").exits(1).json();
    assert_eq!(report["watched"]["parting"]["variable"], "board", "{report:#}");
    assert_eq!(report["suspects"][0]["function"], "gravity");
}

#[test]
fn a_crash_that_takes_two_tests_has_its_line() {
    let report = failure(&python().with("    seen.clear()", "    assert not seen"));
    assert_is_tiny_pair(&report, "leftover-state");
    assert_eq!(
        (&report["verdict"], &report["suspects"][0]["line"]),
        (&json!("runtime-error"), &json!(3))
    );
}

#[test]
#[ignore = "slow"]
fn faults_of_the_loop_itself_are_not_called_leftover_state() {
    assert_is_tiny_pair(&failure(&python().with("solve())", "solve()); break")), "stops-early");
    assert_is_tiny_pair(&failure(&python().with("f'#{k}'", "'#1'")), "writing");
    assert_is_tiny_pair(&failure(&unlabelled().with("solve())", "solve(), end='')")), "writing");
    for label in ["f'#{k - 1}'", "'#', k"] {
        let failure = &failure(&python().with("f'#{k}'", label))["several_tests"]["failure"];
        assert_eq!((&failure["cause"], &failure["tests"]), (&json!("writing"), &json!(1)));
    }
}

#[test]
fn the_report_and_the_page_say_which_test_fails_and_play_its_game() {
    let sandbox = Sandbox::new();
    let program = forgetful().with("far += 1", "far += 1; print('seen', len(seen))");
    let options = "--cases 160 --last-line --show-prints --html why.html";
    let ran = run(&sandbox, "stress", &program, options).exits(1);
    for sentence in
        ["test 2 of 2 fails: lines 5 to 7", "not reset for each test", "The right game", "| seen 4"]
    {
        assert_reads(&ran, sentence);
    }
    assert!(sandbox.read("why.html").contains("not reset for each test"));
    let explain = ran.stdout.lines().find_map(|line| line.split_once("banrye explain")).unwrap();
    sandbox.run(&format!("explain {}", explain.1)).exits(0);
}
