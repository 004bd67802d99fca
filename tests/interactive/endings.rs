//! The ways in which a solution fails a dialogue, and those in which it only seems to.

use std::time::{Duration, Instant};

use serde_json::json;

use super::{INTERACTOR, RIGHT, SEARCH, edited, guessing, outcome, stress};
use crate::common::has;

fn failure(from: &str, to: &str) -> serde_json::Value {
    stress(&edited(RIGHT, from, to), INTERACTOR, "--json").exits(1).json()
}

#[test]
fn a_wrong_answer_comes_with_the_dialogue_and_the_reason() {
    let report = failure("high = middle", "high = middle - 1");
    assert_eq!(outcome(&report), "wrong-answer refused 3 2");
    let said =
        [("interactor", "3"), ("solution", "? 2"), ("interactor", "yes"), ("solution", "! 1")];
    let expected = json!({
        "ending": "refused",
        "reason": "the number is 2, not 1",
        "dialogue": said.map(|(from, line)| json!({"from": from, "line": line})),
        "omitted": 0,
    });
    assert_eq!(report["counterexample"]["interaction"], expected);
    assert_eq!(report["counterexample"]["expected"], "accepted");
}

#[test]
fn a_search_that_never_narrows_asks_too_often() {
    let report = failure("low = middle + 1", "low = middle");
    assert_eq!(outcome(&report), "wrong-answer too-many-queries 2 2");
}

#[test]
fn a_crash_is_not_the_refusal_that_follows_it_and_has_its_line() {
    let report = failure("low = middle + 1", "low = [1, 2, 3][middle]");
    assert_eq!(outcome(&report), "runtime-error unfinished 4 4");
    assert_eq!(report["suspects"][0]["line"], 9);
}

#[test]
fn a_missing_flush_is_noticed_long_before_the_time_limit() {
    let (solution, started) = (edited(RIGHT, "middle, flush=True", "middle"), Instant::now());
    let report = stress(&solution, INTERACTOR, "--json --time-limit 10m").exits(1).json();
    assert!(started.elapsed() < Duration::from_secs(5 * 60));
    assert_eq!(outcome(&report), "time-limit deadlock 2 1");
    assert!(report["counterexample"]["hint"].as_str().unwrap().contains("missing flush"));
    assert_eq!(report["suspects"][0]["line"], 6);
}

#[test]
fn programs_that_sleep_are_waited_for() {
    let nap = "__import__('time').sleep(0.15); print(";
    let solution = edited(RIGHT, "print('?'", &format!("{nap}'?'"));
    let interactor = edited(INTERACTOR, "print(\"yes\"", &format!("{nap}\"yes\""));
    let sandbox = guessing(&solution, &interactor);
    sandbox.write("case", "2\n1\n");
    sandbox.run("minimize sol.py --input case").exits(0).prints("does not fail");
}

#[test]
fn a_thread_that_reads_while_another_sleeps_is_no_deadlock() {
    let solution = "\
import sys, threading, time
input()
threading.Thread(target=sys.stdin.readline).start()
time.sleep(0.4)
print('! 1', flush=True)
";
    let sandbox = guessing(solution, INTERACTOR);
    sandbox.write("case", "1\n1\n");
    sandbox.run("minimize sol.py --input case").exits(0).prints("does not fail");
}

#[test]
#[ignore = "slow"]
fn a_solution_that_sleeps_for_ever_is_no_deadlock() {
    let solution = edited(RIGHT, "low = middle + 1", "__import__('time').sleep(1000)");
    let report = stress(&solution, INTERACTOR, "--json --time-limit 300ms").exits(1).json();
    assert_eq!(outcome(&report), "time-limit unfinished 2 2");
    assert_eq!(report["suspects"][0]["line"], 9);
}

#[test]
#[ignore = "slow"]
fn a_solution_that_takes_the_probe_for_a_reply_is_still_in_a_deadlock() {
    let sandbox = guessing("import sys\ninput()\nprint('? 1')\nsys.stdin.read(1)\n", INTERACTOR);
    sandbox.write("case", "1\n1\n");
    let report = sandbox.run("minimize sol.py --input case --json").exits(1).json();
    assert_eq!(outcome(&report), "time-limit deadlock 1 1");
}

#[test]
#[ignore = "slow"]
fn a_flood_of_queries_is_the_solutions_fault_however_long_it_takes_to_answer() {
    let interactor = "import time\nwhile input():\n    time.sleep(0.001)\n";
    let sandbox = guessing("while True: print('? 1')", interactor);
    sandbox.write("case", "1\n1\n");
    let report =
        sandbox.run("minimize sol.py --input case --time-limit 100ms --json").exits(1).json();
    assert_eq!(outcome(&report), "time-limit unfinished 1 1");
    let interaction = &report["counterexample"]["interaction"];
    assert_eq!(interaction["dialogue"].as_array().unwrap().len(), 2000);
    assert!(interaction["omitted"].as_u64() > Some(0));
}

#[test]
#[ignore = "slow"]
fn an_overrun_that_does_no_harm_is_found_by_the_sanitizers() {
    if !has("g++") || cfg!(windows) {
        return;
    }
    let sandbox = guessing("", INTERACTOR);
    let example = include_str!("../../examples/interactive/sol.cpp");
    let overrun = "static volatile int seen[900]; seen[high] = 1; while";
    let solution = edited(&edited(example, "middle - 1", "middle"), "while", overrun);
    sandbox.write("sol.cpp", solution);
    let report = sandbox.run(&format!("stress sol.cpp {SEARCH} --json")).exits(1).json();
    assert_eq!(outcome(&report), "runtime-error - 900 1");
}
