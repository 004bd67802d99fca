//! A broken interactor is blamed, and a sound one is not.

use super::{INTERACTOR, RIGHT, SEARCH, edited, guessing, outcome, stress};

const REPLY: &str = "print(\"yes\" if secret <= x else \"no\", flush=True)";
const ANSWER: &str = "sys.exit(0 if x == secret";

#[test]
fn an_exception_in_the_interactor_is_no_refusal() {
    // The solution has ended by the time of the second.
    for (from, to) in [(REPLY, "print(1 // 0)"), (ANSWER, "sys.exit([][0] if x == secret")] {
        let ran = stress(RIGHT, &edited(INTERACTOR, from, to), "").exits(2);
        ran.says("the interactor interactor.py failed").says("The dialogue ended:");
    }
}

#[test]
fn status_3_is_the_interactors_own_fault() {
    let interactor = edited(INTERACTOR, ANSWER, "sys.exit(3 if x == secret");
    stress(RIGHT, &interactor, "").exits(2).says("interactor.py failed (exit status 3)");
}

#[test]
fn an_interactor_that_refuses_without_listening_is_blamed() {
    let ran = stress("print('! 1')", "import sys\nsys.exit('usage: interactor')", "").exits(2);
    ran.says("refuses before the solution has said anything").says("usage: interactor");
}

#[test]
fn an_interactor_that_does_not_flush_is_blamed() {
    let interactor = edited(INTERACTOR, "\"no\", flush=True", "\"no\"");
    stress(RIGHT, &interactor, "").exits(2).says("the interactor interactor.py does not flush");
}

#[test]
fn an_interactor_that_answers_the_end_of_its_input_has_held_nothing_back() {
    let interactor =
        edited(INTERACTOR, "sys.exit(\"the solution", "print(-1)\nsys.exit(\"the solution");
    let sandbox = guessing(&edited(RIGHT, "middle, flush=True", "middle"), &interactor);
    sandbox.write("case", "2\n1\n");
    let report = sandbox.run("minimize sol.py --input case --json").exits(1).json();
    assert_eq!(outcome(&report), "time-limit deadlock 2 1");
}

#[test]
fn an_interactor_that_dies_because_the_solution_has_ended_is_not_broken() {
    let interactor = edited(INTERACTOR, "(sys.stdin, 1)", "(iter(input, None), 1)");
    let report = stress(&edited(RIGHT, "print('!'", "str('!' or dict"), &interactor, "--json");
    assert_eq!(outcome(&report.exits(1).json()), "runtime-error unfinished 1 1");
    let report = stress(&edited(RIGHT, "print('!'", "# "), &interactor, "--json");
    assert_eq!(outcome(&report.exits(1).json()), "wrong-answer ended-early 1 1");
}

#[test]
#[ignore = "slow"]
fn an_interactor_that_hangs_is_blamed_however_short_the_time_limit() {
    for hang in ["while True: pass", "__import__('time').sleep(1000)"] {
        let ran = stress(RIGHT, &edited(INTERACTOR, REPLY, hang), "--time-limit 300ms");
        ran.exits(2).says("the interactor interactor.py ran out of time");
    }
}

#[test]
fn an_interactor_that_refuses_the_reference_too_settles_nothing() {
    let sandbox = guessing(RIGHT, &edited(INTERACTOR, "secret <= x", "secret < x"));
    sandbox.write("brute.py", RIGHT);
    let ran = sandbox.run(&format!("stress sol.py {SEARCH}")).exits(2);
    ran.says("either the interactor interactor.py or the reference brute.py is wrong");
}

#[test]
fn a_random_interactor_is_named_as_the_cause_of_a_flaky_run() {
    // A count that outlasts its runs stands in for chance.
    let interactor = "\
import os, pathlib, sys
count = pathlib.Path(os.environ['COUNT'])
count.write_text(count.read_text() + 'x')
print(len(count.read_text()), flush=True)
sys.exit(int(input()) % 2)
";
    let sandbox = guessing("print(input())", interactor);
    let mut command = sandbox.command(format!("stress sol.py {SEARCH} -j1 --cold").split(' '));
    let ran = crate::common::Ran::of(command.env("COUNT", sandbox.write("count", "")), b"");
    ran.exits(1).prints("flaky").prints("the interactor may be the");
}
