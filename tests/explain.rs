//! `banrye explain` in a terminal and as JSON, and the boards in a failure report.

mod common;

use common::{Ran, Sandbox};
use serde_json::{Value, json};

/// The colour 2 group, with the rainbow block, goes first.
const BLOCKS: &str = "3 3\n1 0 2\n1 -1 2\n3 3 2\n";

/// Two sharks that swim up and down their own columns and never meet.
const ENDLESS: &str = "2 2 1\n1 2\n0 0\n1 1\n\
    2 1 3 4\n1 2 3 4\n4 3 1 2\n3 4 1 2\n2 1 3 4\n1 2 3 4\n4 3 1 2\n3 4 1 2\n";

/// The numbers of the steps that a terminal shows.
fn shown(ran: &Ran) -> Vec<usize> {
    let number = |line: &str| line.strip_prefix("Step ")?.split_once('.')?.0.parse().ok();
    ran.stdout.lines().filter_map(number).collect()
}

fn frames(film: &Value) -> &[Value] {
    film["frames"].as_array().unwrap()
}

#[test]
fn every_problem_is_explained_down_to_its_answer() {
    let sandbox = Sandbox::new();
    for problem in sandbox.run("list --json").exits(0).json_lines() {
        let name = problem["problem"].as_str().unwrap();
        let input = sandbox.run(&format!("generate {name} --seed 1")).exits(0).stdout;
        let answer = sandbox.pipe(&format!("solve {name}"), &input).exits(0).stdout;

        let film = sandbox.pipe(&format!("explain {name} --json"), &input).exits(0).json();
        assert_eq!(film["answer"], answer.trim_end(), "{name}");
        assert_eq!(frames(&film)[0]["step"], 0, "{name}");
        assert_eq!(frames(&film).last().unwrap()["step"], film["steps"], "{name}");

        let text = sandbox.pipe(&format!("explain {name}"), &input).exits(0).stdout;
        let (_, printed) = text.rsplit_once("Answer:").unwrap();
        assert!(printed.split_whitespace().eq(answer.split_whitespace()), "{name}");
    }
}

#[test]
fn a_pipe_gets_the_same_text_as_a_terminal_without_the_colour() {
    let sandbox = Sandbox::new();
    let explain = |variable: &str| {
        let mut command = sandbox.command(["explain", "21609"]);
        Ran::of(command.env_remove("NO_COLOR").env(variable, "1"), BLOCKS.as_bytes()).exits(0)
    };
    let (coloured, plain) = (explain("CLICOLOR_FORCE").stdout, explain("NO_COLOR").stdout);
    assert!(coloured.contains('\u{1b}'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    sandbox.pipe("explain 21609", BLOCKS).prints(&plain).prints("[ ] chosen").prints("[2]");
}

#[test]
fn json_tells_what_stands_where_and_what_has_changed() {
    let film = Sandbox::new().pipe("explain 21609 --json", BLOCKS).exits(0).json();
    let [start, group, ..] = frames(&film) else { panic!("{film}") };
    assert_eq!(start["board"]["origin"], json!([1, 1]));
    assert_eq!(start["board"]["rows"][0][2], json!({"kind": "piece", "colour": 2, "text": "2"}));
    assert_eq!(start["board"]["rows"][0][1]["kind"], "wild");
    assert_eq!(start["board"]["rows"][1][1]["kind"], "wall");
    assert_eq!(group["board"]["rows"][0][2]["mark"], "chosen");
    assert_eq!(frames(&film)[2]["changed"], json!([[1, 2], [1, 3], [2, 3], [3, 3]]));
}

#[test]
fn a_long_game_is_folded_and_each_fold_names_the_option_that_opens_it() {
    let sandbox = Sandbox::new();
    let explain = |options: &str| sandbox.pipe(&format!("explain 19237 {options}"), ENDLESS);
    let folded = explain("").exits(0).prints("Answer: -1");
    let mut steps = shown(&folded);
    assert!(steps.len() <= 25, "{steps:?}");

    for line in folded.stdout.lines() {
        if let Some((_, option)) = line.split_once(" folded: ") {
            steps.extend(shown(&explain(option).exits(0)));
        }
    }
    steps.sort_unstable();
    assert!(steps.len() > 1000);
    assert_eq!(steps, shown(&explain("--steps all").exits(0)));
}

#[test]
fn a_step_looks_the_same_alone_as_in_the_whole_game() {
    let sandbox = Sandbox::new();
    let film = |steps: &str| {
        sandbox.pipe(&format!("explain 21609 --json --steps {steps}"), BLOCKS).exits(0).json()
    };
    let all = film("all");
    assert_eq!(frames(&film("2")), &frames(&all)[2..=2]);
    assert_eq!(frames(&film("1-3")), &frames(&all)[1..=3]);
    assert_eq!(frames(&film("3-")), &frames(&all)[3..]);
}

#[test]
fn steps_that_cannot_be_shown_are_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    for (steps, reason) in [
        ("500", "there is no step 500: this game ends at step"),
        ("9-2", "write 2-9"),
        ("some", "a range (10-20)"),
    ] {
        let ran = sandbox.pipe(&format!("explain 21609 --steps {steps}"), BLOCKS);
        assert_eq!(ran.exits(2).says(reason).stdout, "");
    }
}

#[test]
fn an_invalid_input_is_not_played() {
    let sandbox = Sandbox::new();
    sandbox.pipe("explain 21609 --html out.html", "2 1\n1 1\n1 7\n").exits(2).says("line 3");
    assert!(!sandbox.path().join("out.html").exists());
}

#[test]
fn a_failure_report_shows_where_the_games_part_on_one_screen() {
    let ran = Sandbox::new().run("stress 21609 --mistake no-second-gravity --seed 1").exits(1);
    let report = ran.prints("* differs").stdout;
    let lines = || report.lines();
    assert!(lines().any(|line| line.starts_with("Step ") && line.contains("gravity")), "{report}");
    assert!(lines().any(|line| line.contains("Right") && line.contains("Mistaken")), "{report}");
    assert!(lines().count() <= 40, "{report}");
}

#[test]
fn a_rule_that_the_statement_leaves_open_is_not_stated_flatly() {
    let sandbox = Sandbox::new();
    for (problem, mistake) in [
        ("20058", "lone-cell-is-no-chunk"),
        ("19237", "stops-at-999"),
        ("19237", "plays-second-1001"),
        ("23291", "tidies-before-testing"),
        ("16236", "waits-for-walled-off-fish"),
    ] {
        let ran = sandbox.run(&format!("list {problem} --json")).exits(0).json();
        let mistakes = ran["mistakes"].as_array().unwrap();
        let rule = &mistakes.iter().find(|it| it["name"] == mistake).unwrap()["rule"];
        assert!(rule.as_str().unwrap().contains("the statement"), "{mistake}: {rule}");
    }
}
