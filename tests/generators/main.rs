//! Generators on banrye's draws, through the real binary.

#[path = "../common/mod.rs"]
mod common;
mod least;
mod luck;
mod problems;
mod styles;
mod trouble;

use common::{Ran, Sandbox};
use problems::Problem;

/// A sandbox with `brute.py` and `wrong.py` for a problem, and a generator.
fn set_up(problem: &Problem, (name, text): (&str, &str)) -> Sandbox {
    let sandbox = Sandbox::new();
    let read = "def ints(): return list(map(int, input().split()))\n";
    sandbox.write("brute.py", format!("{read}{}{}", problem.read, problem.right));
    sandbox.write("wrong.py", format!("{read}{}{}", problem.read, problem.wrong));
    sandbox.write(name, text);
    sandbox
}

/// Runs `stress` with these files and options, which must find a counterexample.
#[track_caller]
fn stress(sandbox: &Sandbox, files: &str) -> Ran {
    sandbox.run(&format!("stress {files} --seed 1 --time 120s --json")).exits(1)
}

fn input(ran: &Ran) -> String {
    ran.json()["counterexample"]["input"].as_str().unwrap().to_owned()
}
