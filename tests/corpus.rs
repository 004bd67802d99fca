//! Saving cases loses nothing, and the project's own corpus is whole.

use std::fs;
use std::path::Path;

use crate::common::Sandbox;

const FIND: &str = "stress 21609 --mistake rainbow-stays-visited --seed 1";

fn files(folder: &Path) -> usize {
    folder.read_dir().unwrap().count()
}

#[test]
fn runs_at_once_save_one_whole_entry() {
    let sandbox = Sandbox::new();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| sandbox.run(FIND).exits(1));
        }
    });
    assert_eq!(files(&sandbox.path().join("corpus/21609")), 2);
    sandbox.run("replay 21609").exits(0);
}

#[test]
fn damaged_entries_are_named_and_left_alone() {
    let sandbox = Sandbox::new();
    let entries = [
        ("invalid.in", "2 1\n1 1\n"),
        ("invalid.out", "4\n"),
        ("wrong.in", "1 1\n1\n"),
        ("wrong.out", "5\n"),
        ("lonely.in", "1 1\n0\n"),
        ("orphan.out", "0\n"),
    ];
    for (name, text) in entries {
        sandbox.write(&format!("corpus/21609/{name}"), text);
    }
    sandbox
        .run("replay 21609")
        .exits(2)
        .says("invalid.in: line 2")
        .says("wrong.out")
        .says("lonely.out")
        .says("orphan.in");
    sandbox.run("stress 21609 --cases 20").exits(0).says("wrong.out");
    for (name, text) in entries {
        assert_eq!(sandbox.read(&format!("corpus/21609/{name}")), text);
    }
}

#[test]
fn saving_steps_around_a_damaged_entry_of_the_same_name() {
    let sandbox = Sandbox::new();
    let path =
        |ran: crate::common::Ran| ran.json()["counterexample"]["path"].as_str().unwrap().to_owned();
    let first = path(sandbox.run(&format!("{FIND} --json")));
    sandbox.write(&first, "my notes");
    assert_ne!(path(sandbox.run(&format!("{FIND} --json"))), first);
    assert_eq!(sandbox.read(&first), "my notes");
}

#[test]
fn the_counterexample_is_printed_when_it_cannot_be_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("corpus", "a file where the folder should be");
    sandbox.run(FIND).exits(1).prints("Input\n2 2\n").says("cannot save");
}

#[test]
fn the_projects_corpus_is_small_and_has_the_right_answers() {
    let corpus = crate::common::built(env!("CARGO_MANIFEST_DIR")).join("corpus");
    for problem in banrye::BuiltIn::all() {
        let index = fs::read_to_string(corpus.join(problem.name()).with_extension("txt")).unwrap();
        assert!(index.lines().count() < 100, "{problem:?}");
    }
    let ran =
        crate::common::Ran::of(Sandbox::new().command(["replay", "--corpus"]).arg(&corpus), b"")
            .exits(0);
    assert_eq!(ran.stderr, "");
}

/// `tests/corpora/` holds cases as each release stored them. They are never regenerated.
#[test]
fn the_corpus_of_every_release_opens_whole() {
    let sandbox = Sandbox::new();
    for release in
        crate::common::built(env!("CARGO_MANIFEST_DIR")).join("tests/corpora").read_dir().unwrap()
    {
        let release = release.unwrap().path();
        for problem in release.read_dir().unwrap().map(Result::unwrap) {
            // A problem of the user's own has its programs and its corpus beside a right solution.
            let solution = problem.path().join("sol.py");
            if solution.exists() {
                let mut stress = sandbox.command(["stress", "--cases", "10", "--corpus"]);
                let stress = stress.arg(problem.path().join("corpus")).arg(solution);
                crate::common::Ran::of(stress, b"")
                    .exits(0)
                    .prints("1 case from the corpus came first");
                continue;
            }
            let mut stress = sandbox.command(["stress", "--cases", "10", "--corpus"]);
            let ran = crate::common::Ran::of(stress.arg(&release).arg(problem.file_name()), b"");
            assert_eq!(ran.exits(0).prints("1 case from the corpus came first").stderr, "");
        }
    }
}

#[test]
fn a_save_that_was_cut_off_is_no_entry_and_is_finished_by_the_next() {
    let sandbox = Sandbox::new();
    let found = sandbox.run(&format!("{FIND} --json")).json();
    let path = found["counterexample"]["path"].as_str().unwrap();
    fs::remove_file(sandbox.path().join(path)).unwrap();
    assert_eq!(sandbox.run("replay 21609").exits(0).stderr, "");
    sandbox.run(FIND).exits(1).prints(path);
}

#[test]
#[cfg(unix)]
fn a_named_pipe_is_refused_rather_than_waited_for() {
    let sandbox = Sandbox::new();
    sandbox.write("corpus/21609/a.out", "0\n");
    sandbox.write("p/correct.py", "");
    for name in ["corpus/21609/a.in", "a.in", "p/a.in"] {
        rustix::fs::mkfifoat(rustix::fs::CWD, sandbox.path().join(name), 0o600.into()).unwrap();
    }
    sandbox.run("replay 21609").exits(2).says("a.in: this is not a plain file");
    sandbox.run("stress p").exits(2).says("a.in is not a plain file");
    for line in
        ["minimize 21609 --input a.in", "minimize 21609 --artifact a.in", "solve 21609 a.in"]
    {
        sandbox.run(line).exits(2).says("a pipe that nothing writes to");
    }
}
