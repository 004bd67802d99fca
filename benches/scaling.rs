//! The stress loop itself: two workers against one, and its memory in a short and a long run.
//!
//! `cargo bench --bench scaling`. It takes three minutes, and needs Linux to read the memory.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

/// A subject that is another process, which makes the harness screen cases and remember them.
const EXTERNAL: &str = concat!("'", env!("CARGO_BIN_EXE_banrye"), "' solve 21609");

fn main() {
    for problem in ["16236", "19236", "19237", "21609"] {
        let [one, two] =
            ["1", "2"].map(|jobs| stress(&[problem, "--time", "4s", "--jobs", jobs]).0);
        println!("{problem}: {one:.0} cases/s on one worker, {two:.0} on two: {:.2}x", two / one);
    }
    std::thread::scope(|scope| {
        for (name, subject) in [("solver", &[][..]), ("external", &["--command", EXTERNAL])] {
            scope.spawn(move || {
                let [short, long] = ["10s", "100s"]
                    .map(|time| stress(&[&["21609", "--time", time], subject].concat()).1);
                println!(
                    "21609, {name}: {short:.1} MB in 10 s, {long:.1} MB in 100 s: {:.2}x",
                    long / short
                );
            });
        }
    });
}

/// The cases per second and the harness's peak memory in MB.
fn stress(args: &[&str]) -> (f64, f64) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_banrye"));
    command.args(["stress", "--seed", "1", "--json"]).args(args).current_dir(&folder);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        peak = peak_megabytes(child.id()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(100));
    }
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    let line: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    (line["cases"].as_f64().unwrap() / line["seconds"].as_f64().unwrap(), peak)
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}
