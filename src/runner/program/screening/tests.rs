//! A program answers each case of a batch as it does in a fresh process.

use std::fs;
use std::time::Duration;

use super::*;
use crate::runner::{BuildOptions, Invocation};

const LIMITS: Limits = Limits { time: Duration::from_secs(5), memory: 1 << 30, output: 1 << 20 };
/// A shorter input follows a longer one, and no program reads the second number.
const INPUTS: [&str; 5] = ["1000 7\n", "2 8\n", "13\n", "3", "2 8\n"];

/// Which of the [`INPUTS`] were screened. Nothing without the language's tools.
fn screened(name: &str, source: &str) -> Option<Vec<bool>> {
    screened_with(name, source, &BuildOptions::default())
}

fn screened_with(name: &str, source: &str, options: &BuildOptions) -> Option<Vec<bool>> {
    let folder = tempfile::tempdir().unwrap();
    let tool = match name {
        "my.py" => crate::runner::os::PYTHONS[0],
        "my.js" => "node",
        _ => "g++",
    };
    which::which(tool).ok()?;
    fs::write(folder.path().join(name), source).unwrap();
    let program = Program::from_file(&folder.path().join(name), options).unwrap();
    // A busy machine may use up the time of a batch on starting it.
    let mut runs = vec![None; INPUTS.len()];
    for from in [0, 3] {
        let batch = program.screen(&INPUTS[from..], LIMITS);
        runs[from..].iter_mut().zip(batch).for_each(|(run, new)| *run = run.take().or(new));
    }
    for (input, run) in INPUTS.iter().zip(&runs) {
        let fresh = program.run(&Invocation::reading(input, LIMITS, true)).unwrap();
        assert!(run.as_ref().is_none_or(|it| it.stdout == fresh.stdout), "{source}: {run:?}");
    }
    Some(runs.iter().map(Option::is_some).collect())
}

#[test]
fn a_script_starts_afresh_however_it_reads_writes_and_ends() {
    let script = r#"
import atexit, builtins, decimal, math, os, sys, threading, typing
class Node:
    def __init__(self): pass
typing.List[Node]
source = open(0)
n = int(os.read(0, os.fstat(0).st_size).split()[0])
print(hasattr(math, "seen"), hasattr(builtins, "seen"), decimal.getcontext().prec, len(sys.path))
math.seen = builtins.seen = decimal.getcontext().prec = n
sys.path.append("more")
assert n != 13
sys.stdout.flush()
if n == 1000:
    print("never flushed")
    try: os._exit(0)
    finally: os.write(1, b"too late")
atexit.register(print, "last")
sys.stdout = open(1, "w")
threading.Timer(0.001, print, [n]).start()
exit()
"#;
    let plain = "import sys\nprint(input().split()[0], sys.stdin.buffer.closed)";
    let expected = [[true, true, false, true, true], [true; 5]];
    for (source, expected) in [script, plain].into_iter().zip(expected) {
        assert!(screened("my.py", source).is_none_or(|it| it == expected), "{source}");
    }
}

#[test]
fn javascript_starts_afresh_unless_it_waits() {
    let script = r#"
const n = parseInt(require("fs").readFileSync(0, "utf8"));
let total = 0;
console.log("%d", total += n, typeof leaked, [n]);
leaked = n;
if (n === 13) throw new Error();
process.stdout.write("last");
if (n === 2) process.exit();
console.log();
"#;
    assert!(screened("my.js", script).is_none_or(|it| it == [true, true, false, true, true]));
    let waiting = format!("{script}setTimeout(() => console.log('late'));");
    assert!(screened("my.js", &waiting).is_none_or(|it| it == [false; 5]));
}

#[test]
#[ignore = "slow"]
fn a_native_program_starts_afresh_and_a_crash_costs_one_case() {
    let source = r#"
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <vector>
int large[5000000], calls = 5, total;
std::vector<int> seen(3);
int n = [] { std::ios::sync_with_stdio(false); int it; std::cin >> it; return it; }();
struct Last { ~Last() { std::cout << "last" << std::hex; } } last;
int main() {
    static int runs;
    if (n == 13) abort();
    seen.push_back(n);
    try { throw n; } catch (int it) { total += it; }
    std::cout << ++large[0] << ++large[2500000] << ++large[4999999] << ++calls << ++runs << ' '
              << seen.size() << ' ' << total << ' ' << rand() << ' ' << 255 << '\n';
    if (n == 2) exit(0);
}"#;
    let in_c = "#include <stdio.h>\nint sum;\nint main() { int n; scanf(\"%d\", &n);\n\
                printf(\"%d\", sum += n); fclose(stdin); fclose(stdout); }";
    assert!(screened("my.cpp", source).is_none_or(|it| it == [true, true, false, true, true]));
    if cfg!(unix) && which::which("clang++").is_ok() {
        let clang = BuildOptions { compiler: Some("clang++".into()), ..BuildOptions::default() };
        let runs = screened_with("my.cpp", source, &clang);
        assert!(runs.is_none_or(|it| it == [true, true, false, true, true]));
    }
    // With threads it is not linked statically, so each case is forked, as on a Mac.
    let forked = screened("my.cpp", &format!("// thread{source}")).filter(|_| cfg!(unix));
    assert!(forked.is_none_or(|it| it == [true, true, false, true, true]));
    assert!(screened("my.c", in_c).is_none_or(|it| it == [true; 5]));
}
