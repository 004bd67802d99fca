//! Ten tasks. Each has a right solution in `tasks/`, in which a bug is planted here.

use std::fs;

use super::{edited, outcome};
use crate::common::{Sandbox, built, has};

/// `expected` is the [`outcome`] of the wrong solution, with the least hidden case.
#[track_caller]
fn check(task: &str, arguments: &str, (right, wrong): (&str, &str), expected: &str) {
    let (sandbox, solution) = (Sandbox::new(), arguments.split(' ').next().unwrap());
    let folder = built(env!("CARGO_MANIFEST_DIR")).join("tests/interactive/tasks").join(task);
    for file in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        if name.ends_with(".java") && !has("javac") || name.ends_with(".cpp") && !has("g++") {
            return;
        }
        sandbox.write(&name, fs::read(file.path()).unwrap());
    }
    let command = format!("stress {arguments} --seed 1 --time 5m --json --cases");
    assert_eq!(sandbox.run(&format!("{command} 30")).exits(0).json()["verdict"], "agree");
    sandbox.write(solution, edited(&sandbox.read(solution), right, wrong));
    assert_eq!(outcome(&sandbox.run(&format!("{command} 2000")).exits(1).json()), expected);
}

#[test]
#[ignore = "slow"]
fn a_search_that_stalls_asks_too_often() {
    let bug = ("low = middle + 1", "low = middle");
    check("higher_lower", "sol.cpp", bug, "wrong-answer too-many-queries 2 2");
}

#[test]
#[ignore = "slow"]
fn a_sort_that_never_passes_the_first_item_is_refused() {
    check("sorting", "sol.java", ("at > 0", "at > 1"), "wrong-answer refused 2 2 1");
}

#[test]
#[ignore = "slow"]
fn a_number_that_is_left_out_makes_the_interactor_wait() {
    let bug = ("i <= n; i++) printf", "i < n; i++) printf");
    check("pair_sums", "sol.cpp", bug, "wrong-answer ended-early 3 1 1 1");
}

#[test]
#[ignore = "slow"]
fn a_list_that_is_too_short_crashes() {
    check("peak", "sol.py", ("(n + 1)", "n"), "runtime-error unfinished 2 1 2");
}

#[test]
#[ignore = "slow"]
fn pans_that_are_too_small_are_refused_by_a_kattis_interactor() {
    check(
        "light_coin",
        "sol.java",
        ("(count + 2) / 3", "count / 3"),
        "wrong-answer too-many-queries 2 1",
    );
}

#[test]
fn a_query_that_is_not_always_flushed_is_a_deadlock() {
    let bug = ("sys.stdout.flush()", "if 'cb' not in text: sys.stdout.flush()");
    check("prefixes", "sol.py", bug, "time-limit deadlock 2 cb");
}

#[test]
#[ignore = "slow"]
fn a_walk_that_misses_the_root_never_ends() {
    let bug = ("child <= n", "child <= n && child < 4");
    check("tree_depth", "sol.cpp gen.py --time-limit 500ms", bug, "time-limit unfinished 4 1 1 1");
}

#[test]
#[ignore = "slow"]
fn a_game_against_a_perfect_player_is_lost() {
    let bug = ("stones % (most + 1) != 0", "stones % 2 != 0");
    check("take_away", "sol.java", bug, "wrong-answer refused 2 2");
}

#[test]
fn replies_that_are_passed_on_are_judged_by_the_checker() {
    let bug = ("largest = -100", "largest = 0");
    check("running_maximum", "sol.py --checker checker.py", bug, "wrong-answer accepted 1 -1");
}

#[test]
fn state_that_one_test_leaves_to_the_next_is_refused() {
    check("many_bytes", "sol.py", ("    found = 0\n", ""), "wrong-answer refused 2 1 0");
}
