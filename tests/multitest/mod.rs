//! Solutions to built-in problems that read a number of tests and loop over them.

mod detection;
mod failures;
mod programs;
mod saved;

use crate::common::{Ran, Sandbox};
use programs::Program;
use serde_json::Value;

/// Runs `command` on `program` in `sandbox`.
fn run(sandbox: &Sandbox, command: &str, program: &Program, options: &str) -> Ran {
    let Program { problem, name, text } = program;
    sandbox.write(name, text);
    sandbox.run(&format!("{command} {problem} {name} --seed 1 {options}"))
}

fn stress(program: &Program, options: &str) -> Ran {
    run(&Sandbox::new(), "stress", program, &format!("--cases 160 {options}"))
}

/// The JSON of a search that finds a counterexample.
#[track_caller]
fn failure(program: &Program) -> Value {
    stress(program, "--json").exits(1).json()
}

#[track_caller]
fn assert_reads(ran: &Ran, sentence: &str) {
    let unwrapped = ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(unwrapped.contains(sentence), "no {sentence:?} in:\n{}", ran.stdout);
}
