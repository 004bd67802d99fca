//! `banrye show` teaches every built-in problem, in both languages.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use crate::common::{Ran, Sandbox};
use rayon::prelude::*;
use regex_lite::Regex;
use unicode_width::UnicodeWidthStr;

struct Shown {
    problem: String,
    lang: &'static str,
    columns: usize,
    text: String,
}

/// Every problem, in each language and at two widths.
static SHOWN: LazyLock<Vec<Shown>> = LazyLock::new(|| {
    let sandbox = Sandbox::new();
    let views = [("en", 60), ("en", 80), ("ko", 60), ("ko", 80)];
    let all = problems().into_iter().flat_map(|it| views.map(|view| (it.clone(), view)));
    let show = |(problem, (lang, columns)): (String, (&'static str, usize))| {
        let mut command = sandbox.command(["show", &problem, "--lang", lang]);
        let text = Ran::of(command.env("COLUMNS", columns.to_string()), b"").exits(0).stdout;
        Shown { problem, lang, columns, text }
    };
    // The other tests of this file wait for it, so it takes all the cores.
    Vec::from_iter(all).into_par_iter().map(show).collect()
});

fn problems() -> Vec<String> {
    let lines = Sandbox::new().run("list --json").exits(0).json_lines();
    lines.iter().map(|line| line["problem"].as_str().unwrap().to_owned()).collect()
}

impl Shown {
    /// The lines under a heading, up to an empty one.
    fn under(&self, heading: &str) -> String {
        let (_, rest) = (self.text.split_once(&format!("\n{heading}\n")))
            .unwrap_or_else(|| panic!("{} has no {heading}", self.problem));
        rest.split("\n\n").next().unwrap().to_owned() + "\n"
    }

    fn example(&self) -> (String, String) {
        match self.lang {
            "en" => (self.under("Example input"), self.under("Example output")),
            _ => (self.under("예제 입력"), self.under("예제 출력")),
        }
    }
}

#[test]
fn every_problem_has_every_section_in_both_languages() {
    for shown in SHOWN.iter() {
        let headings = match shown.lang {
            "en" => ["Rules", "Input", "Constraints", "Output", "The example, step by step"],
            _ => ["문제", "입력", "제한", "출력", "예제 진행 과정"],
        };
        assert!(headings.iter().all(|heading| shown.under(heading).len() > 10), "{}", shown.text);
    }
}

#[test]
fn the_example_is_always_the_same_valid_input_with_its_right_answer() {
    let sandbox = Sandbox::new();
    for views in SHOWN.chunk_by(|a, b| a.problem == b.problem) {
        let (problem, (input, answer)) = (&views[0].problem, views[0].example());
        assert!(views.iter().all(|it| it.example() == views[0].example()), "{problem}");
        sandbox.pipe(&format!("validate {problem}"), &input).exits(0);
        assert_eq!(sandbox.pipe(&format!("solve {problem}"), &input).exits(0).stdout, answer);
        assert!(!["-1\n", "0\n", "1\n"].contains(&&*answer), "{problem}");
    }
}

#[test]
fn both_languages_draw_the_same_boards() {
    let board_row = Regex::new(r"(?m)^ ?\d+ +\S+").unwrap();
    let word = Regex::new("[a-z]{2}|[가-힣]").unwrap();
    let rows = |shown: &Shown, heading: &str| -> Vec<String> {
        let (_, steps) = shown.text.split_once(heading).unwrap();
        let first_cells = board_row.find_iter(steps).map(|it| it.as_str().to_owned());
        first_cells.filter(|it| !word.is_match(it)).collect()
    };
    for views in SHOWN.chunk_by(|a, b| a.problem == b.problem) {
        let english = rows(&views[1], "step by step");
        assert!(english.len() > 4, "{}", views[1].text);
        assert_eq!(english, rows(&views[3], "예제 진행 과정"), "{}", views[1].problem);
    }
}

#[test]
fn korean_has_no_english_but_names() {
    const NAMES: &str = "banrye MB Rust Go Java Kotlin Python PyPy JavaScript";
    // The last is a row of 5373's answer.
    let command = Regex::new(r"banrye explain .*|example\.in|--steps|\b[wyrogb]{3}\b").unwrap();
    let word = Regex::new("[A-Za-z]{2,}").unwrap();
    for shown in SHOWN.iter().filter(|it| it.lang == "ko") {
        for found in word.find_iter(&command.replace_all(&shown.text, "")) {
            let found = found.as_str();
            assert!(NAMES.split(' ').any(|name| name == found), "{}: {found}", shown.problem);
        }
    }
}

#[test]
fn both_languages_have_the_same_numbers_in_each_section() {
    let number = Regex::new(r"-?\d+(,\d{3})*").unwrap();
    let sections = |problem: &str, lang: &str| -> Vec<BTreeSet<String>> {
        let file = format!("rules/{problem}.{lang}.txt");
        let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
        let numbers = |text| number.find_iter(text).map(|it| it.as_str().to_owned()).collect();
        text.split("\n# ").map(numbers).collect()
    };
    for problem in problems() {
        assert_eq!(sections(&problem, "en"), sections(&problem, "ko"), "{problem}");
    }
}

#[test]
fn every_line_fits_the_terminal() {
    for Shown { problem, columns, text, .. } in SHOWN.iter() {
        for line in text.lines() {
            assert!(line.width() <= *columns, "{problem} at {columns}: {line}");
        }
    }
}

#[test]
fn the_limits_come_with_their_allowances_and_caveats() {
    let sandbox = Sandbox::new();
    (sandbox.run("show 21609").exits(0))
        .prints("Time limit: 1 s. Memory limit: 1024 MB.")
        .prints("no extra time")
        .prints("Python        5 s  2080 MB");
    sandbox.run("show 23291").exits(0).prints("unconfirmed");
}

#[test]
fn a_bad_language_a_directory_and_an_unknown_problem_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("show 17086 --lang fr").exits(2).says("expected ko or en");
    Ran::of(sandbox.command(["show", "17086"]).env("BANRYE_LANG", "fr"), b"")
        .exits(2)
        .says("BANRYE_LANG is \"fr\": expected ko or en");
    sandbox.run("show 1000").exits(2).says("1000 is not a built-in problem");
    sandbox.run("init mine").exits(0);
    sandbox.run("show mine").exits(2).says("mine is a directory");
}
