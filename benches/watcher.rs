//! How much the watcher says about wrong solutions of your own.
//!
//! `cargo bench --bench watcher -- FILE...`. Each file's name starts with its problem's number and
//! a hyphen, as in `21609-a.py`.

use std::path::{self, Path};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

fn main() -> Result<()> {
    let files = std::env::args().skip(1).filter(|it| !it.starts_with("--"));
    let reports = files.map(|it| stress(Path::new(&it))).collect::<Result<Vec<Value>>>()?;
    let count = |holds: fn(&Value) -> bool| reports.iter().filter(|it| holds(it)).count();
    println!(
        "| Programs | Wrong answers | Show a difference | Show only the last right step | Name an edit |"
    );
    println!("|{}", " --- |".repeat(5));
    println!(
        "| {} | {} | {} | {} | {} |",
        reports.len(),
        count(|it| it["verdict"] == "wrong-answer"),
        count(shows_difference),
        count(|it| !shows_difference(it) && !it["watched"]["last_right"][0].is_null()),
        count(names_edit),
    );
    Ok(())
}

fn shows_difference(report: &Value) -> bool {
    !report["watched"]["parting"].is_null()
}

fn names_edit(report: &Value) -> bool {
    !report["fix"].is_null()
}

fn stress(file: &Path) -> Result<Value> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let (problem, _) = name.split_once('-').with_context(|| format!("{name} names no problem"))?;
    let folder = tempfile::tempdir()?;
    let output = Command::new(env!("CARGO_BIN_EXE_banrye"))
        .args(["stress", "--json", "--seed", "1", "--cases", "300", problem])
        .arg(path::absolute(file)?)
        .current_dir(&folder)
        .output()?;
    serde_json::from_slice(&output.stdout)
        .with_context(|| format!("{name}: {}", String::from_utf8_lossy(&output.stderr)))
}
