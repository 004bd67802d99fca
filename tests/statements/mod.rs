//! `--statement`, `banrye format`, and runs that have only samples to go by.

mod samples_only;

use crate::common::{Ran, Sandbox, built};

const FERRY: &str = include_str!("../../examples/statement/problem.md");
const WRONG: &str = include_str!("../../examples/statement/sol.py");
const BRUTE: &str = include_str!("../../examples/statement/brute.py");
const GUARANTEE: &str = "It is guaranteed that nobody has to cross alone.";

fn ferry(statement: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("ferry.md", statement);
    sandbox.write("sol.py", WRONG);
    sandbox.write("right.py", WRONG.replace("< limit", "<= limit"));
    sandbox.write("brute.py", BRUTE);
    sandbox
}

fn with_guarantee() -> String {
    FERRY.replace("everyone?", &format!("everyone? {GUARANTEE}"))
}

#[test]
fn the_statement_beside_a_solution_is_enough() {
    let solution = built(env!("CARGO_MANIFEST_DIR")).join("examples/statement/sol.py");
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(["stress".as_ref(), solution.as_os_str(), "--json".as_ref()]);
    let ran = Ran::of(&mut command, b"").exits(1);
    assert_eq!(ran.json()["counterexample"]["input"], "2 2\n1 1\n");
    ran.says("problem.md as the statement")
        .says("    N:1..2e5, L:1..1e9\n    W[N]:1..L\n")
        .says("limits are 2 s, 256 MB");
}

#[test]
fn format_prints_the_format_alone_and_reads_standard_input() {
    let ran = Sandbox::new().pipe("format -", FERRY.replace('\n', "\r\n")).exits(0);
    assert_eq!((&*ran.stdout, &*ran.stderr), ("N:1..2e5, L:1..1e9\nW[N]:1..L\n", ""));
}

#[test]
fn a_sentence_left_over_is_a_comment_in_a_draft_that_still_works() {
    let sandbox = ferry(&with_guarantee());
    let draft = sandbox.run("format ferry.md").exits(2).prints(&format!("# {GUARANTEE}\n"));
    sandbox.write("format.txt", draft.stdout);
    sandbox.run("stress sol.py brute.py --statement ferry.md").exits(1);
}

#[test]
fn a_sentence_left_over_is_the_question_of_an_unconfirmed_failure() {
    let sandbox = ferry(&with_guarantee());
    let json = sandbox.run("stress sol.py brute.py --statement ferry.md --json").exits(2).json();
    assert_eq!((&json["verdict"], &json["counterexample"]), (&"unconfirmed".into(), &().into()));
    assert_eq!(json["unconfirmed"]["input"], "2 2\n1 1\n");
    assert!(json["unconfirmed"]["doubt"].as_str().unwrap().contains(GUARANTEE));
    assert!(!sandbox.path().join("corpus").exists());
}

#[test]
fn a_failure_on_a_sample_is_confirmed_whatever_is_left_over() {
    let sandbox = ferry(&with_guarantee());
    sandbox.write("sol.py", "print(1)");
    let json = sandbox.run("stress sol.py brute.py --statement ferry.md --json").exits(1).json();
    assert_eq!(json["counterexample"]["input"], "5 10\n7 2 9 5 4\n");
}

#[test]
fn a_validator_settles_what_is_left_over() {
    let sandbox = ferry(&with_guarantee());
    sandbox.write("valid.py", "n, limit = map(int, input().split())\nassert 2 < n < 99 and 0 < limit < 99\nassert len(input().split()) == n");
    let ran =
        sandbox.run("stress sol.py brute.py --statement ferry.md --validator valid.py --json");
    assert!(ran.exits(1).json()["counterexample"]["input"].as_str().unwrap().starts_with("3 "));
}

#[test]
fn the_reference_has_to_match_the_statements_samples() {
    let ran = ferry(&FERRY.replace("```\n3\n", "```\n4\n"))
        .run("stress sol.py brute.py --statement ferry.md");
    ran.exits(2).says("ferry.md #1 disagree");
}

#[test]
fn with_several_answers_a_difference_is_no_failure_but_a_crash_is() {
    let sandbox = ferry(
        &FERRY.replace("crossings.\n\n## Sample", "crossings. Print any of them.\n\n## Sample"),
    );
    let line = "brute.py --statement ferry.md --max-size 8 --cases 150";
    sandbox
        .run(&format!("stress sol.py {line}"))
        .exits(2)
        .prints("Is the solution's answer right too?");
    sandbox.write("crash.py", format!("{WRONG}assert n != 4\n"));
    sandbox.run(&format!("stress crash.py {line} --seed 1")).exits(1).prints("runtime-error");
}

#[test]
fn the_statements_tolerance_and_case_apply() {
    let rules = "An error of $10^{-3}$ is accepted. You may print the letters in any case.";
    let sandbox = ferry(
        &FERRY
            .replace("Print the least", &format!("{rules} Print the least"))
            .replace("```\n3\n", "```\nyes 0.5\n"),
    );
    sandbox.write("sol.py", "print('YES', 0.5001)");
    sandbox.write("brute.py", "print('yes', 0.5)");
    sandbox.run("stress sol.py brute.py --statement ferry.md --max-size 8 --cases 5").exits(0);
}

#[test]
fn a_file_that_is_no_statement_is_refused_with_the_cause() {
    let sandbox = ferry("Dear diary");
    sandbox.run("format ferry.md").exits(2).says("ferry.md has no section about the input");
    sandbox.write("ferry.md", "%PDF-1.7");
    sandbox.run("format ferry.md").exits(2).says("paste the statement into a text file");
    sandbox.run("format missing.md").exits(2).says("missing.md: no such file");
}

#[test]
fn a_quoted_sentence_cannot_act_on_the_terminal() {
    let ran = ferry(&FERRY.replace("- All input", "- \u{1b}[2J Some input")).run("format ferry.md");
    assert!(!ran.exits(2).prints("\\u{1b}[2J").stdout.contains('\u{1b}'));
}
