//! A directory's saved cases stay its own, wherever the two are moved.

use std::fs;

use super::{LARGEST, WRONG};
use crate::common::{Ran, Sandbox};

fn run_in(sandbox: &Sandbox, folder: &str, line: &str) -> Ran {
    Ran::of(sandbox.command(line.split(' ')).current_dir(sandbox.path().join(folder)), b"")
}

/// A problem `a/p` with no validator, and a wrong solution beside it.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a/p/correct.py", LARGEST[0].1);
    sandbox.write("a/case.in", "2\n9 1\n");
    sandbox.write("a/wrong.py", WRONG);
    sandbox
}

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    fs::rename(sandbox.path().join(from), sandbox.path().join(to)).unwrap();
}

#[test]
fn cases_are_found_after_a_parent_has_moved() {
    let sandbox = project();
    // The folder's name is part of the corpus format.
    run_in(&sandbox, "a", "minimize p wrong.py --input case.in")
        .exits(1)
        .prints("corpus/p-70848880/");
    rename(&sandbox, "a", "b");
    run_in(&sandbox, "b", "replay p wrong.py").exits(1);
}

#[test]
fn cases_kept_inside_a_directory_are_found_after_it_is_renamed() {
    let sandbox = project();
    run_in(&sandbox, "a/p", "minimize . ../wrong.py --input ../case.in").exits(1);
    rename(&sandbox, "a/p", "a/q");
    run_in(&sandbox, "a/q", "replay . ../wrong.py").exits(1);
}

#[test]
fn a_folder_that_release_0_1_0_named_by_the_whole_path_still_opens() {
    let sandbox = project();
    let path = sandbox.path().join("a/p").canonicalize().unwrap();
    let hash = blake3::hash(path.to_str().unwrap().as_bytes());
    let folder =
        format!("a/corpus/p-{:08x}", u32::from_le_bytes(*hash.as_bytes().first_chunk().unwrap()));
    sandbox.write(&format!("{folder}/1.in"), "2\n9 1\n");
    sandbox.write(&format!("{folder}/1.out"), "9\n");
    run_in(&sandbox, "a", "replay p wrong.py").exits(1);

    // Once it has moved, only a validator can tell that the cases are this problem's.
    rename(&sandbox, "a", "b");
    run_in(&sandbox, "b", "replay p wrong.py").exits(2).prints("unconfirmed");
    sandbox.write("b/p/validator.py", LARGEST[2].1);
    run_in(&sandbox, "b", "replay p wrong.py").exits(1);
}

#[test]
fn another_problem_of_the_same_name_does_not_get_them() {
    let sandbox = project();
    sandbox.run("minimize a/p a/wrong.py --input a/case.in").exits(1);
    sandbox.write("b/p/correct.py", "print(0)");
    sandbox.write("b/p/validator.py", LARGEST[2].1);
    sandbox.run("replay b/p a/wrong.py").exits(2).says("no cases to replay");
}

#[test]
#[ignore = "slow"]
fn a_very_long_input_and_answer_are_read_back() {
    let sandbox = project();
    sandbox.write("a/p/correct.py", "print(input())");
    sandbox.write("a/wrong.py", "print(0)");
    sandbox.write("a/case.in", "x".repeat(21 << 20));
    run_in(&sandbox, "a", "minimize p wrong.py --input case.in --time-limit 60s").exits(1);
    let ran = run_in(&sandbox, "a", "replay p p/correct.py --time-limit 60s").exits(0);
    assert!(!ran.stderr.contains("damaged"), "{}", ran.stderr);
}
