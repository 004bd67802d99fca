//! The folders of `examples/` that no other test runs.

use crate::common::{Ran, Sandbox, built, has};

#[track_caller]
fn assert_finds(names: &[&str], input: &str) {
    let (sandbox, examples) = (Sandbox::new(), built(env!("CARGO_MANIFEST_DIR")).join("examples"));
    let mut command = sandbox.command(["stress", "--json", "--seed", "1"]);
    let ran = Ran::of(command.args(names.iter().map(|it| examples.join(it))), b"");
    assert_eq!(ran.exits(1).json()["counterexample"]["input"], input);
}

#[test]
fn each_example_in_python_ends_in_its_least_counterexample() {
    assert_finds(&["format/sol.py"], "3 0\n0 0 0\n");
    assert_finds(&["directory", "directory/sol.py"], "aa\n");
    assert_finds(&["built-in/17086.py"], "2 2\n0 0\n0 1\n");
}

#[test]
#[ignore = "slow"]
fn so_does_the_function_in_java() {
    if has("javac") {
        assert_finds(&["function/Solution.java"], "[0,1,1,2]\n");
    }
}
