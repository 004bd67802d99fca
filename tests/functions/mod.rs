//! Solutions that are functions, as on Programmers and LeetCode.

mod drivers;
mod faults;
mod inputs;

use serde_json::Value;

use crate::common::{Ran, Sandbox};

type File<'a> = (&'a str, &'a str);

/// Runs `stress` on the first two of `files`, a solution and its reference.
fn stress(files: &[File<'_>], options: &str) -> Ran {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| drop(sandbox.write(name, text)));
    sandbox.run(&format!("stress {} {} --seed 1 {options}", files[0].0, files[1].0))
}

#[track_caller]
fn assert_agree(solution: File<'_>, reference: &str, format: &str) {
    let files = [solution, ("brute.py", reference), ("format.txt", format)];
    let report = stress(&files, "--json --cases 40").exits(0).json();
    assert_eq!(report["verdict"], "agree", "{}", solution.0);
}

/// The input and the two answers.
fn counterexample(report: &Value) -> [&str; 3] {
    ["input", "expected", "actual"]
        .map(|it| report["counterexample"][it].as_str().unwrap().trim_end())
}
