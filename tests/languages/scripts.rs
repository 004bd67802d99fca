//! What scripts read is the same in both languages.

use serde_json::Value;

use super::{Problem, has_hangul, problems};
use crate::common::{Sandbox, has};

/// Measurements, and what is found within an allowance of time, differ from run to run.
const TIMED: [&str; 7] = [
    "seconds",
    "resources",
    "diagnosis",
    "evidence",
    "mistake_pairs",
    "partial_match",
    "separating_event",
];

/// Runs `line` in each language, in a folder of its own that holds `files`.
#[track_caller]
fn assert_same(line: &str, files: &[(&str, &str)]) -> String {
    let [english, korean] = ["en", "ko"].map(|lang| {
        let sandbox = Sandbox::new();
        for (name, text) in files {
            sandbox.write(name, text);
        }
        let ran = sandbox.run(&format!("{line} --lang {lang}"));
        let Ok(Value::Object(mut report)) = serde_json::from_str(&ran.stdout) else {
            return (ran.status, ran.stdout);
        };
        assert!(!has_hangul(&ran.stdout), "{line}: {}", ran.stdout);
        report.retain(|field, _| !TIMED.contains(&&**field));
        // A traceback names its folder.
        if let Some(Value::Object(counterexample)) = report.get_mut("counterexample") {
            counterexample.remove("stderr");
        }
        (ran.status, Value::from(report).to_string())
    });
    assert_eq!(english, korean, "{line}");
    english.1
}

#[test]
#[ignore = "slow"]
fn json_data_and_exit_statuses_are_the_same_on_every_problem() {
    assert_same("list --json", &[]);
    for Problem { number, mistake, .. } in problems() {
        let input = assert_same(&format!("generate {number} --seed 1 --max-size 5"), &[]);
        let files = [("case.in", &*input), ("bad.in", "0 x\n")];
        assert_ne!(assert_same(&format!("solve {number} case.in bad.in"), &files), "");
        assert!(assert_same(&format!("explain {number} case.in --json"), &files).contains("note"));
        let stress = format!("stress {number} --mistake {mistake} --seed 1 --jobs 1 --json");
        assert!(assert_same(&stress, &[]).contains("counterexample\":{"));
    }
}

#[test]
#[ignore = "slow"]
fn json_on_a_users_program_is_the_same() {
    if !has("python3") {
        return;
    }
    let blocks = include_str!("../suspects/programs/blocks.py");
    for (right, wrong, field) in [
        ("y += 1", "break", r#""result":"differs""#),
        ("print(score)", "print(score // 0)", r#""cause":"crashed"#),
        ("print(score)", "print(1)\nprint(score)", r#""hint":"The last line"#),
    ] {
        let line = "minimize 21609 my.py --input case.in --seed 1 --time 10m --json";
        let files = [
            ("my.py", &*blocks.replace(right, wrong)),
            ("case.in", "3 2\n-1 -1 -1\n-1 1 2\n1 1 2\n"),
        ];
        let report = assert_same(line, &files);
        assert!(report.contains(field), "{report}");
    }
    let files = [("a.py", "print(input())"), ("b.py", "print(input())")];
    let pass =
        assert_same("stress a.py b.py --format n:1..9 --seed 1 --cases 5 --jobs 1 --json", &files);
    assert!(pass.contains("So few cases"), "{pass}");
}
