//! `solve`, `validate`, `generate`, `list` and `completions`, and the readers behind them.

use std::process::Stdio;

use crate::common::Sandbox;

/// One group of three blocks, worth 9.
const BOARD: &str = "2 1\n1 0\n-1 1\n";

#[test]
fn input_as_people_save_it_gives_the_same_answer() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let forms = [
        BOARD.into(),
        BOARD.replace('\n', "\r\n").into(),
        format!("\u{feff}{BOARD}").into(),
        utf16(&format!("\u{feff}{}", BOARD.replace('\n', "\r\n"))),
        BOARD.replace(' ', "\t").into(),
        BOARD.replace(' ', "\u{a0}").replace('-', "\u{2212}").into(),
        format!("\n{}", BOARD.replace('\n', " \n\n")).into(),
        BOARD.trim_end().into(),
    ];
    let sandbox = Sandbox::new();
    for form in forms {
        assert_eq!(sandbox.pipe("solve 21609", &form).exits(0).stdout, "9\n");
        assert_eq!(sandbox.pipe("solve 21609 - --reference", &form).exits(0).stdout, "9\n");
    }
}

#[test]
fn answers_come_in_order_and_stop_at_an_invalid_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", BOARD);
    sandbox.write("b.in", "1 1\n1\n");
    sandbox.write("bad.in", "1 1\n2\n");
    assert_eq!(sandbox.run("solve 21609 a.in b.in a.in").exits(0).stdout, "9\n0\n9\n");
    assert_eq!(sandbox.run("solve 21609 a.in bad.in b.in").exits(2).stdout, "9\n");
    let many = format!("solve 21609 {}gone.in a.in", "a.in b.in ".repeat(50));
    assert_eq!(sandbox.run(&many).exits(2).says("gone.in").stdout, "9\n0\n".repeat(50));
    sandbox
        .run("validate 21609 bad.in gone.in b.in")
        .exits(2)
        .says("bad.in: line 2")
        .says("gone.in")
        .prints("b.in: valid");
}

#[test]
fn an_invalid_input_is_refused_with_its_line_and_constraint() {
    let sandbox = Sandbox::new();
    for (problem, input, message) in [
        ("21609", "2 1\n1\n1 1\n", "line 2: expected 2 numbers"),
        ("21609", "1 1\n1\n7\n", "line 3: extra text"),
        ("21609", "예제 입력 1\n1 1\n1\n", "line 1: expected 2 numbers (N, M), but \"예제\""),
        ("21609", "", "ends too early"),
        ("16236", "2\n9 0\n0 9\n", "line 3"),
    ] {
        sandbox.pipe(&format!("validate {problem}"), input).exits(2).says("stdin").says(message);
    }
}

#[test]
fn endless_input_is_refused() {
    Sandbox::new().run("solve 21609 /dev/zero").exits(2).says("16 MiB");
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let sandbox = Sandbox::new();
    for line in ["list", "generate 19237", "completions bash", "stress 16236 --cases 5"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox
            .command(line.split(' '))
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{line}");
    }
}

#[test]
fn generated_cases_are_valid_and_follow_the_seed() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 19237 --seed 5 --count 40 --out cases").exits(0);
    let files: Vec<_> =
        sandbox.path().join("cases").read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(files.len(), 40);
    let answers = crate::common::Ran::of(sandbox.command(["solve", "19237"]).args(files), b"")
        .exits(0)
        .stdout;
    assert!(answers.lines().filter(|&answer| answer != "-1").count() > 20, "most games finish");
    assert_eq!(sandbox.run("generate 19237 --seed 5").stdout, sandbox.read("cases/5-000000.in"));
    assert!(sandbox.run("generate 16236 --size 17").exits(0).stdout.starts_with("17\n"));
}

#[test]
fn the_list_names_every_problem_and_its_mistakes() {
    let sandbox = Sandbox::new();
    let lines = sandbox.run("list --json").exits(0).json_lines();
    assert_eq!(lines.len(), banrye::BuiltIn::all().count());
    for line in lines {
        let (slug, mistake) = (line["slug"].as_str().unwrap(), &line["mistakes"][0]);
        assert!(mistake["summary"].is_string());
        sandbox
            .run(&format!("list {slug}"))
            .exits(0)
            .prints(line["problem"].as_str().unwrap())
            .prints(mistake["name"].as_str().unwrap());
    }
}

#[test]
fn completions_know_the_commands() {
    Sandbox::new().run("completions zsh").exits(0).prints("minimize").prints("--mistake");
}
