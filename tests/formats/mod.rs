//! Formats, through the real binary.

mod commands;
mod guidance;
mod limits;
mod minimality;
mod passing_runs;

use crate::common::Sandbox;
use serde_json::Value;

/// The report of a search that must find a counterexample.
#[track_caller]
fn failure(sandbox: &Sandbox, arguments: &str, format: &str) -> Value {
    sandbox.write("spec", format);
    sandbox.run(&format!("stress {arguments} --format spec --seed 1 --json")).exits(1).json()
}

fn input(report: &Value) -> &str {
    report["counterexample"]["input"].as_str().unwrap()
}
