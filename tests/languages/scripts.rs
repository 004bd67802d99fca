//! What scripts read is the same in both languages.

use serde_json::Value;

use crate::common::{Sandbox, has};
use crate::{Problem, problems};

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
        // Measurements differ from run to run, and a traceback names its folder.
        report.retain(|field, _| field != "seconds" && field != "resources");
        if let Some(Value::Object(counterexample)) = report.get_mut("counterexample") {
            counterexample.remove("stderr");
        }
        (ran.status, Value::from(report).to_string())
    });
    assert_eq!(english, korean, "{line}");
    english.1
}

#[test]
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
fn json_on_a_users_program_is_the_same() {
    if !has("python3") {
        return;
    }
    let blocks = include_str!("../inspect/programs/blocks.py");
    for (right, wrong, field) in [
        ("y += 1", "break", r#""result":"differs""#),
        ("print(score)", "print(score // 0)", r#""cause":"crashed"#),
        ("print(score)", "print(1)\nprint(score)", r#""hint":"The last line"#),
    ] {
        let line = "stress 21609 my.py --seed 1 --cases 500 --jobs 1 --json";
        let report = assert_same(line, &[("my.py", &blocks.replace(right, wrong))]);
        assert!(report.contains(field), "{report}");
    }
    let files = [("a.py", "print(input())"), ("b.py", "print(input())")];
    let pass =
        assert_same("stress a.py b.py --format n:1..9 --seed 1 --cases 5 --jobs 1 --json", &files);
    assert!(pass.contains("So few cases"), "{pass}");
}
