//! The corpus, `replay`, `explain` and `minimize`.

use std::fs;

use super::programs::{forgetful, plain, python};
use super::{assert_reads, run};
use crate::common::Sandbox;

const WIDE: &str = "3 4\n0 0 0 0\n0 0 0 0\n1 0 0 0\n";
const TALL: &str = "4 2\n0 1\n0 0\n0 0\n0 0\n";

#[test]
#[ignore = "slow"]
fn a_saved_pair_is_met_again_and_plain_runs_see_only_plain_cases() {
    let sandbox = Sandbox::new();
    let report = run(&sandbox, "stress", &forgetful(), "--cases 160 --json").exits(1).json();
    let (found, failure) = (&report["counterexample"], &report["several_tests"]["failure"]);
    assert_eq!(sandbox.read(failure["path"].as_str().unwrap()), found["input"]);
    let test = found["path"].as_str().unwrap();
    assert_eq!(sandbox.read(test), failure["input"]);
    assert_eq!(sandbox.read(&test.replace(".in", ".out")), "1\n");
    assert_eq!(fs::read_dir(sandbox.path().join("corpus/17086")).unwrap().count(), 3);

    assert_reads(
        &run(&sandbox, "stress", &forgetful(), "--cases 2").exits(1),
        "A saved case still",
    );
    let replayed = run(&sandbox, "replay", &forgetful(), "--json").exits(1).json();
    assert_eq!(replayed["counterexample"]["input"], found["input"]);
    for right in [python(), plain()] {
        assert_eq!(run(&sandbox, "replay", &right, "").exits(0).stderr, "");
    }

    sandbox.write("corpus/17086/several/cut.txt", format!("3\n{WIDE}{TALL}"));
    run(&sandbox, "replay", &python(), "").exits(2).says("cut.txt: line 11");
    run(&sandbox, "replay", &plain(), "").exits(0);
}

#[test]
fn explain_plays_the_last_of_several_tests() {
    let explain = |input: &str| Sandbox::new().pipe("explain 17086", input).exits(0);
    let game = explain(TALL).stdout;
    assert_eq!(explain(&format!("1\n{TALL}")).stdout, game);
    assert_eq!(explain(&format!("2\n{WIDE}{TALL}")).says("holds 2 tests").stdout, game);
}

#[test]
fn validate_and_solve_take_a_copied_input_of_several_tests() {
    let (sandbox, input) = (Sandbox::new(), format!("2\n{WIDE}{TALL}"));
    sandbox.pipe("validate 17086", &input).exits(0).prints("the number of tests (2)");
    assert_eq!(sandbox.pipe("solve 17086", &input).exits(0).stdout, "#1 3\n#2 3\n");
    sandbox.pipe("validate 17086", input.replace("0 1\n", "0 7\n")).exits(2).says("line 7");
    // This problem's own input starts with the number of tests.
    sandbox.pipe("validate 5373", "1\n1\n1\nU+\n").exits(2);
}

#[test]
fn minimize_takes_an_input_in_either_form() {
    let sandbox = Sandbox::new();
    sandbox.write("many.txt", format!("4\n{WIDE}{TALL}{TALL}{WIDE}"));
    sandbox.write("plain.txt", WIDE);
    let shrunk = run(&sandbox, "minimize", &forgetful(), "--input many.txt --json").exits(1).json();
    assert_eq!(shrunk["counterexample"]["input"].as_str().unwrap().lines().count(), 7);
    run(&sandbox, "minimize", &forgetful(), "--input plain.txt").exits(0);

    let wrong = python().with("return far", "return min(far, 1)");
    let shrunk = run(&sandbox, "minimize", &wrong, "--input plain.txt --json").exits(1).json();
    assert_eq!(shrunk["counterexample"]["expected"], "#1 2");
    run(&sandbox, "minimize", &plain(), "--input many.txt").exits(2).says("holds 4 tests");

    sandbox.write("bad.txt", format!("2\n{WIDE}{}", TALL.replace("0 1", "0 7")));
    run(&sandbox, "minimize", &python(), "--input bad.txt").exits(2).says("bad.txt: line 7");
}
