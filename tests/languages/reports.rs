//! Reports and pages, on every problem.

use regex_lite::Regex;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::{Problem, assert_korean, korean, problems};
use crate::common::{Ran, Sandbox, has};

/// A wrong solution to 21609.
const BLOCKS: &str = include_str!("../suspects/programs/blocks.py");

fn told(ran: Ran) -> String {
    ran.stdout + &ran.stderr
}

/// The page's text and labels, and the prose that its scripts are given.
fn page(sandbox: &Sandbox) -> String {
    let html = sandbox.read("page.html");
    assert!(html.contains(r#"<html lang="ko">"#));
    let pattern = |pattern| Regex::new(pattern).unwrap();
    let data = &pattern(r#"(?s)application/json">(.*?)</script>"#).captures(&html).unwrap()[1];
    let mut text = prose(&serde_json::from_str(data).unwrap(), false);
    let body = pattern(r"(?s)<(style|script).*?</(style|script)>").replace_all(&html, "");
    let labels = pattern(r#"(?:title|aria-label)="([^"]*)""#);
    text.extend(labels.captures_iter(&body).map(|label| format!("{}\n", &label[1])));
    text += &pattern("<[^>]*>").replace_all(&body, "\n");
    pattern(r"\{\w+\}|&#?\w+;").replace_all(&text, "").into_owned()
}

fn prose(value: &Value, is_prose: bool) -> String {
    const FIELDS: [&str; 7] = ["title", "note", "tally", "legend", "reason", "captions", "words"];
    match value {
        Value::String(text) if is_prose => format!("{text}\n"),
        Value::Array(items) => items.iter().map(|item| prose(item, is_prose)).collect(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, it)| prose(it, is_prose || FIELDS.contains(&&**name)))
            .collect(),
        _ => String::new(),
    }
}

#[test]
fn no_command_says_anything_in_english() {
    assert_all_korean(problems().into_iter().filter(|it| it.number == "21609"));
}

#[test]
#[ignore = "slow"]
fn no_command_says_anything_in_english_of_any_other_problem() {
    assert_all_korean(problems().into_iter().filter(|it| it.number != "21609"));
}

fn assert_all_korean(problems: impl Iterator<Item = Problem>) {
    for Problem { number, mistake, names } in problems {
        let sandbox = Sandbox::new();
        let check = |line: String, status| {
            assert_korean(&told(korean(&sandbox, &line).exits(status)), &names);
            if line.contains("--html") {
                assert_korean(&page(&sandbox), &names);
            }
        };
        let wrong = format!("{number} --mistake {mistake} --seed 1");
        check(format!("list {number}"), 0);
        check(format!("stress {number} --seed 1 --cases 20 --max-size 8"), 0);
        check(format!("stress {wrong} --html page.html"), 1);

        let saved = sandbox.path().join("corpus").join(&number).read_dir().unwrap().next();
        let saved = saved.unwrap().unwrap().path().with_extension("in");
        std::fs::copy(saved, sandbox.path().join("case.in")).unwrap();
        check(format!("minimize {wrong} --input case.in"), 1);
        check(format!("replay {wrong} --max-size 8"), 1);
        check(format!("explain {number} case.in"), 0);
        check(format!("explain {number} case.in --html page.html"), 0);
        sandbox.write("bad.in", "0 x\n");
        check(format!("validate {number} case.in bad.in missing.in"), 2);
    }
}

#[test]
#[ignore = "slow"]
fn a_watched_program_a_crash_and_a_pass_are_told_in_korean() {
    if !has("python3") {
        return;
    }
    let names = problems().into_iter().find(|it| it.number == "21609").unwrap().names;
    for (right, wrong, status, word) in [
        ("y += 1", "break", 1, "올바른 진행과 다릅니다"),
        ("print(score)", "exit(3)", 1, "런타임 에러"),
        ("print(score)", "print(1)\nprint(score)", 1, "--last-line"),
        ("print(score)", "print(score)", 0, "반례 없음"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("my.py", BLOCKS.replace(right, wrong));
        sandbox.write("case.in", "3 2\n-1 -1 -1\n-1 1 2\n1 1 2\n");
        let command =
            if status == 0 { "stress --cases 20 --max-size 6" } else { "minimize --input case.in" };
        let line = format!("{command} 21609 my.py --seed 1 --html page.html");
        assert_korean(&told(korean(&sandbox, &line).exits(status).prints(word)), &names);
        if status == 1 {
            assert_korean(&page(&sandbox), &names);
        }
    }
}

#[test]
fn columns_labels_and_boards_line_up_with_wide_letters() {
    let sandbox = Sandbox::new();
    let column_of = |line: &str, text: &str| line[..line.find(text).unwrap()].width();
    let table = korean(&sandbox, "stress --seed 1 --cases 5 --max-size 8").exits(0).stdout;
    let list = korean(&sandbox, "list").exits(0).stdout;
    for (text, title, first) in [(&table, "결과", "반례 없음"), (&list, "제목", "큐빙")] {
        let lines: Vec<_> = text.lines().collect();
        assert_eq!(column_of(lines[0], title), column_of(lines[1], first), "{text}");
    }

    let mut command =
        sandbox.command("stress 21609 --mistake no-second-gravity --seed 1".split(' '));
    let report =
        Ran::of(command.env("BANRYE_LANG", "ko").env("COLUMNS", "60"), b"").exits(1).stdout;
    assert!(report.lines().all(|line| line.width() <= 60), "{report}");
    let line = |start| report.lines().find(|line| line.starts_with(start)).unwrap();
    assert_eq!([column_of(line("진단"), "no-"), column_of(line("다시 실행"), "banrye")], [11, 11]);
    let mut lines = report.lines().skip_while(|line| !line.contains("실수한 진행"));
    let (captions, first_row) = (lines.next().unwrap(), lines.nth(1).unwrap());
    assert!(first_row[column_of(captions, "실수한")..].starts_with("1 "), "{report}");
}

#[test]
fn the_commands_of_a_korean_report_can_be_run() {
    let sandbox = Sandbox::new();
    let report = korean(&sandbox, "stress 21609 --mistake no-second-gravity").exits(1).stdout;
    let commands = report.lines().filter_map(|line| Some(line.split_once("  banrye ")?.1));
    assert_eq!(commands.map(|line| sandbox.run(line).status).collect::<Vec<_>>(), [0, 1]);
}
