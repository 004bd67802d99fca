//! Solutions that are functions, as on Programmers and LeetCode.

use serde_json::Value;

use crate::common::Sandbox;

/// The report on the solution and the reference in `files`.
fn stress(files: [(&str, &str); 2], format: &str, status: i32) -> Value {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| drop(sandbox.write(name, text)));
    sandbox.write("format.txt", format);
    let [(solution, _), (reference, _)] = files;
    let line = format!("stress {solution} {reference} --json --seed 1 --cases 300");
    sandbox.run(&line).exits(status).json()
}

/// The input and the two answers.
fn counterexample(files: [(&str, &str); 2], format: &str) -> [String; 3] {
    let report = stress(files, format, 1);
    ["input", "expected", "actual"]
        .map(|field| report["counterexample"][field].as_str().unwrap().trim_end().to_owned())
}

#[test]
fn a_function_is_found_out_and_its_prints_are_no_answer() {
    let wrong = "def solution(nums, k):\n    print('debug')\n    return sum(sorted(nums)[:k])\n";
    let right = "def solution(a, count):\n    return sum(sorted(a)[-count:])\n";
    let format = "n:1..1e5; nums[n]:-1e9..1e9; k:1..n";
    let found = counterexample([("sol.py", wrong), ("brute.py", right)], format);
    assert_eq!(found, ["[0,1]\n1", "1", "0"]);
}
