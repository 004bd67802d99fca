//! `stress`, `minimize` and `replay` on the subjects that are built in.

use crate::common::Sandbox;
use serde_json::json;

const RAINBOW: &str = "21609 --mistake rainbow-stays-visited";

#[test]
fn with_no_problem_every_solver_is_checked_in_one_table() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("stress --cases 30 --seed 1").exits(0);
    for problem in banrye::BuiltIn::all() {
        assert!(
            ran.stdout.lines().any(|row| row.starts_with(problem.name()) && row.contains("agree"))
        );
    }
    assert_eq!(sandbox.path().read_dir().unwrap().count(), 0, "a pass saves nothing");
}

#[test]
fn a_pass_reports_what_was_tried_and_claims_no_proof() {
    let sandbox = Sandbox::new();
    let line = sandbox.run("stress '상어 중학교' --cases 400 --seed 7 --json").exits(0).json();
    assert_eq!((&line["problem"], &line["verdict"]), (&json!("21609"), &json!("agree")));
    assert_eq!((&line["seed"], &line["cases"]), (&json!(7), &json!(400)));
    assert_eq!((&line["counterexample"], &line["diagnosis"]), (&json!(null), &json!([])));
    assert_eq!((&line["sizes"], &line["events"]["missed"]), (&json!([1, 20]), &json!([])));
    sandbox
        .run("stress shark-middle-school --cases 50 --max-size 1")
        .exits(0)
        .prints("not a proof")
        .prints("not reached");
}

#[test]
fn a_mistake_is_found_shrunk_saved_and_named() {
    let sandbox = Sandbox::new();
    let line = sandbox.run(&format!("stress {RAINBOW} --seed 3 --json")).exits(1).json();
    assert_eq!(line["verdict"], "wrong-answer");
    assert_eq!(line["diagnosis"], json!(["rainbow-stays-visited"]));
    assert!(line["evidence"][0]["wrong"].as_u64().unwrap() >= 20);
    let found = &line["counterexample"];
    let path = found["path"].as_str().unwrap();
    assert_eq!(found["size"], 2);
    assert_eq!(sandbox.read(path), found["input"]);
    assert_eq!(sandbox.read(&path.replace(".in", ".out")).trim(), found["expected"]);
    assert_eq!(sandbox.run(&format!("solve 21609 {path}")).stdout.trim(), found["expected"]);
}

#[test]
fn the_report_fits_a_screen_and_its_command_repeats_it() {
    let ran = Sandbox::new().run(&format!("stress {RAINBOW}")).exits(1).prints("Rule");
    assert!(ran.stdout.lines().count() <= 40, "{}", ran.stdout);
    let (_, command) = ran.stdout.split_once("Reproduce  banrye ").unwrap();
    let from_input = |report: &str| report.split_once("Input").unwrap().1.to_owned();
    assert_eq!(from_input(&Sandbox::new().run(command).exits(1).stdout), from_input(&ran.stdout));
}

#[test]
fn a_saved_case_runs_first() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("stress {RAINBOW}")).exits(1);
    assert_eq!(sandbox.run(&format!("stress {RAINBOW} --json")).json()["cases"], 1);
    sandbox.run(&format!("stress {RAINBOW}")).exits(1).prints("A saved case still fails");
}

#[test]
fn exhaustive_search_reports_the_sizes_that_it_finished() {
    let sandbox = Sandbox::new();
    let all = sandbox.run("stress 16236 --exhaustive --max-size 2 --json").exits(0).json();
    assert_eq!((&all["cases"], &all["finished_sizes"]), (&json!(4 * 7 * 7 * 7), &json!([2, 2])));
    let some = sandbox.run("stress 21609 --exhaustive --cases 100 --json").exits(0).json();
    assert_eq!((&some["sizes"], &some["finished_sizes"]), (&json!([1, 2]), &json!([1, 1])));
}

#[test]
fn shards_share_the_cases_out() {
    let sandbox = Sandbox::new();
    let cases = |shard| {
        let ran =
            sandbox.run(&format!("stress 16236 --seed 1 --cases 1000 --shard {shard} --json"));
        ran.exits(0).json()["cases"].as_u64().unwrap()
    };
    assert_eq!(["1/3", "2/3", "3/3"].map(cases), [334, 333, 333]);
    sandbox.run("stress 16236 --shard 1/3").exits(2).says("--seed");
    sandbox.run("stress 16236 --seed 1 --shard 0/3").exits(2).says("I/N");
}

#[test]
fn a_largest_failure_is_minimized_to_a_board_of_two() {
    let sandbox = Sandbox::new();
    let rows: String = (0..20)
        .map(|r| {
            (0..20)
                .map(|c| format!("{} ", (r * r + 3 * c * c + r * c / 3) % 5 - 1))
                .collect::<String>()
                + "\n"
        })
        .collect();
    sandbox.write("big.in", format!("20 3\n{rows}"));
    let line = sandbox.run(&format!("minimize {RAINBOW} --input big.in --json")).exits(1).json();
    assert_eq!(
        (&line["counterexample"]["original_size"], &line["counterexample"]["size"]),
        (&json!(20), &json!(2))
    );
    sandbox.run("minimize 21609 --input big.in").exits(0).prints("does not fail");
}

#[test]
fn any_bytes_are_an_artifact() {
    let sandbox = Sandbox::new();
    let statuses = (0..40u32).map(|seed| {
        sandbox.write(
            "crash",
            (1..200u32)
                .map(|i| ((seed + i * i).wrapping_mul(2654435761) >> 20) as u8)
                .collect::<Vec<_>>(),
        );
        sandbox.run(&format!("minimize {RAINBOW} --artifact crash --json"))
    });
    let failing =
        statuses.inspect(|ran| assert_ne!(ran.status, 2)).find(|ran| ran.status == 1).unwrap();
    assert_eq!(failing.json()["counterexample"]["size"], 2);
}

#[test]
fn an_artifact_that_names_its_problem_is_minimized_for_that_problem_only() {
    let sandbox = Sandbox::new();
    sandbox.write("crash", "banrye 21609 2 text\n2 2\n0 2\n1 1\n");
    sandbox.run(&format!("minimize {RAINBOW} --artifact crash")).exits(1);
    let refusal = "crash: this artifact is a case of 21609, not of 16236";
    sandbox.run("minimize 16236 --artifact crash").exits(2).says(refusal);
}

#[test]
fn the_shipped_corpus_replays_in_an_empty_folder() {
    let sandbox = Sandbox::new();
    let lines = sandbox.run("replay --json").exits(0).json_lines();
    assert_eq!(lines.len(), banrye::BuiltIn::all().count());
    assert!(
        lines.iter().all(|line| line["verdict"] == "agree" && line["cases"].as_u64() > Some(4))
    );
    sandbox.run(&format!("replay {RAINBOW}")).exits(1).prints("this is the simplest");
}

#[test]
fn bad_usage_exits_2_and_names_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.py", "print(0)");
    sandbox.run("stress 99999").exits(2).says("99999 is neither");
    sandbox.run("stress 21609 --mistake nope").exits(2).says("banrye list 21609");
    sandbox.run("stress 19236 --max-size 3").exits(2).says("smallest size is 4");
    sandbox.run("stress 21609 --time soon").exits(2).says("such as 10s");
    sandbox.run("stress 21609 --jobs 0").exits(2).says("--jobs");
    sandbox.run("stress missing.cpp").exits(2).says("missing.cpp: no such file");
    sandbox.run("stress mine.py").exits(2).says("cannot tell from its path");
    sandbox.run("minimize 21609").exits(2).says("--input");
}

#[test]
fn a_shard_of_an_exhaustive_search_claims_only_its_share() {
    let line = "stress 16236 --exhaustive --max-size 2 --shard 1/4";
    let ran = Sandbox::new().run(line).exits(0).prints("shard 1/4's share of the inputs of size 2");
    assert!(!ran.stdout.contains("every input"));
    let report = Sandbox::new().run(&format!("{line} --json")).json();
    assert_eq!(
        (&report["finished_sizes"], &report["finished_share"]),
        (&json!(null), &json!([2, 2]))
    );
}

#[test]
fn absurdly_many_shards_are_refused() {
    Sandbox::new().run("stress 16236 --seed 1 --shard 2/1000000000").exits(2).says("at most");
}

#[test]
fn an_answer_that_rests_on_a_vague_point_says_so() {
    let ran = Sandbox::new().run("stress 20058 --mistake lone-cell-is-no-chunk --seed 1").exits(1);
    ran.prints("Vague ");
}

#[test]
fn an_input_from_a_pipe_is_reproduced_from_the_saved_file() {
    let sandbox = Sandbox::new();
    for source in ["--input -", "--input=/dev/stdin"] {
        let ran = sandbox.pipe(&format!("minimize {RAINBOW} {source}"), "2 2\n0 2\n1 1\n").exits(1);
        let (_, again) = ran.stdout.split_once("Reproduce  banrye ").unwrap();
        assert!(again.contains("--input corpus/21609/"), "{again}");
        sandbox.run(again).exits(1);
    }
}

#[test]
fn every_file_that_a_pattern_expands_to_is_minimized() {
    let sandbox = Sandbox::new();
    for name in ["crash-1", "crash-2", "a.in", "b.in"] {
        sandbox.write(name, "2 2\n0 2\n1 1\n");
    }
    for files in ["--artifact crash-1 crash-2", "--input a.in b.in"] {
        let lines =
            sandbox.run(&format!("minimize {RAINBOW} {files} --json")).exits(1).json_lines();
        assert_eq!(lines.len(), 2);
    }
    sandbox.run("minimize --artifact crash-1 21609").exits(0);
}
