//! Formats, through the real binary.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod limits;

use common::Sandbox;
use serde_json::Value;

/// The report of a search that must find a counterexample.
#[track_caller]
fn failure(sandbox: &Sandbox, programs: &str, format: &str) -> Value {
    sandbox.write("spec", format);
    sandbox
        .run(&format!("stress {programs} --format spec --seed 1 --time 120s --json"))
        .exits(1)
        .json()
}

fn input(report: &Value) -> &str {
    report["counterexample"]["input"].as_str().unwrap()
}
