//! `banrye explain` in a terminal and as JSON, and the boards in a failure report.

use crate::common::{Ran, Sandbox, large_cases};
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

fn frames(playback: &Value) -> &[Value] {
    playback["frames"].as_array().unwrap()
}

#[test]
fn every_problem_is_explained_down_to_its_answer() {
    let sandbox = Sandbox::new();
    for problem in sandbox.run("list --json").exits(0).json_lines() {
        let name = problem["problem"].as_str().unwrap();
        let input = sandbox.run(&format!("generate {name} --seed 1")).exits(0).stdout;
        let answer = sandbox.pipe(&format!("solve {name}"), &input).exits(0).stdout;

        let playback = sandbox.pipe(&format!("explain {name} --json"), &input).exits(0).json();
        assert_eq!(playback["answer"], answer.trim_end(), "{name}");
        assert_eq!(frames(&playback)[0]["step"], 0, "{name}");
        assert_eq!(frames(&playback).last().unwrap()["step"], playback["steps"], "{name}");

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
    let playback = Sandbox::new().pipe("explain 21609 --json", BLOCKS).exits(0).json();
    let [start, group, ..] = frames(&playback) else { panic!("{playback}") };
    assert_eq!(start["board"]["origin"], json!([1, 1]));
    assert_eq!(start["board"]["rows"][0][2], json!({"kind": "piece", "colour": 2, "text": "2"}));
    assert_eq!(start["board"]["rows"][0][1]["kind"], "wild");
    assert_eq!(start["board"]["rows"][1][1]["kind"], "wall");
    assert_eq!(group["board"]["rows"][0][2]["mark"], "chosen");
    assert_eq!(frames(&playback)[2]["changed"], json!([[1, 2], [1, 3], [2, 3], [3, 3]]));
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
    let playback = |steps: &str| {
        sandbox.pipe(&format!("explain 21609 --json --steps {steps}"), BLOCKS).exits(0).json()
    };
    let all = playback("all");
    assert_eq!(frames(&playback("2")), &frames(&all)[2..=2]);
    assert_eq!(frames(&playback("1-3")), &frames(&all)[1..=3]);
    assert_eq!(frames(&playback("3-")), &frames(&all)[3..]);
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

/// The cells of a frame, row after row.
fn cells(frame: &Value) -> impl Iterator<Item = &Value> {
    frame["board"]["rows"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap())
}

#[test]
fn a_window_follows_a_lone_piece_and_says_that_it_is_a_window() {
    let sandbox = Sandbox::new();
    let lone = |side: usize, value: &str| {
        let row = |last| format!("{}{last} 0\n", "0 ".repeat(side - 2));
        [row("0").repeat(side - 2), row(value), row("0")].concat()
    };
    for (problem, input, size) in [
        ("17143", "30 30 1\n28 20 1 3 9\n".to_owned(), "30×30"),
        ("17143", "100 40 1\n90 3 0 1 9\n".to_owned(), "100×40"),
        ("20056", "50 1 4\n45 45 9 19 3\n".to_owned(), "50×50"),
        ("20058", format!("6 2\n{}0 3\n", lone(64, "9")), "64×64"),
    ] {
        let explain = |options| sandbox.pipe(&format!("explain {problem} {options}"), &input);
        let playback = explain("--json").exits(0).json();
        for frame in frames(&playback) {
            let is_gone = frame["tally"].as_str().unwrap().ends_with("sharks 0");
            let is_seen = cells(frame).any(|cell| cell["kind"] == "piece");
            assert!(is_seen || is_gone, "{problem}, step {}", frame["step"]);
        }
        let text = explain("--steps 0-2").exits(0).stdout;
        assert_eq!(text.matches(&format!("Part of the {size} board: ")).count(), 3, "{text}");
        assert!(text.contains(" 9"), "{text}");
    }
}

#[test]
fn the_window_on_a_long_board_follows_the_search() {
    let input = format!("2 50\n1{}\n{}\n", " 0".repeat(49), "0 ".repeat(50));
    let playback = Sandbox::new().pipe("explain 17086 --json", input).exits(0).json();
    let [first, last] = [0, 50].map(|step| &frames(&playback)[step]["board"]);
    assert_eq!([&first["origin"], &last["origin"]], [&json!([1, 1]), &json!([1, 26])]);
    assert_eq!((&last["size"], &last["rows"][0][24]["text"]), (&json!([2, 50]), &json!("49")));
}

#[test]
fn every_large_board_fits_the_terminal_and_its_legend_explains_all_that_it_shows() {
    let sandbox = Sandbox::new();
    for (name, input) in large_cases(&sandbox) {
        let explain = |options| sandbox.pipe(&format!("explain {name} {options}"), &input).exits(0);
        let text = explain("").stdout;
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");

        let playback = explain("--json --steps 0-20").json();
        let legend = playback["legend"].as_str().unwrap();
        for cell in frames(&playback).iter().flat_map(cells) {
            let words = [
                cell["mark"].as_str().map(|it| if it == "rival" { "other candidate" } else { it }),
                cell.get("heading").map(|_| "arrow"),
                cell.get("detail").map(|_| "second figure"),
                (cell["kind"] == "trail").then_some("pale"),
            ];
            assert!(words.into_iter().flatten().all(|it| legend.contains(it)), "{name}: {cell}");
        }
    }
}

#[test]
fn the_changed_cells_are_those_whose_piece_has_moved() {
    let sandbox = Sandbox::new();
    let tanks = sandbox.pipe("explain 23291 --json", "8 0\n11 13 12 14 15 14 13 12\n").json();
    let changed = |playback: &Value, step: usize| frames(playback)[step]["changed"].clone();
    let (roll, flatten, fold) = (changed(&tanks, 2), changed(&tanks, 4), changed(&tanks, 5));
    assert_eq!(roll, json!([[1, 1], [1, 2], [2, 1], [2, 2]]));
    assert_eq!(flatten, json!([[1, 2], [1, 3], [1, 5], [1, 6]]));
    assert_eq!(fold, json!([[1, 1], [1, 2], [2, 1], [2, 2], [3, 1], [3, 2]]));

    // Being liked by the newest student is no change.
    let input = sandbox.run("generate 21608 --seed 1 --size 3").exits(0).stdout;
    let class = sandbox.pipe("explain 21608 --json", input).json();
    assert!((1..=9).all(|turn| changed(&class, turn).as_array().unwrap().len() == 1));
}
