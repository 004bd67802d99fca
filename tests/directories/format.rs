//! The files of a directory, and the commands that take one.

use std::fs;

use super::{LARGEST, WRONG, counterexample, largest};
use crate::common::{Sandbox, has};

#[test]
#[ignore = "slow"]
fn the_example_checks_itself_and_shows_its_wrong_solution() {
    let sandbox = Sandbox::new();
    sandbox.run("init p").exits(0);
    sandbox.run("stress p --seed 1 --cases 30").exits(0).says("rejected.py is rejected");
    assert_eq!(counterexample(&sandbox, "stress p p/rejected.py"), "1\n-1\n");
    sandbox.run("replay p p/rejected.py").exits(1);
    sandbox.run("replay p p/correct.py").exits(0);
}

#[test]
fn init_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.write("p/validator.py", "mine");
    sandbox.run("init p").exits(2).says("validator.py already exists");
    assert_eq!(sandbox.read("p/validator.py"), "mine");
    assert_eq!(fs::read_dir(sandbox.path().join("p")).unwrap().count(), 1);
}

#[test]
fn a_folder_without_a_reference_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("p/notes.txt", "");
    sandbox.run("stress p").exits(2).says("no reference solution");
}

#[test]
fn generate_validate_and_solve_take_a_directory() {
    let sandbox = largest(&[]);
    let case = sandbox.run("generate p --seed 5").exits(0).stdout;
    assert_eq!(sandbox.run("generate p --seed 5").stdout, case);
    assert_ne!(sandbox.run("generate p --seed 6").stdout, case);
    sandbox.pipe("validate p", case).exits(0);
    sandbox.pipe("validate p", "2\n1 100\n").exits(2).says("out of range");
    assert_eq!(sandbox.pipe("solve p", "\u{feff}3 \r\n4 9 2").exits(0).stdout, "9\n");
}

#[test]
#[ignore = "slow"]
fn a_self_check_finds_a_wrong_correct_and_a_right_rejected() {
    let sandbox = largest(&[("correct_fast.py", WRONG)]);
    assert_eq!(counterexample(&sandbox, "stress p"), "2\n2 1\n");
    let sandbox = largest(&[("rejected_not.py", LARGEST[0].1)]);
    sandbox.run("stress p --cases 10").exits(2).says("rejected_not.py is meant to be rejected");
}

#[test]
#[ignore = "slow"]
fn a_large_case_from_a_singlegen_is_tried_and_shrunk() {
    let singlegen = "print(30000)\nprint(*[7] * 20000, 99, 99, 99, *[8] * 9997)";
    let sandbox = largest(&[("singlegen_big.py", singlegen), ("singlegen_big.py.out", "99\n")]);
    fs::remove_file(sandbox.path().join("p/generator.py")).unwrap();
    sandbox.write(
        "tie.py",
        "input()\na = input().split()\nprint(max(map(int, a)) + (a.count('99') > 2))",
    );
    assert_eq!(counterexample(&sandbox, "stress p tie.py"), "3\n99 99 99\n");
}

#[test]
fn a_checker_accepts_any_right_answer() {
    let checker = "import sys\ngiven, output, answer = (open(f).read().split() for f in sys.argv[1:])\n\
                   sys.exit(given[int(output[0])] != given[int(answer[0])])";
    let place = |pick| format!("input()\na = list(map(int, input().split()))\nprint({pick})");
    let sandbox = largest(&[
        ("checker.py", checker),
        ("correct.py", &place("1 + a.index(max(a))")),
        ("ties.in", "3\n7 7 7\n"),
    ]);
    sandbox.write("last.py", place("len(a) - a[::-1].index(max(a))"));
    sandbox.run("stress p last.py --seed 1 --cases 20").exits(0);
    sandbox.write("first.py", place("1"));
    assert_eq!(counterexample(&sandbox, "stress p first.py"), "2\n1 2\n");
}

#[test]
#[ignore = "slow"]
fn decimals_have_a_tolerance_unless_the_problem_says_otherwise() {
    let sandbox = largest(&[("correct.py", "print(0.1 + 0.2)")]);
    sandbox.write("short.py", "print(0.3)");
    sandbox.run("stress p short.py --cases 5").exits(0).says("count as equal");
    sandbox.write("p/metadata.yaml", "isSpecialJudge: false");
    assert_eq!(counterexample(&sandbox, "stress p short.py"), "1\n1\n");
}

#[test]
fn an_output_only_problem_has_one_empty_case() {
    let sandbox = Sandbox::new();
    sandbox.write("p/metadata.yaml", "outputOnly: true");
    sandbox.write("p/correct.py", "print(42)");
    sandbox.write("wrong.py", "print(41)");
    assert_eq!(sandbox.run("stress p p/correct.py --json").exits(0).json()["cases"], 1);
    assert_eq!(counterexample(&sandbox, "stress p wrong.py"), "");
}

#[test]
fn directories_with_one_name_keep_their_corpora_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("wrong.py", "print(0)");
    for parent in ["a", "b"] {
        sandbox.write(&format!("{parent}/p/correct.py"), "print(input())");
        sandbox.write(&format!("{parent}/p/1.in"), "5\n");
        sandbox.run(&format!("stress {parent}/p wrong.py")).exits(1);
    }
    assert_eq!(fs::read_dir(sandbox.path().join("corpus")).unwrap().count(), 2);
}

#[test]
fn testlib_is_found_above_the_problem_or_by_option() {
    if !has("g++") {
        return;
    }
    let sandbox = Sandbox::new();
    let header = "#include <stdio.h>\nbool isDigit() { return unsigned(getchar() - '0') < 10; }";
    sandbox.write("elsewhere/testlib.h", header);
    sandbox.write("set/a/p/correct.py", "print(input())");
    sandbox.write(
        "set/a/p/validator.cpp",
        "#include \"testlib.h\"\nint main() { return !isDigit(); }",
    );
    sandbox.pipe("validate set/a/p", "5\n").exits(2).says("validator.cpp needs testlib.h");
    sandbox.pipe("validate set/a/p --testlib elsewhere/testlib.h", "5\n").exits(0);
    sandbox.write("set/third_party/testlib/testlib.h", header);
    sandbox.pipe("validate set/a/p", "5\n").exits(0);
    sandbox.pipe("validate set/a/p", "x\n").exits(2).says("validator.cpp: exit status 1");
}
