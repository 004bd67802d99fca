//! Interactive problems, through the real binary.

mod blame;
mod commands;
mod endings;
mod tasks;

use serde_json::Value;

use crate::common::{Ran, Sandbox};

/// Finds a number from 1 to n. `? x` asks whether it is at most x, and `! x` answers.
const INTERACTOR: &str = include_str!("../../examples/interactive/interactor.py");
const FORMAT: &str = include_str!("../../examples/interactive/format.txt");
const RIGHT: &str = "\
import sys
low, high = 1, int(sys.stdin.readline())
while low < high:
    middle = (low + high) // 2
    print('?', middle, flush=True)
    if sys.stdin.readline() == 'yes\\n':
        high = middle
    else:
        low = middle + 1
print('!', low, flush=True)
";
const SEARCH: &str = "--seed 1 --cases 40 --time 5m";

/// A folder with `sol.py`, `interactor.py` and the format.
fn guessing(solution: &str, interactor: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("sol.py", solution);
    sandbox.write("interactor.py", interactor);
    sandbox.write("format.txt", FORMAT);
    sandbox
}

fn stress(solution: &str, interactor: &str, options: &str) -> Ran {
    guessing(solution, interactor).run(&format!("stress sol.py {SEARCH} {options}"))
}

#[track_caller]
fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} in {text}");
    text.replacen(from, to, 1)
}

/// The verdict, how the dialogue ended, and the hidden case in one line.
fn outcome(report: &Value) -> String {
    let case = &report["counterexample"];
    let words = [&report["verdict"], &case["interaction"]["ending"], &case["input"]];
    let words = words.into_iter().flat_map(|it| it.as_str().unwrap_or("-").split_whitespace());
    Vec::from_iter(words).join(" ")
}
