//! A format in the generator's place: its samples, and the brute force's reach.

use std::fs;

use super::{BRUTE, folder};
use crate::common::Sandbox;

const FORMAT: &str = "n:1..300; a[n]:1..99";

fn stress(sandbox: &Sandbox, files: &str) -> super::Ran {
    sandbox.run(&format!("stress {files} --format '{FORMAT}' --seed 1 --cases 40"))
}

#[test]
fn a_sample_that_breaks_the_format_stops_the_run_before_any_counterexample() {
    for name in ["1.in", "input.txt", "test/sample-1.in"] {
        let sandbox = folder(&[(name, "2\r\n0 5\r\n")]);
        stress(&sandbox, "sol.py").exits(2).says("is invalid").says("line 2").says("--samples");
        assert!(!sandbox.path().join("corpus").exists());
        stress(&sandbox, "sol.py --samples none").exits(1);
    }
}

#[test]
fn samples_of_other_problems_are_left_alone() {
    let sandbox = folder(&[("sol1.in", "1\n5\n"), ("other1.in", "word\n")]);
    stress(&sandbox, "sol.py").exits(1).says("sol1.in as samples");
    stress(&sandbox, "sol.py --samples sol1.in other1.in").exits(2).says("other1.in is invalid");
}

#[test]
fn a_brute_force_that_contradicts_a_samples_answer_is_blamed() {
    let sandbox = folder(&[("1.in", "2\n1 5\n"), ("1.out", "6\n")]);
    stress(&sandbox, "sol.py").exits(2).says("brute.py and 1.out disagree");
}

#[test]
#[ignore = "slow"]
fn a_brute_force_is_not_blamed_for_a_case_beyond_its_reach() {
    for giving_up in ["if n > 60: (f := lambda: f())()", "while n > 60: pass"] {
        let brute = format!("n = int(input())\n{giving_up}\nprint(max(map(int, input().split())))");
        let sandbox = folder(&[("sol.py", BRUTE), ("brute.py", &brute)]);
        let report = stress(&sandbox, "sol.py --json").exits(0).says("not compared").json();
        assert!(report["sizes"][1].as_u64().unwrap() <= 61, "{report}");
        assert_eq!(report["only_run"]["sizes"][1], 301);
    }
}

#[test]
fn a_crash_beyond_the_references_reach_is_saved_with_no_answer_and_replayed() {
    let sandbox = Sandbox::new();
    sandbox.write("sol.py", "assert int(input()) < 300");
    let found = stress(&sandbox, "sol.py --json").exits(1).json()["counterexample"].clone();
    assert_eq!((&found["size"], found["expected"].is_null()), (&301.into(), true));
    assert!(found["path"].as_str().unwrap().ends_with("-no-answer.in"));
    let replay = format!("replay sol.py --format '{FORMAT}'");
    sandbox.run(&replay).exits(1).prints("not known");
    sandbox.write("sol.py", "");
    sandbox.run(&replay).exits(0).prints("No answer was checked");
}

#[test]
fn a_validator_adds_the_rules_that_the_format_leaves_out() {
    let sandbox = folder(&[("odd.py", "assert int(input()) % 2")]);
    let ran = stress(&sandbox, "sol.py --validator odd.py --time 5m --json").exits(1);
    assert!(ran.json()["counterexample"]["input"].as_str().unwrap().starts_with("3\n"));
}

#[test]
fn a_format_file_serves_beside_a_solution_and_in_a_directory() {
    let sandbox =
        folder(&[("format.txt", FORMAT), ("p/format.txt", FORMAT), ("p/correct.py", BRUTE)]);
    fs::remove_file(sandbox.path().join("gen.py")).unwrap();
    for line in ["sol.py", "p sol.py"] {
        let found = sandbox
            .run(&format!("stress {line} --seed 1 --cases 99 --time 5m --json"))
            .exits(1)
            .json();
        assert_eq!(found["counterexample"]["input"], "2\n2 1\n");
    }
    let largest = sandbox.run("generate p --size max").exits(0).stdout;
    assert!(largest.starts_with("300\n"));
    sandbox.pipe("validate --format format.txt", largest).exits(0);
    sandbox.run("validate --format missing.txt").exits(2).says("missing.txt");
}
